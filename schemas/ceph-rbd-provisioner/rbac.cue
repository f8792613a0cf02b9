package rbdprovisioner

import "addgen.dev/addgen/cue/kit"

Objects: rbac: [_]: {
	params:  #Params
	version: int

	let account = "\(params.releaseName)-\(_name)"

	objects: [
		{apiVersion: "v1", kind: "ServiceAccount", metadata: name: account},
		{
			apiVersion: "rbac.authorization.k8s.io/v1"
			kind:       "ClusterRole"
			metadata: name: account
			rules: [
				{apiGroups: [""], resources: ["persistentvolumes"], verbs: ["get", "list", "watch", "create", "delete"]},
				{apiGroups: [""], resources: ["persistentvolumeclaims"], verbs: ["get", "list", "watch", "update"]},
				{apiGroups: ["storage.k8s.io"], resources: ["storageclasses"], verbs: ["get", "list", "watch"]},
				{apiGroups: [""], resources: ["events"], verbs: ["list", "watch", "create", "update", "patch"]},
				{
					apiGroups: [""]
					resources: ["services", "endpoints"]
					verbs: ["get", if version >= _since.programV2 for verb in ["list", "watch", "create", "update", "patch"] {verb}]
				},
				{apiGroups: ["extensions"], resources: ["podsecuritypolicies"], resourceNames: ["rbd-provisioner"], verbs: ["use"]},
			]
		},
		kit.#Binding & {kind: "ClusterRoleBinding", metadata: name: "\(account)-run-rbd-provisioner", #role: account, #account: account},
		{
			apiVersion: "rbac.authorization.k8s.io/v1"
			kind:       "Role"
			metadata: name: account
			rules: [{apiGroups: [""], resources: ["secrets"], verbs: ["get", "list"]}]
		},
		kit.#Binding & {kind: "RoleBinding", metadata: name: account, #role: account, #account: account},
	]
}
