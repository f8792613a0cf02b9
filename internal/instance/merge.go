package instance

import (
	"slices"

	"addgen.dev/addgen/internal/data"
	"addgen.dev/addgen/internal/tree"
)

// A zone is a part of the instance, as far as that decides what null means.
type zone uint8

const (
	atTop     zone = iota
	atAddons       // addons
	atAddon        // addons.NAME: null is {}
	atPatches      // addons.NAME.patches
	atPatch        // addons.NAME.patches.KEY
	inPatch        // below that: null is kept
	elsewhere      // null removes
)

func (z zone) below(key string) zone {
	switch {
	case z == atTop && key == "addons", z == atAddons, z == atAddon && key == "patches", z == atPatches, z == atPatch:
		return z + 1
	case z == inPatch:
		return inPatch
	}
	return elsewhere
}

// merge lays over on base, which may be nil, and returns nil if the value is
// removed. It changes neither, and shares all that it can with both.
func merge(base, over *tree.Node, z zone) *tree.Node {
	switch {
	case over.IsNull() && z == atAddon:
		return merge(base, &tree.Node{Kind: tree.Map, KeySpan: over.KeySpan, Span: over.KeySpan}, z)
	case over.IsNull() && z != inPatch:
		return nil
	case over.Kind == tree.Map && base != nil && base.Kind == tree.Map:
		return mergeMaps(base, over, z)
	}
	return withoutNulls(over, z)
}

func mergeMaps(base, over *tree.Node, z zone) *tree.Node {
	merged := *over
	if over.KeySpan.Source == nil {
		merged.KeySpan, merged.Span = base.KeySpan, base.Span
	}
	merged.Fields = append(make([]tree.Field, 0, len(base.Fields)+len(over.Fields)), base.Fields...)
	index := make(map[string]int, len(base.Fields))
	for i, field := range base.Fields {
		index[field.Key] = i
	}
	for _, field := range over.Fields {
		if i, found := index[field.Key]; found {
			merged.Fields[i].Node = merge(base.Fields[i].Node, field.Node, z.below(field.Key))
		} else {
			merged.Fields = append(merged.Fields, tree.Field{Key: field.Key, Node: merge(nil, field.Node, z.below(field.Key))})
		}
	}
	merged.Fields = slices.DeleteFunc(merged.Fields, isRemoved)
	return &merged
}

func isRemoved(field tree.Field) bool { return field.Node == nil }

// withoutNulls drops the null fields below node. A null in a list stays, to be
// refused by the list's type.
func withoutNulls(node *tree.Node, z zone) *tree.Node {
	if z == inPatch {
		return node
	}
	result := node
	own := func() *tree.Node {
		if result == node {
			result = shallowCopy(node)
		}
		return result
	}
	for i, item := range node.Items {
		if cleaned := withoutNulls(item, elsewhere); cleaned != item {
			own().Items[i] = cleaned
		}
	}
	for i, field := range node.Fields {
		if cleaned := merge(nil, field.Node, z.below(field.Key)); cleaned != field.Node {
			own().Fields[i].Node = cleaned
		}
	}
	if result != node {
		result.Fields = slices.DeleteFunc(result.Fields, isRemoved)
	}
	return result
}

func shallowCopy(node *tree.Node) *tree.Node {
	duplicate := *node
	duplicate.Fields, duplicate.Items = slices.Clone(node.Fields), slices.Clone(node.Items)
	return &duplicate
}

// edit returns node with change applied to the value at path, which must
// exist. If change returns nil, the value is removed.
func edit(node *tree.Node, path data.Path, z zone, change func(*tree.Node, zone) *tree.Node) *tree.Node {
	if len(path) == 0 {
		return change(node, z)
	}
	step, edited := path[0], shallowCopy(node)
	if step.InList {
		edited.Items[step.Index] = edit(node.Items[step.Index], path[1:], z.below(""), change)
		edited.Items = slices.DeleteFunc(edited.Items, func(item *tree.Node) bool { return item == nil })
		return edited
	}
	i := slices.IndexFunc(node.Fields, func(field tree.Field) bool { return field.Key == step.Key })
	edited.Fields[i].Node = edit(node.Fields[i].Node, path[1:], z.below(step.Key), change)
	edited.Fields = slices.DeleteFunc(edited.Fields, isRemoved)
	return edited
}

// without returns root without the value at path, if it has one.
func without(root *tree.Node, path data.Path) *tree.Node {
	if _, found := root.Closest(path); !found || len(path) == 0 {
		return root
	}
	return edit(root, path, atTop, func(*tree.Node, zone) *tree.Node { return nil })
}
