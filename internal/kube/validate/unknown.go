package validate

import (
	"cmp"
	"fmt"
	"slices"

	"addgen.dev/addgen/internal/data"
	"addgen.dev/addgen/internal/diag"
	"addgen.dev/addgen/internal/kube"
	"addgen.dev/addgen/internal/kube/api"
)

// unknownField reports the key at the cursor, which the struct does not have in this release.
func (w *walker) unknownField(fields data.Map, t *api.Type) {
	parent, key := slices.Clone(w.path.Parent()), w.path.LastKey()
	problem := w.reportUnknownKey(data.Get[string](w.object, "kind"))
	if history := t.History(key); len(history) > 0 {
		w.explainLifetime(problem, key, history)
		return
	}
	if len(t.Names(w.version)) == 0 { // the server takes any key in a struct without fields, and drops it
		problem.Severity = diag.Warning
		return
	}

	value := fields[key]
	unset := slices.DeleteFunc(t.Names(w.version), func(name string) bool { return fields[name] != nil })
	fitting := slices.DeleteFunc(slices.Clone(unset), func(name string) bool { return !w.suits(value, t.Field(name, w.version).Type()) })
	slip := diag.Misspelled(key, fitting)
	if slip == "" && (w.explainWrapper(problem, value, t) || w.explainLabel(problem, value, t) || w.explainLevel(problem, value)) {
		return
	}
	if near := cmp.Or(slip, diag.Nearest(key, fitting), diag.Misspelled(key, unset)); near != "" {
		problem.Suggest(near)
		w.moves = append(w.moves, move{problem.Path, parent.Key(near)})
		return
	}
	if near := diag.Misspelled(key, t.Names(w.version)); near != "" {
		problem.Hint = fmt.Sprintf("did you mean %q, which is already set?", near)
		return
	}
	listFields(problem, t.Names(w.version))
}

func (c *cursor) reportUnknownKey(kind string) *diag.Problem {
	parent, key := c.path.Parent(), c.path.LastKey()
	problem := c.report(diag.UnknownObjectField, "%s has no field %q", cmp.Or(kube.ShortName(parent), kind), key)
	problem.OnKey = true
	return problem
}

func listFields(problem *diag.Problem, names []string) {
	const mostListed = 12
	if len(names) > 0 && len(names) <= mostListed {
		problem.Hint = "it takes " + diag.AllOf(names)
	}
}

func (w *walker) explainLifetime(problem *diag.Problem, key string, history []api.Field) {
	for i := range history {
		if since := history[i].Since; since > w.version.Minor {
			problem.Code = diag.FieldTooNew
			problem.Message = fmt.Sprintf("%s needs Kubernetes 1.%d, and the cluster runs %s", kube.ShortName(w.path), since, w.version)
			problem.Hint = "remove it until the cluster is upgraded"
			return
		}
	}
	problem.Hint = fmt.Sprintf("Kubernetes 1.%d removed %s", history[len(history)-1].Until, key)
}

// suits reports whether a value could be meant for a field of this type.
func (w *walker) suits(value any, t *api.Type) bool {
	fields, isMap := value.(data.Map)
	if !isMap || len(fields) == 0 || t.Form != api.Struct {
		return fits(value, t.Form)
	}
	for key := range fields {
		if t.Field(key, w.version) != nil {
			return true
		}
	}
	return false
}

// explainWrapper recognises a level too many, such as a spec in a StorageClass.
func (w *walker) explainWrapper(problem *diag.Problem, value any, t *api.Type) bool {
	inner, _ := value.(data.Map)
	parent, key := problem.Path.Parent(), problem.Path.LastKey()
	if key != "spec" || len(inner) == 0 || !w.suits(value, t) {
		return false
	}
	problem.Hint = "remove this level: its fields belong " + under(parent)
	for _, name := range data.SortedKeys(inner) {
		w.moves = append(w.moves, move{problem.Path.Key(name), parent.Key(name)})
	}
	return true
}

// explainLabel recognises a label written directly in a selector, as a Service has it.
func (w *walker) explainLabel(problem *diag.Problem, value any, t *api.Type) bool {
	if _, isText := value.(string); !isText || t.Field("matchLabels", w.version) == nil {
		return false
	}
	last := len(problem.Path) - 1
	labels := problem.Path[:last].Key("matchLabels")
	problem.Hint = "labels belong " + under(labels)
	w.moves = append(w.moves, move{problem.Path, labels.Join(problem.Path[last:])})
	return true
}

func under(place data.Path) string {
	if len(place) == 0 {
		return "at the top of the object"
	}
	return "under " + kube.WithoutIndexes(place)
}

// A place is a struct of the object's type, whether the object has it or not.
type place struct {
	t    *api.Type
	path data.Path
	// distance counts the levels between the place and the unknown field.
	distance int
}

// explainLevel looks, nearest first, for another struct that has a field of this name.
func (w *walker) explainLevel(problem *diag.Problem, value any) bool {
	const farthest = 4
	key := w.path.LastKey()
	places := w.ancestors()
	for distance := 0; distance <= farthest; distance++ {
		var nearest []place
		for _, p := range places {
			if p.distance == distance {
				nearest = append(nearest, p)
				places = append(places, w.children(p)...)
			}
		}
		nearest = slices.DeleteFunc(nearest, func(p place) bool {
			field := p.t.Field(key, w.version)
			return field == nil || !w.suits(value, field.Type()) || w.isTaken(p, key)
		})
		if len(nearest) > 0 {
			// Of several, one that the object has is the likeliest.
			best := max(0, slices.IndexFunc(nearest, func(p place) bool { return data.At(w.object, p.path) != nil }))
			problem.Hint = fmt.Sprintf("%s belongs %s", key, under(nearest[best].path))
			w.moves = append(w.moves, move{problem.Path, nearest[best].path.Key(key)})
			return true
		}
	}
	return false
}

// isTaken reports whether a place already has a scalar under key, and is not further
// in. One further in, or a collection, may well be what a patch meant to change.
func (w *walker) isTaken(p place, key string) bool {
	switch data.At(w.object, p.path.Key(key)).(type) {
	case nil, data.Map, []any:
		return false
	}
	return !p.path.HasPrefix(w.path.Parent()) || key == "name"
}

// ancestors returns the structs that hold the value at the cursor, from the inside out.
func (w *walker) ancestors() []place {
	var places []place
	for length := range slices.Backward(w.path) {
		if t, _ := w.root.At(w.path[:length], w.version); t != nil && t.Form == api.Struct {
			places = append(places, place{t, slices.Clone(w.path[:length]), len(places)})
		}
	}
	return places
}

// children returns the structs in a place that the object has or that every object of its kind is likely to have.
func (w *walker) children(parent place) []place {
	var places []place
	for _, name := range parent.t.Names(w.version) {
		t, path := parent.t.Field(name, w.version).Type(), parent.path.Key(name)
		if t.Form == api.List {
			t, path = t.Elem, path.Index(0)
		}
		usual := slices.Contains([]string{"metadata", "spec", "template", "jobTemplate", "containers", "securityContext", "resources"}, name)
		if t.Form == api.Struct && name != "status" && (usual || data.At(w.object, path) != nil) {
			places = append(places, place{t, path, parent.distance + 1})
		}
	}
	return places
}
