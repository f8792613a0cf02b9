package chart

import (
	"fmt"
	"strings"

	"addgen.dev/addgen/internal/data"
)

// A term is what an expression may stand for. It does not change, and nil is none of the chart's values.
type term struct {
	values []*Value
	// fields holds the entries of a dict. Under anyKey are entries and items whose key or index is not known.
	fields map[string]*term
	texts  []string
}

const anyKey = "\x00"

// indexKey returns the key of one item of a list, in which charts pass several arguments.
func indexKey(index string) string { return anyKey + index }

// union returns a term that may be any of terms.
func union(terms ...*term) *term {
	if len(terms) == 1 || len(terms) == 2 && terms[0] == terms[1] {
		return terms[0]
	}
	all := &term{}
	for _, t := range terms {
		// A key that may also be a value is not known.
		if t == nil || t.texts == nil {
			all.texts = data.AppendNew(all.texts, anyKey)
		}
		if t == nil {
			continue
		}
		all.values, all.texts = data.AppendNew(all.values, t.values...), data.AppendNew(all.texts, t.texts...)
		for key, field := range t.fields {
			if all.fields == nil {
				all.fields = map[string]*term{}
			} else if other, has := all.fields[key]; has {
				field = union(other, field)
			}
			all.fields[key] = field
		}
	}
	return all
}

// get follows keys, and notes the values on the way as read.
func (t *term) get(keys ...string) *term {
	if t == nil || len(keys) == 0 {
		return t
	}
	switch keys[0] { // Helm's methods of .Values
	case "AsMap":
		return t.get(keys[1:]...)
	case "YAML", "Table", "PathValue":
		t.useWhole()
	}
	var found []*term
	for _, value := range t.values {
		found = append(found, &term{values: []*Value{value.entry(keys[0])}})
	}
	for _, key := range data.SortedKeys(t.fields) {
		if key == keys[0] || key == anyKey || keys[0] == anyKey {
			found = append(found, t.fields[key])
		}
	}
	return union(found...).get(keys[1:]...)
}

// keys returns the keys that t may be.
func (t *term) keys() []string {
	if t == nil || t.texts == nil {
		return []string{anyKey}
	}
	return t.texts
}

// index follows keys that expressions give.
func (t *term) index(keys ...*term) *term {
	for _, key := range keys {
		var found []*term
		for _, text := range key.keys() {
			found = append(found, t.get(text))
		}
		t = union(found...)
	}
	return t
}

// useWhole notes that anything inside t may reach the output.
func (t *term) useWhole() {
	if t == nil {
		return
	}
	for _, value := range t.values {
		value.Open = true
	}
	for _, field := range t.fields {
		field.useWhole()
	}
}

// String is the same for equal terms.
func (t *term) String() string {
	if t == nil {
		return ""
	}
	var text strings.Builder
	for _, value := range t.values {
		fmt.Fprintf(&text, "%p", value)
	}
	text.WriteString(strings.Join(t.texts, "\x01"))
	for _, key := range data.SortedKeys(t.fields) {
		text.WriteString("{" + key + ":" + t.fields[key].String() + "}")
	}
	return text.String()
}
