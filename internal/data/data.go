// Package data handles plain values: nil, bool, int64, float64, string, []any and [Map].
//
// Values are shared between clusters and goroutines, so no stage changes one
// that it did not make.
package data

import (
	"maps"
	"slices"
)

// A Map is a JSON object.
type Map = map[string]any

// Get returns the value under keys, or the zero value if there is none of type T.
func Get[T any](value any, keys ...string) T {
	for _, key := range keys {
		parent, _ := value.(Map)
		value = parent[key]
	}
	typed, _ := value.(T)
	return typed
}

// Items returns the elements of type T in the list under keys.
func Items[T any](value any, keys ...string) []T {
	list := Get[[]any](value, keys...)
	items := make([]T, 0, len(list))
	for _, item := range list {
		if typed, ok := item.(T); ok {
			items = append(items, typed)
		}
	}
	return items
}

// Entries returns the entries of type T in the map under keys.
func Entries[T any](value any, keys ...string) map[string]T {
	fields := Get[Map](value, keys...)
	entries := make(map[string]T, len(fields))
	for key, field := range fields {
		if typed, ok := field.(T); ok {
			entries[key] = typed
		}
	}
	return entries
}

// At returns the value that path leads to, or nil.
func At(value any, path Path) any {
	for _, step := range path {
		if !step.InList {
			value = Get[any](value, step.Key)
		} else if list, _ := value.([]any); step.Index < len(list) {
			value = list[step.Index]
		} else {
			return nil
		}
	}
	return value
}

// SortedKeys returns the keys of m in order.
func SortedKeys[V any](m map[string]V) []string {
	keys := slices.AppendSeq(make([]string, 0, len(m)), maps.Keys(m))
	slices.Sort(keys)
	return keys
}

// Has reports whether a value holds something at path, be it null. No value has the empty path.
func Has(value any, path Path) bool {
	if len(path) == 0 {
		return false
	}
	parent, last := At(value, path[:len(path)-1]), path[len(path)-1]
	if last.InList {
		return last.Index < len(Get[[]any](parent))
	}
	_, has := Get[Map](parent)[last.Key]
	return has
}

// Steps returns the steps to a map's entries or a list's items, in order.
func Steps(value any) []Step {
	var steps []Step
	for _, key := range SortedKeys(Get[Map](value)) {
		steps = append(steps, Step{Key: key})
	}
	for i := range Get[[]any](value) {
		steps = append(steps, Step{Index: i, InList: true})
	}
	return steps
}

// Walk visits a value and all inside it, in order and parents first. It skips
// what is inside a value for which visit returns false.
func Walk(path Path, value any, visit func(Path, any) bool) {
	if !visit(path, value) {
		return
	}
	for _, step := range Steps(value) {
		Walk(append(slices.Clip(path), step), At(value, Path{step}), visit)
	}
}

// AppendNew appends those of items that a short list lacks.
func AppendNew[T comparable](list []T, items ...T) []T {
	for _, item := range items {
		if !slices.Contains(list, item) {
			list = append(list, item)
		}
	}
	return list
}
