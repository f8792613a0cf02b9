package ocicsi

import (
	"addgen.dev/addgen/cue/csi"
	"addgen.dev/addgen/cue/kit"
)

// Both pods have one account.
Objects: rbac: [_]: {
	version: int
	tags: [string]: int

	let readsAttributes = tags["csi-resizer"] >= csi.ResizerSince.attributesByDefault ||
	len([for driver in _drivers if tags[driver.provisioner] >= csi.ProvisionerSince.attributesByDefault {}]) > 0

	objects: [
		{apiVersion: "v1", kind: "ServiceAccount", metadata: name: _account},
		{
			apiVersion: "rbac.authorization.k8s.io/v1"
			kind:       "ClusterRole"
			metadata: name: "csi-oci"
			rules: [for grant in [
				{resources: ["nodes", "pods"], writes: []},
				{resources: ["events"], writes: ["create", "update", "patch"]},
				{resources: ["persistentvolumes"], writes: ["create", "patch", "delete"]},
				{resources: ["persistentvolumeclaims"], writes: ["create", "update"]},
				if version >= _readsAccountsSince {resources: ["serviceaccounts"], writes: ["create"]},
				{group: "storage.k8s.io", resources: ["storageclasses", "volumeattachments", "volumeattachments/status", "csinodes"], writes: ["patch"]},
				if readsAttributes {group: "storage.k8s.io", resources: ["volumeattributesclasses"], writes: []},
				{group: "coordination.k8s.io", resources: ["leases"], writes: _allWrites},
				{group: "volume.oci.oracle.com", resources: ["blockscsiinfos"], writes: _allWrites},
				{group: _snapshots, resources: ["volumesnapshotclasses"], writes: []},
				{group: _snapshots, resources: ["volumesnapshots"], writes: ["update", "patch"]},
				{group: _snapshots, resources: ["volumesnapshotcontents"], writes: _allWrites},
			] {
				apiGroups: [if grant.group != _|_ {grant.group}, if grant.group == _|_ {""}]
				resources: grant.resources
				verbs: ["get", "list", "watch", for verb in grant.writes {verb}]
			},
				{apiGroups: [""], resources: ["endpoints"], verbs: ["get", "watch", "create", "update"]},
				{apiGroups: [""], resources: ["persistentvolumeclaims/status"], verbs: ["patch"]},
				{apiGroups: [_snapshots], resources: ["volumesnapshots/status", "volumesnapshotcontents/status"], verbs: ["update", "patch"]},
			]
		},
		kit.#Binding & {kind: "ClusterRoleBinding", metadata: name: "csi-oci-binding", #role: "csi-oci", #account: _account},
	]
}

_snapshots: "snapshot.storage.k8s.io"
_allWrites: ["create", "update", "patch", "delete"]
