package policy

import (
	"slices"

	"addgen.dev/addgen/internal/data"
	"addgen.dev/addgen/internal/kube/api"
)

// A shape is what is known of the values at some place: their Kubernetes type, or else their OpenAPI schema. The zero shape allows anything.
type shape struct {
	builtIn *api.Type
	schema  data.Map
}

// shapeOfKind returns the shape of the objects that a CRD's schema describes.
func shapeOfKind(schema data.Map) shape {
	properties := data.Merge(data.Get[data.Map](schema, "properties"), data.Map{"apiVersion": data.Map{}, "kind": data.Map{}, "metadata": api.Metadata()})
	return shape{schema: data.Merge(schema, data.Map{"properties": properties})}
}

func (s shape) isList() bool {
	return s.builtIn != nil && s.builtIn.Form == api.List || s.schema["type"] == "array"
}

// isOpen reports whether any key may follow.
func (s shape) isOpen() bool {
	if s.builtIn != nil {
		return s.builtIn.Form == api.Any || s.builtIn.Form == api.Map
	}
	kind := data.Get[string](s.schema, "type")
	return (kind == "" || kind == "object") && s.schema["properties"] == nil || s.schema["x-kubernetes-preserve-unknown-fields"] == true
}

// names returns the fields that are known by name.
func (s shape) names() []string {
	if s.builtIn != nil && s.builtIn.Form == api.Struct {
		return s.builtIn.Names(api.Newest)
	} else if s.builtIn != nil && s.builtIn.Form == api.Map && s.builtIn.Elem.Form == api.Quantity {
		return []string{"cpu", "memory", "ephemeral-storage", "storage"}
	}
	return data.SortedKeys(data.Get[data.Map](s.schema, "properties"))
}

// field returns the shape under a key. A field of any Kubernetes release counts, since a fleet has several.
func (s shape) field(key string) (shape, bool) {
	if s.builtIn != nil && s.builtIn.Form == api.Struct {
		if history := s.builtIn.History(key); len(history) > 0 {
			return shape{builtIn: history[len(history)-1].Type()}, true
		}
	}
	switch property := data.Get[any](s.schema, "properties", key).(type) {
	case data.Map:
		return shape{schema: property}, true
	case *api.Type:
		return shape{builtIn: property}, true
	}
	return s.element(), s.isOpen()
}

// element returns the shape of a list's items or of a map's values.
func (s shape) element() shape {
	switch {
	case s.builtIn != nil:
		return shape{builtIn: s.builtIn.Elem}
	case s.isList():
		return shape{schema: data.Get[data.Map](s.schema, "items")}
	}
	return shape{schema: data.Get[data.Map](s.schema, "additionalProperties")}
}

// choices returns the strings that a value can be, or nil if those are not known.
func (s shape) choices() []string {
	if s.builtIn != nil && s.builtIn.Form == api.Enum {
		return s.builtIn.Names(api.Newest)
	}
	return data.Items[string](s.schema, "enum")
}

// with adds a shape, unless it is a type that is there.
func with(shapes []shape, s shape) []shape {
	if s.builtIn != nil && slices.ContainsFunc(shapes, func(other shape) bool { return other.builtIn == s.builtIn }) {
		return shapes
	}
	return append(shapes, s)
}
