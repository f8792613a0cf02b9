package cuelayer

import (
	"regexp"
	"slices"

	"cuelang.org/go/cue/ast"
	"cuelang.org/go/cue/token"

	"addgen.dev/addgen/internal/cuetext"
	"addgen.dev/addgen/internal/data"
)

// A use is an identifier that refers to something, with what is selected from it.
type use struct {
	ident *ast.Ident
	// whole is the identifier with its selectors, and keys are those as far as they are written out.
	whole ast.Expr
	keys  data.Path
	// toHelper is set if a selector names a hidden field or a definition.
	toHelper bool
	// around holds the nodes that whole is inside of, outermost first.
	around []ast.Node
}

func findUses(file *ast.File) []use {
	unresolved := make(map[*ast.Ident]bool, len(file.Unresolved))
	for _, ident := range file.Unresolved {
		unresolved[ident] = true
	}
	var uses []use
	var stack []ast.Node
	ast.Walk(file, func(node ast.Node) bool {
		switch node := node.(type) {
		case *ast.Package, *ast.PostfixAlias:
			return false
		case *ast.Ident:
			if node.Node != nil || unresolved[node] {
				uses = append(uses, newUse(node, stack))
			}
		}
		stack = append(stack, node)
		return true
	}, func(ast.Node) { stack = stack[:len(stack)-1] })
	return uses
}

func newUse(ident *ast.Ident, around []ast.Node) use {
	u := use{ident: ident, whole: ident}
	for static := true; ; around = around[:len(around)-1] {
		var label ast.Label
		switch outer := around[len(around)-1].(type) {
		case *ast.SelectorExpr:
			u.whole, label = outer, outer.Sel
			u.toHelper = u.toHelper || isHelper(label)
		case *ast.IndexExpr:
			if outer.X == u.whole {
				u.whole = outer
				if lit, ok := outer.Index.(*ast.BasicLit); ok && lit.Kind == token.STRING {
					label = lit
				}
			}
		}
		if u.whole != around[len(around)-1] {
			u.around = slices.Clone(around)
			return u
		}
		if static = static && label != nil; static {
			key, _ := keyOf(label)
			u.keys = u.keys.Key(key)
		}
	}
}

// namesField reports whether the identifier is the label of a field of data.
func (u use) namesField() bool {
	switch u.ident.Node.(type) {
	case nil, *ast.LetClause, *ast.ImportSpec, *ast.Field, *ast.Alias:
		return false
	}
	return declsOf(u.ident.Scope) != nil && !cuetext.IsHelperName(u.ident.Name)
}

func declsOf(scope ast.Node) []ast.Decl {
	switch scope := scope.(type) {
	case *ast.File:
		return scope.Decls
	case *ast.StructLit:
		return scope.Elts
	}
	return nil
}

// field returns the innermost field that the use is in, or nil.
func (u use) field() *ast.Field {
	for _, node := range slices.Backward(u.around) {
		if field, ok := node.(*ast.Field); ok {
			return field
		}
	}
	return nil
}

// container returns the innermost file, struct or list that the use is in.
func (u use) container() ast.Node {
	for _, node := range slices.Backward(u.around) {
		switch node.(type) {
		case *ast.StructLit, *ast.ListLit:
			return node
		}
	}
	return u.around[0]
}

// operand returns the right side of the operation that the use is an operand of, or nil.
func (u use) operand() ast.Expr {
	if outer, ok := u.around[len(u.around)-1].(*ast.BinaryExpr); ok {
		return outer.Y
	}
	return nil
}

// inBound reports whether the use is part of a constraint such as >=x, or(x) or list.MaxItems(x).
func (u use) inBound() bool {
	return slices.ContainsFunc(u.around, func(node ast.Node) bool {
		if call, ok := node.(*ast.CallExpr); ok {
			return isValidator(call)
		}
		unary, ok := node.(*ast.UnaryExpr)
		return ok && isBound(unary)
	})
}

// A function of the standard library is a validator when it is called without its first argument.
var validators = regexp.MustCompile(`^((Min|Max)[A-Z]\w+|MultipleOf|Has(Prefix|Suffix)|Contains(Any)?|Validate(Partial)?|Format|InCIDR)$`)

func isValidator(call *ast.CallExpr) bool {
	switch function := call.Fun.(type) {
	case *ast.Ident:
		return slices.Contains([]string{"or", "matchN", "matchIf"}, function.Name)
	case *ast.SelectorExpr:
		name, _ := keyOf(function.Sel)
		return len(call.Args) == 1 && validators.MatchString(name) || len(call.Args) == 2 && name == "MatchN"
	}
	return false
}

func isBound(expr *ast.UnaryExpr) bool {
	return expr.Op != token.ADD && expr.Op != token.SUB && expr.Op != token.NOT && expr.Op != token.MUL
}
