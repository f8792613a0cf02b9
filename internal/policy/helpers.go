package policy

import (
	"slices"

	"cuelang.org/go/cue"
	"cuelang.org/go/cue/ast"
	"cuelang.org/go/cue/errors"
	"cuelang.org/go/cue/token"

	"addgen.dev/addgen/internal/cuetext"
	"addgen.dev/addgen/internal/data"
	"addgen.dev/addgen/internal/diag"
)

// A helper that nothing reads is there to assert something, as `_ok: true & (a == b)` does.

// undecidedAssertions finds those among a struct's helpers that read an absent field, which CUE lets pass.
func (p *Package) undecidedAssertions(value cue.Value, path data.Path) (flaws []flaw) {
	for fields, err := value.Fields(cue.Hidden(true), cue.Definitions(true), cue.Optional(true)); err == nil && fields.Next(); {
		if name := fields.Selector(); name.IsString() || name.IsConstraint() || p.read[name.String()] {
			continue
		}
		fields.Value().Walk(func(inner cue.Value) bool {
			// A template that is not used lacks values, and not fields.
			if causes := errors.Errors(inner.Err()); flaws == nil && len(causes) > 0 && readsAbsentField(causes[0]) {
				flaws = append(flaws, flaw{kind: undecided, path: path, at: p.positionOf(causes[0]), cause: causes[0]})
			}
			return flaws == nil
		}, nil)
	}
	return flaws
}

// checkAssertions finds those that only compute true or false, and so accept both.
func (p *policy) checkAssertions() (mistakes []diag.Diagnostic) {
	var tests []*ast.Field
	asserted := map[string]bool{}
	for _, file := range p.syntax.Files {
		ast.Walk(file, nil, func(node ast.Node) {
			field, isField := node.(*ast.Field)
			if !isField {
				return
			}
			name, isIdentifier, _ := ast.LabelName(field.Label)
			if !isIdentifier || !cuetext.IsHelperName(name) || p.read[name] {
				return
			}
			_, isLiteral := field.Value.(*ast.BasicLit)
			isOwn := slices.ContainsFunc(p.bodies, func(body *ast.StructLit) bool { return contains(body, field.Pos()) })
			if isOwn && isTest(field.Value) {
				tests = append(tests, field)
			} else if isOwn || isLiteral { // `_ok: true` may come from a shared struct
				asserted[name] = true
			}
		})
	}
	for _, field := range tests {
		if name := cuetext.LabelOf(field); !asserted[name] {
			mistakes = append(mistakes, p.mistake(p.name, field.Pos(), "nothing reads "+name+", so it may as well be false", "to require it, write "+name+": true & (...)"))
		}
	}
	return mistakes
}

// isTest reports whether an expression is known to give true or false.
func isTest(expr ast.Expr) bool {
	switch expr := expr.(type) {
	case *ast.ParenExpr:
		return isTest(expr.X)
	case *ast.UnaryExpr:
		return expr.Op == token.NOT
	case *ast.BinaryExpr:
		return slices.Contains([]token.Token{token.EQL, token.NEQ, token.LSS, token.LEQ, token.GTR, token.GEQ, token.MAT, token.NMAT, token.LAND, token.LOR}, expr.Op)
	case *ast.CallExpr:
		_, path := selection(expr.Fun)
		return len(expr.Args) == 2 && slices.Contains([]string{"HasPrefix", "HasSuffix", "Contains", "ContainsAny", "Match"}, path.String())
	}
	return false
}
