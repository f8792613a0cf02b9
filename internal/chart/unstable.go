package chart

import (
	"fmt"
	"slices"

	"addgen.dev/addgen/internal/data"
	"addgen.dev/addgen/internal/diag"
	"addgen.dev/addgen/internal/kube"
)

// A Field is a place in one of the objects that [Chart.Objects] returns.
type Field struct {
	// Object is the object's index, or -1 for one that comes and goes as a whole.
	Object int
	ID     kube.ID
	Path   data.Path
}

// Unstable returns the fields that come from a random, clock or certificate function.
// They hold a stand-in, which must not be exported.
func (c *Chart) Unstable(r Request) []Field {
	first := c.render(r, 0)
	if len(first.unstable) == 0 || len(first.failures) > 0 {
		return nil
	}
	second := c.render(r, 1)
	var fields []Field
	for i, object := range first.objects {
		if len(first.objects) == len(second.objects) && object.Origin != second.objects[i].Origin {
			for _, path := range differences(nil, object.Data, second.objects[i].Data) {
				fields = append(fields, Field{i, kube.Identify(object.Data), path})
			}
		}
	}
	if len(first.objects) == len(second.objects) {
		return fields
	}
	few, many := first.objects, second.objects
	if len(few) > len(many) {
		few, many = many, few
	}
	i := 0
	for i < len(few) && sameObject(few[i], many[i]) {
		i++
	}
	return []Field{{Object: -1, ID: kube.Identify(many[i].Data)}}
}

func differences(at data.Path, a, b any) []data.Path {
	steps := stepsInto(a)
	if len(steps) == 0 || !slices.Equal(steps, stepsInto(b)) {
		if data.Equal(a, b) {
			return nil
		}
		return []data.Path{at}
	}
	var paths []data.Path
	for _, step := range steps {
		inner := data.Path{step}
		paths = append(paths, differences(at.Join(inner), data.At(a, inner), data.At(b, inner))...)
	}
	return paths
}

// RefuseUnstable returns the problem with some of the fields that [Chart.Unstable] found.
func (c *Chart) RefuseUnstable(r Request, fields []Field) diag.Problem {
	const mostNamed = 4
	rendered := c.render(r, 0)
	var names []string
	for _, field := range fields[:min(len(fields), mostNamed)] {
		name := field.ID.String()
		if len(field.Path) > 0 {
			name = field.Path.String() + " of " + name
		}
		names = append(names, name)
	}
	if more := len(fields) - len(names); more > 0 {
		names = append(names, diag.Count(more, "more field"))
	}
	problem := diag.Problem{
		Severity: diag.Error, Code: diag.UnstableOutput,
		Message: fmt.Sprintf("%s would differ in every export, since the chart calls %s", diag.AllOf(names), diag.AllOf(rendered.unstable)),
		Hint:    "give the chart a fixed value or an existing Secret, turn the feature off, or set the field with a patch",
	}
	count := len(c.Unstable(r))
	if causes := c.causes(r, func(r Request) bool { return len(c.Unstable(r)) >= count || len(c.render(r, 0).failures) > 0 }); len(causes) > 0 {
		problem.Path = causes[0]
	}
	return problem
}
