package render

import (
	"slices"

	"addgen.dev/addgen/internal/data"
	"addgen.dev/addgen/internal/kube"
)

// takesPlacement reports whether the addon-wide placement reaches a workload.
// A DaemonSet beside the main workload is there to serve every node.
func (r *renderer) takesPlacement(id kube.ID) bool {
	return id.Kind != "DaemonSet" || id.Name == r.main
}

// applyPlacement applies the settings of #Placement to a pod spec, the narrowest scope last.
func (r *renderer) applyPlacement(o *Object, id kube.ID, spec data.Path) {
	scopes := r.scopesOf(id.Name)
	if id.Name == r.Addon.Workloads.Node {
		scopes = slices.Insert(scopes, 1, scope{"node"})
	}
	if !r.takesPlacement(id) {
		scopes = scopes[1:]
	}
	r.applyTolerations(o, spec.Key("tolerations"), scopes)
	own := data.Get[data.Map](data.At(o.Data, spec))
	for i, s := range scopes {
		// The addon's default labels yield to the user's, in whichever scope those are.
		setsLabels := func(s scope) bool { return r.isSet(s.keys("nodeSelector")...) }
		if setsLabels(s) || !slices.ContainsFunc(scopes[i+1:], setsLabels) {
			r.refuseChanges(data.Get[data.Map](own, "nodeSelector"), "the pods run only on nodes with", s.keys("nodeSelector")...)
			r.mergeInto(o, spec.Key("nodeSelector"), s.keys("nodeSelector")...)
		}
		r.applyAffinity(o, spec.Key("affinity"), own["affinity"], s.keys("affinity"))
		r.applyPriority(o, spec.Key("priorityClassName"), s.keys("priorityClassName"))
	}
}

func (r *renderer) applyPriority(o *Object, at data.Path, setting []string) {
	name := data.Get[any](r.settings, setting...)
	if name == nil {
		return
	}
	o.displace(at.LastKey(), data.At(o.Data, at), name, r.path(setting...))
	if name == "" {
		o.Data = data.Remove(o.Data, at)
	} else {
		o.set(at, name)
		o.record(at, r.path(setting...))
	}
}

const requiredTerms = "requiredDuringSchedulingIgnoredDuringExecution"

// applyAffinity replaces the lists of a wider scope, and narrows the terms of the draft's affinity.
func (r *renderer) applyAffinity(o *Object, at data.Path, draft any, setting []string) {
	affinity := data.Get[data.Map](r.settings, setting...)
	if len(affinity) == 0 {
		return
	}
	termsPath := data.Keys("nodeAffinity", requiredTerms, "nodeSelectorTerms")
	own := data.Items[data.Map](data.At(draft, termsPath))
	for _, kind := range data.SortedKeys(affinity) {
		r.mergeInto(o, at.Key(kind), append(slices.Clip(setting), kind)...)
	}

	// Terms are alternatives, so each of the user's is joined with each of the addon's.
	theirs := data.Get[[]any](data.At(affinity, termsPath))
	if len(own) == 0 || len(theirs) == 0 {
		return
	}
	var terms []any
	for i, their := range theirs {
		for _, ownTerm := range own {
			o.record(at.Join(termsPath).Index(len(terms)), r.path(setting...).Join(termsPath).Index(i))
			terms = append(terms, joinTerms(their, ownTerm))
		}
	}
	o.set(at.Join(termsPath), terms)
}

// joinTerms leaves a malformed term as it is, for the object checks to report.
func joinTerms(their any, own data.Map) any {
	term, isMap := their.(data.Map)
	if !isMap {
		return their
	}
	term = data.Clone(term)
	for key := range own {
		if list, isList := term[key].([]any); isList || term[key] == nil {
			term[key] = slices.Concat(list, data.Get[[]any](own, key))
		}
	}
	return term
}
