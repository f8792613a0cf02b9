package ociccm

import "addgen.dev/addgen/cue/kit"

Objects: rbac: [_]: {
	version: int

	let role = "system:cloud-controller-manager"

	let watchesAccounts = (version & #ServesAccounts) != _|_

	objects: [
		{apiVersion: "v1", kind: "ServiceAccount", metadata: name: _account},
		{
			apiVersion: "rbac.authorization.k8s.io/v1"
			kind:       "ClusterRole"
			metadata: {name: role, labels: "kubernetes.io/cluster-service": "true"}
			rules: [
				{apiGroups: [""], resources: ["nodes"], verbs: ["*"]},
				{apiGroups: [""], resources: ["nodes/status"], verbs: ["patch"]},
				{apiGroups: [""], resources: ["services"], verbs: [if watchesAccounts {"get"}, "list", "watch", "patch"]},
				{apiGroups: [""], resources: ["services/status"], verbs: [if version >= _since.secondFormat for verb in ["get", "patch"] {verb}, "update"]},
				{apiGroups: [""], resources: ["events"], verbs: [if version >= _since.secondFormat for verb in ["list", "watch"] {verb}, "create", "patch", "update"]},
				{apiGroups: [""], resources: ["serviceaccounts"], verbs: [if watchesAccounts for verb in ["get", "list", "watch"] {verb}, "create"]},
				{apiGroups: [""], resources: ["secrets"], verbs: ["get", "list"]},
				{apiGroups: [""], resources: ["persistentvolumes"], verbs: ["list", "watch", "patch"]},
				if version >= _since.secondFormat {
					apiGroups: [""]
					resources: ["configmaps"]
					resourceNames: ["extension-apiserver-authentication"]
					verbs: ["get", if version >= _since.watchesAuth for verb in ["list", "watch"] {verb}]
				},

				// Leader election, with each kind of lock.
				{apiGroups: [""], resources: ["configmaps", "endpoints"], verbs: ["create"]},
				{apiGroups: [""], resources: ["configmaps"], resourceNames: [_account], verbs: ["get", "update"]},
				{apiGroups: [""], resources: ["endpoints"], resourceNames: [_account], verbs: ["get", "list", "watch", "update"]},
				if version >= _since.leases {
					apiGroups: ["coordination.k8s.io"]
					resources: ["leases"]
					verbs: ["get", "watch", "create", "update", "patch", "delete"]
				},
			]
		},
		kit.#Binding & {kind: "ClusterRoleBinding", metadata: name: _name, #role: role, #account: _account},
	]
}
