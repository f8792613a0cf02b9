package render

import (
	"slices"

	"addgen.dev/addgen/internal/addon"
	"addgen.dev/addgen/internal/data"
	"addgen.dev/addgen/internal/diag"
)

// An Output is a cluster once all its addons are rendered.
type Output struct {
	// Addons are the results of those that are on.
	Addons []Result
	// Objects holds the lists of final objects that the addon selects.
	Objects data.Map
	// Partial is set if a mistake may hide addons or objects.
	Partial bool
	// Hides reports whether a mistake hides a field of one of the objects.
	Hides func(addon.FieldRef) bool
}

// An ObjectProblem is in the object of [Output.Objects] with this list and index.
type ObjectProblem struct {
	List  string
	Index int
	diag.Problem
}

// CheckOutput applies the rules that read the output, of the addon that gave first.
// Its result has no objects.
func CheckOutput(first Result, output Output) Result {
	r := &renderer{Request: first.from.Request, settings: first.from.settings, output: output}
	addons, params := data.Map{}, data.Map{}
	for _, result := range output.Addons {
		other := result.from
		if other == first.from {
			continue
		}
		summary := data.Map{"version": other.inputs["version"]}
		if other.Addon.Cloud != "" {
			summary["cloud"] = other.Addon.Cloud
		}
		addons[other.Addon.Name], params[other.Addon.Name] = summary, other.Addon.WithoutSecrets(other.inputs)["params"]
		for _, path := range other.Unsure {
			if path.HasPrefix(other.path()) {
				r.Unsure = append(slices.Clip(r.Unsure), path)
			}
		}
	}
	r.inputs = data.Merge(first.from.inputs, data.Map{addon.InputOutput: output.Objects, addon.InputAddons: addons, addon.InputParamsOf: params})
	r.checkRules(r.Addon.OutputRules)
	return r.Result
}

// inputsOfOthers is [renderer.inputsAt] for a place in another addon's entry.
func (r *renderer) inputsOfOthers(path data.Path) []data.Path {
	if len(path) < 3 || path[0].Key != "addons" || data.Get[any](r.inputs, addon.InputParamsOf, path[1].Key) == nil {
		return nil
	}
	inputs := []data.Path{data.Keys(addon.InputParamsOf).Join(path[1:])}
	if path[2].Key == "version" {
		inputs = append(inputs, data.Keys(addon.InputAddons).Join(path[1:]))
	}
	return inputs
}

// mayRestOnAbsence reports whether a rule may apply only because a mistake hides some addon or object.
func (r *renderer) mayRestOnAbsence(rule addon.Rule) bool {
	return r.output.Partial && !slices.ContainsFunc(rule.Blame, func(ref addon.FieldRef) bool {
		return ref.List != "" || ref.FromTop && ref.Path[0].Key == "addons"
	})
}

// reportInObject reports a rule's problem in the first object that it blames, unless the user set a place before that.
func (r *renderer) reportInObject(rule addon.Rule, problem diag.Problem) (reported bool) {
	first := slices.IndexFunc(rule.Blame, func(ref addon.FieldRef) bool { return ref.List != "" })
	if first < 0 || slices.ContainsFunc(r.pathsOf(rule.Blame[:first]), r.Written.Has) {
		return false
	}
	blamed := rule.Blame[first]
	problem.Path, problem.Related = blamed.Path, nil
	for _, ref := range rule.Blame[first+1:] {
		if ref.List == blamed.List && ref.Index == blamed.Index {
			problem.Related = append(problem.Related, ref.Path)
		}
	}
	suggestKey(&problem, rule.Keys)
	r.InObjects = append(r.InObjects, ObjectProblem{blamed.List, blamed.Index, problem})
	return true
}
