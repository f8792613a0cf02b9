package addon

import (
	"strings"

	"cuelang.org/go/cue/ast"
	"cuelang.org/go/cue/literal"
	"cuelang.org/go/cue/token"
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

// positionOf returns the field whose labels agree best with the end of a value's path.
func (a *Addon) positionOf(path []string) (best token.Pos) {
	var labels []string
	longest := 0
	for _, file := range a.syntax.Files {
		ast.Walk(file, func(node ast.Node) bool {
			if field, ok := node.(*ast.Field); ok {
				labels = append(labels, labelOf(field))
				shared := 0
				for shared < min(len(labels), len(path)) && labels[len(labels)-1-shared] == strings.Trim(path[len(path)-1-shared], `"`) {
					shared++
				}
				if shared > longest {
					best, longest = field.Pos(), shared
				}
			}
			return true
		}, func(node ast.Node) {
			if _, ok := node.(*ast.Field); ok {
				labels = labels[:len(labels)-1]
			}
		})
	}
	return best
}
