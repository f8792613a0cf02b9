package diff

import (
	"cmp"
	"strings"

	"addgen.dev/addgen/internal/data"
)

// unset returns what the server makes of a field that parent does not set, or nil.
// An empty map stands for one whose own fields have the defaults.
func (c *comparer) unset(owner, key string, parent data.Map) any {
	if owner == opaque || owner == stringMap || owner == schema {
		return nil
	}
	field := owner + "." + key
	if value := cmp.Or(podDefault(field, parent), c.workloadDefault(field, parent), jobDefault(field, parent),
		autoscalerDefault(field), networkDefault(field, parent), clusterDefault(field, parent)); value != nil {
		return value
	}
	switch key {
	case "metadata", "spec", "labels", "annotations", "matchLabels", "nodeSelector", "data", "binaryData", "volumeAttributes",
		"resources", "requests", "limits":
		return data.Map{}
	}
	return nil
}

func podDefault(field string, parent data.Map) any {
	switch field {
	case "PodSpec.dnsPolicy":
		return "ClusterFirst"
	case "PodSpec.restartPolicy":
		return "Always"
	case "PodSpec.schedulerName":
		return "default-scheduler"
	case "PodSpec.securityContext":
		return data.Map{}
	case "PodSpec.terminationGracePeriodSeconds":
		return int64(30)
	case "containers.imagePullPolicy":
		return pullPolicy(data.Get[string](parent, "image"))
	case "containers.terminationMessagePath":
		return "/dev/termination-log"
	case "containers.terminationMessagePolicy":
		return "File"
	case "probe.timeoutSeconds", "probe.successThreshold":
		return int64(1)
	case "probe.periodSeconds":
		return int64(10)
	case "probe.failureThreshold":
		return int64(3)
	case "httpGet.path":
		return "/"
	case "httpGet.scheme":
		return "HTTP"
	case "fieldRef.apiVersion", "volumeClaimTemplates.apiVersion":
		return "v1"
	case "resourceFieldRef.divisor":
		return "0"
	case "configMap.defaultMode", "secret.defaultMode", "projected.defaultMode", "downwardAPI.defaultMode":
		return int64(0o644)
	case "serviceAccountToken.expirationSeconds":
		return int64(3600)
	case "volumes.emptyDir":
		return when(len(parent) == 1, data.Map{}) // a name and no source
	case "exactly.allocationMode":
		return "ExactCount"
	case "exactly.count":
		return int64(1)
	case "rbd.pool":
		return "rbd"
	case "rbd.user":
		return "admin"
	case "rbd.keyring":
		return "/etc/ceph/keyring"
	case "iscsi.iscsiInterface":
		return "default"
	}
	return nil
}

func pullPolicy(image string) string {
	name, _, hasDigest := strings.Cut(image, "@")
	_, tag, _ := strings.Cut(name[strings.LastIndexByte(name, '/')+1:], ":")
	if tag == "latest" || tag == "" && !hasDigest {
		return "Always"
	}
	return "IfNotPresent"
}

func (c *comparer) workloadDefault(field string, parent data.Map) any {
	switch field {
	case "DeploymentSpec.replicas", "StatefulSetSpec.replicas", "ReplicaSetSpec.replicas", "ReplicationControllerSpec.replicas",
		"JobSpec.parallelism", "CronJobSpec.failedJobsHistoryLimit":
		return int64(1)
	case "DeploymentSpec.revisionHistoryLimit", "DaemonSetSpec.revisionHistoryLimit", "StatefulSetSpec.revisionHistoryLimit":
		return int64(10)
	case "DeploymentSpec.progressDeadlineSeconds":
		return int64(600)
	case "DeploymentSpec.selector", "DaemonSetSpec.selector", "StatefulSetSpec.selector", "ReplicaSetSpec.selector":
		return data.Map{"matchLabels": podLabels(parent)} // only the first beta APIs let it be unset
	case "ReplicationControllerSpec.selector":
		return podLabels(parent)
	case "DeploymentSpec.strategy", "DaemonSetSpec.updateStrategy", "StatefulSetSpec.updateStrategy",
		"StatefulSetSpec.persistentVolumeClaimRetentionPolicy":
		return data.Map{}
	case "strategy.type", "updateStrategy.type":
		return "RollingUpdate"
	case "strategy.rollingUpdate", "updateStrategy.rollingUpdate":
		return when(parent["type"] == nil || parent["type"] == "RollingUpdate", data.Map{})
	case "rollingUpdate.maxUnavailable":
		return cmp.Or[any](when(c.id.Kind == "Deployment", "25%"), int64(1))
	case "rollingUpdate.maxSurge":
		return cmp.Or[any](when(c.id.Kind == "Deployment", "25%"), int64(0))
	case "rollingUpdate.partition":
		return int64(0)
	case "StatefulSetSpec.podManagementPolicy":
		return "OrderedReady"
	case "persistentVolumeClaimRetentionPolicy.whenDeleted", "persistentVolumeClaimRetentionPolicy.whenScaled":
		return "Retain"
	case "volumeClaimTemplates.kind":
		return "PersistentVolumeClaim"
	case "PodSpec.serviceAccountName":
		return when(c.id.Kind == "Pod", "default")
	case "resources.requests":
		return when(c.id.Kind == "Pod", parent["limits"])
	}
	return nil
}

func autoscalerDefault(field string) any {
	policy := func(kind string, value int64) any {
		return data.Map{"type": kind, "value": value, "periodSeconds": int64(15)}
	}
	switch field {
	case "HorizontalPodAutoscalerSpec.minReplicas":
		return int64(1)
	case "HorizontalPodAutoscalerSpec.metrics":
		target := data.Map{"type": "Utilization", "averageUtilization": int64(80)}
		return []any{data.Map{"type": "Resource", "resource": data.Map{"name": "cpu", "target": target}}}
	case "behavior.scaleUp", "behavior.scaleDown":
		return data.Map{}
	case "scaleUp.selectPolicy", "scaleDown.selectPolicy":
		return "Max"
	case "scaleUp.stabilizationWindowSeconds":
		return int64(0)
	case "scaleUp.policies":
		return []any{policy("Pods", 4), policy("Percent", 100)}
	case "scaleDown.policies":
		return []any{policy("Percent", 100)}
	}
	return nil
}

func podLabels(spec data.Map) data.Map {
	return data.Get[data.Map](spec, "template", "metadata", "labels")
}

func jobDefault(field string, parent data.Map) any {
	switch field {
	case "JobSpec.completions":
		return when(parent["parallelism"] == nil, int64(1))
	case "JobSpec.backoffLimit":
		return cmp.Or[any](when(parent["backoffLimitPerIndex"] == nil, int64(6)), int64(1<<31-1))
	case "JobSpec.completionMode":
		return "NonIndexed"
	case "JobSpec.podReplacementPolicy":
		return cmp.Or[any](when(parent["podFailurePolicy"] == nil, "TerminatingOrFailed"), "Failed")
	case "onPodConditions.status":
		return "True"
	case "JobSpec.suspend", "JobSpec.manualSelector", "CronJobSpec.suspend":
		return false
	case "CronJobSpec.concurrencyPolicy":
		return "Allow"
	case "CronJobSpec.successfulJobsHistoryLimit":
		return int64(3)
	}
	return nil
}

func networkDefault(field string, parent data.Map) any {
	switch field {
	case "ports.protocol":
		return "TCP"
	case "ports.targetPort":
		return parent["port"]
	case "ServiceSpec.type":
		return "ClusterIP"
	case "ServiceSpec.selector", "NetworkPolicySpec.podSelector":
		return data.Map{}
	case "ServiceSpec.sessionAffinity":
		return "None"
	case "ServiceSpec.sessionAffinityConfig":
		return when(parent["sessionAffinity"] == "ClientIP", data.Map{"clientIP": data.Map{"timeoutSeconds": int64(10800)}})
	case "ServiceSpec.ipFamilyPolicy":
		return "SingleStack"
	case "ServiceSpec.internalTrafficPolicy", "ServiceSpec.externalTrafficPolicy", "parameters.scope":
		return "Cluster"
	case "ServiceSpec.allocateLoadBalancerNodePorts":
		return true
	case "NetworkPolicySpec.policyTypes":
		if len(data.Get[[]any](parent, "egress")) > 0 {
			return []any{"Ingress", "Egress"}
		}
		return []any{"Ingress"}
	}
	return nil
}

// clusterDefault covers storage, access control and the extension APIs.
func clusterDefault(field string, parent data.Map) any {
	const rbac = "rbac.authorization.k8s.io"
	switch field {
	case "Secret.type":
		return "Opaque"
	case "roleRef.apiGroup":
		return rbac
	case "subjects.apiGroup":
		return when(parent["kind"] != "ServiceAccount", rbac)
	case "PriorityClass.preemptionPolicy":
		return "PreemptLowerPriority"
	case "PriorityClass.value":
		return int64(0)
	case "StorageClass.parameters", "ResourceQuotaSpec.hard", "CustomResourceDefinitionSpec.conversion",
		"webhooks.namespaceSelector", "webhooks.objectSelector", "matchConstraints.namespaceSelector",
		"matchConstraints.objectSelector", "matchResources.namespaceSelector", "matchResources.objectSelector":
		return data.Map{}
	case "StorageClass.reclaimPolicy":
		return "Delete"
	case "StorageClass.volumeBindingMode":
		return "Immediate"
	case "PersistentVolumeClaimSpec.volumeMode", "PersistentVolumeSpec.volumeMode":
		return "Filesystem"
	case "PersistentVolumeSpec.persistentVolumeReclaimPolicy":
		return "Retain"
	case "CSIDriverSpec.attachRequired", "PodSecurityPolicySpec.allowPrivilegeEscalation":
		return true
	case "CSIDriverSpec.podInfoOnMount", "CSIDriverSpec.storageCapacity", "CSIDriverSpec.requiresRepublish", "CSIDriverSpec.seLinuxMount":
		return false
	case "CSIDriverSpec.fsGroupPolicy":
		return "ReadWriteOnceWithFSType"
	case "CSIDriverSpec.volumeLifecycleModes":
		return []any{"Persistent"}
	case "limits.default":
		return when(parent["type"] == "Container", parent["max"])
	case "limits.defaultRequest":
		requests := data.Merge(data.Merge(data.Get[data.Map](parent, "min"), data.Get[data.Map](parent, "max")), data.Get[data.Map](parent, "default"))
		return when(parent["type"] == "Container", requests)
	case "webhooks.failurePolicy", "ValidatingAdmissionPolicySpec.failurePolicy":
		return "Fail"
	case "webhooks.matchPolicy", "matchConstraints.matchPolicy", "matchResources.matchPolicy":
		return "Equivalent"
	case "webhooks.timeoutSeconds":
		return int64(10)
	case "webhooks.reinvocationPolicy":
		return "Never"
	case "rules.scope", "resourceRules.scope", "excludeResourceRules.scope":
		return "*"
	case "service.port":
		return int64(443)
	case "conversion.strategy":
		return "None"
	case "names.singular":
		return strings.ToLower(data.Get[string](parent, "kind"))
	case "names.listKind":
		return data.Get[string](parent, "kind") + "List"
	}
	return nil
}

func when(condition bool, value any) any {
	if condition {
		return value
	}
	return nil
}
