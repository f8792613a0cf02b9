package newaddon

import (
	"fmt"
	"strings"

	"addgen.dev/addgen/internal/data"
	"addgen.dev/addgen/internal/tree"
)

func (o *object) hasReplicas() bool {
	return o.Group == "apps" && (o.Kind == "Deployment" || o.Kind == "StatefulSet")
}

func (o *object) isDaemonSet() bool { return o.Group == "apps" && o.Kind == "DaemonSet" }

// extractReplicas gives a parameter to each workload that the common setting does not reach.
func (c *conversion) extractReplicas() {
	var fields []string
	declared := map[string]bool{}
	for _, o := range c.objects {
		spec := o.draft.Get("spec")
		if !o.hasReplicas() || c.main != nil && o.Name == c.main.Name || declared[o.Name] || spec == nil || spec.Kind != tree.Map {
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
