package autoscaler

import (
	"addgen.dev/addgen/cue/aws"
	"addgen.dev/addgen/cue/flags"
	"addgen.dev/addgen/cue/kit"
)

Objects: account: [_]: {
	params: #Params

	objects: [{
		apiVersion: "v1"
		kind:       "ServiceAccount"
		metadata: {
			_metadata
			if params.roleARN != _|_ {annotations: (aws.RoleAnnotation): params.roleARN}
		}
		automountServiceAccountToken: true
	}]
}

// Every release gets what the newest watches, as in kops: a patch release may start to watch more.
Objects: rbac: [_]: {
	params: #Params

	let read = ["get", "list", "watch"]

	// Some flags rename what the autoscaler writes, or make it watch more.
	let given = (flags.Given & {run: {args: params.extraArgs[_name], path: ""}}).run.flags
	let lease = [if given."leader-elect-resource-name" != _|_ {given."leader-elect-resource-name".value}, _name][0]
	let status = [if given."status-config-map-name" != _|_ {given."status-config-map-name".value}, "cluster-autoscaler-status"][0]
	let on = [for flag, rule in _neededBy if given[flag] != _|_ if given[flag].value != "false" {rule}]

	objects: [
		{
			apiVersion: "rbac.authorization.k8s.io/v1"
			kind:       "ClusterRole"
			metadata:   _metadata
			rules: [
				{apiGroups: [""], resources: ["events", "endpoints"], verbs: ["create", "patch"]},
				{apiGroups: [""], resources: ["endpoints"], resourceNames: [_name], verbs: ["get", "update"]},
				{apiGroups: [""], resources: ["nodes"], verbs: ["get", "list", "watch", "update"]},
				{apiGroups: [""], resources: ["pods/eviction"], verbs: ["create"]},
				{apiGroups: [""], resources: ["pods/status"], verbs: ["update"]},
				{apiGroups: [""], resources: ["configmaps", "namespaces", "persistentvolumeclaims", "persistentvolumes", "pods", "replicationcontrollers", "services"], verbs: read},
				{apiGroups: ["apps"], resources: ["daemonsets", "replicasets", "statefulsets"], verbs: read},
				{apiGroups: ["batch"], resources: ["cronjobs"], verbs: read},
				{apiGroups: ["batch", "extensions"], resources: ["jobs"], verbs: ["get", "list", "watch", "patch"]},
				{apiGroups: ["extensions"], resources: ["daemonsets", "replicasets"], verbs: read},
				{apiGroups: ["policy"], resources: ["poddisruptionbudgets"], verbs: ["list", "watch"]},
				{apiGroups: ["resource.k8s.io"], resources: ["deviceclasses", "resourceclaims", "resourceslices"], verbs: read},
				{apiGroups: ["storage.k8s.io"], resources: ["csidrivers", "csinodes", "csistoragecapacities", "storageclasses", "volumeattachments"], verbs: read},
				{apiGroups: ["coordination.k8s.io"], resources: ["leases"], verbs: ["create"]},
				{apiGroups: ["coordination.k8s.io"], resources: ["leases"], resourceNames: [lease], verbs: ["get", "update"]},
				for rules in on for rule in rules {rule},
			]
		},
		{
			apiVersion: "rbac.authorization.k8s.io/v1"
			kind:       "Role"
			metadata:   _metadata
			rules: [
				{apiGroups: [""], resources: ["configmaps"], verbs: ["create"]},
				{apiGroups: [""], resources: ["configmaps"], resourceNames: [status], verbs: ["get", "update", "delete"]},
			]
		},
		kit.#Binding & {kind: "ClusterRoleBinding", metadata: _metadata, #role: _name, #account: _name},
		kit.#Binding & {kind: "RoleBinding", metadata: _metadata, #role: _name, #account: _name},
	]
}

_neededBy: {
	let change = ["get", "list", "watch", "update", "patch"]

	"enable-provisioning-requests": [
		{apiGroups: [""], resources: ["podtemplates"], verbs: ["get", "list", "watch"]},
		{apiGroups: ["autoscaling.x-k8s.io"], resources: ["provisioningrequests", "provisioningrequests/status"], verbs: change},
	]
	"capacity-buffer-controller-enabled": [
		{apiGroups: [""], resources: ["podtemplates"], verbs: ["create", for verb in change {verb}]},
		{apiGroups: [""], resources: ["resourcequotas"], verbs: ["get", "list", "watch"]},
		{apiGroups: ["apps"], resources: ["deployments"], verbs: ["get", "list", "watch"]},
		{apiGroups: ["autoscaling.x-k8s.io"], resources: ["capacitybuffers", "capacitybuffers/status"], verbs: change},
	]
	"capacity-quotas-enabled": [{apiGroups: ["autoscaling.x-k8s.io"], resources: ["capacityquotas", "capacityquotas/status"], verbs: change}]
}
