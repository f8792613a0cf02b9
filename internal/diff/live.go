package diff

import (
	"cmp"
	"slices"
	"strings"

	"k8s.io/apimachinery/pkg/util/json"

	"addgen.dev/addgen/internal/data"
	"addgen.dev/addgen/internal/kube"
)

// isLive reports whether an object was read from a cluster.
func isLive(object kube.Object) bool {
	metadata := data.Get[data.Map](object, "metadata")
	return metadata["uid"] != nil || metadata["resourceVersion"] != nil || metadata["creationTimestamp"] != nil ||
		metadata["managedFields"] != nil || len(data.Get[data.Map](object, "status")) > 0
}

// IsByProduct reports whether a cluster or Helm makes the object for itself, so
// that its absence from the new objects deletes nothing.
func IsByProduct(id kube.ID, object kube.Object) bool {
	labels, annotations := data.Get[data.Map](object, "metadata", "labels"), data.Get[data.Map](object, "metadata", "annotations")
	if strings.HasPrefix(data.Get[string](annotations, "helm.sh/hook"), "test") {
		return true
	}
	if !isLive(object) {
		return false
	}
	switch kindOf(id) {
	case "Endpoints", "EndpointSlice.discovery", "Event", "Event.events", "Lease.coordination":
		return true
	case "Secret":
		return object["type"] == "kubernetes.io/service-account-token" || object["type"] == "helm.sh/release.v1"
	}
	switch id.String() {
	case "ServiceAccount/default", "ConfigMap/kube-root-ca.crt", "Service/kubernetes",
		"ConfigMap/extension-apiserver-authentication", "ConfigMap/kube-apiserver-legacy-service-account-token-tracking",
		"Namespace/default", "Namespace/kube-system", "Namespace/kube-public", "Namespace/kube-node-lease",
		"PriorityClass/system-cluster-critical", "PriorityClass/system-node-critical":
		return true
	}
	return labels["kubernetes.io/bootstrapping"] != nil || labels["kube-aggregator.kubernetes.io/automanaged"] != nil ||
		len(data.Get[[]any](object, "metadata", "ownerReferences")) > 0
}

// isAssigned reports whether the cluster gave a live object this field of
// parent, and keeps it when a manifest without it is applied.
func (c *comparer) isAssigned(owner, key string, parent data.Map) bool {
	if owner == stringMap {
		return IsAssignedKey(c.id, key) || c.inheritsLabel(key) || c.after["type"] == "kubernetes.io/service-account-token" && c.path[0].key == "data"
	}
	if c.id.Kind == "LimitRange" && (owner == "default" || owner == "defaultRequest") {
		return c.derivesLimit(key)
	}
	switch owner + "." + key {
	case "ServiceSpec.clusterIP":
		return parent[key] != "None"
	case "ServiceSpec.clusterIPs", "ServiceSpec.ipFamilies", "ServiceSpec.healthCheckNodePort", "ports.nodePort",
		"ServiceAccount.secrets", "NamespaceSpec.finalizers", "JobSpec.selector",
		"metadata.finalizers", "metadata.ownerReferences", "metadata.generateName",
		"PersistentVolumeClaimSpec.volumeName", "PersistentVolumeSpec.claimRef",
		"clientConfig.caBundle", "APIServiceSpec.caBundle":
		return true
	case "JobSpec.completions":
		return c.id.Kind == "Job" && parent[key] == int64(1)
	case "ServiceSpec.ipFamilyPolicy":
		return parent["clusterIP"] == "None" && parent["selector"] == nil
	case "PersistentVolumeClaimSpec.storageClassName":
		return c.id.Kind == "PersistentVolumeClaim"
	case "PodSpec.nodeName", "PodSpec.priority", "PodSpec.preemptionPolicy", "PodSpec.enableServiceLinks":
		return c.id.Kind == "Pod"
	case "ports.hostPort":
		template, _ := kube.PodTemplatePath(c.id)
		return parent[key] == parent["containerPort"] && data.At(c.after, template.Key("spec", "hostNetwork")) == true
	}
	return false
}

// isDropped reports whether the server accepts a field but does not store it, because its feature is off by default.
func (c *comparer) isDropped(owner, key string) bool {
	return owner == "CSIDriverSpec" && key == "nodeAllocatableUpdatePeriodSeconds" && c.version.Minor < 35
}

// inheritsLabel reports whether the server copied a label from the pod template to an object that had none.
func (c *comparer) inheritsLabel(key string) bool {
	return (c.id.Kind == "Job" || c.id.Kind == "ReplicationController") && slices.Equal(c.path, []step{{key: "metadata"}, {key: "labels"}}) &&
		data.Get[any](c.after, "metadata", "labels") == nil && data.Get[any](c.after, "spec", "template", "metadata", "labels", key) != nil
}

// derivesLimit reports whether the server can fill in a LimitRange's default for a resource from its other entries.
func (c *comparer) derivesLimit(resource string) bool {
	return slices.ContainsFunc(data.Get[[]any](c.after, "spec", "limits"), func(limit any) bool {
		return cmp.Or(data.Get[any](limit, "max", resource), data.Get[any](limit, "min", resource), data.Get[any](limit, "default", resource)) != nil
	})
}

// IsAssignedKey recognises the labels and annotations of controllers and of the tools that apply manifests.
func IsAssignedKey(id kube.ID, key string) bool {
	if id.Kind == "Job" && (key == "controller-uid" || key == "job-name") {
		return true
	}
	switch key {
	case "deprecated.daemonset.template.generation", "kubectl.kubernetes.io/restartedAt", "kubernetes.io/metadata.name",
		"kubernetes.io/change-cause", "kubernetes.io/service-account.uid", "argocd.argoproj.io/tracking-id",
		"kustomize.toolkit.fluxcd.io/name", "kustomize.toolkit.fluxcd.io/namespace":
		return true
	}
	switch prefix, _, _ := strings.Cut(key, "/"); prefix {
	case "deployment.kubernetes.io", "batch.kubernetes.io", "pv.kubernetes.io", "volume.kubernetes.io", "volume.beta.kubernetes.io",
		"applyset.kubernetes.io", "meta.helm.sh", "helm.toolkit.fluxcd.io":
		return true
	}
	return false
}

// withoutInjected drops from a list of a live Pod the items that admission adds to every pod.
func withoutInjected(before, after []any) []any {
	return slices.DeleteFunc(slices.Clone(before), func(item any) bool {
		name, key := data.Get[string](item, "name"), data.Get[string](item, "key")
		injected := strings.HasPrefix(name, "kube-api-access-") || key == "node.kubernetes.io/not-ready" || key == "node.kubernetes.io/unreachable"
		return injected && !slices.ContainsFunc(after, func(other any) bool {
			return data.Get[string](other, "name") == name && data.Get[string](other, "key") == key
		})
	})
}

// withoutUnapplied drops from a live custom resource, whose defaults are
// unknown, the fields that neither the last manifest nor the new one sets.
func withoutUnapplied(live, after kube.Object) kube.Object {
	var applied kube.Object
	if json.Unmarshal([]byte(data.Get[string](live, "metadata", "annotations", lastApplied)), &applied) != nil || applied["kind"] != live["kind"] {
		return live
	}
	return onlyStated(live, applied, after).(kube.Object)
}

func onlyStated(live, applied, after any) any {
	switch live := live.(type) {
	case data.Map:
		stated := data.Map{}
		for key, value := range live {
			if last, next := data.Get[any](applied, key), data.Get[any](after, key); last != nil || next != nil {
				stated[key] = onlyStated(value, last, next)
			}
		}
		return stated
	case []any:
		if len(live) != len(data.Get[[]any](applied)) {
			return live
		}
		stated := make([]any, len(live))
		for i, item := range live {
			index := data.Path{}.Index(i)
			stated[i] = onlyStated(item, data.At(applied, index), data.At(after, index))
		}
		return stated
	}
	return live
}
