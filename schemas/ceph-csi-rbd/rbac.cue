package cephcsi

import "addgen.dev/addgen/cue/csi"

Objects: rbac: [_]: {
	params:  #Params
	version: int
	tags: [string]: int

	let grants = [
		{
			kind: "Role", name: _provisioner, labels: _provisionerLabels
			rules: [
				{apiGroups: _core, resources: ["configmaps"], verbs: _manage},
				{apiGroups: ["coordination.k8s.io"], resources: ["leases"], verbs: _manage},
			]
		},
		{
			kind: "ClusterRole", name: _provisioner, labels: _provisionerLabels
			rules: [
				_createTokens,
				{apiGroups: _core, resources: ["configmaps", "serviceaccounts"], verbs: ["get"]},
				{apiGroups: _core, resources: ["nodes", "secrets"], verbs: _read},
				{apiGroups: _core, resources: ["endpoints"], verbs: ["get", "create", "update"]},
				{apiGroups: _core, resources: ["events"], verbs: ["list", "watch", "create", "update", "patch"]},
				{apiGroups: _core, resources: ["persistentvolumes"], verbs: _own},
				{apiGroups: _core, resources: ["persistentvolumeclaims"], verbs: ["get", "list", "watch", "update"]},
				{apiGroups: _core, resources: ["persistentvolumeclaims/status"], verbs: ["update", "patch"]},
				{apiGroups: _storage, resources: ["storageclasses", "csinodes"], verbs: _read},
				{apiGroups: _storage, resources: ["volumeattachments"], verbs: ["get", "list", "watch", "update", "patch"]},
				{apiGroups: _storage, resources: ["volumeattachments/status"], verbs: ["patch"]},
				if version >= _since.attributesClasses || tags["csi-provisioner"] >= csi.ProvisionerSince.attributesByDefault || tags["csi-resizer"] >= csi.ResizerSince.attributesByDefault {
					apiGroups: _storage, resources: ["volumeattributesclasses"], verbs: _read
				},
				if version >= _since.groupReplication {
					apiGroups: ["replication.storage.openshift.io"], resources: ["volumegroupreplicationclasses", "volumegroupreplicationcontents"], verbs: _read
				},

				// csi-provisioner reads snapshots to restore them, whoever took them.
				{apiGroups: _snapshot, resources: ["volumesnapshots", "volumesnapshotcontents"], verbs: ["get", "list"]},
				if (tags["csi-provisioner"] & csi.#HoldsSnapshots) != _|_ {apiGroups: _snapshot, resources: ["volumesnapshots"], verbs: ["watch", "update"]},
				if params.volumeSnapshots for rule in [
					{apiGroups: _snapshot, resources: ["volumesnapshots", "volumesnapshots/status"], verbs: ["get", "list", "patch"]},
					{apiGroups: _snapshot, resources: ["volumesnapshotclasses"], verbs: _read},
					{apiGroups: _snapshot, resources: ["volumesnapshotcontents"], verbs: _own},
					{apiGroups: _snapshot, resources: ["volumesnapshotcontents/status"], verbs: ["update", "patch"]},
				] {rule},
			]
		},
		{
			kind: "ClusterRole", name: _nodePlugin, labels: _nodeLabels
			rules: [
				_createTokens,
				{apiGroups: _core, resources: ["configmaps", "serviceaccounts", "nodes", "secrets", "persistentvolumes"], verbs: ["get"]},
				if version >= _since.nodeWatchesSecrets {apiGroups: _core, resources: ["secrets"], verbs: ["list", "watch"]},
				{apiGroups: _storage, resources: ["volumeattachments"], verbs: ["get", "list"]},
			]
		},
	]

	objects: [
		{apiVersion: "v1", kind: "ServiceAccount", metadata: {name: _provisioner, labels: _provisionerLabels}},
		{apiVersion: "v1", kind: "ServiceAccount", metadata: {name: _nodePlugin, labels: _nodeLabels}},
		for grant in grants {
			apiVersion: "rbac.authorization.k8s.io/v1"
			kind:       grant.kind
			metadata: {name: grant.name, labels: grant.labels}
			rules: grant.rules
		},
		for grant in grants {
			apiVersion: "rbac.authorization.k8s.io/v1"
			kind:       "\(grant.kind)Binding"
			metadata: {name: grant.name, labels: grant.labels}
			roleRef: {apiGroup: "rbac.authorization.k8s.io", kind: grant.kind, name: grant.name}
			subjects: [{kind: "ServiceAccount", name: grant.name}]
		},
	]
}

_core: [""]
_storage: ["storage.k8s.io"]
_snapshot: ["snapshot.storage.k8s.io"]

_read: ["get", "list", "watch"]
_manage: ["get", "list", "watch", "create", "update", "delete"]
_own: ["get", "list", "watch", "create", "update", "patch", "delete"]

// For key management services that authenticate a tenant's service account.
_createTokens: {apiGroups: _core, resources: ["serviceaccounts/token"], verbs: ["create"]}
