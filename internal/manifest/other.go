package manifest

import (
	"strings"

	"addgen.dev/addgen/internal/kube"
	"addgen.dev/addgen/internal/kube/api"
	"addgen.dev/addgen/internal/memo"
)

// This file tells manifests from what else lies beside them. What is taken for
// something else is skipped, so a broken manifest must still count as one.

// templateMarks are an action in the first column, where no string reaches, and the names that only charts have.
var templateMarks = memo.Regexp(`(?m)^\{[{%]|\{\{[^}\n]*(\.(Values|Release|Chart)\b|\binclude ")`)

// isTemplate does not go by braces alone, since alerts and dashboards hold them too.
func isTemplate(d *doc) bool { return templateMarks().Match(d.text()) }

// isMeantAsObject tells an object, even a broken one, from other data: a chart has
// an apiVersion, values may have a kind and metadata, and a tool's settings have no name.
func isMeantAsObject(object kube.Object, id kube.ID) bool {
	has := func(want string) bool {
		for key, value := range object {
			if value != nil && strings.EqualFold(key, want) {
				return true
			}
		}
		return false
	}
	if !has("apiVersion") || !has("kind") {
		return id.Name != "" && (has("apiVersion") || has("kind") || has("spec"))
	}
	// A kubeconfig is a Config of the core group, which therefore takes a kind that is known.
	_, isBuiltIn := api.Namespaced(id)
	return has("metadata") || has("spec") || isBuiltIn || id.Group != "" && api.IsBuiltinGroup(id.Group)
}
