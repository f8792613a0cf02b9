package render

import (
	"fmt"
	"reflect"
	"slices"
	"strings"

	"addgen.dev/addgen/internal/data"
	"addgen.dev/addgen/internal/diag"
	"addgen.dev/addgen/internal/kube"
	"addgen.dev/addgen/internal/tree"
)

// Settings go over parameters, a workload's over the addon's, and patches over all, whichever layer
// has them. So an earlier layer can undo a later one, which is the reverse of what its writer expects.

// A displacement is a scalar that an object had, until a setting or patch took it away.
type displacement struct {
	// field is the last key on the way to the scalar.
	field, text string
	by          data.Path
	object      *Object
}

// displace notes what the setting at a place in the instance takes from the value of a field.
func (o *Object) displace(field string, before, after any, by data.Path) {
	eachLoss(field, before, after, func(field, text string) { o.displaced = append(o.displaced, displacement{field, text, by, o}) })
}

// eachLoss visits the scalars of before that after lacks. An item that only moved in its list is still there.
func eachLoss(field string, before, after any, visit func(field, text string)) {
	if before == nil || reflect.DeepEqual(before, after) { // which passes over what the two share
		return
	}
	switch before := before.(type) {
	case data.Map:
		for _, key := range data.SortedKeys(before) {
			eachLoss(key, before[key], data.Get[any](after, key), visit)
		}
	case []any:
		others := map[string]any{}
		for _, other := range data.Get[[]any](after) {
			others[identityOf(other)] = other
		}
		for _, item := range before {
			eachLoss(field, item, others[identityOf(item)], visit)
		}
	default:
		visit(field, textOf(before))
	}
}

func identityOf(item any) string {
	if name := data.Get[any](item, "name"); name != nil {
		item = name
	}
	return string(data.AppendKey(nil, item))
}

// checkOverruled warns of each value that an earlier layer keeps from the objects.
func (r *renderer) checkOverruled() {
	suspected := map[string][]displacement{}
	for _, d := range displacedIn(r.Objects) {
		_, ofFlag, _ := strings.Cut(d.text, "=")
		parts := strings.FieldsFunc(d.text, func(c rune) bool { return strings.ContainsRune("=,: ", c) })
		for _, part := range data.AppendNew(parts, d.text, ofFlag) {
			suspected[part] = append(suspected[part], d)
		}
	}
	if delete(suspected, ""); r.Guessed || len(suspected) == 0 {
		return
	}
	const mostInVain = 16 // trials, since a large addon renders slowly
	earlier, reported, inVain := r.Problems, map[string]bool{}, map[string]bool{}
	r.Written.At(r.path()).Walk(r.path(), func(path data.Path, node *tree.Node) bool {
		s, list := suspect{path: path, value: r.valueAt(path)}, path.OutsideLists().String()
		for _, d := range suspected[textOf(s.value)] {
			explains := func(p diag.Problem) bool {
				return p.Path.HasPrefix(d.by) || len(p.Path) > len(r.path()) && path.HasPrefix(p.Path)
			}
			if reported[list] || len(inVain) >= mostInVain || !r.isUnexpected(d, path, node) || slices.ContainsFunc(earlier, explains) {
				continue
			}
			if reported[list] = r.isUndone(s, d); !reported[list] {
				inVain[path.String()] = true
				continue
			}
			r.report(diag.Problem{
				Severity: diag.Warning, Code: diag.RiskySetting, Path: path, Related: []data.Path{d.by},
				Message: fmt.Sprintf("%s does not reach %s, since %s in %s goes over it",
					path[len(r.path()):], kube.Identify(d.object.Data), d.by[len(r.path()):], r.Written.At(d.by).Span.File()),
				Hint: "give the value in that place instead, or remove what is there",
			})
		}
		return !slices.Equal(path, r.path("patches"))
	})
}

func displacedIn(objects []*Object) (all []displacement) {
	for _, o := range objects {
		all = append(all, o.displaced...)
	}
	return all
}

// isUnexpected reports whether a displacement comes from an earlier layer than a value. One in the same layer
// counts if it replaces what seems to add up: a list of flags or tolerations, or the flags that a parameter gives.
func (r *renderer) isUnexpected(d displacement, path data.Path, value *tree.Node) bool {
	winner := r.Written.At(d.by)
	if winner == nil || path.LastKey() == "replicas" && d.field != "replicas" { // many a number is the same by chance
		return false
	}
	first, second := slices.Index(r.Layers, winner.Span.Source), slices.Index(r.Layers, value.Span.Source)
	isPatch := d.by.HasPrefix(r.path("patches"))
	seemsToAdd := d.field == "args" && (isPatch || !path.HasPrefix(r.path("extraArgs"))) || d.field == "key" && isPatch
	return first >= 0 && (first < second || first == second && seemsToAdd)
}

// isUndone reports whether a trial shows that a value gave what was displaced, and gives no final field of that name.
func (r *renderer) isUndone(s suspect, d displacement) bool {
	count := func(objects []*Object) int {
		return len(slices.DeleteFunc(displacedIn(objects), func(other displacement) bool {
			return other.field != d.field || other.text != d.text || !slices.Equal(other.by, d.by)
		}))
	}
	for _, other := range r.alternatives(s) {
		trial := r.trial(s.path, other)
		if trial == nil {
			continue
		}
		arrives := false
		for _, o := range r.Objects {
			if i := slices.IndexFunc(trial, func(t *Object) bool { return kube.Identify(t.Data) == kube.Identify(o.Data) }); i >= 0 {
				eachLoss("", o.Data, trial[i].Data, func(field, _ string) { arrives = arrives || field == d.field })
			}
		}
		return !arrives && count(trial) < count(r.Objects)
	}
	return false
}
