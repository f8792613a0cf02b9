package addon

import (
	"fmt"
	"slices"
	"strings"

	"cuelang.org/go/cue/ast"

	"addgen.dev/addgen/internal/data"
	"addgen.dev/addgen/internal/diag"
	"addgen.dev/addgen/internal/schema"
)

// lintRules checks the rules that are written out in one place, whether or not
// they apply. Any other is checked when it does.
func (a *Addon) lintRules(bodies []*ast.StructLit, inputs map[string]*schema.Type) []Fault {
	var rules []*ast.Field
	for _, body := range bodies {
		for _, field := range fieldsIn(body) {
			if labelOf(field) == "rules" {
				rules = append(rules, fieldsIn(field.Value)...)
			}
		}
	}
	declarations := map[string]int{}
	for _, rule := range rules {
		if _, isPattern := rule.Label.(*ast.ListLit); isPattern {
			return nil
		}
		declarations[labelOf(rule)]++
	}
	var faults []Fault
	for _, rule := range rules {
		body, isLiteral := rule.Value.(*ast.StructLit)
		if name := labelOf(rule); isLiteral && (name == "" || declarations[name] == 1) && !strings.HasPrefix(name, "_") && isWrittenOut(body) {
			faults = slices.Concat(faults, a.lintRule(rule, body), a.lintBlame(body, inputs))
		}
	}
	return faults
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

func isWrittenOut(body *ast.StructLit) bool {
	return !slices.ContainsFunc(body.Elts, func(decl ast.Decl) bool {
		_, isLet := decl.(*ast.LetClause)
		field, isField := decl.(*ast.Field)
		return !isLet && (!isField || labelOf(field) == "")
	})
}

func (a *Addon) lintRule(rule *ast.Field, body *ast.StructLit) []Fault {
	refuse := func(at ast.Node, message, hint string) []Fault {
		return []Fault{a.fault(a.spanOfNode(at), message, hint)}
	}
	known := []string{"when", "message", "hint", "code", "severity", "blame", "unused"}
	for _, field := range fieldsIn(body) {
		if name := labelOf(field); !slices.Contains(known, name) && !strings.HasPrefix(name, "_") {
			return refuse(field.Label, fmt.Sprintf("a rule has no field %q", name), nearestOrAll(name, known))
		}
	}
	has := func(name string) bool { return valueOf(body, name) != nil }
	severity, isText := textOf(valueOf(body, "severity"))
	switch {
	case !has("when"):
		return refuse(rule.Label, "this rule has no condition", "add `when`, which is true if the rule is broken")
	case !has("message"):
		return refuse(rule.Label, "this rule has no message", "add `message`, which tells users what is wrong")
	case has("code") == has("unused") || has("code") != has("blame"):
		return refuse(rule.Label, "this rule needs either `code` and `blame`, or `unused`", "")
	case isText && severity != string(diag.Error) && severity != string(diag.Warning):
		return refuse(valueOf(body, "severity"), fmt.Sprintf(`severity must be "error" or "warning", not %q`, severity), "")
	}
	return nil
}

// lintBlame finds the paths in a rule that lead to no parameter, and so would never be blamed.
func (a *Addon) lintBlame(rule *ast.StructLit, inputs map[string]*schema.Type) []Fault {
	var faults []Fault
	for _, field := range []string{"blame", "unused"} {
		list, isLiteral := valueOf(rule, field).(*ast.ListLit)
		if !isLiteral {
			continue
		}
		for _, item := range list.Elts {
			text, isText := textOf(item)
			path, err := data.ParsePath(text)
			if !isText || err != nil {
				continue
			}
			t := inputs["params"]
			if strings.HasPrefix(text, "cluster.") {
				t, path = inputs["cluster"], path[1:]
			}
			for ; len(path) > 0 && t != nil && len(t.Fields()) > 0 && !t.Open(); t, path = t.At(path[:1]), path[1:] {
				if t.At(path[:1]) == nil {
					faults = append(faults, a.fault(a.spanOfNode(item), fmt.Sprintf("%s names %q, which users cannot set", field, text), suggestField(t, path[0].Key)))
				}
			}
		}
	}
	return faults
}
