package importer

import (
	"encoding/json"
	"slices"
	"strings"

	"addgen.dev/addgen/internal/addon"
	"addgen.dev/addgen/internal/data"
	"addgen.dev/addgen/internal/diag"
	"addgen.dev/addgen/internal/kube/api"
	"addgen.dev/addgen/internal/layer"
	"addgen.dev/addgen/internal/pipeline"
)

// An assignment is one value of the instance, which stays or goes as a whole.
type assignment struct {
	path  data.Path
	value any
	// origins are the user's settings behind it; none if it only keeps a default of the tool.
	origins []setting
	// todo is set if the value holds a placeholder.
	todo string
}

func (a assignment) isOfAddon() bool { return a.path[0].Key == "addons" }

// owner returns the place of the addon or cluster that a belongs to.
func (a assignment) owner() data.Path {
	if a.isOfAddon() {
		return a.path[:2]
	}
	return a.path[:1]
}

// part returns the assignment of one entry of a's map, with the origins that have its key, if some do.
func (a assignment) part(key string) assignment {
	own := slices.DeleteFunc(slices.Clone(a.origins), func(s setting) bool { return !s.hasKey(key) })
	if len(own) == 0 {
		own = a.origins
	}
	return assignment{a.path.Key(key), data.Get[any](a.value, key), own, a.todo}
}

// assign adds a value to the draft, as one assignment for each parameter in it.
// Where two settings give one parameter, the user's wins over a default, and else the first.
func (r *run) assign(a assignment) {
	fields, isMap := a.value.(data.Map)
	if t := r.typeAt(a.path); len(fields) > 0 && t != nil && len(t.Fields()) > 0 {
		for _, key := range data.SortedKeys(fields) {
			r.assign(a.part(key))
		}
		return
	}
	if r.assignDigest(a) {
		return
	}
	switch i := slices.IndexFunc(r.draft, func(other assignment) bool { return slices.Equal(other.path, a.path) }); {
	case i < 0 || isMap:
		r.draft = append(r.draft, a)
	case len(r.draft[i].origins) == 0:
		r.draft[i] = a
	case data.Equal(r.draft[i].value, a.value):
		r.draft[i].origins = slices.Concat(r.draft[i].origins, a.origins)
	default:
		r.lose(a.owner(), a.origins, r.draft[i].origins[0].path.String()+" differs, and both become "+a.path[len(a.owner()):].String())
	}
}

// assignDigest takes apart a version or an image's tag of the form TAG@DIGEST, and reports whether a is one.
func (r *run) assignDigest(a assignment) bool {
	tag, digest, found := strings.Cut(data.Get[string](a.value), "@")
	if !found || !a.isOfAddon() {
		return false
	}
	var containers []string
	switch path := a.path[2:]; {
	case len(path) == 3 && path[0].Key == "images" && path[2].Key == "tag":
		containers = []string{path[1].Key}
	case len(path) == 1 && path[0].Key == "version":
		containers = r.versionedContainers(a.path[1].Key)
	}
	for _, container := range containers {
		r.assign(assignment{a.path, tag, a.origins, a.todo})
		r.assign(assignment{a.owner().Key("images", container), data.Map{"tag": tag, "digest": digest}, a.origins, a.todo})
	}
	return containers != nil
}

// versionedContainers returns those of an addon's containers whose tag is its version.
func (r *run) versionedContainers(name string) []string {
	loaded, _ := r.catalog.Addon(name) // it has loaded before
	return slices.DeleteFunc(loaded.Containers(), func(container string) bool {
		return slices.ContainsFunc(loaded.Releases, func(release addon.Release) bool {
			_, tag := splitImage(release.Images[container])
			return tag != ""
		})
	})
}

// draftFile names the draft in diagnostics.
const draftFile = "import.json"

// merged returns the instance that assignments make.
func merged(draft []assignment) any {
	var root any = data.Map{"cluster": data.Map{}}
	for _, a := range draft {
		root = combine(root, data.With(nil, a.path, a.value))
	}
	return root
}

// evaluate runs assignments and the overrides through the pipeline, as vet would.
func (r *run) evaluate(draft []assignment) *pipeline.Cluster {
	text, _ := json.Marshal(merged(draft)) // plain values always encode
	loader := layer.NewLoader(layer.Options{ReadFile: func(string) ([]byte, error) { return text, nil }})
	cluster, _ := r.pipeline.Cluster(pipeline.Input{Loader: loader, Overrides: r.Overrides}, draftFile) // reading cannot fail
	return cluster
}

// settle rids the draft of what vet would refuse and of what changes nothing, and returns its evaluation.
func (r *run) settle() *pipeline.Cluster {
	// vet holds some verdicts back while these are missing.
	standIns := []assignment{{path: data.Keys("cluster"), value: data.Map{"name": "imported", "kubernetesVersion": api.Newest.String()}}}
	try := func(draft []assignment) *pipeline.Cluster { return r.evaluate(slices.Concat(standIns, draft)) }
	trial := try(r.draft)
	for r.dropRefused(trial.Diagnostics) {
		trial = try(r.draft)
	}
	for i, a := range slices.Backward(r.draft) {
		if !r.mayBeNoise(a, trial) {
			continue
		}
		without := slices.Delete(slices.Clone(r.draft), i, i+1)
		if next := try(without); sameOutcome(trial, next) {
			r.draft, trial = without, next
		}
	}
	return r.evaluate(r.draft)
}

// isAboutValue reports whether a diagnostic says that the value at its path cannot be there.
func isAboutValue(d diag.Diagnostic) bool {
	return d.Severity == diag.Error && slices.Contains([]diag.Code{
		diag.UnusedParameter, diag.InvalidValue, diag.WrongType, diag.UnknownField, diag.UnknownContainer, diag.InvalidPatch,
	}, d.Code)
}

// dropRefused removes the values that diagnostics refuse, and reports whether there were any.
func (r *run) dropRefused(diagnostics []diag.Diagnostic) (dropped bool) {
	root := merged(r.draft)
	for _, d := range diagnostics {
		if !isAboutValue(d) || d.Span.File() != draftFile {
			continue
		}
		if d.Code == diag.InvalidPatch && data.At(root, d.Path) == nil {
			dropped = r.dropDeletion(root, d.Path) || dropped
			continue
		}
		var kept []assignment
		for _, a := range r.draft {
			if !a.isRefusedBy(d) {
				kept = append(kept, a)
				continue
			}
			dropped = true
			if fields := data.Get[data.Map](a.value); len(d.Path) == len(a.path)+1 && len(fields) > 1 {
				key, rest := d.Path[len(a.path)].Key, a
				rest.value = data.Without(fields, key)
				rest.origins = slices.DeleteFunc(slices.Clone(a.origins), func(s setting) bool { return s.hasKey(key) })
				kept = append(kept, rest)
				a = a.part(key)
			}
			r.noteRefused(a, d)
		}
		r.draft = kept
	}
	return dropped
}

// dropDeletion removes the null at a path in root, with which a patch deletes what the object lacks anyway.
func (r *run) dropDeletion(root any, path data.Path) (dropped bool) {
	for i, a := range r.draft {
		if len(path) > len(a.path) && path.HasPrefix(a.path) {
			r.draft[i].value = withoutNull(a.value, data.At(root, a.path), path[len(a.path):])
			dropped = dropped || !data.Equal(a.value, r.draft[i].value)
		}
	}
	return dropped
}

// noteRefused lists what a refused value stood for. One for a mode or container that is not in use had no effect.
func (r *run) noteRefused(a assignment, d diag.Diagnostic) {
	kind := Lost
	if isAboutUse(d) {
		kind = NotCarried
	}
	r.noteEach(kind, a.owner(), a.origins, d.Message)
}

func isAboutUse(d diag.Diagnostic) bool {
	return d.Code == diag.UnusedParameter || d.Code == diag.UnknownContainer
}

// isRefusedBy spares a placeholder, a value that the tool derives, and a detail of a fact,
// such as one label of a node pool: they stay for vet to find.
func (a assignment) isRefusedBy(d diag.Diagnostic) bool {
	isDetail := !a.isOfAddon() && len(d.Path) > len(a.path)+1
	if len(d.Path) <= len(a.owner()) || isDetail || (a.todo != "" || len(a.origins) == 0) && !isAboutUse(d) {
		return false
	}
	return a.path.HasPrefix(d.Path) || d.Path.HasPrefix(a.path) && data.At(a.value, d.Path[len(a.path):]) != nil
}

// mayBeNoise reports whether a can go if the outcome is the same without it. The
// version stays, as a pin. An error can hide a value's effect, so then the user's own values stay too.
func (r *run) mayBeNoise(a assignment, trial *pipeline.Cluster) bool {
	if t := r.typeAt(a.path); t != nil {
		if fallback, ok := t.Default(); ok && data.Equal(fallback, a.value) {
			return true
		}
	}
	if !a.isOfAddon() || len(a.path) == 2 || a.path[2].Key == "version" {
		return false
	}
	addon, _ := r.catalog.Addon(a.path[1].Key) // it has loaded before
	rendered := slices.ContainsFunc(trial.Objects, func(m pipeline.Member) bool {
		return m.Addon == addon.Name && (addon.Workloads.Main == "" || m.ID.Name == addon.Workloads.Main && m.Data["spec"] != nil)
	})
	return rendered && (len(a.origins) == 0 || !slices.ContainsFunc(trial.Diagnostics, func(d diag.Diagnostic) bool {
		return d.Severity == diag.Error && d.Path.HasPrefix(a.owner())
	}))
}

// sameOutcome compares objects by identity, since the pipeline shares equal ones.
func sameOutcome(a, b *pipeline.Cluster) bool {
	return slices.Equal(a.Objects, b.Objects) &&
		slices.EqualFunc(a.Diagnostics, b.Diagnostics, func(x, y diag.Diagnostic) bool { return x.Message == y.Message })
}

// mistakesInOverrides returns the errors that lie in -f and --set.
func mistakesInOverrides(final *pipeline.Cluster) []diag.Diagnostic {
	return slices.DeleteFunc(slices.Clone(final.Diagnostics), func(d diag.Diagnostic) bool {
		return final.Written != nil && (d.Span.File() == draftFile || !isAboutValue(d) && d.Code != diag.UnknownAddon && d.Code != diag.DuplicateKey)
	})
}
