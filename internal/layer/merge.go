package layer

import (
	"regexp"
	"slices"
	"strconv"

	"addgen.dev/addgen/internal/data"
	"addgen.dev/addgen/internal/diag"
	"addgen.dev/addgen/internal/tree"
)

// A merger lays layers over each other, and gathers what is wrong with that. It
// changes no node, and shares all that it can. Its methods overwrite the array under path.
type merger struct {
	schema      Schema
	diagnostics []diag.Diagnostic
	removals    []Removal
}

// merge lays over on base, which may be nil, and returns nil if there is no value.
func (m *merger) merge(base, over *tree.Node, path data.Path) *tree.Node {
	switch {
	case isInPatch(path):
		return overlay(base, over)
	case over.IsNull():
		return m.mergeNull(base, over, path)
	case over.Kind == tree.List:
		return m.mergeLists(base, over, path)
	case over.Kind == tree.Map && isPatch(path):
		return addPatch(base, over)
	case tree.AreMaps(base, over):
		return mergeFields(base, over, func(key string, base, over *tree.Node) *tree.Node {
			return m.merge(base, over, append(path, data.Step{Key: key}))
		})
	}
	return m.overNothing(over, path)
}

var (
	varsPath = data.Keys("cluster", "vars")
	decimal  = regexp.MustCompile(`^-?(0|[1-9]\d*)\.\d+$`)
	// A file mode has at most five digits.
	identifier = regexp.MustCompile(`^(0\d{5,}|\d{20,})$`)
)

// withItsDigits reads an unquoted scalar that has no type to go by, so that a
// version such as 1.30 and an account such as 012345678901 stay whole in a string.
func withItsDigits(scalar *tree.Node) *tree.Node {
	read := *scalar
	read.Unquoted = false
	if identifier.MatchString(scalar.Text) {
		read.Value = scalar.Text
	} else if number, err := strconv.ParseFloat(scalar.Text, 64); err == nil && decimal.MatchString(scalar.Text) {
		read.Value = number
	} else {
		return scalar
	}
	return &read
}

// overlay merges maps at every depth. Anything else in over, null too, replaces base.
func overlay(base, over *tree.Node) *tree.Node {
	if !tree.AreMaps(base, over) {
		return over
	}
	return mergeFields(base, over, func(_ string, base, over *tree.Node) *tree.Node { return overlay(base, over) })
}

// mergeFields is [tree.MergeFields], but a map that no key names, as a layer's top, keeps the place of base.
func mergeFields(base, over *tree.Node, merge func(key string, base, over *tree.Node) *tree.Node) *tree.Node {
	merged := tree.MergeFields(base, over, merge)
	if over.KeySpan.Source == nil {
		merged.KeySpan, merged.Span = base.KeySpan, base.Span
	}
	return merged
}

func isRemoved(field tree.Field) bool { return field.Node == nil }

// overNothing returns node as it is with no layer below: without null fields. A
// null item stays, to be refused by the list's type.
func (m *merger) overNothing(node *tree.Node, path data.Path) *tree.Node {
	if node.Unquoted && path.HasPrefix(varsPath) {
		return withItsDigits(node)
	}
	result := node
	own := func() *tree.Node {
		if result == node {
			result = shallowCopy(node)
		}
		return result
	}
	for i, item := range node.Items {
		if cleaned := m.overNothing(item, append(path, data.Step{Index: i, InList: true})); cleaned != item {
			own().Items[i] = cleaned
		}
	}
	for i, field := range node.Fields {
		if cleaned := m.merge(nil, field.Node, append(path, data.Step{Key: field.Key})); cleaned != field.Node {
			own().Fields[i].Node = cleaned
		}
	}
	if result != node {
		result.Fields = slices.DeleteFunc(result.Fields, isRemoved)
	}
	return result
}

// isPatch reports whether path is addons.NAME.patches.KEY.
func isPatch(path data.Path) bool {
	return len(path) == 4 && path[0].Key == "addons" && path[2].Key == "patches"
}

func isInPatch(path data.Path) bool { return len(path) > 4 && isPatch(path[:4]) }

// addPatch keeps each layer's patch, to be applied in turn. The merged fields are what references read.
func addPatch(base, over *tree.Node) *tree.Node {
	if !tree.AreMaps(base, over) {
		return over
	}
	merged := overlay(base, over)
	merged.Turns = slices.Concat(base.EachTurn(), over.EachTurn())
	return merged
}

func shallowCopy(node *tree.Node) *tree.Node {
	duplicate := *node
	duplicate.Fields, duplicate.Items, duplicate.Turns = slices.Clone(node.Fields), slices.Clone(node.Items), slices.Clone(node.Turns)
	return &duplicate
}

// edit returns node with change applied to the value at path, which must
// exist. If change returns nil, the value is removed.
func edit(node *tree.Node, path data.Path, change func(*tree.Node) *tree.Node) *tree.Node {
	if len(path) == 0 {
		return change(node)
	}
	step, edited := path[0], shallowCopy(node)
	for i, turn := range slices.Backward(node.Turns) {
		if turn.Has(path) {
			edited.Turns[i] = edit(turn, path, change)
			break
		}
	}
	if step.InList {
		edited.Items[step.Index] = edit(node.Items[step.Index], path[1:], change)
		edited.Items = slices.DeleteFunc(edited.Items, func(item *tree.Node) bool { return item == nil })
		return edited
	}
	i := slices.IndexFunc(node.Fields, func(field tree.Field) bool { return field.Key == step.Key })
	edited.Fields[i].Node = edit(node.Fields[i].Node, path[1:], change)
	edited.Fields = slices.DeleteFunc(edited.Fields, isRemoved)
	return edited
}

// without returns root without the value at path, if it has one.
func without(root *tree.Node, path data.Path) *tree.Node {
	if !root.Has(path) || len(path) == 0 {
		return root
	}
	return edit(root, path, func(*tree.Node) *tree.Node { return nil })
}
