package chart

import (
	"fmt"
	"slices"
	"strings"
	"sync"

	"addgen.dev/addgen/internal/data"
	"addgen.dev/addgen/internal/diag"
)

// misreadValues reports the ways in which Helm silently makes something else of a value.
func (c *Chart) misreadValues(r Request) []diag.Problem {
	var problems []diag.Problem
	warn := func(path data.Path, message, hint string) {
		problems = append(problems, diag.Problem{Severity: diag.Warning, Code: diag.RiskySetting, Path: path, Message: message, Hint: hint})
	}
	printsMap := sync.OnceValue(func() bool { return c.render(r).holdsText("map[") })
	data.Walk(nil, r.Values, func(path data.Path, value any) bool {
		switch value := value.(type) {
		case data.Map, []any:
			fallback := c.Default(path)
			wantsScalar, isItem := fallback != nil && shapeOf(fallback) == "", len(path) > 0 && path[len(path)-1].InList
			if len(data.Steps(value)) > 0 && (wantsScalar || isItem && printsMap()) && c.render(r).holdsText(fmt.Sprint(asHelmReads(value))) {
				message := unlikeDefault(path, value, fallback)
				if !wantsScalar {
					message = nameOf(path) + " must be a string, not " + diag.TypeOf(value)
				}
				problems = append(problems, diag.Problem{
					Severity: diag.Error, Code: diag.WrongType, Path: path, Message: message, Hint: "the chart would write it in Go's notation",
				})
				return false
			}
		case string:
			if strings.EqualFold(value, "false") && c.mayBeSwitch(r, path) && c.takesAsTrue(r, path) {
				warn(path, nameOf(path)+" is a string, and the chart takes any string as true", "write false, without quotes")
			}
		case int64:
			if rounded := fmt.Sprint(float64(value)); strings.Contains(rounded, "e+") && c.render(r).holdsText(rounded) {
				warn(path, "the chart writes "+nameOf(path)+" with an exponent, as Helm does with large numbers", "put it in quotes")
			}
		}
		return true
	})
	return problems
}

// Matters reports whether the chart gives anything else without one of a request's values.
func (c *Chart) Matters(r Request, path data.Path) bool {
	return c.Default(path) != nil && !c.render(r).equals(c.render(r.with(data.Remove(r.Values, path))))
}

func (c *Chart) mayBeSwitch(r Request, path data.Path) bool {
	_, isSwitch := c.Default(path).(bool)
	return isSwitch || c.Default(path) == nil && len(path.OutsideLists()) == len(path) && !c.isPassedOn(r, path)
}

func (c *Chart) takesAsTrue(r Request, path data.Path) bool {
	with := func(value bool) *rendering { return c.render(r.with(data.With(r.Values, path, value).(data.Map))) }
	return c.render(r).equals(with(true)) && !c.render(r).equals(with(false))
}

// holdsText reports whether a string in an object contains text.
func (r *rendering) holdsText(text string) bool {
	found := slices.ContainsFunc(r.secretContents(), func(content string) bool { return strings.Contains(content, text) })
	for _, object := range r.objects {
		if object.Data["kind"] != "CustomResourceDefinition" {
			data.Walk(nil, object.Data, func(_ data.Path, value any) bool {
				found = found || strings.Contains(data.Get[string](value), text)
				return !found
			})
		}
	}
	return found
}
