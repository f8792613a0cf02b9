package calico

import "addgen.dev/addgen/cue/kit"

Objects: rbac: [_]: {
	objects: [
		{apiVersion: "v1", kind: "ServiceAccount", metadata: name: _name},
		kit.#Binding & {kind: "ClusterRoleBinding", metadata: name: _name, #role: _name, #account: _name},
	]
}
