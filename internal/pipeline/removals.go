package pipeline

import (
	"fmt"
	"slices"

	"cuelang.org/go/cue"

	"addgen.dev/addgen/internal/data"
	"addgen.dev/addgen/internal/diag"
	"addgen.dev/addgen/internal/kube"
	"addgen.dev/addgen/internal/layer"
)

// checkRemovals reports the nulls that cannot have been meant to remove
// anything, and returns the places whose value was forgotten.
func (e *evaluation) checkRemovals(removals []layer.Removal) (forgotten []data.Path) {
	for _, removal := range removals {
		problem, wrong := e.unknownField(removal.Path)
		if !wrong && removal.Blank {
			if problem, wrong = e.forgottenValue(removal.Path); wrong {
				forgotten = append(forgotten, removal.Path)
			}
		}
		if wrong {
			e.diagnostics = append(e.diagnostics, diag.Diagnostic{Problem: problem, Span: removal.Span})
		}
	}
	return forgotten
}

// forgottenValue returns the problem with a key that has nothing after it, where
// the key alone seems to say something: a label, or a map that turns a feature on.
func (e *evaluation) forgottenValue(path data.Path) (diag.Problem, bool) {
	owner, t, key := TypeAt(e.catalog, path.Parent()), TypeAt(e.catalog, path), path.LastKey()
	var fix string
	switch {
	case t == nil:
		return diag.Problem{}, false
	case len(owner.Fields()) == 0 && t.Kinds() == cue.StringKind && t.Accepts(""):
		fix = `write "" for an empty string`
	case len(owner.Fields()) == 0 && t.Kinds() == cue.StringKind:
		fix = "set it to " + t.Expectation()
	case owner.IsSwitch(key):
		fix = "write {} for one with the defaults"
	default:
		return diag.Problem{}, false
	}
	return diag.Problem{
		Severity: diag.Error, Code: diag.InvalidValue, Path: path, OnKey: true,
		Message: diag.Value(key) + " has no value, so it would be left out", Hint: fix + ", or null to leave it out",
	}, true
}

// checkSurvivors warns of nulls that were meant to remove a resource or variable
// of the addon's own, as they would in a Helm chart's values, or an addon-wide setting from one workload.
func (e *evaluation) checkSurvivors(removals []layer.Removal) {
	for _, removal := range removals {
		path := removal.Path
		if removal.Blank || len(path) < 5 || path[0].Key != "addons" || e.root.Has(path) {
			continue
		}
		i := slices.IndexFunc(e.addons, func(run *addonRun) bool { return run.name == path[1].Key })
		if i < 0 {
			continue
		}
		setting, workload := path[2:], ""
		warn := func(message, hint string) {
			e.diagnostics = append(e.diagnostics, diag.Diagnostic{Span: removal.Span, Subject: diag.Subject{Addon: path[1].Key}, Problem: diag.Problem{
				Severity: diag.Warning, Code: diag.RiskySetting, Path: path, OnKey: true, Message: message, Hint: hint,
			}})
		}
		if path[2].Key == "workloads" && e.root.Has(path[:2].Join(path[4:])) {
			warn(fmt.Sprintf("null removes only what a layer set for this workload, so the addon-wide %s stays", path[4:]),
				"move that setting under the workloads that need it")
			continue
		} else if path[2].Key == "workloads" && len(path) >= 7 {
			setting, workload = path[4:], path[3].Key
		}
		holds := func(p tracedObject) bool {
			return (workload == "" || workload == p.ID.Name) && holdsSetting(p.Data, setting)
		}
		if holder := slices.IndexFunc(e.addons[i].objects, holds); holder >= 0 {
			warn(fmt.Sprintf("null removes only what a layer set, so the addon's own %s stays", setting[2:]),
				fmt.Sprintf("remove it in patches.%q", e.addons[i].objects[holder].ID))
		}
	}
}

// holdsSetting reports whether an object has a value for resources.CONTAINER... or env.CONTAINER.NAME.
func holdsSetting(object kube.Object, setting data.Path) bool {
	for _, container := range kube.Containers(object) {
		switch {
		case container["name"] != setting[1].Key:
		case setting[0].Key == "resources":
			return data.At(container["resources"], setting[2:]) != nil
		case setting[0].Key == "env":
			return slices.ContainsFunc(data.Items[data.Map](container, "env"), func(variable data.Map) bool { return variable["name"] == setting[2].Key })
		}
	}
	return false
}
