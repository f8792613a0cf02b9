// Package data handles plain values: nil, bool, int64, float64, string, []any and [Map].
//
// Values are shared between clusters and goroutines, so no stage changes one
// that it did not make.
package data

import (
	"bytes"
	"encoding/binary"
	"maps"
	"math"
	"slices"
	"strings"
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

// With returns a copy of root that has value at path. It copies only the maps
// and lists on the way, and makes the maps that are missing. List indexes must exist.
func With(root any, path Path, value any) any {
	if len(path) == 0 {
		return value
	}
	step := path[0]
	if step.InList {
		list := slices.Clone(Get[[]any](root))
		list[step.Index] = With(list[step.Index], path[1:], value)
		return list
	}
	fields := Clone(Get[Map](root))
	fields[step.Key] = With(fields[step.Key], path[1:], value)
	return fields
}

// Merge returns a new map with the entries of base and, in their place, those of over.
func Merge(base, over Map) Map {
	merged := make(Map, len(base)+len(over))
	maps.Copy(merged, base)
	maps.Copy(merged, over)
	return merged
}

// Clone returns a copy of m that may be changed, even if m is nil. The entries' values stay shared.
func Clone(m Map) Map {
	if m == nil {
		return Map{}
	}
	return maps.Clone(m)
}

// Without returns a copy of m that lacks keys.
func Without(m Map, keys ...string) Map {
	rest := Clone(m)
	for _, key := range keys {
		delete(rest, key)
	}
	return rest
}

// Equal reports whether two values are the same, and of the same types.
func Equal(a, b any) bool { return bytes.Equal(AppendKey(nil, a), AppendKey(nil, b)) }

// SortedKeys returns the keys of m in order.
func SortedKeys[V any](m map[string]V) []string {
	keys := slices.AppendSeq(make([]string, 0, len(m)), maps.Keys(m))
	slices.Sort(keys)
	return keys
}

// AppendKey appends bytes that are the same for equal values and differ for
// all others, for use as a cache key.
func AppendKey(key []byte, value any) []byte {
	switch value := value.(type) {
	case nil:
		return append(key, 'n')
	case bool:
		if value {
			return append(key, 't')
		}
		return append(key, 'f')
	case int64:
		return binary.AppendVarint(append(key, 'i'), value)
	case float64:
		return binary.AppendUvarint(append(key, 'd'), math.Float64bits(value))
	case string:
		return appendText(key, value)
	case []any:
		key = append(key, '[')
		for _, item := range value {
			key = AppendKey(key, item)
		}
		return append(key, ']')
	case Map:
		key = append(key, '{')
		type entry struct {
			name  string
			value any
		}
		entries := make([]entry, 0, 12) // on the stack, for most maps
		for name, field := range value {
			entries = append(entries, entry{name, field})
		}
		slices.SortFunc(entries, func(a, b entry) int { return strings.Compare(a.name, b.name) })
		for _, e := range entries {
			key = AppendKey(appendText(key, e.name), e.value)
		}
		return append(key, '}')
	}
	panic("data: not a plain value")
}

func appendText(key []byte, text string) []byte {
	return append(binary.AppendUvarint(append(key, 's'), uint64(len(text))), text...)
}
