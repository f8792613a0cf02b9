package pipeline

import (
	"slices"

	"addgen.dev/addgen/internal/addon"
	"addgen.dev/addgen/internal/data"
	"addgen.dev/addgen/internal/diag"
	"addgen.dev/addgen/internal/kube"
	"addgen.dev/addgen/internal/render"
)

// checkOutput applies the addons' rules that read the output. It returns their problems in each object.
func (e *evaluation) checkOutput(objects []tracedObject) map[*tracedObject][]diag.Problem {
	problems := map[*tracedObject][]diag.Problem{}
	for _, run := range e.addons {
		if !run.enabled || !run.addon.HasOutputRules() {
			continue
		}
		read := map[string][]*tracedObject{}
		for i, object := range objects {
			for _, list := range []string{object.ID.Kind, object.ID.String()} {
				if run.addon.Selects(list) {
					read[list] = append(read[list], &objects[i])
				}
			}
		}
		output := e.outputOf(read)
		result := render.CheckOutput(run.result, output)
		if output.Partial {
			result.Faults = nil // a template need not handle what is reported as wrong
		}
		run.report(e, result)
		for _, found := range result.InObjects {
			object := read[found.List][found.Index]
			problems[object] = append(problems[object], found.Problem)
		}
	}
	return problems
}

// checkOldNames looks for what still names an account that a setting has renamed.
func (e *evaluation) checkOldNames(objects []tracedObject) {
	for _, run := range e.addons {
		if len(run.result.Renamed) == 0 || run.guessed {
			continue
		}
		all := make([]*render.Object, len(objects))
		for i, object := range objects {
			all[i] = object.rendered
		}
		run.place(e, render.CheckOldNames(run.result, all)...)
	}
}

func (e *evaluation) outputOf(objects map[string][]*tracedObject) render.Output {
	output := render.Output{Objects: data.Map{}, Partial: e.top.Unsure.Hides(data.Keys("extraObjects"))}
	for _, run := range e.addons {
		if output.Partial = output.Partial || run.guessed; run.enabled {
			output.Addons = append(output.Addons, run.result)
		}
	}
	for name, members := range objects {
		list := make([]any, len(members))
		for i, object := range members {
			list[i] = kube.WithoutSecretValues(object.Data)
			output.Partial = output.Partial || e.hasErrorAt(object, nil)
		}
		output.Objects[name] = list
	}
	output.Hides = func(ref addon.FieldRef) bool {
		object := objects[ref.List][ref.Index]
		return object.run != nil && object.run.guessed || e.hasErrorAt(object, ref.Path)
	}
	return output
}

// hasErrorAt reports whether an object has an error of its own, which is not waived, at, above or below path.
func (e *evaluation) hasErrorAt(object *tracedObject, path data.Path) bool {
	return slices.ContainsFunc(object.report.Problems, func(problem diag.Problem) bool {
		return problem.Severity == diag.Error && problem.Path.Overlaps(path) &&
			!e.waivers.Cover(problem, diag.Subject{Addon: object.Addon, Object: object.ID.String()})
	})
}
