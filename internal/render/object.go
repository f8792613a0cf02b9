package render

import (
	"slices"
	"strings"

	"addgen.dev/addgen/internal/catalog"
	"addgen.dev/addgen/internal/data"
	"addgen.dev/addgen/internal/diag"
	"addgen.dev/addgen/internal/kube"
	"addgen.dev/addgen/internal/kube/patch"
	"addgen.dev/addgen/internal/tree"
)

// An Object is a final object, with the record of how it came about.
type Object struct {
	Data kube.Object

	// source is the place in the instance of the addon or of the extra object.
	source data.Path
	// draft is nil for an extra object.
	draft *catalog.Draft
	edits []edit
	// patched is nil unless a patch was applied.
	patched *patching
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

// PatchSource returns the place in the instance of the object's patch, or nil.
func (o *Object) PatchSource() data.Path {
	if o.patched == nil {
		return nil
	}
	return o.patched.source
}

func (o *Object) set(at data.Path, value any) { o.Data = data.With(o.Data, at, value).(data.Map) }

func (o *Object) record(at, setting data.Path) { o.edits = append(o.edits, edit{at, setting}) }

// A Cause is what a problem in an object is blamed on.
type Cause struct {
	// Path is a place in the instance.
	Path data.Path
	// Kind says what is there.
	Kind CauseKind
}

// CauseKind tells how sure a blame is.
type CauseKind uint8

// The kinds of cause.
const (
	// Written is the value itself, in a patch or an extra object.
	Written CauseKind = iota
	// Setting is a common setting, which may reach several objects.
	Setting
	// Parameter is one of the addon's own, whose value the faulty one holds.
	Parameter
	// Template means that nothing the user set explains the problem.
	Template
)

// Blame finds what in the instance caused a problem in the object.
func (o *Object) Blame(problem diag.Problem, cluster Cluster) Cause {
	if o.draft == nil {
		return Cause{o.source.Join(problem.Path), Written}
	}
	places := append([]data.Path{problem.Path}, problem.Related...)
	var nearPatch data.Path
	if o.patched != nil {
		for i, place := range places {
			inPatch, exact := patch.Locate(o.Data, o.patched.patch, place, cluster.Kubernetes)
			if exact {
				return Cause{o.patched.source.Join(inPatch), Written}
			}
			if i == 0 {
				nearPatch = inPatch
			}
			places[i] = samePlace(place, o.Data, o.patched.before)
		}
	}
	for _, place := range places {
		for _, edit := range slices.Backward(o.edits) {
			if setting := edit.setting.Join(place[min(len(edit.at), len(place)):]); place.HasPrefix(edit.at) && cluster.Written.Has(edit.setting) {
				return Cause{setting, Setting}
			}
		}
	}
	if o.patched != nil && len(nearPatch) > 0 {
		return Cause{o.patched.source.Join(nearPatch), Written}
	}
	if parameter := o.parameterBehind(problem, cluster.Written); parameter != nil {
		return Cause{parameter, Parameter}
	}
	// A collection can be wrong for what a setting put into it.
	for _, edit := range slices.Backward(o.edits) {
		if len(places[0]) > 1 && edit.at.HasPrefix(places[0]) && cluster.Written.Has(edit.setting) {
			return Cause{edit.setting, Setting}
		}
	}
	if o.patched != nil {
		return Cause{o.patched.source, Written}
	}
	return Cause{o.source, Template}
}

// samePlace translates a path between two states of an object. A patch can move the items of a list.
func samePlace(path data.Path, from, to any) data.Path {
	moved := slices.Clone(path)
	for i, step := range path {
		from = data.At(from, path[i:i+1])
		if name := data.Get[string](from, "name"); step.InList && name != "" {
			list := data.Get[[]any](to)
			moved[i].Index = slices.IndexFunc(list, func(item any) bool { return data.Get[string](item, "name") == name })
			if moved[i].Index < 0 {
				moved[i].Index = len(list)
			}
		}
		to = data.At(to, moved[i:i+1])
	}
	return moved
}

// parameterBehind looks for a parameter that the faulty value was made from:
// one whose path ends as the value's does, or else the longest text that it holds.
func (o *Object) parameterBehind(problem diag.Problem, written *tree.Node) data.Path {
	faulty := data.At(o.Data, problem.Path)
	text, _ := faulty.(string)
	var best data.Path
	bestScore := 0
	addon, _ := written.Closest(o.source)
	addon.Walk(o.source, func(path data.Path, node *tree.Node) bool {
		score := 0
		if value, _ := node.Value.(string); len(value) > 1 && strings.Contains(text, value) {
			score = len(value)
		}
		if shared := commonSuffix(path[len(o.source):], problem.Path); shared > 0 && (node.Kind != tree.Scalar || node.Value == faulty || score > 0) {
			score += shared * len(text+" ")
		}
		// A faulty key is a parameter's doing only if the parameter has it too.
		if problem.OnKey && len(problem.Path) > 0 && commonSuffix(path, problem.Path) == 0 && node.Value != problem.Path[len(problem.Path)-1].Key {
			score = 0
		}
		if score > bestScore {
			best, bestScore = path, score
		}
		return len(path) != len(o.source)+1 || path[len(o.source)].Key != "patches"
	})
	return best
}

func commonSuffix(a, b data.Path) int {
	shared := 0
	for shared < min(len(a), len(b)) && a[len(a)-1-shared] == b[len(b)-1-shared] {
		shared++
	}
	return shared
}

// InTemplate returns the place in the addon's own files of a value that no setting explains.
// It reports whether that is the value itself, or with onKey its key.
func (o *Object) InTemplate(path data.Path, onKey bool) (span diag.Span, exact bool) {
	return o.draft.Locate(path, onKey)
}

// Unpatched returns the object as it was before its patch, or nil if it has none.
func (o *Object) Unpatched() *Object {
	if o.patched == nil {
		return nil
	}
	return &Object{Data: o.patched.before, source: o.source, draft: o.draft, edits: o.edits}
}
