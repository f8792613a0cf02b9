package awsccm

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
			name: _name
			if params.roleARN != _|_ {annotations: (aws.RoleAnnotation): params.roleARN}
		}
	}]
}

Objects: rbac: [_]: objects: [
	{
		apiVersion: "rbac.authorization.k8s.io/v1"
		kind:       "ClusterRole"
		metadata: name: _role
		rules: [
			{apiGroups: [""], resources: ["endpoints"], verbs: ["create", "get", "list", "watch", "update"]},
			{apiGroups: [""], resources: ["events"], verbs: ["create", "patch", "update"]},
			{apiGroups: [""], resources: ["nodes"], verbs: ["*"]},
			{apiGroups: [""], resources: ["nodes/status"], verbs: ["patch"]},
			{apiGroups: [""], resources: ["persistentvolumes"], verbs: ["get", "list", "watch", "update"]},
			{apiGroups: [""], resources: ["secrets"], verbs: ["list", "watch"]},
			{apiGroups: [""], resources: ["serviceaccounts"], verbs: ["create", "get"]},
			{apiGroups: [""], resources: ["serviceaccounts/token"], resourceNames: ["node-controller", "service-controller", "route-controller"], verbs: ["create"]},
			{apiGroups: [""], resources: ["services", "services/status"], verbs: ["list", "watch", "patch", "update"]},
			{apiGroups: ["coordination.k8s.io"], resources: ["leases"], verbs: ["create", "get", "list", "watch", "update"]},
		]
	},
	kit.#Binding & {kind: "ClusterRoleBinding", metadata: name: _role, #role: _role, #account: _name},

	// Kubernetes keeps this role in kube-system, wherever the addon is.
	kit.#Binding & {
		kind: "RoleBinding"
		metadata: {name: "cloud-controller-manager:apiserver-authentication-reader", namespace: "kube-system"}
		#role:    "extension-apiserver-authentication-reader"
		#account: _name
	},
]

_role: "system:cloud-controller-manager"
