package api

import (
	"sort"
	"strings"
	"sync"

	"addgen.dev/addgen/internal/data"
	"addgen.dev/addgen/internal/kube"
)

// A Form is the way that a type is written in JSON.
type Form string

// The forms.
const (
	Any         Form = "any"
	String      Form = "string"
	Enum        Form = "enum"
	Bool        Form = "bool"
	Int32       Form = "int32"
	Int64       Form = "int64"
	Float       Form = "float64"
	IntOrString Form = "int-or-string"
	Quantity    Form = "quantity"
	Bytes       Form = "bytes" // in base64
	Time        Form = "time"
	MicroTime   Form = "microtime"
	List        Form = "list"
	Map         Form = "map" // with keys of the user's choice
	Struct      Form = "struct"
)

// A Type describes the values of a field. Its methods take nil as the type of
// which nothing is known. Types are shared, and must not be changed.
type Type struct {
	Form Form
	// Elem is the type of a list's items or of a map's values.
	Elem *Type

	name   string
	decode sync.Once
	fields []Field
}

// A Field is a field of a struct, or a value of an enum, in the releases that define it in this way.
type Field struct {
	Lifetime
	Name string
	row  row

	resolve sync.Once
	typ     *Type
}

var decodedTypes sync.Map // by spelling

// typeNamed returns the type that the tables spell as []T, {}T, enum:NAME, NAME or a form.
func typeNamed(spelling string) *Type {
	if known, ok := decodedTypes.Load(spelling); ok {
		return known.(*Type)
	}
	t := &Type{Form: Form(spelling)}
	if elem, ok := strings.CutPrefix(spelling, "[]"); ok {
		t.Form, t.Elem = List, typeNamed(elem)
	} else if elem, ok := strings.CutPrefix(spelling, "{}"); ok {
		t.Form, t.Elem = Map, typeNamed(elem)
	} else if name, ok := strings.CutPrefix(spelling, "enum:"); ok {
		t.Form, t.name = Enum, name
	} else if strings.Contains(spelling, ".") {
		t.Form, t.name = Struct, spelling
	}
	known, _ := decodedTypes.LoadOrStore(spelling, t)
	return known.(*Type)
}

// Metadata returns the type of every object's metadata.
func Metadata() *Type { return typeNamed("meta/v1.ObjectMeta") }

// Nests reports whether a field of a CRD's schema can hold another schema. It can be a list or a boolean too, so it has no type.
func (t *Type) Nests(name string) bool {
	return (name == "items" || name == "additionalProperties") && strings.HasSuffix(t.name, ".JSONSchemaProps")
}

// all returns the fields of every release, by name and then by age.
func (t *Type) all() []Field {
	if t == nil || t.name == "" {
		return nil
	}
	t.decode.Do(func() {
		block := typeTable.block(t.name)
		t.fields = make([]Field, 0, strings.Count(block, "\t"))
		for line := range strings.Lines(block) {
			r := parseRow(line)
			name := strings.ReplaceAll(r.name, "+", " ") // as in the enum value "server auth"
			t.fields = append(t.fields, Field{Lifetime: r.lifetime(), Name: name, row: r})
		}
	})
	return t.fields
}

// History returns the definitions that a field or enum value has had, the oldest first.
func (t *Type) History(name string) []Field {
	fields := t.all()
	start, _ := sort.Find(len(fields), func(i int) int { return strings.Compare(name, fields[i].Name) })
	end := start
	for end < len(fields) && fields[end].Name == name {
		end++
	}
	return fields[start:end]
}

// Field returns the field or enum value of this name in a release, or nil.
func (t *Type) Field(name string, version kube.Version) *Field {
	history := t.History(name)
	for i := range history {
		if history[i].Includes(version) {
			return &history[i]
		}
	}
	return nil
}

// Names returns, in order, the fields of a struct or the values of an enum in a release.
func (t *Type) Names(version kube.Version) []string {
	var names []string
	fields := t.all()
	for i := range fields {
		if fields[i].Includes(version) {
			names = append(names, fields[i].Name)
		}
	}
	return names
}

// At returns the type that a path leads to, or nil, and its field if the path ends in one.
func (t *Type) At(path data.Path, version kube.Version) (*Type, *Field) {
	var field *Field
	for _, step := range path {
		switch {
		case t == nil:
			return nil, nil
		case t.Form == Struct:
			field = t.Field(step.Key, version)
			t = field.Type()
		default:
			field, t = nil, t.Elem
		}
	}
	return t, field
}

// Type returns the type of the field's values, and nil for a nil field.
func (f *Field) Type() *Type {
	if f == nil {
		return nil
	}
	f.resolve.Do(func() { f.typ = typeNamed(f.row.typ) })
	return f.typ
}

// MergeKey reports whether a strategic merge patch merges this list rather than
// replacing it, and by which field of the items. Lists of scalars have no key.
func (f *Field) MergeKey() (key string, merges bool) {
	if f == nil {
		return "", false
	}
	return f.row.attribute(" merge=")
}

// Replaces reports whether a strategic merge patch replaces this struct rather than merging it.
func (f *Field) Replaces() bool {
	return f != nil && strings.Contains(f.row.attributes, " patch=replace")
}

// ListKeys reports whether server-side apply needs the items of this list to
// differ, and in which fields. Lists of scalars have no keys.
func (f *Field) ListKeys() (keys []string, unique bool) {
	if f == nil {
		return nil, false
	}
	names, unique := f.row.attribute(" unique=")
	if names == "" {
		return nil, unique
	}
	return strings.Split(names, ","), true
}

// Default returns, as text, the value that the field counts as when it is a
// list key and is left out. Empty text stands for the zero value.
func (f *Field) Default() (value string, ok bool) {
	if f == nil {
		return "", false
	}
	return f.row.attribute(" default=")
}

// IsQuantity reports whether the value at a path in a built-in object is a quantity such as 500m.
func IsQuantity(object kube.Object, path data.Path, version kube.Version) bool {
	t, _ := TypeOf(object).At(path, version)
	return t != nil && t.Form == Quantity
}
