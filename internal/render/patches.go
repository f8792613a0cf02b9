package render

import (
	"fmt"
	"slices"
	"strings"

	"addgen.dev/addgen/internal/data"
	"addgen.dev/addgen/internal/diag"
	"addgen.dev/addgen/internal/kube"
	"addgen.dev/addgen/internal/kube/patch"
)

func (r *renderer) applyPatches() {
	patches := data.Get[data.Map](r.Params, "patches")
	for _, target := range data.SortedKeys(patches) {
		matched := false
		for _, object := range r.Objects {
			if kube.Identify(object.Data).String() == target {
				r.applyPatch(object, data.Get[data.Map](patches, target), r.path("patches", target))
				matched = true
			}
		}
		if !matched && (!r.Guessed || r.isSlip(target)) {
			r.report(r.unmatchedPatch(target))
		}
	}
}

func (r *renderer) applyPatch(o *Object, changes data.Map, source data.Path) {
	patched, problems := patch.Apply(o.Data, changes, r.Kubernetes)
	for _, problem := range problems {
		problem.Path, problem.Related = source.Join(problem.Path), nil
		// What a patch misses in guessed objects may be there in the real ones.
		if !r.Guessed || problem.Replacement != "" {
			r.report(problem)
		}
	}
	if patched != nil {
		o.Data, o.patched = patched, &patching{o.Data, changes, source}
	}
}

// isSlip reports whether target is nearly the name of an object of its own kind.
func (r *renderer) isSlip(target string) bool {
	kind, _, _ := strings.Cut(target, "/")
	return strings.HasPrefix(r.unmatchedPatch(target).Replacement, kind+"/")
}

func (r *renderer) unmatchedPatch(target string) diag.Problem {
	kind, name, hasKind := strings.Cut(target, "/")
	if !hasKind {
		name = kind
	}
	var all, ofKind, ofName []string
	for _, object := range r.Objects {
		id := kube.Identify(object.Data)
		all = append(all, id.String())
		if strings.EqualFold(id.Kind, kind) {
			ofKind = append(ofKind, id.String())
		}
		if id.Name == name {
			ofName = append(ofName, id.String())
		}
	}
	candidates := slices.Concat(ofKind, ofName)
	if len(candidates) == 0 {
		candidates = all
	}
	return suggest(diag.Problem{
		Code: diag.InvalidPatch, Path: r.path("patches", target), OnKey: true,
		Message: fmt.Sprintf("%s has no object %s to patch", r.Addon.Name, diag.Value(target)),
	}, target, candidates)
}
