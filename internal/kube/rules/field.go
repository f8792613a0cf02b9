package rules

import (
	"iter"
	"math"
	"slices"
	"strings"

	"addgen.dev/addgen/internal/data"
	"addgen.dev/addgen/internal/diag"
)

// A review collects the problems of one object.
type review struct {
	minor    int
	problems []diag.Problem
	reported map[string]bool
}

// A field is a place in the object under review, whether or not it has a value.
// It links to its parent, so a path is built only for a problem.
type field struct {
	review *review
	parent *field
	step   data.Step
	value  any
}

// unreadable is the value of every field below a value that should be a map and is not.
type unreadable struct{}

// get returns the field under key.
func (f *field) get(key string) *field {
	return &field{review: f.review, parent: f, step: data.Step{Key: key}, value: lookup(f.value, key)}
}

func lookup(value any, key string) any {
	switch value := value.(type) {
	case data.Map:
		return value[key]
	case nil:
		return nil
	}
	return unreadable{}
}

// has reports whether f is a map with a value under key.
func (f *field) has(key string) bool { return data.Get[any](f.value, key) != nil }

// with calls check for the field under key, if that has a value.
func (f *field) with(key string, check func(*field)) {
	if f.has(key) {
		check(f.get(key))
	}
}

// ifSet calls check if f has a value.
func (f *field) ifSet(check func(*field)) {
	if f.isSet() {
		check(f)
	}
}

// each calls check for every item of the list under key.
func (f *field) each(key string, check func(*field)) {
	if f.has(key) {
		for _, item := range f.get(key).items() {
			check(item)
		}
	}
}

// items returns the items of a list.
func (f *field) items() []*field {
	list, _ := f.value.([]any)
	items := make([]*field, len(list))
	for i, value := range list {
		items[i] = &field{review: f.review, parent: f, step: data.Step{Index: i, InList: true}, value: value}
	}
	return items
}

// entries yields the entries of a map, ordered by key.
func (f *field) entries() iter.Seq2[string, *field] {
	return func(yield func(string, *field) bool) {
		for _, key := range data.SortedKeys(data.Get[data.Map](f.value)) {
			if !yield(key, f.get(key)) {
				return
			}
		}
	}
}

// isSet reports whether f has a value. This is the server's test for optional fields.
func (f *field) isSet() bool { return f.value != nil }

// isEmpty reports whether f is unset, or an empty string or list, which the server cannot tell apart.
func (f *field) isEmpty() bool {
	list, isList := f.value.([]any)
	return f.value == nil || f.value == "" || isList && len(list) == 0
}

// isBlank is isEmpty, and also true of a map without entries.
func (f *field) isBlank() bool {
	entries, isMap := f.value.(data.Map)
	return f.isEmpty() || isMap && len(entries) == 0
}

func (f *field) isMap() bool {
	_, isMap := f.value.(data.Map)
	return isMap
}

func (f *field) isText() bool {
	_, isText := f.value.(string)
	return isText
}

// size is the length of a list or map.
func (f *field) size() int {
	return len(data.Get[[]any](f.value)) + len(data.Get[data.Map](f.value))
}

// text returns a string's value, or else "".
func (f *field) text() string { return data.Get[string](f.value) }

// textOr returns a string's value, or the server's default if it is empty.
func (f *field) textOr(fallback string) string {
	if f.isEmpty() {
		return fallback
	}
	return f.text()
}

// is reports whether f is one of the given strings.
func (f *field) is(choices ...string) bool {
	text, isText := f.value.(string)
	return isText && slices.Contains(choices, text)
}

func (f *field) isTrue() bool  { return f.value == true }
func (f *field) isFalse() bool { return f.value == false }

// isOff reports whether a switch that is off by default is off.
func (f *field) isOff() bool { return f.value == nil || f.isFalse() }

// integer returns a whole number's value.
func (f *field) integer() (int64, bool) {
	if number, isFloat := f.value.(float64); isFloat {
		return int64(number), number == math.Trunc(number) && math.Abs(number) < math.MaxInt64
	}
	number, isInteger := f.value.(int64)
	return number, isInteger
}

// integerOr returns a whole number's value, or else fallback.
func (f *field) integerOr(fallback int64) int64 {
	if number, ok := f.integer(); ok {
		return number
	}
	return fallback
}

// isZero reports whether a number is unset or 0, which for most numbers selects the default.
func (f *field) isZero() bool { return f.value == nil || f.integerOr(1) == 0 }

func (f *field) path() data.Path {
	var path data.Path
	for ; f.parent != nil; f = f.parent {
		path = append(path, f.step)
	}
	slices.Reverse(path)
	return path
}

// name is what a message calls f.
func (f *field) name() string {
	switch {
	case f.parent == nil:
		return "the object"
	case f.step.InList:
		return "an entry of " + f.parent.name()
	}
	return f.step.Key
}

// fullName is name with the key above it, for names that say little alone.
func (f *field) fullName() string {
	switch {
	case f.parent == nil || f.parent.parent == nil || f.step.InList:
		return f.name()
	case f.parent.step.Key == "labels", f.parent.step.Key == "annotations":
		return "the " + strings.TrimSuffix(f.parent.name(), "s") + " " + f.name()
	case f.parent.step.InList:
		return f.parent.parent.name() + "[]." + f.name()
	}
	return f.parent.name() + "." + f.name()
}

// shown is f's value as a message shows it.
func (f *field) shown() string { return diag.Value(f.value) }
