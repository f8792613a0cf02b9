package cuelayer

import (
	"fmt"
	"slices"
	"strings"

	"cuelang.org/go/cue"
	"cuelang.org/go/cue/ast"
	"cuelang.org/go/cue/token"
)

// CUE does not tell the parts of {_rule} or {if c {_rule}}, so a constraint or a choice there would be lost to other
// layers. Such structs get a field that is hidden and optional, and so no part of their value.
const (
	markPrefix = "_$"
	// Beside any field, CUE does tell what a struct embeds.
	besideName = markPrefix + "beside"
	// Under a comprehension it never does, so a field whose name starts with this repeats the expression.
	embeddedName = markPrefix + "embedded"
)

// markEmbeddings adds those fields to a file.
func markEmbeddings(file *ast.File) {
	marks := map[*ast.StructLit][]ast.Decl{}
	// A field would keep CUE from seeing that two alternatives are the same.
	conditional, alternative := map[ast.Node]bool{}, map[ast.Node]bool{}
	ast.Walk(file, func(node ast.Node) bool {
		switch node := node.(type) {
		case *ast.BinaryExpr:
			alternative[node.X], alternative[node.Y] = node.Op == token.OR, node.Op == token.OR
		case *ast.UnaryExpr:
			alternative[node.X] = alternative[node]
		case *ast.Comprehension:
			conditional[node.Value] = true
		case *ast.FallbackClause:
			conditional[node.Body] = true
		case *ast.StructLit:
			for _, decl := range node.Elts {
				switch embed, ok := decl.(*ast.EmbedDecl); {
				case !ok || alternative[node] || isData(embed.Expr) || isList(embed.Expr, 0):
				case conditional[node]:
					marks[node] = append(marks[node], hiddenField(fmt.Sprint(embeddedName, embed.Pos().Offset()), embed.Expr))
				case len(node.Elts) == 1:
					marks[node] = append(marks[node], hiddenField(besideName, &ast.Ident{Name: "_", NamePos: embed.Pos()}))
				}
			}
		}
		return true
	}, nil)
	for body, fields := range marks {
		body.Elts = append(body.Elts, fields...)
	}
}

// isList goes by syntax. A list gets no field, since CUE then refuses some valid choices between lists.
func isList(node ast.Node, depth int) bool {
	const deepest = 16 // references can lead in a circle
	is := func(inner ast.Node) bool { return depth < deepest && isList(inner, depth+1) }
	switch node := node.(type) {
	case *ast.ListLit:
		return true
	case *ast.Ident:
		return is(node.Node)
	case *ast.ImportSpec:
		return node.Path.Value == `"list"`
	case *ast.LetClause:
		return is(node.Expr)
	case *ast.ParenExpr:
		return is(node.X)
	case *ast.UnaryExpr:
		return is(node.X)
	case *ast.BinaryExpr:
		return is(node.X) || is(node.Y)
	case *ast.CallExpr:
		return is(node.Fun)
	case *ast.SelectorExpr:
		return is(node.X)
	}
	return false
}

// isData reports whether expr is a literal, or a reference to the final instance.
func isData(expr ast.Expr) bool {
	switch expr := expr.(type) {
	case *ast.BasicLit, *ast.Interpolation:
		return true
	case *ast.SelectorExpr:
		return isData(expr.X)
	case *ast.IndexExpr:
		return isData(expr.X)
	case *ast.Ident:
		return expr.Name == finalName
	}
	return false
}

func hiddenField(name string, value ast.Expr) *ast.Field {
	return &ast.Field{Label: &ast.Ident{Name: name, NamePos: value.Pos()}, Constraint: token.OPTION, Value: value}
}

func hasName(label cue.Selector, prefix string) bool {
	return label.LabelType() == cue.HiddenLabel && strings.HasPrefix(label.String(), prefix)
}

// isOnlyMark recognises the part that CUE makes of the field besideName.
func isOnlyMark(part cue.Value) bool {
	fields, err := part.Fields(cue.All())
	return err == nil && fields.Next() && hasName(fields.Selector(), besideName) && !fields.Next() && part.Source() == nil
}

// embeddedIn returns what v embeds under a comprehension.
func embeddedIn(v cue.Value) (embedded []cue.Value) {
	if v.Kind() == cue.BottomKind {
		if op, alternatives := v.Eval().Expr(); op == cue.OrOp {
			v = alternatives[max(0, slices.IndexFunc(alternatives, isMap))] // each map has the fields
		}
	}
	for fields, err := v.Fields(cue.All()); err == nil && fields.Next(); {
		if hasName(fields.Selector(), embeddedName) {
			embedded = append(embedded, fields.Value())
		}
	}
	return embedded
}
