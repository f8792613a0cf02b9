package cuelayer

import (
	"slices"
	"strconv"

	"cuelang.org/go/cue"
	"cuelang.org/go/cue/ast"
	"cuelang.org/go/cue/token"

	"addgen.dev/addgen/internal/cuetext"
	"addgen.dev/addgen/internal/diag"
)

// A value has no usable position once several declarations, a pattern or a
// helper make it, but it keeps the attributes of them all. So each field of the
// file gets this attribute, with its index in Program.declarations.
const declarationAttribute = "addgenDeclaration"

func (p *Program) markDeclarations() {
	ast.Walk(p.file, func(node ast.Node) bool {
		if field, ok := node.(*ast.Field); ok {
			text := "@" + declarationAttribute + "(" + strconv.Itoa(len(p.declarations)) + ")"
			field.Attrs = append(field.Attrs, &ast.Attribute{At: field.Pos(), Text: text})
			p.declarations = append(p.declarations, field)
		}
		return true
	}, nil)
}

// An origin is where the layer's own file declares a field.
type origin struct {
	// declarations are in the order of the file; none if the field comes from an import.
	declarations []*ast.Field
	// key is the label of the most telling declaration, or else the parent's.
	key diag.Span
	// value is that declaration's expression, or else the same as key.
	value diag.Span
}

func (p *Program) originOf(v cue.Value, parent origin) origin {
	o := origin{key: parent.key, value: parent.key}
	for _, attribute := range v.Attributes(cue.FieldAttr) {
		if i, err := strconv.Atoi(attribute.Contents()); attribute.Name() == declarationAttribute && err == nil && i >= 0 && i < len(p.declarations) {
			o.declarations = append(o.declarations, p.declarations[i])
		}
	}
	if len(o.declarations) > 0 {
		slices.SortFunc(o.declarations, func(a, b *ast.Field) int { return a.Pos().Offset() - b.Pos().Offset() })
		best := slices.MaxFunc(o.declarations, func(a, b *ast.Field) int { return valueRank(a) - valueRank(b) })
		o.key, o.value = cuetext.SpanOf(p.source, best.Label), p.valueSpan(best.Value)
	}
	return o
}

// The ranks of expressions.
const (
	constraint = iota + 1
	withDefault
	computed
	written
)

// valueRank is higher the more a declaration looks like a value and not a constraint.
func valueRank(field *ast.Field) int {
	if _, isPattern := field.Label.(*ast.ListLit); isPattern {
		return -1
	} else if field.Constraint != token.ILLEGAL {
		return 0
	}
	return exprRank(field.Value)
}

func exprRank(expr ast.Expr) int {
	switch expr := expr.(type) {
	case *ast.BasicLit, *ast.Interpolation, *ast.StructLit:
		return written
	case *ast.ListLit:
		if len(expr.Elts) == 1 {
			if _, isType := expr.Elts[0].(*ast.Ellipsis); isType {
				return constraint
			}
		}
		return written
	case *ast.Ident:
		if expr.Node == nil || expr.Name[0] == '#' {
			return constraint
		}
	case *ast.UnaryExpr:
		if isBound(expr) {
			return constraint
		} else if expr.Op == token.MUL {
			return withDefault
		}
	case *ast.BinaryExpr:
		switch left, right := exprRank(expr.X), exprRank(expr.Y); {
		case expr.Op == token.AND:
			return max(left, right)
		case expr.Op == token.OR && (left == withDefault || right == withDefault):
			return withDefault
		case expr.Op == token.OR:
			return constraint
		}
	}
	return computed
}

// valueSpan returns the span of an expression, or its first character if it
// holds a struct, whose literals are not known to be as harmless as its value.
func (p *Program) valueSpan(expr ast.Expr) diag.Span {
	holdsStruct := false
	ast.Walk(expr, func(node ast.Node) bool {
		_, isStruct := node.(*ast.StructLit)
		holdsStruct = holdsStruct || isStruct
		return !holdsStruct
	}, nil)
	if holdsStruct {
		return cuetext.PointAt(p.source, expr.Pos())
	}
	return cuetext.SpanOf(p.source, expr)
}

// spanAt returns the span of the expression that starts at pos in the layer's own file.
func (p *Program) spanAt(pos token.Pos) (span diag.Span, ok bool) {
	if !pos.IsValid() || pos.Filename() != p.source.Name {
		return span, false
	}
	span = cuetext.PointAt(p.source, pos)
	ast.Walk(p.file, func(node ast.Node) bool {
		if expr, isExpr := node.(ast.Expr); isExpr && span.End <= span.Start+1 && node.Pos().Offset() == span.Start {
			span = p.valueSpan(expr)
		}
		return true
	}, nil)
	return span, true
}
