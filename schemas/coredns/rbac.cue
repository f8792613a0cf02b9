package coredns

import "addgen.dev/addgen/cue/kit"

Objects: rbac: [_]: objects: [
	{apiVersion: "v1", kind: "ServiceAccount", metadata: name: _name},
	{
		apiVersion: "rbac.authorization.k8s.io/v1"
		kind:       "ClusterRole"
		metadata: name: _role
		rules: [
			{apiGroups: [""], resources: ["endpoints", "services", "pods", "namespaces"], verbs: ["list", "watch"]},
			{apiGroups: ["discovery.k8s.io"], resources: ["endpointslices"], verbs: ["list", "watch"]},
		]
	},
	kit.#Binding & {kind: "ClusterRoleBinding", metadata: name: _role, #role: _role, #account: _name},
]

_role: "system:coredns"
