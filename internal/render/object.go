package render

import (
	"addgen.dev/addgen/internal/data"
	"addgen.dev/addgen/internal/diag"
	"addgen.dev/addgen/internal/kube"
	"addgen.dev/addgen/internal/manifest"
)

// An Object is a final object, with the record of how it came about.
type Object struct {
	Data kube.Object

	// source is the place in the instance of the addon or of the extra object.
	source data.Path
	// origin is nil for an extra object.
	origin manifest.Origin
	// renderer made the object, as the one at index of its addon.
	renderer  *renderer
	index     int
	edits     []edit
	displaced []displacement
	// patches holds those that were applied, in turn: at most one from each layer.
	patches []patching
	// draft is the object as the addon gave it.
	draft kube.Object
	// account is the name that the addon gives a service account.
	account string
	// pulls are the images of the object's pods.
	pulls []Pull
	// named holds the other images that a chart's object names, and unmirrored the parts of ones that a mirror is meant for.
	named, unmirrored []namedImage
}

// An edit says that the value at a place in the unpatched object is that of a setting.
type edit struct{ at, setting data.Path }

type patching struct {
	before kube.Object
	patch  data.Map
	source data.Path
}

// Extra returns the entry of extraObjects that is at source in the instance.
func Extra(object kube.Object, source data.Path, cluster Cluster) *Object {
	o := &Object{Data: object, source: source}
	o.applyClusterSettings(cluster)
	return o
}

// Source returns the place in the instance that asks for the object.
func (o *Object) Source() data.Path { return o.source }

// PatchSource returns the place in the instance of the object's patches, or nil.
func (o *Object) PatchSource() data.Path {
	if len(o.patches) == 0 {
		return nil
	}
	return o.patches[0].source.InTurn(0)
}

func (o *Object) set(at data.Path, value any) { o.Data = data.With(o.Data, at, value).(data.Map) }

func (o *Object) record(at, setting data.Path) { o.edits = append(o.edits, edit{at, setting}) }

// InTemplate returns the place in the addon's own files of a value that no setting explains.
// It reports whether that is the value itself, or with onKey its key.
func (o *Object) InTemplate(path data.Path, onKey bool) (span diag.Span, exact bool) {
	return o.origin.Locate(path, onKey)
}

// Unpatched returns the object as it was before its last patch, or nil if it has none.
func (o *Object) Unpatched() *Object {
	last := len(o.patches) - 1
	if last < 0 {
		return nil
	}
	before := *o
	before.Data, before.patches = o.patches[last].before, o.patches[:last]
	return &before
}
