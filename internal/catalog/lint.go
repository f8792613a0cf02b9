package catalog

import (
	"slices"
	"strings"

	"cuelang.org/go/cue/ast"
	"cuelang.org/go/cue/errors"
	"cuelang.org/go/cue/token"

	"addgen.dev/addgen/internal/cuepkg"
	"addgen.dev/addgen/internal/data"
	"addgen.dev/addgen/internal/diag"
	"addgen.dev/addgen/internal/schema"
	"addgen.dev/addgen/internal/tree"
)

// lintInfo checks that the package has its parts, and its Addon field against #Addon.
func (c *Catalog) lintInfo(a *Addon) []diag.Diagnostic {
	for _, name := range []string{"Addon", "#Params", "Objects"} {
		if !a.field(name).Exists() {
			return a.faults(errors.Newf(token.NoPos, "its package has no field %s; `addgen new` writes an example", name))
		}
	}
	info := a.field("Addon")
	plain, err := cuepkg.Plain(info)
	if err != nil {
		return a.faults(err)
	}
	var checker schema.Checker
	checker.Check(c.contract(), tree.FromData(plain), data.Keys("Addon"))
	var diagnostics []diag.Diagnostic
	for _, problem := range checker.Problems {
		diagnostic := Fault{a.Name, problem.Message, a.locate(a.root, problem.Path)}.Diagnostic(false)
		diagnostic.Hint = problem.Hint
		diagnostics = append(diagnostics, diagnostic)
	}
	return diagnostics
}

// lintParams finds what would otherwise go wrong in silence: a template that
// reads a parameter that does not exist, and parameters that depend on each other.
func (c *Catalog) lintParams(a *Addon) []diag.Diagnostic {
	var mistakes errors.Error
	inputs := map[string]*schema.Type{"params": a.Params, "cluster": c.Instance().Entry("cluster")}
	for _, template := range slices.Concat(a.rules, a.groups) {
		for _, read := range template.reads {
			if input := inputs[read.input]; input != nil && read.field != "" && input.Entry(read.field) == nil {
				mistakes = errors.Append(mistakes, errors.Newf(read.pos, "%s has no field %q", read.input, read.field))
			}
		}
	}
	for _, file := range a.syntax.Files {
		for _, decl := range file.Decls {
			if field, ok := decl.(*ast.Field); ok && isDefinition(field.Label) && a.shapesParams(field) {
				mistakes = errors.Append(mistakes, dependence(field.Value))
			}
		}
	}
	if mistakes == nil {
		return nil
	}
	return a.faults(mistakes)
}

func isDefinition(label ast.Label) bool {
	name, isName, _ := ast.LabelName(label)
	return isName && strings.HasPrefix(name, "#")
}

// shapesParams reports whether a definition is #Params or is used by it, directly or not.
func (a *Addon) shapesParams(definition *ast.Field) bool {
	used := []string{"#Params"}
	for i := 0; i < len(used); i++ {
		for _, file := range a.syntax.Files {
			for _, decl := range file.Decls {
				if field, ok := decl.(*ast.Field); ok && labelOf(field) == used[i] {
					ast.Walk(field.Value, nil, func(node ast.Node) {
						if name, ok := node.(*ast.Ident); ok && isDefinition(name) && !slices.Contains(used, name.Name) {
							used = append(used, name.Name)
						}
					})
				}
			}
		}
	}
	return slices.Contains(used, labelOf(definition))
}

func labelOf(field *ast.Field) string {
	name, _, _ := ast.LabelName(field.Label)
	return name
}

// dependence finds references to parameters inside a definition.
func dependence(definition ast.Expr) errors.Error {
	var mistakes errors.Error
	ast.Walk(definition, nil, func(node ast.Node) {
		reference, ok := node.(*ast.Ident)
		if !ok || strings.ContainsAny(reference.Name[:1], "#_") {
			return
		}
		if _, isLet := reference.Node.(*ast.LetClause); isLet {
			return
		}
		if _, inside := reference.Scope.(*ast.StructLit); inside {
			mistakes = errors.Append(mistakes, errors.Newf(reference.Pos(),
				"a parameter cannot depend on %s; relate them in Rules, or work the value out in Objects", reference.Name))
		}
	})
	return mistakes
}
