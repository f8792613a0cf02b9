package newaddon

import (
	"fmt"
	"slices"
	"strings"

	"addgen.dev/addgen/internal/data"
	"addgen.dev/addgen/internal/tree"
)

func (o *object) hasReplicas() bool {
	return o.Group == "apps" && (o.Kind == "Deployment" || o.Kind == "StatefulSet")
}

func (o *object) isDaemonSet() bool { return o.Group == "apps" && o.Kind == "DaemonSet" }

// chooseWorkloads takes for the main one the workload that has the addon's name,
// or else the one with replicas and the shortest name. A DaemonSet beside it is the node plugin.
func (c *conversion) chooseWorkloads() {
	workloads := slices.DeleteFunc(slices.Clone(c.objects), func(o *object) bool { return !o.hasReplicas() && !o.isDaemonSet() })
	if len(workloads) == 0 {
		return
	}
	rank := func(o *object) []int {
		return []int{falseFirst(o.Name != c.name), falseFirst(o.isDaemonSet()), falseFirst(!strings.Contains(o.Name, c.name)), len(o.Name)}
	}
	c.main = slices.MinFunc(workloads, func(a, b *object) int { return slices.Compare(rank(a), rank(b)) })
	c.info = append(c.info, "// The workload that replicas, nodeSelector, tolerations and affinity apply to.\nworkloads: main: "+quote(c.main.Name))
	if i := slices.IndexFunc(workloads, func(o *object) bool { return o.isDaemonSet() && o.Name != c.main.Name }); i >= 0 {
		c.info = append(c.info, "// The workload that the settings under node apply to.\nworkloads: node: "+quote(workloads[i].Name))
	}
}

func falseFirst(b bool) int {
	if b {
		return 1
	}
	return 0
}

// extractReplicas gives a parameter to each workload that the common setting does not reach.
func (c *conversion) extractReplicas() {
	var fields []string
	declared := map[string]bool{}
	for _, o := range c.objects {
		spec := o.draft.Get("spec")
		if !o.hasReplicas() || o.Name == c.main.Name || declared[o.Name] || spec == nil || spec.Kind != tree.Map {
			continue
		}
		declared[o.Name] = true
		// Quoted, a name cannot hide a type.
		name, parameter := quote(o.Name), "params.replicasOf."+label(o.Name)
		if count, stated := data.Get[any](o.original, "spec", "replicas").(int64); stated && count >= 0 {
			fields = append(fields, fmt.Sprintf("%s: *%d | int & >=0", name, count))
			put(spec, "replicas", "", expression(parameter))
		} else if spec.Get("replicas") == nil {
			fields = append(fields, name+"?: int & >=0")
			put(spec, "replicas", "", declaration(fmt.Sprintf("if %s != _|_ {replicas: %[1]s}", parameter)))
		}
	}
	if fields != nil {
		c.params = append(c.params, fmt.Sprintf("// How many pods each workload runs, besides the main one.\nreplicasOf: {\n%s\n}", strings.Join(fields, "\n")))
	}
}
