package addon

import (
	"cuelang.org/go/cue/ast"
	"cuelang.org/go/cue/token"

	"addgen.dev/addgen/internal/cuetext"
)

// anyLabel stands for the pattern [_] in a template's path.
const anyLabel = "[_]"

// bodiesOf returns the struct literals that declare a template. It reports whether they
// are all that does, and whether only their references by name can reach its inputs.
func (a *Addon) bodiesOf(field, group string) (bodies []*ast.StructLit, all bool) {
	var finder bodyFinder
	for _, file := range a.syntax.Files {
		finder.follow(file.Decls, []string{field, group, anyLabel})
	}
	return finder.bodies, !finder.unknown
}

// A bodyFinder knows a few kinds of declaration, and sets unknown at any other.
type bodyFinder struct {
	bodies  []*ast.StructLit
	unknown bool
}

// follow goes along path through declarations. With an empty path, they are the template's own.
func (f *bodyFinder) follow(decls []ast.Decl, path []string) {
	for _, decl := range decls {
		switch decl := decl.(type) {
		case *ast.Package, *ast.ImportDecl, *ast.CommentGroup, *ast.Attribute, *ast.Ellipsis, *ast.LetClause:
		case *ast.Field:
			f.followField(decl, path)
		case *ast.Comprehension:
			f.unknown = f.unknown || decl.Fallback != nil
			f.followValue(decl.Value, path)
		default:
			f.unknown = true
		}
	}
}

func (f *bodyFinder) followField(field *ast.Field, path []string) {
	_, aliased := field.Label.(*ast.Alias)
	f.unknown = f.unknown || aliased || field.Alias != nil
	name := cuetext.LabelOf(field)
	switch {
	case len(path) == 0:
		// A pattern or a computed name may stand for an input.
		f.unknown = f.unknown || name == ""
	case name == "" || name == path[0]:
		for _, body := range f.followValue(field.Value, path[1:]) {
			if len(path) == 1 {
				f.bodies = append(f.bodies, body)
				f.unknown = f.unknown || cuetext.RefersTo(body, "self") || cuetext.RefersTo(body, "__self")
			}
		}
	case path[0] == anyLabel:
		// A field beside the pattern may be the one that gets the inputs.
		f.unknown = true
	}
}

// followValue returns the struct literals that a value is, or is a conjunction of.
func (f *bodyFinder) followValue(value ast.Expr, path []string) []*ast.StructLit {
	if body, isLiteral := value.(*ast.StructLit); isLiteral {
		f.follow(body.Elts, path)
		return []*ast.StructLit{body}
	}
	f.unknown = true
	if both, isBinary := value.(*ast.BinaryExpr); isBinary && both.Op == token.AND {
		return append(f.followValue(both.X, path), f.followValue(both.Y, path)...)
	}
	return nil
}
