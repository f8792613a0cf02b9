package coredns

import "addgen.dev/addgen/cue/kit"

Objects: rbac: [_]: {
	params: #Params

	objects: [
		{apiVersion: "v1", kind: "ServiceAccount", metadata: name: _name},
		{
			apiVersion: "rbac.authorization.k8s.io/v1"
			kind:       "ClusterRole"
			metadata: name: _role
			rules: [
				{apiGroups: [""], resources: ["endpoints", "services", "pods", "namespaces"], verbs: ["list", "watch"]},
				{apiGroups: ["discovery.k8s.io"], resources: ["endpointslices"], verbs: ["list", "watch"]},

				// With this option, the kubernetes plugin is not ready until it has read them.
				if params.corefile != _|_ if params.corefile =~ #"(?m)^\s*multicluster\b"# {
					apiGroups: ["multicluster.x-k8s.io"]
					resources: ["serviceimports"]
					verbs: ["list", "watch"]
				},
			]
		},
		kit.#Binding & {kind: "ClusterRoleBinding", metadata: name: _role, #role: _role, #account: _name},
	]
}

_role: "system:coredns"
