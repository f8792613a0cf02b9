package validate

import (
	"fmt"
	"slices"

	"k8s.io/apimachinery/pkg/labels"
	"k8s.io/apimachinery/pkg/selection"

	"addgen.dev/addgen/internal/data"
	"addgen.dev/addgen/internal/diag"
	"addgen.dev/addgen/internal/kube"
	"addgen.dev/addgen/internal/kube/workload"
)

// podSelector returns what a Service or budget asks of pods. It is nil if that is nothing, malformed, or a label that no template shows.
func podSelector(id kube.ID, object kube.Object) labels.Selector {
	var selector labels.Selector
	switch written := data.Get[data.Map](object, "spec", "selector"); {
	case id.Kind == "Service" && len(written) > 0 && data.Get[string](object, "spec", "type") != "ExternalName":
		selector = workload.Selector(data.Map{"matchLabels": written})
	case id.Kind == "PodDisruptionBudget":
		selector = workload.Selector(written)
	}
	if selector == nil || selector.Empty() && object["apiVersion"] == "policy/v1beta1" {
		return nil
	}
	if requirements, _ := selector.Requirements(); slices.ContainsFunc(requirements, func(r labels.Requirement) bool { return workload.IsControllerLabel(r.Key()) }) {
		return nil
	}
	return selector
}

// A selectorChecker compares Services and budgets with the pods that they select.
type selectorChecker struct {
	*set
	workloads *workload.Index
	ports     map[workload.Query]*portNames
}

// portNames are those of some workloads' containers.
type portNames struct {
	names
	has map[string]bool
}

func (c selectorChecker) check(i int, selector labels.Selector) {
	if selected := c.workloads.Select(c.ids[i].Namespace, selector); len(selected) > 0 {
		c.checkTargetPorts(i, workload.QueryOf(c.ids[i].Namespace, selector), selected)
	} else if !selector.Empty() {
		c.checkNearMiss(i, selector)
	}
}

// checkTargetPorts warns of a Service's named port that none of the selected pods has.
func (c selectorChecker) checkTargetPorts(i int, query workload.Query, selected []*workload.Workload) {
	for j, port := range data.Get[[]any](c.object(i), "spec", "ports") {
		name := data.Get[string](port, "targetPort")
		if !isPortName(name) {
			continue
		}
		if c.ports[query] == nil {
			c.ports[query] = portNamesOf(selected)
		}
		if ports := c.ports[query]; !ports.has[name] {
			last := selected[len(selected)-1]
			problem := kube.Warnf(diag.MissingReference, data.Keys("spec", "ports").Index(j).Key("targetPort"), "the selected pods of %s have no port named %q", last.ID, name)
			suggestPort(&problem, name, ports.around(name))
			c.add(i, last.Member, problem)
		}
	}
}

func portNamesOf(workloads []*workload.Workload) *portNames {
	ports := &portNames{has: map[string]bool{}}
	for _, w := range workloads {
		for _, container := range kube.Containers(w.Object) {
			for _, name := range namedPorts(container) {
				ports.add(name)
				ports.has[name] = true
			}
		}
	}
	return ports
}

// checkNearMiss warns of a selector that matches no pods. As they may be in the cluster already, that takes some that were clearly meant.
func (c selectorChecker) checkNearMiss(i int, selector labels.Selector) {
	id, path := c.ids[i], data.Keys("spec", "selector")
	problem := kube.Warnf(diag.MissingReference, path, "%s selects no pods", id)
	report := func(w *workload.Workload, cause data.Path) {
		c.addUnlessExplained(Finding{Member: i, Other: w.Member, OtherPaths: []data.Path{cause}, Problem: problem})
	}
	if elsewhere := c.workloads.Select(workload.AnyNamespace, selector); len(elsewhere) > 0 {
		if w := elsewhere[0]; id.Namespace != "" && w.ID.Namespace != "" { // else they may land in the same one
			problem.Message += inNamespace(id)
			problem.Path, problem.Hint = data.Keys("metadata", "namespace"), fmt.Sprintf("those of %s match, but are%s", w.ID, inNamespace(w.ID))
			report(w, problem.Path)
		}
		return
	}
	if id.Kind != "Service" {
		path = path.Key("matchLabels")
	}
	for _, w := range c.workloads.Resembling(id.Namespace, selector) {
		key, hint, replacement := explainMiss(selector, w, id.Name)
		if hint == "" {
			continue
		}
		if problem.Hint = hint; data.At(c.object(i), path.Key(key)) != nil {
			problem.Path, problem.OnKey, problem.Replacement = path.Key(key), !w.Labels.Has(key), replacement
		}
		if own := workload.Selector(data.Get[data.Map](w.Object, "spec", "selector")); own == nil || own.Matches(w.Labels) { // else its labels are the mistake
			report(w, w.Template.Key("metadata", "labels", key))
		}
		return
	}
}

// explainMiss returns no hint unless the selector of an object with the given name was clearly meant for a workload.
func explainMiss(selector labels.Selector, w *workload.Workload, name string) (key, hint, replacement string) {
	requirements, _ := selector.Requirements()
	unmet := slices.DeleteFunc(slices.Clone(requirements), func(r labels.Requirement) bool { return r.Matches(w.Labels) })
	key, values := unmet[0].Key(), unmet[0].ValuesUnsorted()
	has := fmt.Sprintf("the pods of %s have no label %s", w.ID, key)
	if w.Labels.Has(key) {
		has = fmt.Sprintf("the pods of %s have %s %q", w.ID, key, w.Labels.Get(key))
	}
	if len(unmet) == 1 && len(values) == 1 && unmet[0].Operator() != selection.NotIn {
		if near := diag.Misspelled(values[0], []string{w.Labels.Get(key)}); near != "" {
			return key, has, near
		}
		sameValue := slices.DeleteFunc(data.SortedKeys(w.Labels), func(other string) bool { return w.Labels[other] != values[0] })
		if near := diag.Misspelled(key, sameValue); near != "" {
			return key, fmt.Sprintf("%s, but have %s", has, near), near
		}
	}
	switch {
	case selector.Matches(workload.Labels(data.Get[data.Map](w.Object, "metadata", "labels"))):
		return key, has + "; only the object itself has those labels", ""
	case w.ID.Name == name:
		return key, has, ""
	}
	return key, "", ""
}
