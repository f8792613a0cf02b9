package policy

import (
	"cuelang.org/go/cue/ast"
	"cuelang.org/go/cue/build"
	"cuelang.org/go/cue/token"

	"addgen.dev/addgen/internal/cuetext"
	"addgen.dev/addgen/internal/data"
)

// A view is what a constraint can see of a value. CUE pays for each field that it is given,
// and most objects are alike in the few that a policy names. Unlike a [mention], a view errs toward too much.
type view struct {
	// all is set by a reference, a validator, a definition or anything else that may look at fields without naming them.
	all    bool
	fields map[string]*view
	// others is that of a list's items, and of the fields that a pattern or a computed name picks.
	others *view
}

// viewOf takes a package's files, and the names that they read.
func viewOf(files []*ast.File, read map[string]bool) *view {
	root := &view{all: read["self"] || read["__self"]}
	for _, file := range files {
		for _, decl := range file.Decls {
			root.add(decl, read)
		}
	}
	return root
}

func (v *view) add(node ast.Node, read map[string]bool) {
	var inner []ast.Expr
	switch node := node.(type) {
	case *ast.Package, *ast.ImportDecl, *ast.CommentGroup, *ast.Attribute, *ast.LetClause:
	case *ast.Field:
		name, isIdentifier, _ := ast.LabelName(node.Label)
		if !isIdentifier || !cuetext.IsHelperName(name) {
			child := v.child(name)
			child.all = child.all || read[name] || isAliased(node)
			child.add(node.Value, read)
		}
	case *ast.StructLit:
		for _, decl := range node.Elts {
			v.add(decl, read)
		}
	case *ast.ListLit:
		for _, item := range node.Elts {
			if _, isRest := item.(*ast.Ellipsis); isRest {
				v.add(item, read)
			} else {
				v.child("").add(item, read)
			}
		}
	case *ast.Ellipsis:
		if node.Type != nil {
			v.child("").add(node.Type, read)
		}
	case *ast.EmbedDecl, *ast.Comprehension:
		inner = embeddedIn(node)
	case *ast.ParenExpr:
		inner = []ast.Expr{node.X}
	case *ast.BinaryExpr:
		inner, v.all = []ast.Expr{node.X, node.Y}, v.all || node.Op != token.AND && node.Op != token.OR
	default:
		v.all = true
	}
	for _, expr := range inner {
		v.add(expr, read)
	}
}

// child returns the view of a field, or with no name that of the others.
func (v *view) child(name string) *view {
	if name == "" {
		if v.others == nil {
			v.others = new(view)
		}
		return v.others
	}
	if v.fields == nil {
		v.fields = map[string]*view{}
	}
	if v.fields[name] == nil {
		v.fields[name] = new(view)
	}
	return v.fields[name]
}

// views together see a value. With none, it is out of sight.
type views []*view

// of returns those of a field, or with no name those of an item.
func (all views) of(name string) (inner views) {
	for _, v := range all {
		if v.all {
			return views{v}
		}
		if field := v.fields[name]; field != nil {
			inner = append(inner, field)
		}
		if v.others != nil {
			inner = append(inner, v.others)
		}
	}
	return inner
}

// show returns a copy of what they see of a value. It has no null fields, which Kubernetes takes for absent.
func (all views) show(value any) any {
	switch value := value.(type) {
	case data.Map:
		fields := data.Map{}
		for key, field := range value {
			if inner := all.of(key); inner != nil && field != nil {
				fields[key] = inner.show(field)
			}
		}
		return fields
	case []any:
		items, inner := make([]any, len(value)), all.of("")
		for i, item := range value {
			items[i] = inner.show(item)
		}
		return items
	}
	return value
}

// namesRead returns the names that references start with, and those of the helpers that they select.
func namesRead(instance *build.Instance) map[string]bool {
	read := map[string]bool{}
	visit := func(node ast.Node) bool {
		switch node := node.(type) {
		case *ast.Ident:
			read[node.Name] = true
		case *ast.SelectorExpr:
			if name, _, _ := ast.LabelName(node.Sel); cuetext.IsHelperName(name) {
				read[name] = true
			}
		}
		return true
	}
	for _, member := range append(instance.Dependencies(), instance) {
		for _, file := range member.Files {
			cuetext.WalkReferences(file, visit)
		}
	}
	return read
}
