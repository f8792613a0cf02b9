package policy

import (
	"slices"

	"cuelang.org/go/cue"
	"cuelang.org/go/cue/ast"
	"cuelang.org/go/cue/build"
	"cuelang.org/go/cue/literal"
	"cuelang.org/go/cue/token"

	"addgen.dev/addgen/internal/cuetext"
)

// CUE shows nothing of what stands under a condition until that holds, and a
// typo there may keep it from ever holding. So references are also followed in the syntax.

// deepest ends a walk through references that lead in a circle.
const deepest = 40

// bodiesOf returns the struct literals that are known to declare a policy.
func (p *Package) bodiesOf(name string, value cue.Value) (bodies []*ast.StructLit) {
	places := []token.Pos{value.Pos()}
	for fields, err := value.Fields(cue.Optional(true)); err == nil && fields.Next(); {
		places = append(places, fields.Value().Pos())
	}
	for _, policies := range p.structsOf(valuesNamed(topFields(p.syntax), topField), 0) {
		for _, entry := range cuetext.FieldsIn(policies) {
			label := cuetext.LabelOf(entry)
			for _, body := range p.structsOf([]ast.Expr{entry.Value}, 0) {
				// A pattern or a computed name counts if the policy has a field from it.
				if label == name || label == "" && slices.ContainsFunc(places, func(at token.Pos) bool { return contains(entry, at) || contains(body, at) }) {
					bodies = append(bodies, body)
				}
			}
		}
	}
	return bodies
}

func valuesNamed(fields []*ast.Field, name string) (values []ast.Expr) {
	for _, field := range fields {
		if cuetext.LabelOf(field) == name {
			values = append(values, field.Value)
		}
	}
	return values
}

// structsOf returns the struct literals that some expressions are put together from.
func (p *Package) structsOf(exprs []ast.Expr, depth int) (bodies []*ast.StructLit) {
	for _, expr := range exprs {
		if body, isLiteral := expr.(*ast.StructLit); isLiteral {
			bodies = append(bodies, body)
		}
		if depth < deepest {
			bodies = append(bodies, p.structsOf(p.operandsOf(expr, depth), depth+1)...)
		}
	}
	return bodies
}

// operandsOf returns the expressions that stand for the same value as expr, or for an alternative of it.
func (p *Package) operandsOf(expr ast.Expr, depth int) (operands []ast.Expr) {
	switch expr := expr.(type) {
	case *ast.ParenExpr:
		return []ast.Expr{expr.X}
	case *ast.Alias:
		return []ast.Expr{expr.Expr}
	case *ast.PostfixExpr:
		return []ast.Expr{expr.X}
	case *ast.UnaryExpr:
		if expr.Op == token.MUL || expr.Op == token.NEQ {
			return []ast.Expr{expr.X}
		}
	case *ast.BinaryExpr:
		if expr.Op == token.AND || expr.Op == token.OR {
			return []ast.Expr{expr.X, expr.Y}
		}
	case *ast.StructLit:
		for _, decl := range expr.Elts {
			operands = append(operands, embeddedIn(decl)...)
		}
	case *ast.Comprehension:
		return embeddedIn(expr)
	case *ast.CallExpr:
		switch name, path := selection(expr.Fun); {
		case path != nil || len(expr.Args) == 0:
		case name == "close" || name == "matchIf":
			return expr.Args
		case name == "and" || name == "or" || name == "matchN":
			return p.itemsOf(expr.Args[len(expr.Args)-1], depth)
		}
	case *ast.IndexExpr:
		return p.itemsOf(expr.X, depth)
	case *ast.Ident, *ast.SelectorExpr:
		return p.targetsOf(expr, depth)
	}
	return operands
}

func embeddedIn(decl ast.Node) []ast.Expr {
	switch decl := decl.(type) {
	case *ast.EmbedDecl:
		return []ast.Expr{decl.Expr}
	case *ast.Comprehension:
		if decl.Fallback != nil {
			return []ast.Expr{decl.Value, decl.Fallback.Body}
		}
		return []ast.Expr{decl.Value}
	}
	return nil
}

func (p *Package) itemsOf(list ast.Expr, depth int) (items []ast.Expr) {
	if literal, isLiteral := list.(*ast.ListLit); isLiteral {
		return literal.Elts
	}
	if depth < deepest {
		for _, target := range p.operandsOf(list, depth+1) {
			items = append(items, p.itemsOf(target, depth+1)...)
		}
	}
	return items
}

// targetsOf returns the declarations of what a reference names.
func (p *Package) targetsOf(reference ast.Expr, depth int) (targets []ast.Expr) {
	switch reference := reference.(type) {
	case *ast.Ident:
		if let, isLet := reference.Node.(*ast.LetClause); isLet {
			return []ast.Expr{let.Expr}
		}
		switch scope := reference.Scope.(type) {
		case *ast.StructLit:
			return valuesNamed(cuetext.FieldsIn(scope), reference.Name)
		case *ast.File, nil:
			return valuesNamed(topFields(p.instanceOf(reference.Pos())), reference.Name)
		}
	case *ast.SelectorExpr:
		name, _, _ := ast.LabelName(reference.Sel)
		if imported := p.importedBy(reference.X); imported != nil {
			return valuesNamed(topFields(imported), name)
		}
		for _, body := range p.structsOf([]ast.Expr{reference.X}, depth+1) {
			targets = append(targets, valuesNamed(cuetext.FieldsIn(body), name)...)
		}
	}
	return targets
}

func (p *Package) instanceOf(at token.Pos) *build.Instance {
	for _, instance := range p.syntax.Dependencies() {
		if slices.ContainsFunc(instance.Files, func(file *ast.File) bool { return file.Filename == at.Filename() }) {
			return instance
		}
	}
	return p.syntax
}

// importedBy returns the package that a name stands for, or nil.
func (p *Package) importedBy(expr ast.Expr) *build.Instance {
	if name, isName := expr.(*ast.Ident); isName {
		if spec, isImport := name.Node.(*ast.ImportSpec); isImport {
			path, _ := literal.Unquote(spec.Path.Value) // the parser has checked it
			return p.instanceOf(name.Pos()).LookupImport(path)
		}
	}
	return nil
}
