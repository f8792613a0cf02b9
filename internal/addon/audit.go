package addon

import (
	"cmp"
	"fmt"
	"slices"

	"cuelang.org/go/cue/ast"

	"addgen.dev/addgen/internal/cuepkg"
	"addgen.dev/addgen/internal/cuetext"
	"addgen.dev/addgen/internal/data"
	"addgen.dev/addgen/internal/diag"
	"addgen.dev/addgen/internal/kube"
	"addgen.dev/addgen/internal/manifest"
)

// audit finds the mistakes of a user's own addon that only its objects show.
func (a *Addon) audit(objects []manifest.Object, inputs Inputs) []Fault {
	if a.Chart != nil {
		return a.blameSecrets(objects, inputs, a.secretsOf(inputs)) // its values decide on workloads and images
	}
	faults := a.auditSecrets(objects, inputs, a.secretsOf(inputs))
	var workloads []string
	containers := a.Containers()
	for _, object := range objects {
		id := kube.Identify(object.Data)
		if _, hasPods := kube.PodTemplatePath(id); hasPods {
			workloads = append(workloads, id.Name)
		}
		for path, container := range kube.Containers(object.Data) {
			if name := data.Get[string](container, "name"); name != "" && container["image"] == nil && !slices.Contains(containers, name) {
				hint := cmp.Or(diag.DidYouMean(diag.Nearest(name, containers)), fmt.Sprintf("add %q to the images of the first of Addon.releases", name))
				span, _ := object.Origin.Locate(path.Key("name"), false)
				faults = append(faults, a.fault(span, fmt.Sprintf("the container %q of %s has no image", name, id), hint))
			}
		}
	}
	for _, name := range data.SortedKeys(a.Workloads.Summaries) {
		if !slices.Contains(workloads, name) && !a.hasConditionalWorkload() {
			faults = append(faults, a.fault(a.spanOfWorkload(name), fmt.Sprintf("no workload has the name %q", name), cmp.Or(diag.NearestOrAll(name, workloads), "it has none, so remove this")))
		}
	}
	return faults
}

func (a *Addon) spanOfWorkload(name string) diag.Span {
	a.lock.Lock()
	defer a.lock.Unlock()
	declared := cuepkg.Field(a.field("Addon"), "workloads")
	for _, role := range []string{"main", "node"} {
		if short, _ := cuepkg.Field(declared, role).String(); short == name {
			span, _ := a.locate(declared, data.Keys(role), false)
			return span
		}
	}
	span, _ := a.locate(declared, data.Keys(name), true)
	return span
}

// hasConditionalWorkload reports whether other inputs might give other workloads.
func (a *Addon) hasConditionalWorkload() bool {
	for _, t := range a.templates {
		bodies, all := a.bodiesOf("Objects", t.group)
		if !all || slices.ContainsFunc(bodies, func(body *ast.StructLit) bool {
			list, isLiteral := cuetext.ValueOf(body, "objects").(*ast.ListLit)
			return !isLiteral || slices.ContainsFunc(list.Elts, mayHideWorkload)
		}) {
			return true
		}
	}
	return false
}

func mayHideWorkload(item ast.Expr) bool {
	conditional, ok := item.(*ast.Comprehension)
	if !ok {
		return false
	}
	body, _ := conditional.Value.(*ast.StructLit) // the grammar allows nothing else
	kind, known := cuetext.TextOf(cuetext.ValueOf(body, "kind"))
	apiVersion, versioned := cuetext.TextOf(cuetext.ValueOf(body, "apiVersion"))
	_, hasPods := kube.PodTemplatePath(kube.Identify(kube.Object{"apiVersion": apiVersion, "kind": kind}))
	return !known || !versioned || hasPods
}
