package render

import (
	"slices"

	"addgen.dev/addgen/internal/data"
)

// A toleration is one of a pod's, with its place in the settings if it is not the addon's own.
type toleration struct {
	value   any
	setting data.Path
}

// applyTolerations adds those of each scope to the pod's own. Eviction goes by the first
// that matches a taint, so a scope's come first if another would decide in their place.
func (r *renderer) applyTolerations(o *Object, at data.Path, scopes []scope) {
	var all []toleration
	for _, own := range data.Get[[]any](data.At(o.Data, at)) {
		all = append(all, toleration{value: own})
	}
	for _, s := range scopes {
		var added []toleration
		isOverruled := false
		for i, value := range data.Get[[]any](r.settings, s.keys("tolerations")...) {
			added = append(added, toleration{value, r.path(s.keys("tolerations")...).Index(i)})
			isOverruled = isOverruled || slices.ContainsFunc(all, func(earlier toleration) bool { return overrules(earlier.value, value) })
		}
		if isOverruled {
			all = slices.Concat(added, all)
		} else {
			all = append(all, added...)
		}
	}
	if !slices.ContainsFunc(all, func(t toleration) bool { return t.setting != nil }) {
		return
	}
	var list []any
	has := map[string]bool{}
	for _, t := range all {
		identity := t.value
		if data.Get[string](identity, "effect") == "NoExecute" {
			identity = data.Without(data.Get[data.Map](identity), "tolerationSeconds")
		}
		if key := string(data.AppendKey(nil, identity)); !has[key] {
			if t.setting != nil {
				o.record(at.Index(len(list)), t.setting)
			}
			has[key], list = true, append(list, t.value)
		}
	}
	o.set(at, list)
}

// overrules reports whether a toleration gives another time for a NoExecute taint that a later one is for.
func overrules(earlier, later any) bool {
	a, b := data.Entries[string](earlier), data.Entries[string](later)
	return b["effect"] == "NoExecute" && (a["effect"] == "" || a["effect"] == b["effect"]) &&
		(a["key"] == "" || b["key"] == "" || a["key"] == b["key"]) &&
		(a["operator"] == "Exists" || b["operator"] == "Exists" || a["value"] == b["value"]) &&
		!data.Equal(data.Get[any](earlier, "tolerationSeconds"), data.Get[any](later, "tolerationSeconds"))
}
