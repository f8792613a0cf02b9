package nth

import (
	"addgen.dev/addgen/cue/aws"
	"addgen.dev/addgen/cue/kit"
)

Objects: accounts: [_]: {
	params: #Params

	objects: [{
		apiVersion: "v1"
		kind:       "ServiceAccount"
		metadata: {
			name: _name
			labels: {_labels, "app.kubernetes.io/version": params.version, "k8s-app": _name}
			if params.roleARN != _|_ {annotations: (aws.RoleAnnotation): params.roleARN}
		}
	}]
}

Objects: rbac: [_]: {
	params: #Params

	let meta = {name: _name, labels: {_labels, "app.kubernetes.io/version": params.version}}

	objects: [
		{
			apiVersion: "rbac.authorization.k8s.io/v1"
			kind:       "ClusterRole"
			metadata:   meta
			rules: [
				{apiGroups: [""], resources: ["nodes"], verbs: ["get", "list", "patch", "update"]},
				{apiGroups: [""], resources: ["pods"], verbs: ["get", "list"]},
				{apiGroups: [""], resources: ["pods/eviction"], verbs: ["create"]},
				{apiGroups: [""], resources: ["events"], verbs: ["create", "patch"]},
				{apiGroups: ["apps", "extensions"], resources: ["daemonsets"], verbs: ["get"]},
			]
		},
		kit.#Binding & {kind: "ClusterRoleBinding", metadata: meta, #role: _name, #account: _name},
	]
}
