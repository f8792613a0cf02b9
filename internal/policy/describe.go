package policy

import (
	"cmp"
	"fmt"

	"addgen.dev/addgen/internal/credential"
	"addgen.dev/addgen/internal/data"
	"addgen.dev/addgen/internal/diag"
	"addgen.dev/addgen/internal/kube"
	"addgen.dev/addgen/internal/manifest"
	"addgen.dev/addgen/internal/tree"
)

// describe words a flaw, with a path that starts at the pod's spec or at the container if it is in one.
// CUE's own words are not used, since they quote whole maps, and so could quote a secret.
func (t *trial) describe(f flaw, container data.Path) finding {
	shown := f.path[len(container):]
	if template, hasPods := kube.PodTemplatePath(kube.Identify(t.object)); hasPods && container == nil && len(f.path) > len(template)+1 && f.path.HasPrefix(template.Key("spec")) {
		shown = f.path[len(template)+1:]
	}
	found := finding{path: f.path, constraint: t.spanOf(cmp.Or(f.at, t.policy.value.Pos()))}
	switch value := data.At(t.object, f.path); {
	case f.kind == undecided:
		found.what, found.hint = "lacks a field that the policy reads", "if it may be absent, test first: if NAME != _|_ if ..."
	case len(shown) == 0:
		found.what = "does not comply"
	case value == nil:
		found.what = fmt.Sprintf("has no %s", shown)
	case f.kind == closed:
		found.what, found.hint = fmt.Sprintf("has %s", shown), closedHint
	case f.kind == forbidden:
		found.what = fmt.Sprintf("has %s", shown)
	case t.mayShow(f.path):
		found.what = fmt.Sprintf("has %s %s", shown, diag.Value(value))
	default:
		found.what = fmt.Sprintf("has a wrong %s", shown)
	}
	return found
}

// mayShow reports whether the value at a path is a scalar that is known to be no secret.
func (t *trial) mayShow(path data.Path) bool {
	value, last := data.At(t.object, path), len(path)-1
	switch value.(type) {
	case data.Map, []any:
		return false
	}
	name := manifest.ValueName(tree.FromData(data.At(t.object, path[:last])), path[last])
	return !manifest.Conceals(data.Get[string](t.object, "kind"), path) && (value == true || value == false || !credential.Possible(name, fmt.Sprint(value)))
}
