package schema

import (
	"slices"

	"addgen.dev/addgen/internal/data"
)

// A Field is a named entry of a map type.
type Field struct {
	Name     string
	Presence Presence
	// Inherited is set for a field that [Type.Extend] took over unchanged, as an
	// addon does with a common setting that its #Params does not mention.
	Inherited bool
	*Type
}

// Default returns the value that the field has if no layer sets it.
func (f Field) Default() (any, bool) {
	if f.Presence != Regular {
		return nil, false
	}
	return f.Type.Default()
}

// Needed reports whether it is an error if no layer sets the field.
func (f Field) Needed() bool {
	var checker Checker
	if f.Presence == Regular {
		checker.fillInField(f, data.Map{}, nil)
	}
	return f.Presence == Required || len(checker.Problems) > 0
}

// Presence says what happens when no layer sets a field.
type Presence uint8

// The presences, from the weakest demand to the strongest.
const (
	Optional Presence = iota // name?: it stays unset
	Regular                  // name: it takes its default, or a map those of its fields
	Required                 // name!: it is an error
)

// A Pattern gives the type of the entries whose keys fit Key.
type Pattern struct {
	// Key is nil if every key fits.
	Key   *Type
	Value *Type
}

// A shape is what a type holds inside.
type shape struct {
	secret bool
	// walkable is set for one kind of map or list, whose entries are checked one by one.
	walkable bool
	// wholeRules is set if the collection also has rules of its own, such as a least length.
	wholeRules bool

	fields     []Field
	patterns   []Pattern
	open       bool
	containers bool
	anyEntry   *Type
	withheld   map[string]string
	replaced   []string

	item  *Type
	asMap *Type
}

// Fields returns the named fields of a map type, in the order of their declaration.
func (t *Type) Fields() []Field { return t.shape().fields }

// Replaced names the fields marked @replaceable that [Type.Extend] gave another meaning.
func (t *Type) Replaced() []string { return t.shape().replaced }

// Patterns returns the types of a map's further entries.
func (t *Type) Patterns() []Pattern { return t.shape().patterns }

// Open reports whether t takes keys that neither a field nor a pattern names, unchecked.
func (t *Type) Open() bool { return t.shape().open }

// PerContainer returns the type of each entry of a map that is keyed by container, or nil.
func (t *Type) PerContainer() *Type {
	if !t.shape().containers {
		return nil
	}
	return t.shape().anyEntry
}

// HasValidator reports whether a map or list type has rules as a whole, such as a least length.
func (t *Type) HasValidator() bool { return t.shape().wholeRules }

// NeedsItems reports whether a list type refuses the empty list.
func (t *Type) NeedsItems() bool { return t.shape().wholeRules && !t.judge([]any{}).valid }

// Accepts reports whether a plain value is valid.
func (t *Type) Accepts(value any) bool { return t.judge(value).valid }

// IsSwitch reports whether a field is an optional map that means something even
// when it is empty, because its own fields have defaults.
func (t *Type) IsSwitch(name string) bool {
	field, exists := t.shape().field(name)
	return exists && field.Presence == Optional && slices.ContainsFunc(field.Fields(), func(inner Field) bool { return inner.Presence == Regular })
}

func (t *Type) requiresFields() bool { return slices.ContainsFunc(t.Fields(), Field.Needed) }

// Item returns the type of a list's items, or nil.
func (t *Type) Item() *Type { return t.shape().item }

// Entry returns the type of a map's entry, or nil if no field or pattern names it.
func (t *Type) Entry(key string) *Type {
	if inner := t.AsMap(); inner != nil {
		return inner.Entry(key)
	}
	if field, ok := t.shape().field(key); ok {
		return field.Type
	}
	var found *Type
	for _, pattern := range t.Patterns() {
		switch {
		case pattern.Key == nil && found == nil:
			found = pattern.Value
		case pattern.Key == nil || !pattern.Key.Accepts(key):
		case found == nil:
			found = pattern.Value
		default:
			found = newType(slices.Concat(found.parts, pattern.Value.parts), t.scope, false)
		}
	}
	return found
}

// At returns the type that path leads to, or nil.
func (t *Type) At(path data.Path) *Type {
	for _, step := range path {
		if step.InList {
			t = t.Item()
		} else {
			t = t.Entry(step.Key)
		}
		if t == nil {
			break
		}
	}
	return t
}

func (s *shape) field(name string) (Field, bool) {
	for _, field := range s.fields {
		if field.Name == name {
			return field, true
		}
	}
	return Field{}, false
}

// Recurs reports whether t is a type that it stands inside, so that a description of it would not end.
func (t *Type) Recurs() bool {
	return slices.ContainsFunc(t.parts, func(p part) bool { return p.recurs })
}

// AsMap returns the map in a type such as `string | {...}`, so that it can be checked
// and described field by field. It returns nil unless t is a choice with just one map.
func (t *Type) AsMap() *Type { return t.shape().asMap }

// FieldNames returns the names of [Type.Fields].
func (t *Type) FieldNames() []string {
	names := make([]string, len(t.Fields()))
	for i, field := range t.Fields() {
		names[i] = field.Name
	}
	return names
}
