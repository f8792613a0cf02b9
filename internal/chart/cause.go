package chart

import (
	"slices"

	"addgen.dev/addgen/internal/data"
	"addgen.dev/addgen/internal/diag"
	"addgen.dev/addgen/internal/manifest"
)

// Causes returns the values without which the chart works, and something no longer holds of its objects.
func (c *Chart) Causes(r Request, holds func([]manifest.Object) bool) []data.Path {
	ends := func(r Request) bool { return len(c.render(r).failures) == 0 && !holds(c.render(r).objects) }
	// Without the values that it needs, a chart shows nothing of the others.
	mayEnd := func(r Request) bool { return len(c.render(r).failures) > 0 || ends(r) }
	return slices.DeleteFunc(c.causes(r, func(r Request) bool { return !mayEnd(r) }), func(path data.Path) bool {
		return !ends(r.with(data.Remove(r.Values, path)))
	})
}

// causes returns the values without which something no longer holds, each as narrowly as can be shown.
func (c *Chart) causes(r Request, holds func(Request) bool) []data.Path {
	const mostRenderings = 120
	left := mostRenderings
	var within func(parent data.Path, steps []data.Step) []data.Path
	within = func(parent data.Path, steps []data.Step) []data.Path {
		paths := make([]data.Path, len(steps))
		for i, step := range steps {
			paths[i] = parent.Join(data.Path{step})
		}
		if left--; len(steps) == 0 || left < 0 || holds(r.with(data.Remove(r.Values, paths...))) {
			return nil
		}
		if half := len(steps) / 2; half > 0 {
			return slices.Concat(within(parent, steps[:half]), within(parent, steps[half:]))
		}
		if c.hasOtherShape(r.Values, paths[0]) {
			return paths
		}
		if inner := within(paths[0], data.Steps(data.At(r.Values, paths[0]))); inner != nil {
			return inner
		}
		return paths
	}
	return within(nil, data.Steps(r.Values))
}

// hasOtherShape reports whether a value and its default differ in being a map, a list or neither.
func (c *Chart) hasOtherShape(values data.Map, path data.Path) bool {
	value, fallback := data.At(values, path), c.Default(path)
	return value != nil && fallback != nil && shapeOf(value) != shapeOf(fallback)
}

func shapeOf(value any) string {
	switch value.(type) {
	case data.Map, []any:
		return diag.TypeOf(value)
	}
	return ""
}

// causeOf returns the value that most likely is the mistake behind a failure, or nil.
// Of those that it needs, a switch that merely turns the template on comes last.
func (c *Chart) causeOf(r Request, f failure) data.Path {
	holds := func(r Request) bool { return c.render(r).has(f) }
	var best data.Path
	bestScore := -1
	for _, path := range c.causes(r, holds) {
		value, fallback := data.At(r.Values, path), c.Default(path)
		_, isSwitch := value.(bool)
		score := 0
		for _, sign := range []bool{
			value != nil && fallback != nil && diag.TypeOf(value) != diag.TypeOf(fallback),
			!isSwitch,
			hasWord([]byte(f.expression+" "+f.message), path.LastKey()),
		} {
			if score *= 2; sign {
				score++
			}
		}
		if score > bestScore {
			best, bestScore = path, score
		}
	}
	return best
}
