package schema

import (
	"slices"
	"sync"

	"cuelang.org/go/cue"
)

// A Description is what is known of a value that CUE does not define.
type Description struct {
	Doc     string
	Default any
	// Types has JSON Schema's names.
	Types   []string
	Choices []any
	// Names are those that Field takes.
	Names []string
	Field func(name string) Description
	// Entries, if not nil, describes a list's items or a map's other entries.
	Entries func() Description
}

// Describe returns t with one of its fields as a description has it. The result documents, and cannot check.
func (t *Type) Describe(name string, d Description) *Type {
	described, changed := newType(t.parts, t.scope, true), *t.shape()
	changed.fields = slices.Clone(changed.fields)
	changed.fields[slices.Index(t.FieldNames(), name)].Type = d.asType(t.scope)
	described.shape = func() *shape { return &changed }
	return described
}

var jsonKinds = map[string]cue.Kind{
	"string": cue.StringKind, "boolean": cue.BoolKind, "integer": cue.IntKind, "number": cue.NumberKind, "array": cue.ListKind, "object": cue.StructKind,
}

func (d Description) kinds() (kinds cue.Kind) {
	for _, name := range d.Types {
		kinds |= jsonKinds[name]
	}
	switch usual := KindOf(d.Default); {
	case kinds != 0:
		return kinds
	case usual&cue.NumberKind != 0:
		return cue.NumberKind
	case usual != cue.NullKind:
		return usual
	case len(d.Names) > 0:
		return cue.StructKind
	}
	return cue.TopKind
}

func (d Description) asType(scope *Scope) *Type {
	t := newType(nil, scope, false)
	t.doc = d.Doc
	t.traits = func() traits { return traits{d.kinds(), d.Default, d.Default != nil && len(d.Names) == 0} }
	t.forms = func() []Form {
		if d.Choices == nil {
			return []Form{{Kinds: d.kinds()}}
		}
		var forms []Form
		for _, choice := range d.Choices {
			if KindOf(choice)&(cue.StructKind|cue.ListKind) == 0 {
				forms = append(forms, Form{Kinds: KindOf(choice), Constant: choice, IsConstant: true})
			}
		}
		return forms
	}
	t.shape = sync.OnceValue(func() *shape {
		s := &shape{open: true}
		for _, name := range d.Names {
			field := Field{Name: name, Type: d.Field(name).asType(scope)}
			if _, hasDefault := field.Type.Default(); hasDefault {
				field.Presence = Regular
			}
			s.fields = append(s.fields, field)
		}
		if d.Entries != nil && d.kinds() == cue.ListKind {
			s.item = d.Entries().asType(scope)
		} else if d.Entries != nil && d.kinds() == cue.StructKind {
			s.patterns = []Pattern{{Value: d.Entries().asType(scope)}}
		}
		return s
	})
	return t
}
