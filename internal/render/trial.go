package render

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"addgen.dev/addgen/internal/addon"
	"addgen.dev/addgen/internal/data"
	"addgen.dev/addgen/internal/diag"
	"addgen.dev/addgen/internal/kube"
	"addgen.dev/addgen/internal/schema"
	"addgen.dev/addgen/internal/tree"
)

// A template keeps no record of where its values come from. So a value that the user
// wrote is blamed only after a trial: the addon is rendered again with another value.

// mostSuspects bounds the trials for one problem, since a large addon renders slowly.
const mostSuspects = 6

// A suspect is a value that the user wrote, and that resembles a faulty one.
type suspect struct {
	// path is its place in the instance.
	path       data.Path
	value      any
	similarity int
}

// A verdict is what the trials of a suspect show.
type verdict uint8

const (
	untried verdict = iota // the addon takes none of the other values
	cleared
	guilty
)

// valueBehind returns the user's value that is shown to cause a problem at a place
// in the object. If there is none, it may return one that could not be tried.
func (o *Object) valueBehind(place data.Path, onKey bool, persists Persists) (cause, guess data.Path) {
	// What lacks a field is the map around it.
	for len(place) > 0 && data.At(o.Data, place) == nil {
		place, onKey = place.Parent(), false
	}
	onKey = onKey && len(place) > 0
	for _, s := range o.renderer.suspects(place, data.At(o.Data, place), onKey) {
		switch o.try(s, place, onKey, persists) {
		case guilty:
			return s.path, nil
		case untried:
			if guess == nil {
				guess = s.path
			}
		}
	}
	return nil, guess
}

// suspects returns the parameters and facts that the user set and that resemble a value or its key, the likeliest first.
func (r *renderer) suspects(place data.Path, faulty any, onKey bool) []suspect {
	var found []suspect
	for _, top := range []data.Path{r.path(), data.Keys("cluster")} {
		r.Written.At(top).Walk(top, func(path data.Path, _ *tree.Node) bool {
			value := r.valueAt(path)
			if len(path) == len(top) || value == nil {
				return value != nil
			}
			if score := similarity(value, faulty, path[len(top):], place, onKey); score > 0 {
				found = append(found, suspect{path, value, score})
			}
			return !slices.Equal(path, r.path("patches"))
		})
	}
	slices.SortStableFunc(found, func(a, b suspect) int { return cmp.Compare(b.similarity, a.similarity) })
	return found[:min(len(found), mostSuspects)]
}

// similarity scores a value as the source of a faulty one: first by the steps that
// end both their paths, then by how much of the faulty text it gives.
func similarity(value, faulty any, path, place data.Path, onKey bool) int {
	const perStep = 1 << 20
	shared := 0
	for shared < min(len(path), len(place)) && path[len(path)-1-shared] == place[len(place)-1-shared] {
		shared++
	}
	if onKey {
		faulty = place.LastKey()
	}
	score := shared * perStep
	switch part, whole := strings.ToLower(textOf(value)), strings.ToLower(textOf(faulty)); {
	case part != "" && strings.Contains(whole, part):
		score += 1 + len(part)
	case diag.TypeOf(value) == diag.TypeOf(0) && diag.TypeOf(faulty) == diag.TypeOf(0), data.Equal(value, faulty):
		score++
	}
	return score
}

// textOf returns a scalar as a template would interpolate it, and "" for a collection.
func textOf(value any) string {
	switch value.(type) {
	case nil, []any, data.Map:
		return ""
	}
	return fmt.Sprint(value)
}

// try renders the addon with other values for a suspect. It is guilty if it lands
// at the place whole, or if another value changes what is there and ends the problem.
func (o *Object) try(s suspect, place data.Path, onKey bool, persists Persists) verdict {
	faulty, result := data.At(o.Data, place), untried
	for _, other := range o.renderer.alternatives(s) {
		// Leaving a value out may turn a whole feature off, so that is the last resort, except to try its key or an image.
		if other == nil && result == cleared && !s.path.HasPrefix(o.renderer.path("images")) && (!onKey || s.path[len(s.path)-1] != place[len(place)-1]) {
			break
		}
		changed := o.with(s.path, other)
		if changed == nil {
			continue
		}
		now := data.At(changed, place)
		isCopied := !onKey && textOf(other) != "" && textOf(now) == textOf(other) && textOf(faulty) == textOf(s.value)
		if isCopied && persists(changed) && o.isMistyped(s, place, persists) {
			return cleared
		}
		if !data.Equal(now, faulty) && (isCopied || !persists(changed)) {
			return guilty
		}
		result = cleared
	}
	return result
}

// isMistyped reports whether the template puts a parameter where no value of its type fits, as a number among a ConfigMap's strings.
func (o *Object) isMistyped(s suspect, place data.Path, persists Persists) bool {
	if !s.path.HasPrefix(o.renderer.path()) {
		return false
	}
	var retyped any = textOf(s.value)
	if number, err := strconv.ParseInt(data.Get[string](data.At(o.Data, place)), 10, 64); err == nil {
		retyped = number
	}
	t := o.renderer.Addon.Params.At(s.path[len(o.renderer.path()):])
	return t != nil && t.Kinds()&schema.KindOf(retyped) == 0 && !persists(data.With(o.Data, place, retyped).(data.Map))
}

// alternatives returns values to try in place of a suspect's. The last is nil, to leave it out.
func (r *renderer) alternatives(s suspect) []any {
	var others []any
	switch value := s.value.(type) {
	case bool:
		others = []any{!value}
	case int64, float64:
		others = []any{int64(1), int64(2)}
	case string:
		// The first keeps the form that a pattern may ask for.
		others = []any{withOtherEnd(value), "a", "1"}
	}
	if s.path.HasPrefix(r.path()) {
		if t := r.Addon.Params.At(s.path[len(r.path()):]); t != nil {
			others = append(others, t.Choices()...)
			if fallback, has := t.Default(); has {
				others = append(others, fallback)
			}
			others = slices.DeleteFunc(others, func(other any) bool { return !t.Accepts(other) })
		}
	}
	return append(slices.DeleteFunc(others, func(other any) bool { return data.Equal(other, s.value) }), nil)
}

// withOtherEnd changes the last letter or digit of a text to another of its kind.
func withOtherEnd(text string) string {
	for i, c := range slices.Backward([]byte(text)) {
		for _, kind := range []string{"1234567890", "abcdefghijklmnopqrstuvwxyz", "ABCDEFGHIJKLMNOPQRSTUVWXYZ"} {
			if strings.IndexByte(kind, c) >= 0 {
				return text[:i] + strings.Replace(kind, string(c), "", 1)[:1] + text[i+1:]
			}
		}
	}
	return text + "a"
}

// with returns the object as it would be with another value at a place in the
// instance, or nil if the addon does not take that value or then lacks the object.
func (o *Object) with(path data.Path, value any) kube.Object {
	r := o.renderer
	objects := r.trial(path, value)
	id := kube.Identify(o.Data)
	index := slices.IndexFunc(objects, func(other *Object) bool { return kube.Identify(other.Data) == id })
	if len(objects) == len(r.Objects) && kube.Identify(objects[o.index].Data).Kind == id.Kind {
		index = o.index // its name may be what changed
	}
	if index < 0 {
		return nil
	}
	if patches := objects[index].patches; len(patches) > len(o.patches) {
		return patches[len(o.patches)].before
	}
	return objects[index].Data
}

// trial returns all objects as [Object.with] does one.
func (r *renderer) trial(path data.Path, value any) []*Object {
	return r.trials.Get(data.AppendKey([]byte(path.String()), value), func() []*Object {
		trial := newRenderer(r.requestWith(path, value))
		if addon.HasErrors(trial.renderObjects(r.Addon.Unaudited)) {
			return nil
		}
		return trial.Objects
	})
}

// valueAt returns the checked value at a place under the addon's entry or under cluster.
func (r Request) valueAt(path data.Path) any {
	if path[0].Key == "cluster" {
		return data.At(r.Facts, path[1:])
	}
	return data.At(r.Params, path[2:])
}

// requestWith returns the request with another value, or with nil none, at a place that [Request.valueAt] takes.
func (r Request) requestWith(path data.Path, value any) Request {
	root, depth := &r.Params, 2
	if path[0].Key == "cluster" {
		root, depth = &r.Facts, 1
	}
	if value == nil {
		*root = data.Remove(*root, path[depth:])
	} else {
		*root = data.With(*root, path[depth:], value).(data.Map)
	}
	return r
}
