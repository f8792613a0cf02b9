package schema

import (
	"slices"

	"cuelang.org/go/cue"
)

// An Attribute is a field's annotation, such as @helm(controller.replicaCount).
type Attribute struct {
	Name string
	Args []Argument
}

// Upstream returns the name that another tool gives the field, if the attribute states one.
func (a Attribute) Upstream() (name string, ok bool) {
	if a.Name == "expect" || len(a.Args) == 0 {
		return "", false
	}
	return a.Args[0].Key, true
}

// An Argument is `key` or `key=value` in an attribute, without quotes.
type Argument struct{ Key, Value string }

// Attributes returns the annotations written on the field.
func (t *Type) Attributes() []Attribute { return t.attributes() }

func (t *Type) readAttributes() []Attribute {
	var all []Attribute
	t.each(func(value cue.Value) { all = append(all, attributesOf(value)...) })
	return all
}

func attributesOf(value cue.Value) []Attribute {
	var all []Attribute
	for _, written := range value.Attributes(cue.FieldAttr) {
		attribute := Attribute{Name: written.Name()}
		for i := range written.NumArgs() {
			if key, text := written.Arg(i); key != "" {
				attribute.Args = append(attribute.Args, Argument{key, text})
			}
		}
		all = append(all, attribute)
	}
	return all
}

func (t *Type) has(attribute string) bool {
	return slices.ContainsFunc(t.Attributes(), func(a Attribute) bool { return a.Name == attribute })
}

// AddsUp reports whether the lists of several layers are joined: the field is marked @merge or @flags.
func (t *Type) AddsUp() bool { return t.has("merge") || t.HoldsFlags() }

// HoldsFlags reports whether the field is marked @flags, as a list of a program's arguments.
func (t *Type) HoldsFlags() bool { return t.has("flags") }
