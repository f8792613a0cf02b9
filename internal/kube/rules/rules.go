// Package rules knows what the API server demands of an object beyond its
// fields and their types: names, ranges, required fields and fields that depend on each other.
//
// An error is something that the server refuses. What it accepts with a warning,
// or accepts in a workload whose pods would then be refused or run wrongly, is a warning.
package rules

import (
	"addgen.dev/addgen/internal/data"
	"addgen.dev/addgen/internal/diag"
	"addgen.dev/addgen/internal/kube"
)

// Check returns the object's problems on a cluster of the given version, with
// paths relative to the object. An unset field counts as the server's default,
// and a value of the wrong type is passed over.
func Check(object kube.Object, version kube.Version) []diag.Problem {
	root := &field{review: &review{minor: version.Minor}, value: object}
	id := kube.Identify(object)
	checkMetadata(root.get("metadata"), id)
	if check := rulesFor(data.Get[string](object, "apiVersion"), id); check != nil {
		check(root)
	}
	return root.review.problems
}

// rulesFor returns the rules of a kind, or nil. A kind whose old API versions
// have other fields or defaults is matched by version; the rest by group.
func rulesFor(apiVersion string, id kube.ID) func(object *field) {
	switch apiVersion + " " + id.Kind {
	case "v1 Pod":
		return checkPod
	case "v1 PodTemplate":
		return checkPodTemplateObject
	case "v1 ReplicationController":
		return checkReplicationController
	case "v1 Service":
		return checkService
	case "v1 Secret":
		return checkSecret
	case "v1 ConfigMap":
		return checkConfigMap
	case "v1 Namespace":
		return checkNamespace
	case "v1 PersistentVolume":
		return checkPersistentVolume
	case "v1 PersistentVolumeClaim":
		return checkClaim
	case "v1 ResourceQuota":
		return checkResourceQuota
	case "v1 LimitRange":
		return checkLimitRange
	case "apps/v1 Deployment":
		return checkDeployment
	case "apps/v1 DaemonSet":
		return checkDaemonSet
	case "apps/v1 StatefulSet":
		return checkStatefulSet
	case "apps/v1 ReplicaSet":
		return checkReplicaSet
	case "networking.k8s.io/v1 Ingress":
		return checkIngress
	case "node.k8s.io/v1 RuntimeClass", "node.k8s.io/v1beta1 RuntimeClass":
		return checkRuntimeClass
	case "autoscaling/v1 HorizontalPodAutoscaler":
		return checkCPUAutoscaler
	case "autoscaling/v2 HorizontalPodAutoscaler", "autoscaling/v2beta2 HorizontalPodAutoscaler":
		return checkAutoscaler
	case "admissionregistration.k8s.io/v1 MutatingWebhookConfiguration", "admissionregistration.k8s.io/v1 ValidatingWebhookConfiguration":
		return checkWebhooks
	case "apiextensions.k8s.io/v1 CustomResourceDefinition":
		return checkDefinition
	}
	switch id.Group + " " + id.Kind {
	case "batch Job":
		return checkJob
	case "batch CronJob":
		return checkCronJob
	case "rbac.authorization.k8s.io Role", "rbac.authorization.k8s.io ClusterRole":
		return checkRole
	case "rbac.authorization.k8s.io RoleBinding", "rbac.authorization.k8s.io ClusterRoleBinding":
		return checkBinding
	case "policy PodDisruptionBudget":
		return checkDisruptionBudget
	case "storage.k8s.io StorageClass":
		return checkStorageClass
	case "storage.k8s.io CSIDriver":
		return checkCSIDriver
	case "scheduling.k8s.io PriorityClass":
		return checkPriorityClass
	case "coordination.k8s.io Lease":
		return checkLease
	case "networking.k8s.io NetworkPolicy":
		return checkNetworkPolicy
	case "networking.k8s.io IngressClass":
		return checkIngressClass
	case "apiregistration.k8s.io APIService":
		return checkAPIService
	}
	return nil
}
