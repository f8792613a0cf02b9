package chart

import (
	"fmt"

	"addgen.dev/addgen/internal/data"
	"addgen.dev/addgen/internal/diag"
	"addgen.dev/addgen/internal/kube"
	"addgen.dev/addgen/internal/manifest"
)

// Variants returns how many other variants of a request must be compared with it to find the fields that come
// from a random, clock or certificate function. Such a function gives a stand-in, which must not be exported.
func (c *Chart) Variants(r Request) int {
	const forNumbers = 16
	if c.render(r).drew {
		return forNumbers
	}
	return min(len(c.render(r).unstable), 1)
}

// RefuseUnstable compares what became of a request's objects and of one of its variants'.
func (c *Chart) RefuseUnstable(r Request, variant int, first, second []kube.Object) (problem diag.Problem, differs bool) {
	const longestList = 150
	names := differingFields(first, second)
	if names == nil {
		return problem, false
	}
	named := 1
	for named < len(names) && len(diag.AllOf(names[:named+1])) <= longestList {
		named++
	}
	if more := len(names) - named; more > 0 {
		names = append(names[:named], diag.Count(more, "more field"))
	}
	problem = diag.Problem{
		Severity: diag.Error, Code: diag.UnstableOutput,
		Message: fmt.Sprintf("%s would differ in every export, since the chart calls %s", diag.AllOf(names), diag.AllOf(c.render(r).unstable)),
		Hint:    "give the chart a fixed value or an existing Secret, turn the feature off, or set the field with a patch",
	}
	count := c.countUnstable(r, variant)
	if causes := c.causes(r, func(r Request) bool { return len(c.render(r).failures) > 0 || c.countUnstable(r, variant) >= count }); len(causes) > 0 {
		problem.Path = causes[0]
	}
	return problem, true
}

func (c *Chart) countUnstable(r Request, variant int) int {
	if c.Variants(r) == 0 {
		return 0
	}
	other := r
	other.Variant = variant
	return len(differingFields(dataOf(c.render(r).objects), dataOf(c.render(other).objects)))
}

func dataOf(objects []manifest.Object) []kube.Object {
	all := make([]kube.Object, len(objects))
	for i, object := range objects {
		all[i] = object.Data
	}
	return all
}

// differingFields names the fields that differ, or else the first object that only one list has.
func differingFields(few, many []kube.Object) (names []string) {
	if len(few) > len(many) {
		few, many = many, few
	}
	for i, object := range many {
		id := kube.Identify(object)
		switch {
		case len(few) < len(many) && (i == len(few) || kube.Identify(few[i]) != id):
			return []string{id.String()}
		case len(few) == len(many) && !data.Equal(few[i], object):
			for _, path := range data.Differences(few[i], object) {
				names = append(names, fmt.Sprintf("%s of %s", path, kube.Identify(few[i])))
			}
		}
	}
	return names
}
