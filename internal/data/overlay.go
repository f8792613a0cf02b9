package data

import "slices"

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

// Differences returns the places where two values differ, as deep as both have the same keys and lengths.
func Differences(a, b any) []Path {
	steps := Steps(a)
	if len(steps) == 0 || !slices.Equal(steps, Steps(b)) {
		if Equal(a, b) {
			return nil
		}
		return []Path{nil}
	}
	var paths []Path
	for _, step := range steps {
		for _, inner := range Differences(At(a, Path{step}), At(b, Path{step})) {
			paths = append(paths, Path{step}.Join(inner))
		}
	}
	return paths
}
