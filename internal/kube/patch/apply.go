// Package patch merges a user's patch into an object as kubectl does, but
// refuses a patch that would silently do something other than it says.
package patch

import (
	"math"
	"slices"

	"k8s.io/apimachinery/pkg/util/strategicpatch"

	"addgen.dev/addgen/internal/data"
	"addgen.dev/addgen/internal/diag"
	"addgen.dev/addgen/internal/kube"
	"addgen.dev/addgen/internal/kube/api"
)

// The keys with which a strategic merge patch gives instructions.
const (
	directive     = "$patch"
	retainKeys    = "$retainKeys"
	deletePrefix  = "$deleteFromPrimitiveList/"
	reorderPrefix = "$setElementOrder/"
)

// Apply returns the object with a strategic merge patch applied or, for a custom
// resource, a JSON merge patch. If there are problems, whose paths are relative
// to the patch, it returns the object as it was. It changes neither argument.
// For a patch that deletes the whole object it returns nil.
//
// The patch may delete again what is gone, if it fits one of the object's earlier states.
func Apply(object kube.Object, patch data.Map, version kube.Version, earlier ...kube.Object) (kube.Object, []diag.Problem) {
	root := schema{api.TypeOf(object), version}
	original, changes := tidy(prepare(object)).(data.Map), prepare(patch).(data.Map)
	g := guard{custom: root.t == nil}
	g.checkIdentity(original, changes)
	deletes := patch[directive] == "delete"
	if deletes {
		g.checkOnlyDeletes(changes)
	} else {
		g.checkMap(original, changes, root, nil)
	}
	fits := func(before kube.Object) bool {
		_, problems := Apply(before, patch, version)
		return problems == nil
	}
	if g.misses > 0 && g.misses == len(g.problems) && slices.ContainsFunc(earlier, fits) {
		g.problems = nil
	}
	if len(g.problems) > 0 {
		return object, g.problems
	} else if deletes {
		return nil, nil
	}
	merged, err := strategicpatch.StrategicMergeMapPatchUsingLookupPatchMeta(original, changes, root)
	if err != nil {
		// The error quotes the patch, which may hold a Secret's data.
		g.refuse(nil, "the patch cannot be merged").Hint = "check that its lists hold items like the object's, in the order of any $setElementOrder"
		return object, g.problems
	}
	return tidy(map[string]any(merged)).(data.Map), nil
}

// prepare returns a deep copy, which the merge may change, with whole numbers
// as int64, so that 8080.0 is the same merge key as 8080.
func prepare(value any) any {
	return data.MapScalars(value, func(scalar any) any {
		if number, isFloat := scalar.(float64); isFloat && number == math.Trunc(number) && math.Abs(number) < math.MaxInt64 {
			return int64(number)
		}
		return scalar
	})
}

// tidy removes nulls and instructions from a value that is ours to change.
func tidy(value any) any {
	switch value := value.(type) {
	case data.Map:
		for key, field := range value {
			if field == nil || isInstruction(key) {
				delete(value, key)
			} else {
				value[key] = tidy(field)
			}
		}
	case []any:
		items := make([]any, 0, len(value))
		for _, item := range value {
			if item != nil && !isReplaceMarker(item) {
				items = append(items, tidy(item))
			}
		}
		return items
	}
	return value
}

// isReplaceMarker reports whether a list item only says that its list replaces the object's.
func isReplaceMarker(item any) bool {
	fields, _ := item.(data.Map)
	return len(fields) == 1 && fields[directive] == "replace"
}

// A schema tells the merge how each list merges. Where the type is unknown,
// maps merge and lists replace, as in a JSON merge patch.
type schema struct {
	t       *api.Type
	version kube.Version
}

// child returns the schema of a map's value, or of its items if it is a list, and its field if it has one.
func (s schema) child(key string) (schema, *api.Field) {
	t, field := s.t.At(data.Keys(key), s.version)
	if t != nil && t.Form == api.List {
		t = t.Elem
	}
	return schema{t, s.version}, field
}

func (s schema) LookupPatchMetadataForStruct(key string) (strategicpatch.LookupPatchMeta, strategicpatch.PatchMeta, error) {
	child, _ := s.child(key)
	return child, strategicpatch.PatchMeta{}, nil
}

func (s schema) LookupPatchMetadataForSlice(key string) (strategicpatch.LookupPatchMeta, strategicpatch.PatchMeta, error) {
	child, field := s.child(key)
	var meta strategicpatch.PatchMeta
	if mergeKey, merges := field.MergeKey(); merges {
		meta.SetPatchStrategies([]string{"merge"})
		meta.SetPatchMergeKey(mergeKey)
	}
	return child, meta, nil
}

func (schema) Name() string { return "the object" }
