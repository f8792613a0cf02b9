package addon

import (
	"fmt"
	"slices"

	"cuelang.org/go/cue"
	"cuelang.org/go/cue/errors"

	"addgen.dev/addgen/internal/chart"
	"addgen.dev/addgen/internal/cuepkg"
	"addgen.dev/addgen/internal/data"
	"addgen.dev/addgen/internal/diag"
	"addgen.dev/addgen/internal/schema"
)

// Computed returns the values that the groups of the addon's Values give.
func (c *Chart) Computed(inputs Inputs) (data.Map, []Fault) {
	all := data.Map{}
	for _, t := range c.values {
		found := t.evaluate(inputs, t.readValues)
		if found.faults != nil {
			return nil, found.faults
		}
		merged := data.Overlay(all, found.values).(data.Map)
		if clashes := data.Differences(merged, data.Overlay(found.values, all)); clashes != nil {
			message := fmt.Sprintf("two groups of Values give different values for %s", clashes[0])
			return nil, []Fault{c.addon.fault(c.locate(inputs, clashes[0], false), message, "set it in one of them")}
		}
		all = merged
	}
	return all, nil
}

func (t *template) readValues(value cue.Value, _ data.Map) result {
	plain, err := cuepkg.Plain(value)
	if err != nil {
		return result{faults: t.addon.faultsOf(value.Validate(cue.Concrete(true), cue.All()), err)}
	}
	values, isMap := plain.(data.Map)
	if !isMap {
		return result{faults: t.addon.faultsOf(errors.Newf(value.Pos(), "values must be a map"))}
	}
	return result{values: values}
}

// locate returns the place in the addon's CUE of a value that it computes.
func (c *Chart) locate(inputs Inputs, path data.Path, onKey bool) diag.Span {
	for _, t := range slices.Backward(c.values) {
		if data.Has(t.evaluate(inputs, t.readValues).values, path) {
			return t.locateResult(inputs, path, onKey)
		}
	}
	return c.span()
}

func (t *template) locateResult(inputs Inputs, path data.Path, onKey bool) diag.Span {
	t.addon.lock.Lock()
	defer t.addon.lock.Unlock()
	span, _ := t.addon.locate(cuepkg.Field(t.fill(t.reads.pick(inputs)), t.gives), path, onKey)
	return span
}

// FaultOf returns a problem with a value that the addon computes as a mistake in its CUE.
func (c *Chart) FaultOf(inputs Inputs, problem diag.Problem) Fault {
	fault := c.addon.fault(c.locate(inputs, problem.Path, problem.OnKey), problem.Message, problem.Hint)
	fault.code = problem.Code
	if problem.Severity == diag.Warning {
		fault.warning = problem.Code
	}
	return fault
}

// Secrets returns the values that are secret parameters or are computed from one.
func (c *Chart) Secrets(inputs Inputs) chart.Secrets {
	var secrets chart.Secrets
	for _, place := range c.addon.secretsOf(inputs) {
		secret := data.At(inputs, place).(string)
		var paths []data.Path
		if place[1].Key == "values" {
			paths = append(paths, place[2:])
		}
		computed, _ := c.Computed(inputs) // rendering reports the faults
		other, _ := c.Computed(data.With(inputs, place, shifted(secret)).(Inputs))
		paths = append(paths, data.Differences(computed, other)...)
		if secrets.Paths = append(secrets.Paths, paths...); secret == schema.Unresolved {
			secrets.Unresolved = append(secrets.Unresolved, paths...)
		}
	}
	return secrets
}

// Documented returns [Addon.Params] with what one release of its chart says of its values.
// It is for people and editors: only the chart itself can tell which values are valid.
func (a *Addon) Documented(version string) *schema.Type {
	if a.Chart == nil {
		return a.Params
	}
	release, found := a.Chart.Release(version)
	if !found {
		release = a.Chart.Releases[len(a.Chart.Releases)-1]
	}
	loaded, err := release.Load()
	if err != nil {
		return a.Params // vet reports it
	}
	values := descriptionOf(loaded.Values())
	values.Doc = a.Params.Entry("values").Doc()
	return a.Params.Describe("values", values)
}

func descriptionOf(v *chart.Value) schema.Description {
	d := schema.Description{Doc: v.Doc, Default: v.Default, Types: v.Types, Choices: v.Choices, Names: data.SortedKeys(v.Fields)}
	d.Field = func(name string) schema.Description { return descriptionOf(v.Fields[name]) }
	if v.Entries != nil {
		d.Entries = func() schema.Description { return descriptionOf(v.Entries) }
	}
	return d
}
