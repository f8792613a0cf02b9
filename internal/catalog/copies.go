package catalog

import (
	"cuelang.org/go/cue/ast"

	"addgen.dev/addgen/internal/instance/cuelayer"
)

// A copyFinder finds the reads whose value reaches `objects` unseen: through literals
// alone, with no reference to it and no other declaration of it or of what holds it.
type copyFinder struct {
	usage
	copies []ast.Node
}

// findCopies returns the reads, in the declarations of one template, that it only copies.
func findCopies(bodies []*ast.StructLit, used usage) []ast.Node {
	f := copyFinder{usage: used}
	var top place
	for _, body := range bodies {
		f.gather(&top, body)
	}
	if !used.seesAnyField && len(top.others) == 0 && f.references["objects"] == 0 {
		f.follow(top.fields["objects"]...)
	}
	return f.copies
}

// A place is all that a template declares of one value.
type place struct {
	fields map[string][]ast.Node
	// others are what is no field with a literal name: a scalar, a list, a pattern or an embedded reference.
	others []ast.Node
}

func (f *copyFinder) gather(p *place, node ast.Node) {
	switch node := node.(type) {
	case *ast.LetClause, *ast.Attribute, *ast.CommentGroup:
		return
	case *ast.StructLit:
		for _, decl := range node.Elts {
			f.gather(p, decl)
		}
		return
	case *ast.EmbedDecl:
		f.gather(p, node.Expr)
		return
	case *ast.Comprehension:
		if node.Fallback == nil {
			f.gather(p, node.Value)
			return
		}
	case *ast.Ident:
		if let, ok := node.Node.(*ast.LetClause); ok && f.lets[let] && f.references[node.Name] == 1 {
			f.gather(p, let.Expr)
			return
		}
	case *ast.Field:
		if name := labelOf(node); name != "" {
			if p.fields == nil {
				p.fields = map[string][]ast.Node{}
			}
			p.fields[name] = append(p.fields[name], node.Value)
			return
		}
	}
	p.others = append(p.others, node)
}

// follow finds the copies in the declarations of one value.
func (f *copyFinder) follow(declarations ...ast.Node) {
	var p place
	for _, node := range declarations {
		f.gather(&p, node)
	}
	if len(p.others) == 0 {
		for name, values := range p.fields {
			if f.references[name] == 0 && !cuelayer.IsHelperName(name) {
				f.follow(values...)
			}
		}
	} else if len(p.others) == 1 && len(p.fields) == 0 {
		f.followAlone(p.others[0])
	}
}

func (f *copyFinder) followAlone(node ast.Node) {
	var parts []ast.Expr
	switch node := node.(type) {
	case *ast.SelectorExpr:
		f.copies = append(f.copies, node)
	case *ast.ListLit:
		parts = node.Elts
	case *ast.Interpolation:
		parts = node.Elts
	}
	for _, part := range parts {
		if _, isLiteral := part.(*ast.BasicLit); !isLiteral {
			f.follow(part)
		}
	}
}
