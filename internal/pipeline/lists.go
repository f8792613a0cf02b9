package pipeline

import (
	"addgen.dev/addgen/internal/data"
	"addgen.dev/addgen/internal/layer"
)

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
