package pipeline

import (
	"slices"
	"strings"

	"addgen.dev/addgen/internal/data"
	"addgen.dev/addgen/internal/diag"
	"addgen.dev/addgen/internal/schema"
	"addgen.dev/addgen/internal/tree"
)

// explainMisplaced says where the unknown keys that a checker found belong. A
// type knows the fields below it; only the instance as a whole knows the others.
func (e *evaluation) explainMisplaced(checker *schema.Checker) {
	var homes []data.Path
	for i := range checker.Problems {
		problem := &checker.Problems[i]
		if problem.Code != diag.UnknownField || diag.Misspelled(problem.Path.LastKey(), []string{problem.Replacement}) != "" {
			continue
		}
		if home := e.homeOf(problem.Path); home != nil {
			hint := moveTo(home)
			if len(problem.Path) > 3 { // deep down, the name may be a coincidence
				hint += "; otherwise " + problem.Hint
			}
			problem.Hint, problem.Replacement = hint, ""
			homes = append(homes, home)
		} else if len(problem.Path) == 1 && !strings.HasPrefix(problem.Hint, "did you mean") && strings.HasSuffix(e.root.Place(*problem).Span.File(), ".cue") {
			problem.Hint += "; start a helper's name with _"
		}
	}
	checker.Unsure.Add(homes...)
	checker.Problems = slices.DeleteFunc(checker.Problems, func(problem diag.Problem) bool {
		return problem.Code == diag.MissingField && slices.ContainsFunc(homes, problem.Path.HasPrefix)
	})
}

// homeOf returns the nearest place, still unset, that has the name of an unknown key, or nil.
func (e *evaluation) homeOf(unknown data.Path) data.Path {
	parent, key := unknown.Parent(), unknown.LastKey()
	if e.catalog.Has(key) {
		return data.Keys("addons", key)
	}
	if key == "enabled" && len(parent) > 2 {
		return nil // it is meant for the feature that it stands in
	}
	if e.isValueOfChart(unknown) && e.isFree(parent.Key("values", key)) {
		return parent.Key("values", key)
	}
	var owners []data.Path
	for depth := range slices.Backward(parent) {
		owners = append(owners, parent[:depth])
	}
	owners = append(owners, data.Keys("cluster"))
	if len(parent) == 0 || slices.Equal(parent, data.Keys("addons")) {
		owners = append(owners, e.addonsAround(key)...)
	}
	for _, owner := range owners {
		t := TypeAt(e.catalog, owner)
		if t != nil && slices.Contains(t.FieldNames(), key) && e.isFree(owner.Key(key)) {
			return owner.Key(key)
		}
	}
	return nil
}

// isFree reports whether a value could move to path without displacing one.
func (e *evaluation) isFree(path data.Path) bool {
	node := e.root.At(path)
	return node == nil || node.Kind == tree.Map
}

// addonsAround returns the instance's addons, from the last one before key backward.
func (e *evaluation) addonsAround(key string) []data.Path {
	var paths []data.Path
	for _, run := range e.addons {
		if run.name == key {
			break
		}
		paths = append(paths, run.path())
	}
	slices.Reverse(paths)
	return paths
}

func moveTo(home data.Path) string {
	if len(home) == 1 {
		return "move it to the top level"
	}
	return "move it to " + home.String()
}

// findStrayParameters finds the entries of addons that are no addon, but a field that lost its indentation.
func (e *evaluation) findStrayParameters() {
	for _, run := range e.addons {
		if e.catalog.Has(run.name) {
			continue
		}
		if run.home = e.homeOf(run.path()); run.home != nil {
			e.top.Unsure.Add(run.home)
		}
	}
}

// strayManifest returns the problem with a Kubernetes object that stands directly under extraObjects.
func (e *evaluation) strayManifest() (diag.Problem, bool) {
	version, kind := e.root.Get("extraObjects", "apiVersion"), e.root.Get("extraObjects", "kind")
	return diag.Problem{
		Severity: diag.Error, Code: diag.UnknownField, Path: data.Keys("extraObjects"), OnKey: true,
		Message: "extraObjects holds each object under a key of your choice, and this one has none",
		Hint:    "write it as extraObjects: {KEY: {apiVersion: ...}}",
	}, version != nil && kind != nil && version.Kind == tree.Scalar && kind.Kind == tree.Scalar
}
