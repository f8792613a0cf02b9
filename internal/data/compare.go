package data

import (
	"bytes"
	"encoding/binary"
	"math"
	"slices"
	"strings"
)

// Equal reports whether two values are the same, and of the same types.
func Equal(a, b any) bool { return bytes.Equal(AppendKey(nil, a), AppendKey(nil, b)) }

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
