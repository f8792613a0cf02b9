package render

import (
	"slices"
	"strings"

	"addgen.dev/addgen/internal/data"
	"addgen.dev/addgen/internal/diag"
	"addgen.dev/addgen/internal/kube/patch"
	"addgen.dev/addgen/internal/tree"
)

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

// Blame finds what in the instance caused a problem in the object. It tries the
// surest explanations first, for the faulty value and then for those related to it.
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
	if setting := o.settingAt(places, cluster.Written); setting != nil {
		return Cause{setting, Setting}
	}
	if len(nearPatch) > 0 {
		return Cause{o.patched.source.Join(nearPatch), Written}
	}
	for i, place := range append([]data.Path{problem.Path}, problem.Related...) {
		if parameter := o.parameterBehind(place, problem.OnKey && i == 0, cluster.Written); parameter != nil {
			return Cause{parameter, Parameter}
		}
	}
	if setting := o.settingInside(places[0], cluster.Written); setting != nil {
		return Cause{setting, Setting}
	}
	if o.patched != nil {
		return Cause{o.patched.source, Written}
	}
	return Cause{o.source, Template}
}

// settingAt returns the part of a setting, written by the user, that gave the first of some places its value.
func (o *Object) settingAt(places []data.Path, written *tree.Node) data.Path {
	for _, place := range places {
		for _, edit := range slices.Backward(o.edits) {
			if place.HasPrefix(edit.at) && written.Has(edit.setting) {
				return edit.setting.Join(place[len(edit.at):])
			}
		}
	}
	return nil
}

// settingInside returns a setting that put something into a collection, which can be wrong for that.
func (o *Object) settingInside(collection data.Path, written *tree.Node) data.Path {
	for _, edit := range slices.Backward(o.edits) {
		if len(collection) > 1 && edit.at.HasPrefix(collection) && written.Has(edit.setting) {
			return edit.setting
		}
	}
	return nil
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

// parameterBehind returns the parameter that the value at a place, or with
// onKey its key, was most likely made from. Templates keep no record of that.
func (o *Object) parameterBehind(place data.Path, onKey bool, written *tree.Node) data.Path {
	faulty := data.At(o.Data, place)
	var best data.Path
	bestScore := 0
	addon, _ := written.Closest(o.source)
	addon.Walk(o.source, func(path data.Path, node *tree.Node) bool {
		parameter := path[len(o.source):]
		shared := commonSuffix(parameter, place)
		// A faulty key is a parameter's doing only if the parameter has it too.
		lacksKey := onKey && len(place) > 0 && shared == 0 && node.Value != place[len(place)-1].Key
		if score := resemblance(node, faulty, shared); score > bestScore && !lacksKey {
			best, bestScore = path, score
		}
		return !slices.Equal(parameter, data.Keys("patches"))
	})
	return best
}

// resemblance scores a parameter as the source of a value: first by the steps
// that end both their paths, then by how much of the value's text it gives.
func resemblance(parameter *tree.Node, value any, sharedSteps int) int {
	text, _ := value.(string)
	score := 0
	if part, _ := parameter.Value.(string); len(part) > 1 && strings.Contains(text, part) {
		score = len(part)
	}
	if parameter.Kind != tree.Scalar || parameter.Value == value || score > 0 {
		score += sharedSteps * (len(text) + 1)
	}
	return score
}

func commonSuffix(a, b data.Path) int {
	shared := 0
	for shared < min(len(a), len(b)) && a[len(a)-1-shared] == b[len(b)-1-shared] {
		shared++
	}
	return shared
}
