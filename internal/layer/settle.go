package layer

import (
	"slices"
	"sync"

	"addgen.dev/addgen/internal/data"
	"addgen.dev/addgen/internal/diag"
	"addgen.dev/addgen/internal/document"
	"addgen.dev/addgen/internal/layer/cuelayer"
	"addgen.dev/addgen/internal/tree"
)

// A resolver merges the layers of one cluster. CUE layers read the merged
// result, so it evaluates and merges in rounds until that stays the same.
type resolver struct {
	*Instance
	schema Schema
	layers []activeLayer
	span   diag.Span // of the cluster's own file
	rounds int
	final  *cuelayer.Final
	// lastMerge holds what the last round's merge found.
	lastMerge merger
}

// An activeLayer is a layer with what its program, if any, yields in this round.
type activeLayer struct {
	*Layer
	run    *cuelayer.Run
	values *cuelayer.Values
}

// settings returns the layer's plain data with what its program yields.
func (l activeLayer) settings() *tree.Node {
	if l.values.Root == nil {
		return l.Root
	}
	return overlay(l.Root, l.values.Root)
}

// A chain of references takes a round for each link.
const spareRounds, mostRounds = 8, 100

func settle(inst *Instance, layers []*Layer, span diag.Span, schema Schema, part Part) {
	r := resolver{Instance: inst, schema: schema, span: span, layers: make([]activeLayer, len(layers))}
	evaluates := part.Fact == "" || slices.ContainsFunc(layers, func(l *Layer) bool { return l.program != nil && l.program.MaySet(part.Fact) })
	for i, layer := range layers {
		r.layers[i] = activeLayer{Layer: layer, values: &cuelayer.Values{}}
		if layer.program != nil && evaluates {
			r.layers[i].run = layer.program.Start()
			r.rounds += spareRounds + layer.program.References()
		}
	}
	r.merge()
	plain := r.Root
	changing, revised := r.iterate()
	if changing == nil && revised {
		// An addon that an early guess turned on can keep itself on, as in
		// "if addons.NAME != _|_ {addons: NAME: ...}". So they are derived anew.
		if start := withoutComputedEntries(r.Root, plain); start != r.Root {
			r.guess(start)
			changing, _ = r.iterate()
		}
	}
	r.Diagnostics, r.Removals = append(r.Diagnostics, r.lastMerge.diagnostics...), r.lastMerge.removals
	if changing != nil {
		r.reportCycle(changing)
	} else if r.rounds > 0 {
		r.reportFailures()
		if !part.Unconstrained {
			r.reportBreaches()
		}
	}
}

// iterate evaluates and merges until Root stays the same, or else returns a
// path that does not. It also says whether a later round revised the first.
func (r *resolver) iterate() (changing data.Path, revised bool) {
	for round := range min(r.rounds, mostRounds) {
		before := r.Root
		if !r.evaluate() && round > 0 {
			return nil, revised
		}
		revised = round > 0
		r.merge()
		if changing = firstDifference(before, r.Root, data.Path{}); changing == nil {
			break
		}
	}
	return changing, revised
}

// withoutComputedEntries returns root without the addons and extra objects that plain lacks.
func withoutComputedEntries(root, plain *tree.Node) *tree.Node {
	for _, key := range []string{"addons", "extraObjects"} {
		entries := root.Get(key)
		if entries == nil {
			continue
		}
		kept := shallowCopy(entries)
		kept.Fields = slices.DeleteFunc(kept.Fields, func(field tree.Field) bool { return plain.Get(key, field.Key) == nil })
		if len(kept.Fields) < len(entries.Fields) {
			root = edit(root, data.Keys(key), func(*tree.Node) *tree.Node { return kept })
		}
	}
	return root
}

// evaluate runs each program on Root, and reports whether any may yield something new.
func (r *resolver) evaluate() (changed bool) {
	for i, layer := range r.layers {
		if layer.run != nil {
			r.layers[i].values = layer.run.Values(r.final)
			changed = changed || r.layers[i].values != layer.values
		}
	}
	return changed
}

// guess makes root what the programs see.
func (r *resolver) guess(root *tree.Node) {
	r.Root = root
	complete := sync.OnceValue(func() func(data.Path) any { return r.schema.Complete(root) })
	r.final = &cuelayer.Final{Root: root, Complete: func(path data.Path) any { return complete()(path) }}
}

// merge sets Root from the layers as they stand.
func (r *resolver) merge() {
	m := merger{schema: r.schema}
	root, path := &tree.Node{Kind: tree.Map}, make(data.Path, 0, 8)
	for _, layer := range r.layers {
		if len(layer.item) > 0 {
			root = m.setItem(root, layer.Layer)
		} else {
			root = m.merge(root, layer.settings(), path)
		}
	}
	for i, layer := range slices.Backward(r.layers) {
		before := root
		for _, fallback := range layer.values.Defaults {
			switch isSet := root.Has(fallback.Path); {
			case !isSet && !r.isSetAbove(i, fallback.Path):
				root = m.applyDefault(root, fallback.Root, fallback.Path)
			case isSet && root.At(fallback.Path.Parent()).KeySpan.Source == nil:
				// A pattern's value has won, and needs the map to stay named.
				root = overlay(without(fallback.Root, fallback.Path), root)
			}
		}
		for _, order := range layer.values.Orders {
			if root.At(order.Path) != before.At(order.Path) {
				root = edit(root, order.Path, func(node *tree.Node) *tree.Node {
					node = shallowCopy(node)
					slices.SortStableFunc(node.Fields, func(a, b tree.Field) int { return order.Places[a.Key] - order.Places[b.Key] })
					return node
				})
			}
		}
	}
	root.Span, root.KeySpan = r.span, diag.Span{}
	r.lastMerge = m
	r.guess(root)
}

// isSetAbove reports whether a layer above the one at index replaces or removes the value at path.
func (r *resolver) isSetAbove(index int, path data.Path) bool {
	return slices.ContainsFunc(r.layers[index+1:], func(layer activeLayer) bool {
		return len(layer.item) == 0 && (r.replaces(layer.Root, path) || r.replaces(layer.values.Root, path))
	})
}

// replaces reports whether a layer's settings leave nothing of an earlier value at path.
func (r *resolver) replaces(settings *tree.Node, path data.Path) bool {
	for i := range path {
		switch at, node := path[:i+1], settings.At(path[:i+1]); {
		case node == nil, node.IsBlank(), node.IsNull() && isAddon(at):
			return false
		case node.Kind == tree.List:
			return !isInPatch(at) && (startsAfresh(node) || r.schema.ListRule(at) == Replace)
		case node.Kind == tree.Scalar:
			return true
		}
	}
	return false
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
		if !data.Equal(a.Data(), b.Data()) {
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

func (r *resolver) reportCycle(path data.Path) {
	why := document.Error(diag.InvalidExpression, diag.Span{}, path.String()+" never settles, because it depends on itself in a cycle",
		"a reference or a condition sees the final value, not that of the layers below")
	why.Path = path
	why = r.Root.Place(why.Problem)
	// The value may come and go, so it is looked for in one more round.
	for range 2 {
		for _, layer := range r.layers {
			if node, exact := layer.values.Root.Closest(path); exact {
				why.Span = node.Span
			}
		}
		r.evaluate()
	}
	r.Diagnostics = append(r.Diagnostics, why)
	r.Unsure.Add(path)
	r.Root = without(r.Root, path)
}
