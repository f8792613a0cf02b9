package importer

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"cuelang.org/go/cue"

	"addgen.dev/addgen/internal/data"
	"addgen.dev/addgen/internal/schema"
	"addgen.dev/addgen/internal/tree"
)

// overlay merges maps at every depth; anything else in over, null too, replaces base. Either may be nil.
func overlay(base, over *tree.Node) *tree.Node {
	switch {
	case over == nil:
		return base
	case !tree.AreMaps(base, over):
		return over
	}
	return tree.MergeFields(base, over, func(_ string, base, over *tree.Node) *tree.Node { return overlay(base, over) })
}

// combine is overlay for the draft's values, where two may patch one container: lists of named items merge by name.
func combine(base, over any) any {
	switch over := over.(type) {
	case data.Map:
		merged := data.Clone(data.Get[data.Map](base))
		for key, value := range over {
			merged[key] = combine(merged[key], value)
		}
		return merged
	case []any:
		if len(over) == 0 || nameOf(over[0]) == "" {
			return over
		}
		earlier := data.Get[[]any](base)
		merged := slices.Clone(earlier)
		for _, item := range over {
			if i := slices.IndexFunc(earlier, func(other any) bool { return nameOf(other) == nameOf(item) }); i >= 0 {
				merged[i] = combine(merged[i], item)
			} else {
				merged = append(merged, item)
			}
		}
		return merged
	}
	return over
}

func nameOf(item any) string { return data.Get[string](item, "name") }

// withoutNull returns one of the parts that were combined into whole, without a null at a path in whole, and the maps that this leaves empty.
func withoutNull(part, whole any, path data.Path) any {
	below := data.At(whole, path[:1])
	switch part := part.(type) {
	case []any:
		items := slices.Clone(part)
		if i := slices.IndexFunc(part, func(item any) bool { return nameOf(item) == nameOf(below) }); i >= 0 && len(path) > 1 {
			items[i] = withoutNull(part[i], below, path[1:])
		}
		return items
	case data.Map:
		value := part[path[0].Key]
		if value != nil && len(path) > 1 {
			value = withoutNull(value, below, path[1:])
		}
		if fields, isMap := value.(data.Map); value == nil || isMap && len(fields) == 0 {
			return data.Without(part, path[0].Key)
		}
		return data.Merge(part, data.Map{path[0].Key: value})
	}
	return part
}

// nest returns maps that hold node under the keys of path, or nil if node is.
func nest(path data.Path, node *tree.Node) *tree.Node {
	for i := len(path) - 1; i >= 0 && node != nil; i-- {
		node = &tree.Node{Kind: tree.Map, Fields: []tree.Field{{Key: path[i].Key, Node: node}}}
	}
	return node
}

func fieldsOf(node *tree.Node) []tree.Field {
	if node == nil {
		return nil
	}
	return node.Fields
}

// textOf returns a scalar as it was typed, and "" for anything else.
func textOf(node *tree.Node) string {
	switch {
	case node == nil || node.Value == nil:
		return ""
	case node.Text != "":
		return node.Text
	}
	return fmt.Sprint(node.Value)
}

// isEmpty reports whether node is missing, null, "", [] or {}.
func isEmpty(node *tree.Node) bool {
	return node == nil || len(node.Fields)+len(node.Items) == 0 && textOf(node) == ""
}

// alike reports whether two values say the same, as 2 and "2" do, or null and "".
func alike(a, b *tree.Node) bool {
	if isEmpty(a) || isEmpty(b) {
		return isEmpty(a) && isEmpty(b)
	}
	if a.Kind == tree.Scalar && b.Kind == tree.Scalar {
		return fmt.Sprint(a.Value) == fmt.Sprint(b.Value)
	}
	return data.Equal(a.Data(), b.Data())
}

// typed returns a node's plain value, with each scalar of a kind that t takes, if it can be read as one.
func typed(node *tree.Node, t *schema.Type) any {
	switch {
	case t == nil:
		return node.Data()
	case node.Kind == tree.List:
		items := make([]any, len(node.Items))
		for i, item := range node.Items {
			items[i] = typed(item, t.Item())
		}
		return items
	case node.Kind == tree.Map:
		fields := data.Map{}
		for _, field := range node.Fields {
			fields[field.Key] = typed(field.Node, t.Entry(field.Key))
		}
		return fields
	}
	return scalarAs(node, t.Kinds())
}

// scalarAs reads a scalar as the text that a template would make of it: "yes" and "2" may be a boolean and a number.
func scalarAs(node *tree.Node, kinds cue.Kind) any {
	text := textOf(node)
	if node.Value == nil || kinds&schema.KindOf(node.Value) != 0 {
		return node.Value
	}
	if flag, ok := boolean(text); ok && kinds&cue.BoolKind != 0 {
		return flag
	}
	if number, err := strconv.ParseInt(text, 10, 64); err == nil && kinds&cue.IntKind != 0 {
		return number
	}
	if number, err := strconv.ParseFloat(text, 64); err == nil && kinds&cue.FloatKind != 0 && !strings.ContainsAny(text, "nN") { // not Inf or NaN
		return number
	}
	if kinds&cue.StringKind != 0 {
		return text
	}
	return node.Value
}

func boolean(text string) (value, ok bool) {
	switch strings.ToLower(text) {
	case "true", "yes", "on", "1":
		return true, true
	case "false", "no", "off", "0":
		return false, true
	}
	return false, false
}
