// Package kube holds what every stage needs to know of Kubernetes objects.
// Its subpackages know the API's types and the server's rules.
package kube

import (
	"cmp"
	"slices"
	"strings"

	"addgen.dev/addgen/internal/data"
)

// An Object is a Kubernetes object as plain data.
type Object = data.Map

// An ID tells objects apart as the API server does.
type ID struct{ Group, Kind, Namespace, Name string }

// Identify returns the ID that the object states.
func Identify(object Object) ID {
	group, _ := SplitAPIVersion(data.Get[string](object, "apiVersion"))
	return ID{
		Group:     group,
		Kind:      data.Get[string](object, "kind"),
		Namespace: data.Get[string](object, "metadata", "namespace"),
		Name:      data.Get[string](object, "metadata", "name"),
	}
}

// SplitAPIVersion returns the group and the version in apps/v1 or v1.
func SplitAPIVersion(apiVersion string) (group, version string) {
	if group, version, hasGroup := strings.Cut(apiVersion, "/"); hasGroup {
		return group, version
	}
	return "", apiVersion
}

// String is Kind/name, the form that patches use.
func (id ID) String() string { return id.Kind + "/" + id.Name }

// IsSecret reports whether the object's data must never be shown.
func (id ID) IsSecret() bool { return id.Group == "" && id.Kind == "Secret" }

// WithoutSecretValues returns a Secret with "" for each value, and any other object as it is.
func WithoutSecretValues(object Object) Object {
	if !Identify(object).IsSecret() {
		return object
	}
	object = data.Clone(object)
	for _, field := range []string{"data", "stringData"} {
		blank := data.Map{}
		for key := range data.Get[data.Map](object, field) {
			blank[key] = ""
		}
		if object[field] != nil {
			object[field] = blank
		}
	}
	return object
}

// applyOrder puts what is referred to before what refers to it. Other kinds
// take the place of "". Webhooks and aggregated APIs come last, because they
// would block the rest until their own pods run.
var applyOrder = []string{
	"Namespace", "CustomResourceDefinition", "PriorityClass", "ResourceQuota", "LimitRange", "NetworkPolicy",
	"PodSecurityPolicy", "ServiceAccount", "ClusterRole", "Role", "ClusterRoleBinding", "RoleBinding",
	"Secret", "ConfigMap", "RuntimeClass", "CSIDriver", "StorageClass", "PersistentVolume", "PersistentVolumeClaim",
	"Service", "DaemonSet", "Deployment", "StatefulSet", "ReplicaSet", "ReplicationController", "Pod", "Job", "CronJob",
	"HorizontalPodAutoscaler", "PodDisruptionBudget", "IngressClass", "Ingress",
	"",
	"APIService", "MutatingWebhookConfiguration", "ValidatingWebhookConfiguration",
}

// CompareApplyOrder orders objects so that kubectl can apply them in one pass.
func CompareApplyOrder(a, b ID) int {
	if a.Kind != b.Kind {
		return cmp.Or(cmp.Compare(rank(a.Kind), rank(b.Kind)), cmp.Compare(a.Kind, b.Kind))
	}
	return cmp.Or(cmp.Compare(a.Namespace, b.Namespace), cmp.Compare(a.Name, b.Name), cmp.Compare(a.Group, b.Group))
}

func rank(kind string) int {
	if index := slices.Index(applyOrder, kind); index >= 0 {
		return index
	}
	return slices.Index(applyOrder, "")
}

// UnknownKeys is a key in a Secret's data whose real keys come from a secret that was not read.
const UnknownKeys = "unresolved-secret"

// HasUnknownKeys reports whether an object's data has the key [UnknownKeys].
func HasUnknownKeys(object Object) bool {
	return data.Get[any](object, "data", UnknownKeys) != nil || data.Get[any](object, "stringData", UnknownKeys) != nil
}
