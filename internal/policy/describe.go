package policy

import (
	"cmp"
	"fmt"
	"strings"
	"unicode"

	"addgen.dev/addgen/internal/credential"
	"addgen.dev/addgen/internal/data"
	"addgen.dev/addgen/internal/diag"
	"addgen.dev/addgen/internal/kube"
	"addgen.dev/addgen/internal/manifest"
	"addgen.dev/addgen/internal/tree"
)

// describe words a flaw, with a path that starts at the pod's spec or at the container if it is in one.
// CUE's own words are not used, since they quote whole maps, and so could quote a secret.
func (j *judge) describe(object kube.Object, f flaw, container data.Path) finding {
	shown := f.path[len(container):]
	if template, hasPods := kube.PodTemplatePath(kube.Identify(object)); hasPods && container == nil && len(f.path) > len(template)+1 && f.path.HasPrefix(template.Key("spec")) {
		shown = f.path[len(template)+1:]
	}
	found := finding{path: f.path, constraint: j.spanOf(cmp.Or(f.at, j.at))}
	switch value := data.At(object, f.path); {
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
	case mayShow(object, f.path):
		found.what = fmt.Sprintf("has %s %s", shown, diag.Value(value))
	default:
		found.what = fmt.Sprintf("has a wrong %s", shown)
	}
	return found
}

// mayShow reports whether the value at a path is a scalar that is known to be no secret.
func mayShow(object kube.Object, path data.Path) bool {
	value, last := data.At(object, path), len(path)-1
	switch value := value.(type) {
	case data.Map, []any:
		return false
	case string:
		if strings.ContainsFunc(value, unicode.IsSpace) {
			return false // a script or a file can hold a credential in any form
		}
	}
	top := max(last-1, 0)
	holder := tree.FromData(data.At(object, path[:top]))
	name := manifest.ValueName(holder, holder.At(path[top:last]), path[last])
	return !manifest.Conceals(data.Get[string](object, "kind"), path) && (value == true || value == false || !credential.Possible(name, fmt.Sprint(value)))
}
