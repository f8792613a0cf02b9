package addon

import (
	"fmt"
	"slices"

	"cuelang.org/go/cue/ast"

	"addgen.dev/addgen/internal/cuepkg"
	"addgen.dev/addgen/internal/cuetext"
	"addgen.dev/addgen/internal/data"
	"addgen.dev/addgen/internal/diag"
	"addgen.dev/addgen/internal/schema"
)

// lintInfo checks the addon's name, that the package has its parts, and its Addon field against #Addon.
func (a *Addon) lintInfo() []Fault {
	for _, name := range []string{"Addon", "#Params", "Objects"} {
		if !a.field(name).Exists() && (name != "Objects" || len(a.sources) == 0 && !a.namesChart() || a.misspelled(name) != nil) {
			return []Fault{a.lacks(name)}
		}
	}
	if err := CheckName(a.Name); err != nil {
		return []Fault{a.fault(a.spanOf(a.field("Addon").Pos()), err.Error(), "rename its directory")}
	}
	info := a.field("Addon")
	plain, err := cuepkg.Plain(info)
	if err != nil {
		return a.faultsOf(err)
	}
	faults, holders := a.enforce(contract().addon, info, data.Keys("Addon"), plain), map[string]string{}
	if hasReleases := data.Has(plain, data.Keys("releases")); faults == nil && hasReleases == data.Has(plain, data.Keys("chart")) {
		span, _ := a.locate(info, data.Keys("releases"), true)
		faults = append(faults, a.fault(span, "Addon needs either releases or chart", "a chart's releases are those in its directory "+ChartsDir))
	}
	workloads := data.Get[data.Map](plain, "workloads")
	for _, key := range data.SortedKeys(workloads) {
		name, role := workloadIn(workloads, key)
		if other := holders[role]; role != "" && other != "" && other != name {
			faults = append(faults, a.fault(a.spanOfWorkload(name), fmt.Sprintf("both %s and %s have the role %s", other, name, role), "only one can"))
		}
		holders[role] = name
	}
	return faults
}

func (a *Addon) lacks(name string) Fault {
	message := "the package has no field " + name
	if field := a.misspelled(name); field != nil {
		return a.fault(a.spanOfNode(field.Label), message, diag.DidYouMean(name))
	}
	return a.fault(a.spanOf(), message, "`addgen new` writes an example")
}

// misspelled returns a top-level field that nothing uses, and whose name is nearly the given one.
func (a *Addon) misspelled(name string) *ast.Field {
	for field := range a.topFields {
		if label := cuetext.LabelOf(field); label != name && diag.Nearest(label, []string{name}) != "" && !a.refersTo(label) {
			return field
		}
	}
	return nil
}

func (a *Addon) refersTo(name string) bool {
	return slices.ContainsFunc(a.syntax.Files, func(file *ast.File) bool { return cuetext.RefersTo(file, name) })
}

// lint finds what CUE accepts, and what would then go wrong in silence or only for some instance.
func (c *Catalog) lint(a *Addon) []Fault {
	faults := a.lintParams(c.settingsOf(a))
	if len(faults) > 0 {
		return faults // the rest needs the parameters' types
	}
	optional, templates := []string{"Rules"}, slices.Concat(a.rules, a.templates)
	if a.Chart != nil {
		optional, templates = append(optional, "Values"), append(templates, a.Chart.values...)
	}
	for _, name := range optional {
		if field := a.misspelled(name); field != nil {
			faults = append(faults, a.fault(a.spanOfNode(field.Label), "nothing reads "+cuetext.LabelOf(field), diag.DidYouMean(name)))
		}
	}
	inputs := map[string]*schema.Type{"params": a.Params, "cluster": c.Instance().Entry("cluster")}
	faults = append(faults, a.lintInputs(templates, inputs)...)
	for _, t := range templates {
		faults = append(faults, t.lintUnfilled()...)
	}
	// Without inputs a template shows the rules that are under no condition, whether or not they ever apply.
	for _, t := range a.rules {
		for rules, _ := cuepkg.Field(t.fillWith(data.Map{}), t.gives).Fields(); rules.Next(); {
			faults = append(faults, a.enforceRule(rules.Selector().Unquoted(), rules.Value())...)
		}
		faults = append(faults, slices.Concat(a.lintBlame(t, inputs), c.lintOutputReads(t), t.lintObjectReads())...)
	}
	return faults
}

// lintBlame finds the paths in rules that lead to no parameter, and so would never be blamed.
func (a *Addon) lintBlame(group *template, inputs map[string]*schema.Type) []Fault {
	var faults []Fault
	check := func(field string, item ast.Expr) {
		text, _ := cuetext.TextOf(item)
		ref, t := group.refOf(text), inputs["params"]
		path := ref.Path
		if ref.List != "" {
			return
		} else if ref.FromTop {
			t, path = inputs[path[0].Key], path[1:]
		}
		for ; text != "" && len(path) > 0 && t != nil && len(t.Fields()) > 0 && !t.Open(); t, path = t.At(path[:1]), path[1:] {
			if t.At(path[:1]) == nil {
				faults = append(faults, a.fault(a.spanOfNode(item), fmt.Sprintf("%s names %q, which users cannot set", field, text), diag.NearestOrAll(path[0].Key, t.FieldNames())))
			}
		}
	}
	for _, body := range group.bodies {
		ast.Walk(body, nil, func(node ast.Node) {
			if field, isField := node.(*ast.Field); isField && (cuetext.LabelOf(field) == "blame" || cuetext.LabelOf(field) == "unused") {
				if list, isLiteral := field.Value.(*ast.ListLit); isLiteral {
					for _, item := range list.Elts {
						check(cuetext.LabelOf(field), item)
					}
				}
			}
		})
	}
	return faults
}
