package autoscaler

import (
	"addgen.dev/addgen/cue/aws"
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
	let read = ["get", "list", "watch"]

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
				{apiGroups: ["coordination.k8s.io"], resources: ["leases"], resourceNames: [_name], verbs: ["get", "update"]},
			]
		},
		{
			apiVersion: "rbac.authorization.k8s.io/v1"
			kind:       "Role"
			metadata:   _metadata
			rules: [
				{apiGroups: [""], resources: ["configmaps"], verbs: ["create"]},
				{apiGroups: [""], resources: ["configmaps"], resourceNames: ["cluster-autoscaler-status"], verbs: ["get", "update", "delete"]},
			]
		},
		kit.#Binding & {kind: "ClusterRoleBinding", metadata: _metadata, #role: _name, #account: _name},
		kit.#Binding & {kind: "RoleBinding", metadata: _metadata, #role: _name, #account: _name},
	]
}
