package pipeline

import (
	"sync"

	"addgen.dev/addgen/internal/data"
	"addgen.dev/addgen/internal/diag"
	"addgen.dev/addgen/internal/render"
	"addgen.dev/addgen/internal/tree"
)

// Values returns the cluster's final parameters, defaults included, in the order of their paths.
func (c *Cluster) Values() []tree.Leaf {
	var values []tree.Leaf
	tree.FromData(c.evaluation.values()).Walk(nil, func(path data.Path, final *tree.Node) bool {
		written, isSet := c.Written.Closest(path)
		if isSet && written.Turns != nil {
			final.Turns = written.Turns // each layer's patch is shown
		}
		if len(final.Fields)+len(final.Items) > 0 || isSet && written.IsBlank() {
			return true
		}
		value := tree.Leaf{Path: path, Data: final.Data()}
		if isSet {
			value.Origin = c.Written.Place(diag.Problem{Path: path}).Span
		}
		switch {
		case final.Kind != tree.Scalar || !c.evaluation.Secret(path):
		case isSet && written.Kind == tree.Map:
			value.Data = written.Data() // a reference, which is no secret
		case isSet, value.Data != nil && c.evaluation.isInValues(path) && c.evaluation.concealsValue(path):
			value.Data, value.Secret = nil, true
		}
		values = append(values, value)
		return false
	})
	return values
}

// Complete implements [layer.Schema], for layers that refer to final values.
// Most read only facts, so an addon is checked or rendered when a layer asks for it.
func (e *evaluation) Complete(merged *tree.Node) func(data.Path) any {
	draft := &evaluation{pipeline: e.pipeline, catalog: e.catalog, alone: e.alone}
	draft.runAddons(merged, nil)
	addons := make(map[string]func() func(data.Path) any, len(draft.addons))
	for _, run := range draft.addons {
		addons[run.name] = sync.OnceValue(func() func(data.Path) any {
			if run.check(draft, nil); run.enabled {
				return render.ValuesAt(run.request(draft))
			}
			return func(path data.Path) any { return data.At(run.values(draft), path) }
		})
	}
	all := sync.OnceValue(func() data.Map {
		for _, check := range addons {
			check()
		}
		return draft.values()
	})
	return func(path data.Path) any {
		switch {
		case len(path) > 0 && path[0].Key != "addons":
			return data.At(draft.plain, path)
		case len(path) > 1 && addons[path[1].Key] != nil:
			return addons[path[1].Key]()(path[2:])
		case len(path) > 1:
			return nil
		}
		return data.At(all(), path)
	}
}

func (e *evaluation) values() data.Map {
	addons := data.Clone(data.Get[data.Map](e.plain, "addons"))
	for _, run := range e.addons {
		if values := run.values(e); values != nil {
			addons[run.name] = values
		}
	}
	return data.Merge(e.plain, data.Map{"addons": addons})
}

func (run *addonRun) values(e *evaluation) any {
	switch {
	case run.enabled:
		return render.Values(run.request(e))
	case run.params != nil:
		return run.params
	}
	return data.Get[any](e.plain, "addons", run.name)
}
