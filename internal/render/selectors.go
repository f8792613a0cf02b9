package render

import (
	"slices"

	"addgen.dev/addgen/internal/data"
	"addgen.dev/addgen/internal/kube"
	"addgen.dev/addgen/internal/tree"
)

var selectorPath = data.Keys("spec", "selector", "matchLabels")

// applySelector gives a workload the user's selector. Its pods keep the addon's
// other labels, which Services, budgets and spreading rules select.
func (r *renderer) applySelector(o *Object, id kube.ID, pod data.Path) {
	selector := data.Get[data.Map](r.Params, "selectors", id.Name)
	if len(selector) == 0 || data.At(o.Data, selectorPath) == nil {
		return
	}
	labels := pod.Key("metadata", "labels")
	r.relabelings = append(r.relabelings, relabeling{data.Get[data.Map](data.At(o.Data, labels)), selector})
	o.set(selectorPath, selector)
	o.record(selectorPath, r.path("selectors", id.Name))
	r.mergeInto(o, labels, "selectors", id.Name)
}

// A relabeling is the labels that a workload's pods had, and those that the user put over them.
type relabeling struct{ before, over data.Map }

// followRelabelings keeps the addon's other selectors on the pods whose labels have new values.
func (r *renderer) followRelabelings() {
	for _, change := range r.relabelings {
		for _, o := range r.Objects {
			id := kube.Identify(o.Data)
			_, isWorkload := kube.PodTemplatePath(id)
			tree.FromData(o.Data).Walk(nil, func(path data.Path, node *tree.Node) bool {
				isOwn := slices.Equal(path, selectorPath[:2])
				switch {
				case node.Kind != tree.Map:
				case isOwn && id.Kind == "Service":
					o.set(path, change.follow(data.Map{"matchLabels": node.Data()})["matchLabels"])
				case isOwn && !isWorkload, len(path) > 0 && slices.Contains([]string{"labelSelector", "podSelector"}, path.LastKey()):
					o.set(path, change.follow(data.Get[data.Map](node.Data())))
				}
				return id.Kind != "CustomResourceDefinition"
			})
		}
	}
}

// follow returns a label selector with the new values, if it selected the pods.
func (c relabeling) follow(selector data.Map) data.Map {
	followed := selector
	for key, value := range data.Get[data.Map](selector, "matchLabels") {
		if data.Get[string](c.before, key) != value {
			return selector
		}
		if next, changes := c.over[key]; changes {
			followed = data.With(followed, data.Keys("matchLabels", key), next).(data.Map)
		}
	}
	for i, expression := range data.Get[[]any](selector, "matchExpressions") {
		key := data.Get[string](expression, "key")
		index := slices.Index(data.Get[[]any](expression, "values"), any(data.Get[string](c.before, key)))
		if index < 0 && data.Get[string](expression, "operator") == "In" {
			return selector
		}
		if next, changes := c.over[key]; changes && index >= 0 {
			followed = data.With(followed, data.Keys("matchExpressions").Index(i).Key("values").Index(index), next).(data.Map)
		}
	}
	return followed
}
