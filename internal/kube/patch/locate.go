package patch

import (
	"reflect"

	"addgen.dev/addgen/internal/data"
	"addgen.dev/addgen/internal/kube"
	"addgen.dev/addgen/internal/kube/api"
)

// Locate returns the deepest place in a patch that leads toward a path in the
// patched object. It is exact if the patch sets, replaces or deletes the value
// at that path or a parent of it.
func Locate(patched kube.Object, patch data.Map, path data.Path, version kube.Version) (place data.Path, exact bool) {
	var value, change any = patched, prepare(patch)
	var field *api.Field
	t := api.TypeOf(patched)
	for i, step := range path {
		var inPatch data.Step
		var found bool
		if step.InList {
			inPatch, found = findItem(value, change, step, field)
		} else {
			inPatch, found = findKey(change, step.Key)
		}
		if !found {
			return place, exact || data.Get[any](change, retainKeys) != nil
		}
		place = place.Join(data.Path{inPatch})
		if !step.InList && inPatch != step {
			return place, true // an instruction about the list
		}
		value, change = data.At(value, path[i:i+1]), data.At(change, place[i:])
		t, field = t.At(path[i:i+1], version)
		exact = exact || decides(change, value, field)
	}
	return place, exact
}

func findKey(change any, key string) (data.Step, bool) {
	for _, name := range []string{key, deletePrefix + key} {
		if _, has := data.Get[data.Map](change)[name]; has {
			return data.Step{Key: name}, true
		}
	}
	return data.Step{}, false
}

// findItem returns the item of the patch's list that made or changed an item of the patched one.
func findItem(list, change any, step data.Step, field *api.Field) (data.Step, bool) {
	item, changes := prepare(data.At(list, data.Path{step})), data.Get[[]any](change)
	key, _ := field.MergeKey()
	merges, position := !replaces(changes, field), 0
	for i, candidate := range changes {
		if candidate == nil || isReplaceMarker(candidate) || data.Get[any](candidate, directive) == "delete" {
			continue
		}
		if !merges && position == step.Index ||
			merges && key == "" && sameScalar(candidate, item) ||
			merges && key != "" && sameScalar(data.Get[any](candidate, key), data.Get[any](item, key)) {
			return data.Step{Index: i, InList: true}, true
		}
		position++
	}
	return data.Step{}, false
}

// decides reports whether a part of the patch alone makes a value what it is.
func decides(change, value any, field *api.Field) bool {
	return replaces(change, field) || data.Get[any](change, directive) == "delete" || reflect.DeepEqual(change, prepare(value))
}
