package diff

import (
	"cmp"
	"slices"

	"addgen.dev/addgen/internal/data"
	"addgen.dev/addgen/internal/kube"
)

// withSubjectNamespaces fills in the namespace of a binding's accounts that name none. That is
// the binding's own. A cluster-wide binding leaves it to a tool, so its other form is asked.
func withSubjectNamespaces(binding, other kube.Object) kube.Object {
	id := kube.Identify(binding)
	if id.Group != "rbac.authorization.k8s.io" {
		return binding
	}
	theirs := data.Items[data.Map](other, "subjects")
	for i, subject := range data.Get[[]any](binding, "subjects") {
		if data.Get[string](subject, "kind") != "ServiceAccount" || data.Get[string](subject, "namespace") != "" {
			continue
		}
		namespace := cmp.Or(id.Namespace, kube.Identify(other).Namespace)
		if j := slices.IndexFunc(theirs, func(their data.Map) bool {
			return their["kind"] == "ServiceAccount" && their["name"] == data.Get[string](subject, "name")
		}); j >= 0 && id.Kind == "ClusterRoleBinding" {
			namespace = data.Get[string](theirs[j], "namespace")
		}
		binding = data.With(binding, data.Keys("subjects").Index(i).Key("namespace"), namespace).(kube.Object)
	}
	return binding
}
