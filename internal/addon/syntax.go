package addon

import (
	"cuelang.org/go/cue/ast"
	"cuelang.org/go/cue/literal"
)

// labelOf returns a field's name, or "" if that is computed or a pattern.
func labelOf(field *ast.Field) string {
	name, _, _ := ast.LabelName(field.Label)
	return name
}

// valueOf returns the first value that a struct literal gives a name, or nil.
func valueOf(body *ast.StructLit, name string) ast.Expr {
	for _, decl := range body.Elts {
		if field, ok := decl.(*ast.Field); ok && labelOf(field) == name {
			return field.Value
		}
	}
	return nil
}

// fieldsIn returns the fields of a struct literal, conditional ones included.
func fieldsIn(expr ast.Expr) []*ast.Field {
	var fields []*ast.Field
	if body, isLiteral := expr.(*ast.StructLit); isLiteral {
		for _, decl := range body.Elts {
			switch decl := decl.(type) {
			case *ast.Field:
				fields = append(fields, decl)
			case *ast.Comprehension:
				fields = append(fields, fieldsIn(decl.Value)...)
			}
		}
	}
	return fields
}

// textOf returns the value of a string literal.
func textOf(expr ast.Expr) (string, bool) {
	lit, isLiteral := expr.(*ast.BasicLit)
	if !isLiteral {
		return "", false
	}
	text, err := literal.Unquote(lit.Value)
	return text, err == nil
}

// walkReferences is ast.Walk without the names that declare or select a field or a let.
func walkReferences(root ast.Node, visit func(ast.Node) bool) {
	var walk func(ast.Node) bool
	walk = func(node ast.Node) bool {
		if !visit(node) {
			return false
		}
		var inside ast.Node
		switch node := node.(type) {
		case *ast.Field:
			if _, isName := node.Label.(*ast.Ident); !isName || node.Alias != nil {
				return true
			}
			inside = node.Value
		case *ast.LetClause:
			inside = node.Expr
		case *ast.SelectorExpr:
			inside = node.X
		default:
			return true
		}
		ast.Walk(inside, walk, nil)
		return false
	}
	ast.Walk(root, walk, nil)
}

func refersTo(root ast.Node, name string) (found bool) {
	walkReferences(root, func(node ast.Node) bool {
		reference, ok := node.(*ast.Ident)
		found = found || ok && reference.Name == name
		return !found
	})
	return found
}
