package render

import (
	"fmt"
	"slices"

	"addgen.dev/addgen/internal/data"
	"addgen.dev/addgen/internal/diag"
	"addgen.dev/addgen/internal/kube"
)

// targets is what an addon's objects offer to the common settings.
type targets struct {
	containers []string
	// selecting names the workloads that have a selector.
	selecting  []string
	main, node kube.ID
	pods       bool
	// placed is set if the addon-wide placement reaches some workload.
	placed bool
}

func (r *renderer) findTargets() targets {
	var found targets
	for _, object := range r.Objects {
		id := kube.Identify(object.Data)
		if _, hasPods := kube.PodTemplatePath(id); !hasPods {
			continue
		}
		found.pods, found.placed = true, found.placed || r.takesPlacement(id)
		for _, container := range kube.Containers(object.Data) {
			found.containers = append(found.containers, data.Get[string](container, "name"))
		}
		if data.At(object.Data, selectorPath) != nil {
			found.selecting = append(found.selecting, id.Name)
		}
		if id.Name == r.main {
			found.main = id
		}
		if id.Name == r.Addon.Workloads.Node {
			found.node = id
		}
	}
	return found
}

// checkTargets reports the common settings that found nothing to apply to.
func (r *renderer) checkTargets() {
	found := r.findTargets()
	for _, setting := range []string{"images", "resources", "env", "extraArgs"} {
		for _, name := range data.SortedKeys(data.Get[data.Map](r.Params, setting)) {
			if !slices.Contains(found.containers, name) {
				r.unused(r.path(setting, name), "this version and these parameters give no container "+name, r.hintOfContainers(name, found.containers))
			}
		}
	}
	for _, name := range data.SortedKeys(data.Get[data.Map](r.Params, "selectors")) {
		if !slices.Contains(found.selecting, name) {
			r.reportUnknown("workload", r.path("selectors", name), found.selecting)
		}
	}
	for _, setting := range []string{"nodeSelector", "tolerations", "affinity", "priorityClassName"} {
		if !found.pods {
			r.lacks("the addon has no pods", setting)
		} else if !found.placed {
			r.lacks("the addon has only DaemonSets, and none is its main workload", setting)
		}
	}
	if found.main.Name == "" {
		hint := ""
		if r.Addon.Chart != nil {
			hint = "set it under workloads.NAME, or name the main workload in Addon.workloads"
		}
		r.unused(r.path("replicas"), "these parameters give no main workload", hint)
	} else if !hasReplicas(found.main) {
		r.lacks(fmt.Sprintf("with these parameters the addon runs as a %s", found.main.Kind), "replicas")
	}
	if found.node.Name == "" {
		r.lacks("these parameters give no node plugin", "node")
	}
	if !found.pods {
		r.lacks("the addon has no pods", "podAnnotations")
		r.lacks("the addon has no pods", "imagePullSecrets")
	}
	r.checkWorkloads()
	r.checkAccounts()
}

func (r *renderer) lacks(reason string, setting ...string) { r.unused(r.path(setting...), reason, "") }

// hintOfContainers names a chart's containers. Those of other addons are known before, and checked with their types.
func (r *renderer) hintOfContainers(name string, known []string) string {
	if r.Addon.Chart == nil {
		return ""
	}
	return diag.NearestOrAll(name, slices.Compact(slices.Sorted(slices.Values(known))))
}

// reportUnknown reports the key at path, which names something that the addon lacks.
func (r *renderer) reportUnknown(what string, path data.Path, known []string) {
	name := path.LastKey()
	r.report(diag.Problem{
		Code: diag.UnknownField, Path: path, OnKey: true,
		Message: fmt.Sprintf("%s has no %s %s", r.Addon.Name, what, diag.Value(name)),
	}.Among(name, known))
}
