package ebs

import (
	"addgen.dev/addgen/cue/aws"
	"addgen.dev/addgen/cue/csi"
)

Objects: accounts: [_]: {
	params:  #Params
	version: int

	objects: [{
		apiVersion: "v1"
		kind:       "ServiceAccount"
		metadata: {name: _controllerAccount, labels: _labels}
		if params.roleARN != _|_ {metadata: annotations: (aws.RoleAnnotation): params.roleARN}
		if version >= _since.modern {automountServiceAccountToken: true}
	}, if version >= _since.modern {
		apiVersion: "v1"
		kind:       "ServiceAccount"
		metadata: {name: _nodeAccount, labels: _labels}
		automountServiceAccountToken: true
	}]
}

Objects: rbac: [_]: {
	params:  #Params
	version: int
	tags: [string]: int

	let provisionerTag = tags["csi-provisioner"]
	let attacherTag = tags["csi-attacher"]
	let snapshotterTag = tags["csi-snapshotter"]
	let resizerTag = tags["csi-resizer"]
	let resizing = [if params.volumeResizing != _|_ {params.volumeResizing}, version >= _since.modern][0]

	let grants = [
		{
			kind: "Role", role: "ebs-csi-leases-role", binding: "ebs-csi-leases-rolebinding", account: _controllerAccount
			rules: [{apiGroups: ["coordination.k8s.io"], resources: ["leases"], verbs: ["get", "list", "watch", "create", "update", "delete"]}]
		},
		{
			kind: "ClusterRole", role: "ebs-external-provisioner-role", binding: "ebs-csi-provisioner-binding", account: _controllerAccount
			rules: [
				_writeEvents,
				{apiGroups: _core, resources: ["persistentvolumes"], verbs: ["get", "list", "watch", "create", "delete", if provisionerTag >= csi.ProvisionerSince.patchesVolumes {"patch"}]},
				{apiGroups: _core, resources: ["persistentvolumeclaims"], verbs: _update},
				{apiGroups: _core, resources: ["nodes"], verbs: _read},
				{apiGroups: _storage, resources: ["storageclasses", "csinodes", if provisionerTag >= csi.ProvisionerSince.readsAttachments {"volumeattachments"}], verbs: _read},
				if provisionerTag >= csi.ProvisionerSince.readsAttributes {apiGroups: _storage, resources: ["volumeattributesclasses"], verbs: ["get"]},
				{apiGroups: _snapshot, resources: ["volumesnapshots", "volumesnapshotcontents"], verbs: ["get", "list"]},
				if (provisionerTag & csi.#HoldsSnapshots) != _|_ {apiGroups: _snapshot, resources: ["volumesnapshots"], verbs: ["watch", "update"]},
			]
		},
		{
			kind: "ClusterRole", role: "ebs-external-attacher-role", binding: "ebs-csi-attacher-binding", account: _controllerAccount
			let write = ["get", "list", "watch", if attacherTag < csi.AttacherSince.patchesStatus {"update"}, if attacherTag >= csi.AttacherSince.patches {"patch"}]
			rules: [
				{apiGroups: _core, resources: ["persistentvolumes"], verbs: write},
				{apiGroups: _storage, resources: ["volumeattachments"], verbs: write},
				if attacherTag >= csi.AttacherSince.patchesStatus {apiGroups: _storage, resources: ["volumeattachments/status"], verbs: ["patch"]},
				if attacherTag < csi.AttacherSince.ignoresNodes {apiGroups: _core, resources: ["nodes"], verbs: _read},
				if attacherTag < csi.AttacherSince.readsCSINodes {apiGroups: ["csi.storage.k8s.io"], resources: ["csinodeinfos"], verbs: _read},
				if attacherTag >= csi.AttacherSince.readsCSINodes {apiGroups: _storage, resources: ["csinodes"], verbs: _read},
			]
		},
		if params.volumeSnapshots {
			kind: "ClusterRole", role: "ebs-external-snapshotter-role", binding: "ebs-csi-snapshotter-binding", account: _controllerAccount
			let write = ["update", if snapshotterTag >= csi.SnapshotterSince.patches {"patch"}]
			rules: [
				_writeEvents,
				{apiGroups: _snapshot, resources: ["volumesnapshotclasses", "volumesnapshotcontents"], verbs: _read},
				{apiGroups: _snapshot, resources: ["volumesnapshotcontents", if snapshotterTag >= csi.SnapshotterSince.separateController {"volumesnapshotcontents/status"}], verbs: write},
				if snapshotterTag < csi.SnapshotterSince.createsNothing {apiGroups: _snapshot, resources: ["volumesnapshotcontents"], verbs: ["create", "delete"]},
				if snapshotterTag >= csi.SnapshotterSince.readsGroups for rule in [
					{apiGroups: _groupSnapshot, resources: ["volumegroupsnapshotclasses", "volumegroupsnapshotcontents"], verbs: _read},
					{apiGroups: _groupSnapshot, resources: ["volumegroupsnapshotcontents", "volumegroupsnapshotcontents/status"], verbs: write},
				] {rule},
				if snapshotterTag < csi.SnapshotterSince.separateController for rule in [
					{apiGroups: _core, resources: ["persistentvolumes"], verbs: _read},
					{apiGroups: _core, resources: ["persistentvolumeclaims"], verbs: _update},
					{apiGroups: _core, resources: ["secrets"], verbs: ["get", "list"]},
					{apiGroups: _storage, resources: ["storageclasses"], verbs: _read},
					{apiGroups: _snapshot, resources: ["volumesnapshots"], verbs: _update},
					{apiGroups: _snapshot, resources: ["volumesnapshots/status"], verbs: ["update"]},
					{apiGroups: ["apiextensions.k8s.io"], resources: ["customresourcedefinitions"], verbs: ["get", "list", "watch", "create", "update", "delete"]},
				] {rule},
			]
		},
		if resizing {
			kind: "ClusterRole", role: "ebs-external-resizer-role", binding: "ebs-csi-resizer-binding", account: _controllerAccount
			rules: [
				_writeEvents,
				{apiGroups: _core, resources: ["persistentvolumes", "persistentvolumeclaims", if resizerTag >= csi.ResizerSince.readsPods {"pods"}], verbs: _read},
				{apiGroups: _core, resources: ["persistentvolumes", "persistentvolumeclaims/status"], verbs: ["patch", if resizerTag < csi.ResizerSince.onlyPatches {"update"}]},
				if resizerTag < csi.ResizerSince.ignoresClasses {apiGroups: _storage, resources: ["storageclasses"], verbs: _read},
				if resizerTag >= csi.ResizerSince.readsAttributes {apiGroups: _storage, resources: ["volumeattributesclasses"], verbs: _read},
			]
		},
		if version >= _since.modern {
			kind: "ClusterRole", role: "ebs-csi-node-role", binding: "ebs-csi-node-getter-binding", account: _nodeAccount
			rules: [
				{apiGroups: _core, resources: ["nodes"], verbs: ["get", "list", "watch", "patch"]},
				{apiGroups: _storage, resources: ["volumeattachments"], verbs: _read},
				{apiGroups: _storage, resources: ["csinodes"], verbs: ["get"]},
			]
		},
	]

	objects: [
		for grant in grants {
			apiVersion: "rbac.authorization.k8s.io/v1"
			kind:       grant.kind
			metadata: {name: grant.role, labels: _labels}
			rules: grant.rules
		},
		for grant in grants {
			apiVersion: "rbac.authorization.k8s.io/v1"
			kind:       "\(grant.kind)Binding"
			metadata: {name: grant.binding, labels: _labels}
			roleRef: {apiGroup: "rbac.authorization.k8s.io", kind: grant.kind, name: grant.role}
			subjects: [{kind: "ServiceAccount", name: grant.account}]
		},
	]
}

_core: [""]
_storage: ["storage.k8s.io"]
_snapshot: ["snapshot.storage.k8s.io"]
_groupSnapshot: ["groupsnapshot.storage.k8s.io"]

_read: ["get", "list", "watch"]
_update: ["get", "list", "watch", "update"]

_writeEvents: {apiGroups: _core, resources: ["events"], verbs: ["list", "watch", "create", "update", "patch"]}
