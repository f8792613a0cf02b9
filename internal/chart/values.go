package chart

import (
	"fmt"

	"addgen.dev/addgen/internal/data"
	"addgen.dev/addgen/internal/diag"
	"addgen.dev/addgen/internal/document"
)

// renamed returns a copy of values in which the key that ends path has another name.
func renamed(values data.Map, path data.Path, name string) data.Map {
	moved := data.With(values, path.Parent().Key(name), data.At(values, path))
	return data.Remove(data.Get[data.Map](moved), path)
}

// nameOf names a value in a message.
func nameOf(path data.Path) string { return data.Keys("values").Join(path).String() }

// unlikeDefault words a value whose type is not that of its default.
func unlikeDefault(path data.Path, value, fallback any) string {
	return fmt.Sprintf("%s must be %s, as the chart's default is, not %s", nameOf(path), diag.TypeOf(fallback), diag.TypeOf(value))
}

// Defaults returns the values of the chart and of its subcharts.
func (c *Chart) Defaults() data.Map { return c.root.defaults() }

func (p *part) defaults() data.Map {
	values := data.Map{}
	for _, sub := range p.parts {
		values[sub.key] = sub.defaults()
	}
	return data.Overlay(values, asWritten(p.Values)).(data.Map)
}

// asWritten returns a copy of a value of Helm's in which whole numbers are integers.
func asWritten(value any) any { return data.MapScalars(value, document.Number) }
