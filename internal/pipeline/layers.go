package pipeline

import (
	"sync"

	"addgen.dev/addgen/internal/addon"
	"addgen.dev/addgen/internal/data"
	"addgen.dev/addgen/internal/layer"
	"addgen.dev/addgen/internal/render"
	"addgen.dev/addgen/internal/schema"
	"addgen.dev/addgen/internal/tree"
)

// An evaluation is the [layer.Schema] of its own layers. It tells the merge what only the addons know.

// ListRule implements [layer.Schema].
func (e *evaluation) ListRule(path data.Path) layer.ListRule {
	switch t := TypeAt(e.catalog, path); {
	case t == nil || !t.AddsUp():
		return layer.Replace
	case t.HoldsFlags():
		return layer.AddFlags
	}
	return layer.AddItems
}

// KeepsNull implements [layer.Schema]. As in Helm, a null removes the chart's own default too.
func (e *evaluation) KeepsNull(path data.Path) bool {
	return e.isInValues(path) && !schema.IsReferenceKey(path.LastKey())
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

// TypeAt returns the type of a place in an instance, or nil.
func TypeAt(c *addon.Catalog, path data.Path) *schema.Type {
	if len(path) < 2 || path[0].Key != "addons" {
		return c.Instance().At(path)
	}
	if !c.Has(path[1].Key) {
		return nil
	}
	if addon, _ := c.Addon(path[1].Key); addon != nil {
		return addon.Params.At(path[2:])
	}
	return nil
}
