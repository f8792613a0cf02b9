package render

import (
	"fmt"
	"slices"
	"strings"

	"addgen.dev/addgen/internal/data"
	"addgen.dev/addgen/internal/diag"
	"addgen.dev/addgen/internal/kube"
	"addgen.dev/addgen/internal/kube/workload"
)

var selectorPath = data.Keys("spec", "selector", "matchLabels")

// applySelector gives a workload the user's selector. Its pods keep the addon's
// other labels, which Services, budgets and spreading rules select.
func (r *renderer) applySelector(o *Object, id kube.ID, pod data.Path) {
	selector := data.Get[data.Map](r.Params, "selectors", id.Name)
	if len(selector) == 0 || data.At(o.Data, selectorPath) == nil {
		return
	}
	o.set(selectorPath, selector)
	o.record(selectorPath, r.path("selectors", id.Name))
	r.mergeInto(o, pod.Key("metadata", "labels"), "selectors", id.Name)
}

// A relabeling is the labels of a Service or of a workload's pods, as the addon gave them and as the settings left them.
type relabeling struct {
	name          string
	before, after workload.Labels
}

func relabelingOf(o *Object, metadata data.Path) relabeling {
	labels := func(object kube.Object) data.Map { return data.Get[data.Map](data.At(object, metadata), "labels") }
	return relabeling{kube.Identify(o.Data).Name, labels(o.draft), labels(o.Data)}
}

func (c relabeling) changesValue() bool {
	for key := range c.before {
		if c.after.Get(key) != c.before.Get(key) {
			return true
		}
	}
	return false
}

// followRelabelings keeps each of the addon's selectors on what it picked before labels got new values.
func (r *renderer) followRelabelings() {
	var pods, services []relabeling
	for _, o := range r.Objects {
		id := kube.Identify(o.Data)
		if pod, hasPods := kube.PodTemplatePath(id); hasPods {
			pods = append(pods, relabelingOf(o, pod.Key("metadata")))
		} else if isService(id) && !r.isSet("patches", id.String(), "metadata", "labels") { // which come later, and may undo it
			services = append(services, relabelingOf(o, data.Keys("metadata")))
		}
	}
	if !slices.ContainsFunc(slices.Concat(pods, services), relabeling.changesValue) {
		return
	}
	for _, o := range r.Objects {
		id := kube.Identify(o.Data)
		_, isWorkload := kube.PodTemplatePath(id)
		data.Walk(nil, o.Data, func(path data.Path, value any) bool {
			selector, isMap := value.(data.Map)
			isOwn := slices.Equal(path, selectorPath.Parent())
			switch {
			case !isMap:
			case isOwn && isService(id):
				r.followInService(o, selector, pods)
			case isOwn && strings.Contains(id.Kind, "Service"): // such as a ServiceMonitor
				o.set(path, follow(selector, services))
			case isOwn && !isWorkload && strings.Contains(id.Kind, "Pod"), picksOwnPods(o.Data, path):
				o.set(path, follow(selector, pods))
			}
			return id.Kind != "CustomResourceDefinition"
		})
	}
}

// picksOwnPods reports whether the map at path selects pods, and only in the object's namespace.
func picksOwnPods(object kube.Object, path data.Path) bool {
	if !slices.Contains([]string{"labelSelector", "podSelector", "endpointSelector"}, path.LastKey()) {
		return false
	}
	beside := data.Get[data.Map](data.At(object, path.Parent()))
	own := kube.Identify(object).Namespace
	return beside["namespaceSelector"] == nil && !slices.ContainsFunc(data.Items[string](beside, "namespaces"), func(name string) bool { return name != own })
}

func isService(id kube.ID) bool { return id.Group == "" && id.Kind == "Service" }

// followInService refuses labels that part the pods of one Service, whose selector has room for one value of each.
func (r *renderer) followInService(o *Object, selector data.Map, pods []relabeling) {
	written := data.Map{"matchLabels": selector}
	followed := follow(written, pods)
	if followed["matchExpressions"] == nil {
		o.set(selectorPath.Parent(), followed["matchLabels"])
		return
	}
	key := data.Get[string](data.At(followed, data.Keys("matchExpressions").Index(0)), "key")
	var names []string
	var cause data.Path
	for _, c := range pickedBy(written, pods) {
		if names = append(names, c.name); r.isSet("selectors", c.name, key) && c.after.Get(key) != c.before.Get(key) {
			cause = r.path("selectors", c.name, key)
		}
	}
	if cause != nil { // else labels contradicts a workload's selector, which is reported
		r.report(diag.Problem{
			Code: diag.ConflictingParameters, Path: cause, Hint: "give them all the same value",
			Message: fmt.Sprintf("%s selects the pods of %s by %s, whose values would differ", kube.Identify(o.Data), diag.AllOf(names), key),
		})
	}
}

func pickedBy(selector data.Map, all []relabeling) []relabeling {
	parsed := workload.Selector(selector)
	return slices.DeleteFunc(slices.Clone(all), func(c relabeling) bool { return parsed == nil || !parsed.Matches(c.before) })
}

// follow returns a label selector with the new values of those that it picked, or ruled out by a value.
func follow(selector data.Map, all []relabeling) data.Map {
	picked, expressions := pickedBy(selector, all), data.Keys("matchExpressions")
	for i, expression := range data.Items[data.Map](selector, "matchExpressions") {
		holders := picked
		if expression["operator"] == "NotIn" {
			holders = all
		}
		var values []any
		for _, old := range data.Items[string](expression, "values") {
			values = data.AppendNew(values, successors(holders, data.Get[string](expression, "key"), old)...)
		}
		if values != nil {
			selector = data.With(selector, expressions.Index(i).Key("values"), values).(data.Map)
		}
	}
	labels := data.Entries[string](selector, "matchLabels")
	for _, key := range data.SortedKeys(labels) {
		at := data.Keys("matchLabels", key)
		if values := successors(picked, key, labels[key]); len(values) == 1 {
			selector = data.With(selector, at, values[0]).(data.Map)
		} else {
			anyOf := data.Map{"key": key, "operator": "In", "values": values}
			selector = data.With(data.Remove(selector, at), expressions, append(slices.Clip(data.Get[[]any](selector, "matchExpressions")), anyOf)).(data.Map)
		}
	}
	return selector
}

// successors returns the values that a label now has where it had the old one.
func successors(holders []relabeling, key, old string) (values []any) {
	for _, c := range holders {
		if was, had := c.before.Lookup(key); had && was == old {
			values = data.AppendNew(values, any(c.after.Get(key)))
		}
	}
	if values == nil {
		return []any{old}
	}
	return values
}
