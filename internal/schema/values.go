package schema

import (
	"slices"
	"strings"
	"sync"

	"cuelang.org/go/cue"

	"addgen.dev/addgen/internal/data"
	"addgen.dev/addgen/internal/tree"
)

// HoldsValues reports whether the field is marked @values, as a chart's values.
// Its nulls count, and a reference to a secret can stand anywhere in it.
func (t *Type) HoldsValues() bool { return t.has("values") }

// checkFree returns a value that no type names, with the secrets in it resolved.
func (c *Checker) checkFree(owner *Type, node *tree.Node, path data.Path) any {
	if isReference(node) {
		secret, ok := c.checkSecret(Description{Types: []string{"string"}}.asType(owner.scope), node, path)
		if !ok {
			c.Unsure.Add(path)
			return Unresolved
		}
		return secret
	}
	switch node.Kind {
	case tree.Map:
		fields := make(data.Map, len(node.Fields))
		for _, field := range node.Fields {
			fields[field.Key] = c.checkFree(owner, field.Node, path.Key(field.Key))
		}
		return fields
	case tree.List:
		items := make([]any, len(node.Items))
		for i, item := range node.Items {
			items[i] = c.checkFree(owner, item, path.Index(i))
		}
		return items
	}
	return node.Value
}

// IsReferenceKey reports whether a key is one of a secret's reference, in whatever case.
func IsReferenceKey(key string) bool {
	key = strings.ReplaceAll(key, "_", "")
	return strings.EqualFold(key, "fromEnv") || strings.EqualFold(key, "fromFile")
}

// isReference tells a reference, be it a faulty one, from a chart's own map.
func isReference(node *tree.Node) bool {
	return len(node.Fields) > 0 && !slices.ContainsFunc(node.Fields, func(field tree.Field) bool {
		return !IsReferenceKey(field.Key) || field.Node.Kind != tree.Scalar
	})
}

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
