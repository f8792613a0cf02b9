package render

import (
	"fmt"
	"slices"

	"addgen.dev/addgen/internal/data"
	"addgen.dev/addgen/internal/diag"
	"addgen.dev/addgen/internal/kube"
)

// A scope is where a group of settings stands in the addon's entry: at its top, which is nil, or under node or workloads.NAME.
type scope []string

func (s scope) keys(setting ...string) []string { return slices.Concat(s, setting) }

// workload returns the name of the one workload that s is for, or "".
func (s scope) workload() string {
	if len(s) < 2 {
		return ""
	}
	return s[1]
}

// scopesOf returns the scopes whose settings reach a workload, the widest first.
func (r *renderer) scopesOf(workload string) []scope {
	if data.Get[data.Map](r.settings, "workloads", workload) == nil {
		return []scope{nil}
	}
	return []scope{nil, {"workloads", workload}}
}

// scopes returns the top, and the scope of each workload that has settings.
func (r *renderer) scopes() []scope {
	all := []scope{nil}
	for _, name := range data.SortedKeys(data.Get[data.Map](r.settings, "workloads")) {
		all = append(all, scope{"workloads", name})
	}
	return all
}

// mainScope returns that of the main workload, or nil if it has no settings of its own.
func (r *renderer) mainScope() scope {
	scopes := r.scopesOf(r.Addon.Workloads.Main)
	return scopes[len(scopes)-1]
}

// paramsOfMain returns the parameters as the main workload gets them. Templates derive leader election
// and budgets from replicas, and rules read flags and variables, wherever the user wrote those.
func (r *renderer) paramsOfMain() data.Map {
	if r.mainScope() == nil {
		return r.Params
	}
	params, own := data.Clone(r.Params), data.Get[data.Map](r.settings, r.mainScope()...)
	if t := r.Addon.Params.Entry("replicas"); t != nil && own["replicas"] != nil && t.Accepts(own["replicas"]) {
		params["replicas"] = own["replicas"]
	}
	if own["env"] != nil {
		env := data.Clone(data.Get[data.Map](params, "env"))
		for container, variables := range data.Entries[data.Map](own, "env") {
			env[container] = data.Merge(data.Get[data.Map](env, container), variables)
		}
		params["env"] = env
	}
	for container, args := range data.Entries[[]any](own, "extraArgs") {
		params["extraArgs"] = data.With(params["extraArgs"], data.Keys(container), slices.Concat(data.Get[[]any](params, "extraArgs", container), args))
	}
	return params
}

// writtenAt returns the place in the instance of a value of [renderer.paramsOfMain].
func (r *renderer) writtenAt(param data.Path) data.Path {
	main := r.mainScope()
	if main == nil || len(param) == 0 || !slices.Contains([]string{"replicas", "env", "extraArgs"}, param[0].Key) {
		return r.path().Join(param)
	}
	own := r.path(main...).Join(param)
	if param[0].Key == "extraArgs" && len(param) > 2 {
		shared := len(data.Get[[]any](data.At(r.Params, param[:2])))
		if own[len(own)-1].Index -= shared; param[2].Index < shared {
			return r.path().Join(param)
		}
	}
	if r.Written.Has(own) {
		return own
	}
	return r.path().Join(param)
}

// checkWorkloads reports the settings under workloads that found nothing to apply to.
func (r *renderer) checkWorkloads() {
	if r.settings["workloads"] == nil {
		return
	}
	byName := map[string][]*Object{}
	for _, o := range r.Objects {
		id := kube.Identify(o.Data)
		if _, hasPods := kube.PodTemplatePath(id); hasPods {
			byName[id.Name] = append(byName[id.Name], o)
		}
	}
	for _, s := range r.scopes()[1:] {
		if namesakes := byName[s.workload()]; namesakes == nil {
			r.reportUnknown("workload", r.path(s...), data.SortedKeys(byName))
		} else {
			r.checkWithheld(s)
			r.checkReplicas(s, namesakes)
			r.checkContainers(s, namesakes)
		}
	}
}

func (r *renderer) checkWithheld(s scope) {
	for _, setting := range data.SortedKeys(r.Addon.Withholds) {
		if setting != "replicas" || s.workload() == r.Addon.Workloads.Main {
			r.lacks(r.Addon.Withholds[setting], s.keys(setting)...)
		}
	}
}

func (r *renderer) checkReplicas(s scope, workloads []*Object) {
	setting, ofMain := s.keys("replicas"), r.Addon.Params.Entry("replicas")
	switch replicas := data.Get[any](r.settings, setting...); {
	case !slices.ContainsFunc(workloads, func(o *Object) bool { return hasReplicas(kube.Identify(o.Data)) }):
		r.lacks(fmt.Sprintf("%s is a %s", s.workload(), workloads[0].Data["kind"]), setting...)
	case replicas != nil && s.workload() == r.Addon.Workloads.Main && ofMain != nil && !ofMain.Accepts(replicas):
		r.report(diag.Problem{
			Code: diag.InvalidValue, Path: r.path(setting...),
			Message: fmt.Sprintf("replicas of the main workload must be %s, not %v", ofMain.Expectation(), replicas),
		})
	}
}

func (r *renderer) checkContainers(s scope, workloads []*Object) {
	var known []string
	for _, o := range workloads {
		for _, container := range kube.Containers(o.Data) {
			known = append(known, data.Get[string](container, "name"))
		}
	}
	for _, setting := range []string{"resources", "env", "extraArgs"} {
		for _, name := range data.SortedKeys(data.Get[data.Map](r.settings, s.keys(setting)...)) {
			if !slices.Contains(known, name) {
				r.report(diag.Problem{
					Code: diag.UnknownContainer, Path: r.path(s.keys(setting, name)...), OnKey: true,
					Message: fmt.Sprintf("%s has no container %s", s.workload(), diag.Value(name)),
				}.Among(name, known))
			}
		}
	}
}
