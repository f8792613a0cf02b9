package cuetext

import (
	"bytes"
	"strings"
	"unicode"

	"cuelang.org/go/cue/ast"
	"cuelang.org/go/cue/literal"

	"addgen.dev/addgen/internal/diag"
)

// LabelOf returns a field's name, or "" if that is computed or a pattern.
func LabelOf(field *ast.Field) string {
	name, _, _ := ast.LabelName(field.Label)
	return name
}

// ValueOf returns the first value that a struct literal gives a name, or nil.
func ValueOf(body *ast.StructLit, name string) ast.Expr {
	for _, decl := range body.Elts {
		if field, ok := decl.(*ast.Field); ok && LabelOf(field) == name {
			return field.Value
		}
	}
	return nil
}

// FieldsIn returns the fields of a struct literal, conditional ones included.
func FieldsIn(expr ast.Expr) []*ast.Field {
	var fields []*ast.Field
	if body, isLiteral := expr.(*ast.StructLit); isLiteral {
		for _, decl := range body.Elts {
			switch decl := decl.(type) {
			case *ast.Field:
				fields = append(fields, decl)
			case *ast.Comprehension:
				fields = append(fields, FieldsIn(decl.Value)...)
			}
		}
	}
	return fields
}

// TextOf returns the value of a string literal.
func TextOf(expr ast.Expr) (string, bool) {
	lit, isLiteral := expr.(*ast.BasicLit)
	if !isLiteral {
		return "", false
	}
	text, err := literal.Unquote(lit.Value)
	return text, err == nil
}

// WalkReferences is ast.Walk without the names that declare or select a field or a let.
func WalkReferences(root ast.Node, visit func(ast.Node) bool) {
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

// RefersTo reports whether a name is used as a reference under root.
func RefersTo(root ast.Node, name string) (found bool) {
	WalkReferences(root, func(node ast.Node) bool {
		reference, ok := node.(*ast.Ident)
		found = found || ok && reference.Name == name
		return !found
	})
	return found
}

// WordAt returns the text from an offset to the next space or punctuation.
func WordAt(source *diag.Source, offset int) diag.Span {
	start := min(offset, len(source.Text))
	rest := source.Text[start:max(start, source.Line(source.LineOf(start)).End)]
	length := bytes.IndexFunc(rest, func(r rune) bool { return unicode.IsSpace(r) || strings.ContainsRune(":,)]}", r) })
	if length < 0 {
		length = len(rest)
	}
	return source.Span(start, start+length)
}
