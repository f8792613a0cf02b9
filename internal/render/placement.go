package render

import (
	"slices"

	"addgen.dev/addgen/internal/data"
	"addgen.dev/addgen/internal/kube"
)

// takesPlacement reports whether the addon-wide placement reaches a workload.
// A DaemonSet beside the main workload is there to serve every node.
func (r *renderer) takesPlacement(id kube.ID) bool {
	return id.Kind != "DaemonSet" || id.Name == r.Addon.Workloads.Main
}

// applyPlacement applies the settings of #Placement, found under the given keys, to a pod spec.
func (r *renderer) applyPlacement(o *Object, spec data.Path, under ...string) {
	setting := func(name string) []string { return append(slices.Clip(under), name) }

	needed := data.Get[data.Map](data.At(o.Data, spec), "nodeSelector")
	r.refuseChanges(needed, "the pods run only on nodes with", setting("nodeSelector")...)
	r.mergeInto(o, spec.Key("nodeSelector"), setting("nodeSelector")...)
	r.appendTo(o, spec.Key("tolerations"), func(item any) any { return item }, setting("tolerations")...)
	r.applyAffinity(o, spec.Key("affinity"), setting("affinity"))

	at := spec.Key("priorityClassName")
	switch name := data.Get[any](r.Params, setting("priorityClassName")...); name {
	case nil:
	case "":
		o.Data = without(o.Data, at)
	default:
		o.set(at, name)
		o.record(at, r.path(setting("priorityClassName")...))
	}
}

const requiredTerms = "requiredDuringSchedulingIgnoredDuringExecution"

func (r *renderer) applyAffinity(o *Object, at data.Path, setting []string) {
	affinity := data.Get[data.Map](r.Params, setting...)
	if len(affinity) == 0 {
		return
	}
	termsPath := data.Keys("nodeAffinity", requiredTerms, "nodeSelectorTerms")
	own := data.Items[data.Map](data.At(o.Data, at.Join(termsPath)))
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
