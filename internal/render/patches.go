package render

import (
	"fmt"
	"slices"
	"strings"

	"addgen.dev/addgen/internal/data"
	"addgen.dev/addgen/internal/diag"
	"addgen.dev/addgen/internal/kube"
	"addgen.dev/addgen/internal/kube/api"
	"addgen.dev/addgen/internal/kube/patch"
	"addgen.dev/addgen/internal/tree"
)

func (r *renderer) applyPatches() {
	patches, deleted := data.Get[data.Map](r.Params, "patches"), map[*Object]bool{}
	for _, target := range data.SortedKeys(patches) {
		objects := r.patchedBy(target)
		for _, object := range objects {
			deleted[object] = r.applyInTurn(object, r.path("patches", target), patches[target]) || deleted[object]
		}
		if objects == nil && (!r.Guessed || r.isSlip(target)) {
			r.report(r.unmatchedPatch(target))
		}
	}
	r.Objects = slices.DeleteFunc(r.Objects, func(o *Object) bool { return deleted[o] })
}

// patchedBy returns the objects that a key of patches names. An account also answers to the
// addon's name for it, so that a shared layer's patch holds in a cluster that renames it.
func (r *renderer) patchedBy(target string) []*Object {
	var named, renamed []*Object
	for _, o := range r.Objects {
		if kube.Identify(o.Data).String() == target {
			named = append(named, o)
		} else if o.account != "" && kube.Identify(o.draft).String() == target {
			renamed = append(renamed, o)
		}
	}
	if named == nil {
		return renamed
	}
	return named
}

// applyInTurn applies each layer's patch at source or, if no layer has one, the addon's default.
// It reports whether one deletes the object.
func (r *renderer) applyInTurn(o *Object, source data.Path, checked any) (deleted bool) {
	written := r.Written.At(source)
	if written == nil {
		written = tree.FromData(checked)
	}
	inDoubt := r.Guessed
	var earlier []kube.Object
	for i, turn := range written.EachTurn() {
		if written.Turns != nil {
			source = source.InTurn(i + 1)
		}
		changes := data.Get[data.Map](r.withoutBlanks(turn, o.Data, source))
		patched, problems := patch.Apply(o.Data, changes, r.Kubernetes, earlier...)
		earlier = append(earlier, o.Data)
		if deleted && patched != nil {
			problems = []diag.Problem{{
				Code: diag.InvalidPatch, OnKey: true,
				Message: fmt.Sprintf("an earlier layer deletes %s, so this patch has no effect", kube.Identify(o.Data)),
				Hint:    "remove one of the two; to keep the object here, set this patch to null in a layer between them",
			}}
		}
		for _, problem := range problems {
			problem.Path, problem.Related = source.Join(problem.Path), nil
			// What a patch misses may be there in the real object, or once an earlier patch is mended.
			if !inDoubt || problem.Replacement != "" {
				r.report(problem)
			}
		}
		inDoubt = inDoubt || len(problems) > 0
		if deleted = deleted || patched == nil; !deleted {
			r.checkPatchedImages(o.Data, patched, turn, source)
			o.displace("", o.Data, patched, source)
			o.Data, o.patches = patched, append(o.patches, patching{o.Data, changes, source})
		}
	}
	return deleted
}

// withoutBlanks returns a patch without its YAML keys that have nothing after them, which kubectl
// would take for deletions. It reports those that stand where no map or list belongs.
func (r *renderer) withoutBlanks(written *tree.Node, object kube.Object, source data.Path) any {
	changes := written.Data()
	written.Walk(nil, func(path data.Path, node *tree.Node) bool {
		if !node.IsBlank() || path[len(path)-1].InList {
			return true
		}
		key := path.LastKey()
		delete(data.Get[data.Map](data.At(changes, path.Parent())), key)
		t, _ := api.TypeOf(object).At(path, r.Kubernetes)
		isCollection := t != nil && (t.Form == api.Struct || t.Form == api.Map || t.Form == api.List)
		if !isCollection && tree.FromData(data.At(object, path)).Kind == tree.Scalar {
			r.report(diag.Problem{
				Code: diag.InvalidPatch, Path: source.Join(path), OnKey: true,
				Message: diag.Value(key) + " has no value", Hint: "write one, or null to remove the object's own",
			})
		}
		return true
	})
	return changes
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
	if kind == "ServiceAccount" && slices.ContainsFunc(r.Existing, func(id kube.ID) bool { return id.Name == name || id.Name == r.renamed("", name) }) {
		return diag.Problem{
			Code: diag.InvalidPatch, Path: r.path("patches", target), OnKey: true,
			Message: fmt.Sprintf("%s is not created, so it cannot be patched", target), Hint: "remove the patch, or set it to null in a later layer",
		}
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
	return diag.Problem{
		Code: diag.InvalidPatch, Path: r.path("patches", target), OnKey: true,
		Message: fmt.Sprintf("%s has no object %s to patch", r.Addon.Name, diag.Value(target)),
	}.Among(target, candidates)
}
