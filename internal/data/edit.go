package data

import (
	"maps"
	"slices"
)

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

// Overlay merges maps at every depth. Anything else in over, null too, replaces base.
func Overlay(base, over any) any {
	overMap, isMap := over.(Map)
	if !isMap {
		return over
	}
	merged := Clone(Get[Map](base))
	for key, value := range overMap {
		merged[key] = Overlay(merged[key], value)
	}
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

// Remove returns a copy of root that lacks what paths lead to, be that an entry or an item.
// It copies only the maps and lists on the way.
func Remove(root Map, paths ...Path) Map { return Get[Map](remove(root, paths)) }

func remove(value any, paths []Path) any {
	if len(paths) == 0 {
		return value
	}
	below, gone := map[Step][]Path{}, map[Step]bool{}
	for _, path := range paths {
		if len(path) == 0 {
			continue
		}
		step := path[0]
		step.Turn = 0 // a plain value has all its turns merged
		if len(path) == 1 {
			gone[step] = true
		} else {
			below[step] = append(below[step], path[1:])
		}
	}
	switch value := value.(type) {
	case Map:
		fields := make(Map, len(value))
		for key, field := range value {
			if step := (Step{Key: key}); !gone[step] {
				fields[key] = remove(field, below[step])
			}
		}
		return fields
	case []any:
		items := make([]any, 0, len(value))
		for i, item := range value {
			if step := (Step{Index: i, InList: true}); !gone[step] {
				items = append(items, remove(item, below[step]))
			}
		}
		return items
	}
	return value
}

// MapScalars returns a deep copy of a value with each scalar changed.
func MapScalars(value any, change func(any) any) any {
	switch value := value.(type) {
	case []any:
		items := make([]any, len(value))
		for i, item := range value {
			items[i] = MapScalars(item, change)
		}
		return items
	case Map:
		fields := make(Map, len(value))
		for key, field := range value {
			fields[key] = MapScalars(field, change)
		}
		return fields
	}
	return change(value)
}

// DropNulls deletes the null fields of all maps in a value that the caller made.
func DropNulls(value any) {
	for _, item := range Get[[]any](value) {
		DropNulls(item)
	}
	fields := Get[Map](value)
	for key, field := range fields {
		if field == nil {
			delete(fields, key)
		}
		DropNulls(field)
	}
}
