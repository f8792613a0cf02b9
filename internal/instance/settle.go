package instance

import (
	"bytes"
	"slices"
	"sync"

	"addgen.dev/addgen/internal/data"
	"addgen.dev/addgen/internal/diag"
	"addgen.dev/addgen/internal/instance/cuelayer"
	"addgen.dev/addgen/internal/instance/document"
	"addgen.dev/addgen/internal/tree"
)

// A settlement merges the layers of one cluster. CUE layers read the merged
// result, so it evaluates and merges in rounds until that stays the same.
type settlement struct {
	*Instance
	schema Schema
	layers []activeLayer
	final  *cuelayer.Final
}

// An activeLayer is a layer with what its program, if any, yields in this round.
type activeLayer struct {
	*Layer
	run    *cuelayer.Run
	values *cuelayer.Values
}

// A chain of references takes a round for each link.
const spareRounds, mostRounds = 8, 100

func settle(inst *Instance, layers []*Layer, span diag.Span, schema Schema) {
	s := settlement{Instance: inst, schema: schema, layers: make([]activeLayer, len(layers))}
	rounds := 0
	for i, layer := range layers {
		s.layers[i] = activeLayer{Layer: layer, values: &cuelayer.Values{}}
		if layer.program != nil {
			s.layers[i].run = layer.program.Start()
			rounds += spareRounds + layer.program.References()
		}
	}
	problems := s.merge(span)
	var restless data.Path
	for range min(rounds, mostRounds) {
		before := s.Root
		if restless = nil; !s.evaluate() {
			break
		}
		problems = s.merge(span)
		if restless = firstDifference(before, s.Root, data.Path{}); restless == nil {
			break
		}
	}
	s.Diagnostics = append(s.Diagnostics, problems...)
	if restless != nil {
		s.reportRestless(restless)
	} else if rounds > 0 {
		s.reportFailures()
		s.reportBreaches()
	}
}

// evaluate runs each program on the last merge, and reports whether any may yield something new.
func (s *settlement) evaluate() (changed bool) {
	for i, layer := range s.layers {
		if layer.run != nil {
			s.layers[i].values = layer.run.Values(s.final)
			changed = changed || s.layers[i].values != layer.values
		}
	}
	return changed
}

// merge sets Root from the layers as they stand, and returns the mistakes of --set.
func (s *settlement) merge(span diag.Span) (problems []diag.Diagnostic) {
	root := &tree.Node{Kind: tree.Map}
	for _, layer := range s.layers {
		if len(layer.item) > 0 {
			var refused []diag.Diagnostic
			root, refused = layer.setItem(root)
			problems = append(problems, refused...)
			continue
		}
		root = mergeMaps(root, layer.Root, atTop)
		if layer.values.Root != nil {
			root = mergeMaps(root, layer.values.Root, atTop)
		}
	}
	for i, layer := range slices.Backward(s.layers) {
		for _, fallback := range layer.values.Defaults {
			if _, isSet := root.Closest(fallback.Path); !isSet && !s.isSetAbove(i, fallback.Path) {
				root = mergeMaps(withoutNulls(fallback.Root, atTop), root, atTop)
			}
		}
	}
	root.Span, root.KeySpan = span, diag.Span{}
	s.Root = root
	s.final = &cuelayer.Final{Root: root, Complete: sync.OnceValue(func() data.Map { return s.schema.Complete(root) })}
	return problems
}

// isSetAbove reports whether a layer above the one at index replaces or removes the value at path.
func (s *settlement) isSetAbove(index int, path data.Path) bool {
	replaces := func(root *tree.Node) bool {
		node, _ := root.Closest(path)
		isEmptyAddon := len(path) >= 2 && path[0].Key == "addons" && node.IsNull() && node == root.Get("addons", path[1].Key)
		return node != nil && node.Kind != tree.Map && !isEmptyAddon
	}
	return slices.ContainsFunc(s.layers[index+1:], func(layer activeLayer) bool {
		return len(layer.item) == 0 && (replaces(layer.Root) || replaces(layer.values.Root))
	})
}

// firstDifference returns the path of a value that two trees do not have alike or from the same file, or nil.
func firstDifference(a, b *tree.Node, path data.Path) data.Path {
	switch {
	case a == b:
		return nil
	case a == nil || b == nil || a.Kind != b.Kind ||
		a.Kind != tree.Map && a.Span.Source != b.Span.Source || (a.KeySpan.Source == nil) != (b.KeySpan.Source == nil):
		return path
	case a.Kind != tree.Map:
		if !bytes.Equal(data.AppendKey(nil, a.Data()), data.AppendKey(nil, b.Data())) {
			return path
		}
		return nil
	}
	before := make(map[string]*tree.Node, len(a.Fields))
	for _, field := range a.Fields {
		before[field.Key] = field.Node
	}
	for _, field := range b.Fields {
		if before[field.Key] != field.Node {
			if moved := firstDifference(before[field.Key], field.Node, path.Key(field.Key)); moved != nil {
				return moved
			}
		}
		delete(before, field.Key)
	}
	if gone := data.SortedKeys(before); len(gone) > 0 {
		return path.Key(gone[0])
	}
	return nil
}

func (s *settlement) reportRestless(path data.Path) {
	why := document.Error(diag.InvalidExpression, diag.Span{}, path.String()+" never settles, because it depends on itself in a cycle",
		"a reference or a condition sees the final value, not that of the layers below")
	why.Path = path
	why = s.Root.Place(why.Problem)
	// The value may come and go, so it is looked for in one more round.
	for range 2 {
		for _, layer := range s.layers {
			if node, exact := layer.values.Root.Closest(path); exact {
				why.Span = node.Span
			}
		}
		s.evaluate()
	}
	s.Diagnostics, s.Unsettled = append(s.Diagnostics, why), append(s.Unsettled, path)
	s.Root = without(s.Root, path)
}
