package chart

import (
	"slices"

	"addgen.dev/addgen/internal/data"
	"addgen.dev/addgen/internal/document"
)

// walk visits a value and all inside it, in order and parents first. It skips
// what is inside a value for which visit returns false.
func walk(path data.Path, value any, visit func(data.Path, any) bool) {
	if !visit(path, value) {
		return
	}
	for _, step := range data.Steps(value) {
		walk(append(slices.Clip(path), step), data.At(value, data.Path{step}), visit)
	}
}

// without returns a copy of values that lacks what paths lead to.
func without(values data.Map, paths ...data.Path) data.Map {
	return data.Get[data.Map](pruned(values, paths))
}

func pruned(value any, paths []data.Path) any {
	if len(paths) == 0 {
		return value
	}
	below := map[data.Step][]data.Path{}
	gone := map[data.Step]bool{}
	for _, path := range paths {
		if len(path) == 1 {
			gone[path[0]] = true
		} else if len(path) > 1 {
			below[path[0]] = append(below[path[0]], path[1:])
		}
	}
	switch value := value.(type) {
	case data.Map:
		fields := make(data.Map, len(value))
		for key, field := range value {
			if step := (data.Step{Key: key}); !gone[step] {
				fields[key] = pruned(field, below[step])
			}
		}
		return fields
	case []any:
		items := make([]any, 0, len(value))
		for i, item := range value {
			if step := (data.Step{Index: i, InList: true}); !gone[step] {
				items = append(items, pruned(item, below[step]))
			}
		}
		return items
	}
	return value
}

// renamed returns a copy of values in which the key that ends path has another name.
func renamed(values data.Map, path data.Path, name string) data.Map {
	moved := data.With(values, path[:len(path)-1].Key(name), data.At(values, path))
	return without(data.Get[data.Map](moved), path)
}

func lastKey(path data.Path) string {
	if len(path) == 0 {
		return ""
	}
	return path[len(path)-1].Key
}

// nameOf names a value in a message.
func nameOf(path data.Path) string { return data.Keys("values").Join(path).String() }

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
func asWritten(value any) any { return mapScalars(value, document.Number) }

// mapScalars returns a copy of a value with each scalar changed.
func mapScalars(value any, change func(any) any) any {
	switch value := value.(type) {
	case []any:
		items := make([]any, len(value))
		for i, item := range value {
			items[i] = mapScalars(item, change)
		}
		return items
	case data.Map:
		fields := make(data.Map, len(value))
		for key, field := range value {
			fields[key] = mapScalars(field, change)
		}
		return fields
	}
	return change(value)
}
