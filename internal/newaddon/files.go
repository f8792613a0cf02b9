package newaddon

import (
	"fmt"
	"strings"

	"addgen.dev/addgen/internal/data"
	"addgen.dev/addgen/internal/kube"
	"addgen.dev/addgen/internal/tree"
)

// groupSize is how many bytes of data fill a file, well within the limit of one that holds CUE.
const groupSize = 512 << 10

// addFiles writes out what the steps of the conversion have left.
func (c *conversion) addFiles() error {
	bodies := map[string]string{
		"addon": fmt.Sprintf("Addon: {\n%s\n}\n\n%s", paragraphs(c.info), paragraphs(c.helpers)),
		"params": "// What users may set, besides the settings of every addon. Comments become documentation.\n" +
			fmt.Sprintf("#Params: {\n%s\n}", paragraphs(c.params)),
	}
	if c.rules != nil {
		bodies["rules"] = template("Rules", "settings", fmt.Sprintf("rules: {\n%s\n}", strings.Join(c.rules, "\n")), true)
	}
	groups, sizes := map[string][]*tree.Node{}, map[string]int{}
	for _, o := range c.objects {
		item := o.draft
		if o.condition != "" {
			item = &tree.Node{Value: conditional{o.condition, o.draft}}
		}
		name := groupOf(o)
		earlier := sizes[name] / groupSize
		sizes[name] += len(data.AppendKey(nil, o.original))
		if earlier > 0 {
			name = fmt.Sprint(name, "-", earlier+1)
		}
		groups[name] = append(groups[name], item)
	}
	for name, drafts := range groups {
		var p printer
		list := p.source(&tree.Node{Kind: tree.List, Items: drafts})
		bodies[name] = template("Objects", name, "objects: "+list, p.readsParams)
		if p.encodes {
			bodies[name] = "import \"encoding/base64\"\n\n" + bodies[name]
		}
	}
	for _, name := range data.SortedKeys(bodies) {
		if err := c.add(name+".cue", fmt.Sprintf("package %s\n\n%s\n", packageName(c.name), bodies[name])); err != nil {
			return err
		}
	}
	return nil
}

func paragraphs(declarations []string) string { return strings.Join(declarations, "\n\n") }

func template(field, group, body string, readsParams bool) string {
	if readsParams {
		body = "params: _\n\n" + body
	}
	return fmt.Sprintf("%s: %s: [_]: {\n%s\n}", field, label(group), body)
}

// groupOf names an object's template and file.
func groupOf(o *object) string {
	if _, hasPods := kube.PodTemplatePath(o.ID); hasPods {
		return "workloads"
	}
	switch {
	case o.isCRD():
		return "crd-" + fileName(o.Name)
	case o.IsSecret():
		return "secrets"
	case o.Group == rbacGroup:
		return "rbac"
	case o.Group == "admissionregistration.k8s.io":
		return "admission"
	}
	switch o.Kind {
	case "Namespace":
		return "namespaces"
	case "ServiceAccount":
		return "rbac"
	case "ConfigMap":
		return "config"
	case "Service", "APIService", "Ingress", "IngressClass", "NetworkPolicy":
		return "network"
	case "PodDisruptionBudget", "HorizontalPodAutoscaler", "PriorityClass":
		return "workloads"
	case "StorageClass", "CSIDriver", "PersistentVolume", "PersistentVolumeClaim":
		return "storage"
	}
	return "resources"
}

// fileName keeps what is safe in the name of a file on any system.
func fileName(name string) string {
	const longest = 100
	safe := strings.Map(func(r rune) rune {
		if 'a' <= r && r <= 'z' || '0' <= r && r <= '9' || r == '.' {
			return r
		}
		return '-'
	}, name)
	return safe[:min(len(safe), longest)]
}
