package render

import (
	"slices"

	"addgen.dev/addgen/internal/data"
	"addgen.dev/addgen/internal/diag"
	"addgen.dev/addgen/internal/kube"
	"addgen.dev/addgen/internal/kube/patch"
	"addgen.dev/addgen/internal/tree"
)

// A Cause is what a problem in an object is blamed on.
type Cause struct {
	// Path is a place in the instance.
	Path data.Path
	// Kind says what is there.
	Kind CauseKind
	// Guess is a value that may be behind a template's problem, and could not be shown to be.
	Guess data.Path
}

// CauseKind tells how sure a blame is.
type CauseKind uint8

// The kinds of cause.
const (
	// Written is the value itself, in a patch or an extra object.
	Written CauseKind = iota
	// Setting is a common setting, which may reach several objects.
	Setting
	// Parameter is a value that a template reads, and that a trial shows to cause the problem.
	Parameter
	// Template means that nothing the user set explains the problem.
	Template
)

// Persists reports whether another state of an object still has a problem.
type Persists func(kube.Object) bool

// Blame finds what in the instance caused a problem in the object. It tries the
// surest explanations first, for the faulty value and then for those related to it.
func (o *Object) Blame(problem diag.Problem, persists Persists) Cause {
	if o.origin == nil {
		return Cause{Path: o.source.Join(problem.Path), Kind: Written}
	}
	cluster := o.renderer.Cluster
	places := append([]data.Path{problem.Path}, problem.Related...)
	var nearPatch data.Path
	after := o.Data
	for turn, applied := range slices.Backward(o.patches) {
		for i, place := range places {
			inPatch, exact := patch.Locate(after, applied.patch, place, cluster.Kubernetes)
			if exact {
				return Cause{Path: applied.source.Join(inPatch), Kind: Written}
			}
			if i == 0 && turn == len(o.patches)-1 && len(inPatch) > 0 {
				nearPatch = applied.source.Join(inPatch)
			}
			places[i] = samePlace(place, after, applied.before)
		}
		after = applied.before
	}
	if setting := o.settingAt(places, cluster.Written); setting != nil {
		return Cause{Path: setting, Kind: Setting}
	}
	if len(nearPatch) > 0 {
		return Cause{Path: nearPatch, Kind: Written}
	}
	var guess data.Path
	for i, place := range append([]data.Path{problem.Path}, problem.Related...) {
		cause, untried := o.valueBehind(place, problem.OnKey && i == 0, persists)
		if cause != nil {
			return Cause{Path: cause, Kind: Parameter}
		}
		if guess == nil {
			guess = untried
		}
	}
	if setting := o.settingInside(places[0], persists); setting != nil {
		return Cause{Path: setting, Kind: Setting}
	}
	if len(o.patches) > 0 {
		return Cause{Path: o.patches[len(o.patches)-1].source, Kind: Written}
	}
	if value := o.chartValueBehind(problem); value != nil {
		return Cause{Path: value, Kind: Parameter}
	}
	return Cause{Path: o.source, Kind: Template, Guess: guess}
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

// settingInside returns a setting that made a collection wrong by what it put into it.
func (o *Object) settingInside(collection data.Path, persists Persists) data.Path {
	for _, edit := range slices.Backward(o.edits) {
		if len(collection) > 1 && edit.at.HasPrefix(collection) && o.renderer.Written.Has(edit.setting) {
			if changed := o.with(edit.setting, nil); changed != nil && !persists(changed) {
				return edit.setting
			}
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
