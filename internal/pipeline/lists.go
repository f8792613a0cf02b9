package pipeline

import (
	"addgen.dev/addgen/internal/data"
	"addgen.dev/addgen/internal/instance"
)

// ListRule implements [instance.Schema].
func (e *evaluation) ListRule(path data.Path) instance.ListRule {
	switch t := TypeAt(e.catalog, path); {
	case t == nil || !t.AddsUp():
		return instance.Replace
	case t.HoldsFlags():
		return instance.AddFlags
	}
	return instance.AddItems
}
