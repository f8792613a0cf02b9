package diff

import (
	"slices"
	"strings"

	"addgen.dev/addgen/internal/data"
)

// refuses reports whether the server refuses an update that changes the field.
// The end-to-end tests hold each rule to real servers.
func (p pair) refuses(f Field) bool {
	top := func(keys ...string) bool { return slices.Contains(keys, f.keys[0]) }
	switch kindOf(p.id) {
	case "Deployment.apps", "DaemonSet.apps", "ReplicaSet.apps":
		return f.inSpec("selector") && p.after["apiVersion"] != "extensions/v1beta1" && p.after["apiVersion"] != "apps/v1beta1"
	case "StatefulSet.apps":
		return f.inSpec("selector", "serviceName", "podManagementPolicy", "volumeClaimTemplates") ||
			f.inSpec("revisionHistoryLimit") && p.version.Minor < 33
	case "Job.batch":
		return p.jobRefuses(f)
	case "Pod":
		return p.podRefuses(f)
	case "Service":
		return p.serviceRefuses(f)
	case "ConfigMap", "Secret":
		return top("type") || p.before["immutable"] == true && top("data", "binaryData", "immutable")
	case "PersistentVolumeClaim":
		return p.claimRefuses(f)
	case "PersistentVolume":
		return volumeRefuses(f)
	case "ResourceQuota":
		return f.inSpec("scopes") && !sameSet(p.specs("scopes"))
	case "RoleBinding.rbac.authorization", "ClusterRoleBinding.rbac.authorization":
		return top("roleRef")
	case "StorageClass.storage":
		return top("provisioner", "parameters", "reclaimPolicy", "volumeBindingMode")
	case "CSIDriver.storage":
		return f.inSpec("attachRequired", "volumeLifecycleModes") ||
			f.inSpec("podInfoOnMount", "fsGroupPolicy") && p.version.Minor < 30 ||
			f.inSpec("storageCapacity") && p.version.Minor < 23
	case "VolumeAttributesClass.storage":
		return top("driverName", "parameters")
	case "CSIStorageCapacity.storage":
		return top("storageClassName", "nodeTopology")
	case "VolumeAttachment.storage", "ResourceClaim.resource", "ResourceClaimTemplate.resource":
		return top("spec")
	case "PriorityClass.scheduling":
		return top("value", "preemptionPolicy")
	case "RuntimeClass.node":
		return top("handler")
	case "IngressClass.networking":
		return f.inSpec("controller")
	case "EndpointSlice.discovery":
		return top("addressType")
	case "PodDisruptionBudget.policy":
		return top("spec") && p.version.Minor < 15
	case "CustomResourceDefinition.apiextensions":
		return f.inSpec("scope") || f.under("spec", "names", "kind") || p.dropsStoredVersion(f)
	}
	return false
}

// inSpec reports whether the field is in one of these fields of the spec.
func (f Field) inSpec(keys ...string) bool {
	return len(f.keys) > 1 && f.keys[0] == "spec" && slices.Contains(keys, f.keys[1])
}

// specs returns a field of the old and of the new spec.
func (p pair) specs(key string) (before, after any) {
	return data.Get[any](p.before, "spec", key), data.Get[any](p.after, "spec", key)
}

func sameSet(a, b any) bool {
	first, second := data.Items[string](a), data.Items[string](b)
	slices.Sort(first)
	slices.Sort(second)
	return slices.Equal(slices.Compact(first), slices.Compact(second))
}

func (p pair) jobRefuses(f Field) bool {
	switch {
	case f.inSpec("completions"):
		spec := data.Get[data.Map](p.after, "spec")
		isElastic := p.version.Minor >= 27 && spec["completionMode"] == "Indexed" && identical(spec["completions"], spec["parallelism"])
		return !isElastic
	case f.inSpec("template"):
		isResize := p.version.Minor >= 36 && (f.under("spec", "template", "spec", "containers", "resources") || f.under("spec", "template", "spec", "initContainers", "resources"))
		return !p.isWaitingJob() || !isSchedulingDirective(f) && !isResize
	}
	return f.inSpec("selector", "completionMode", "podFailurePolicy", "successPolicy", "backoffLimitPerIndex", "managedBy")
}

// isWaitingJob reports whether a Job is suspended and has not started or, from 1.36, has no pods left.
func (p pair) isWaitingJob() bool {
	isIdle := p.status["startTime"] == nil || p.version.Minor >= 36 && data.Get[int64](p.status, "active") == 0
	return p.version.Minor >= 23 && data.Get[bool](p.before, "spec", "suspend") && isIdle
}

func isSchedulingDirective(f Field) bool {
	pod := Field{keys: f.keys[2:]}                    // below spec.template
	if len(pod.keys) == 2 && pod.inSpec("affinity") { // added or removed whole
		return len(data.Without(data.Merge(data.Get[data.Map](f.Before), data.Get[data.Map](f.After)), "nodeAffinity")) == 0
	}
	return pod.under("metadata") || pod.inSpec("nodeSelector", "tolerations", "schedulingGates") || pod.under("spec", "affinity", "nodeAffinity")
}

func (p pair) podRefuses(f Field) bool {
	switch {
	case f.under("spec", "containers", "image"), f.under("spec", "initContainers", "image"), f.under("spec", "tolerations", "tolerationSeconds"):
		return false
	case f.inSpec("tolerations"):
		isAddedOrMoved := len(f.keys) == 2 && (f.Before == nil || f.Reordered)
		return !isAddedOrMoved
	case f.inSpec("schedulingGates"):
		return f.After != nil
	case f.inSpec("activeDeadlineSeconds"):
		return f.After == nil || f.Before != nil && data.Get[int64](f.After) > data.Get[int64](f.Before)
	}
	return f.under("spec")
}

// serviceRefuses allows for the server keeping what it allocated when a manifest is silent.
func (p pair) serviceRefuses(f Field) bool {
	wasType, isType := p.specs("type")
	isBalancer := wasType == "LoadBalancer" && isType == "LoadBalancer"
	switch {
	case wasType == "ExternalName" || isType == "ExternalName":
		return false
	case f.inSpec("clusterIP", "clusterIPs"):
		return clusterIP(p.after) != "" && clusterIP(p.after) != clusterIP(p.before)
	case f.inSpec("ipFamilies"):
		isManual := clusterIP(p.after) == "None" && data.Get[any](p.after, "spec", "selector") == nil
		return strings.HasSuffix(f.Path, "[0]") && f.Before != nil && f.After != nil && !isManual
	case f.inSpec("loadBalancerClass"):
		return isBalancer
	case f.inSpec("healthCheckNodePort"):
		wasPolicy, isPolicy := p.specs("externalTrafficPolicy")
		return isBalancer && wasPolicy == "Local" && isPolicy == "Local" && f.After != nil
	}
	return false
}

func clusterIP(service data.Map) string {
	if addresses := data.Items[string](service, "spec", "clusterIPs"); len(addresses) > 0 {
		return addresses[0]
	}
	return data.Get[string](service, "spec", "clusterIP")
}

// claimRefuses takes a claim to be bound unless its status says otherwise.
func (p pair) claimRefuses(f Field) bool {
	isBound := p.status["phase"] == nil || p.status["phase"] == "Bound"
	switch {
	case f.under("spec", "resources", "requests", "storage"):
		order, _ := compareQuantities(f.Before, f.After)
		return order > 0 || !isBound
	case f.inSpec("volumeAttributesClassName"):
		return !isBound
	case f.inSpec("volumeName"):
		return f.Before != nil
	case f.inSpec("storageClassName"):
		return f.Before != nil || p.version.Minor < 26
	}
	return f.under("spec")
}

func volumeRefuses(f Field) bool {
	if f.Path == "spec.nodeAffinity" || f.Path == "spec.csi.controllerExpandSecretRef" {
		return f.Before != nil
	}
	return f.under("spec") && !f.inSpec("capacity", "accessModes", "claimRef", "persistentVolumeReclaimPolicy",
		"storageClassName", "mountOptions", "volumeAttributesClassName")
}

// dropsStoredVersion reports whether a definition loses a version in which objects may be stored.
func (p pair) dropsStoredVersion(f Field) bool {
	if len(f.keys) != 2 || !f.inSpec("versions") || f.After != nil {
		return false
	}
	return data.Get[bool](f.Before, "storage") ||
		slices.Contains(data.Items[string](p.status, "storedVersions"), data.Get[string](f.Before, "name"))
}
