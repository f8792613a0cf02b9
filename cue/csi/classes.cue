package csi

import "strings"

// StorageClass and VolumeSnapshotClass give an object. Give them inputs under any name.
StorageClass: [_]: {
	name:   string
	driver: string
	labels: _

	// A #StorageClass, and the parameters that the driver's own fields of it stand for.
	class: _
	typed: [string]: string

	// Whether volumes belong to a zone, and whether csi-resizer runs.
	bindingMode?: string
	resizing:     bool

	object: {
		apiVersion: "storage.k8s.io/v1"
		kind:       "StorageClass"
		metadata: {"name": name, "labels": labels}
		if class.default {metadata: annotations: "storageclass.kubernetes.io/is-default-class": "true"}
		provisioner:   driver
		reclaimPolicy: class.reclaimPolicy
		allowVolumeExpansion: [if class.allowVolumeExpansion != _|_ {class.allowVolumeExpansion}, resizing][0]
		volumeBindingMode: [if class.volumeBindingMode != _|_ {class.volumeBindingMode}, if bindingMode != _|_ {bindingMode}, null][0]
		if class.mountOptions != _|_ {mountOptions: class.mountOptions}
		if class.parameters == _|_ if len(typed) > 0 {parameters: typed}
		if class.parameters != _|_ {parameters: (_overlay & {run: {under: typed, over: class.parameters}}).run.result}
	}
}

VolumeSnapshotClass: [_]: {
	name:   string
	driver: string
	labels: _

	// A #VolumeSnapshotClass, and the parameters that the driver's own fields of it stand for.
	class: _
	typed: [string]: string

	// The tag of csi-snapshotter.
	tag: int

	object: {
		apiVersion: "snapshot.storage.k8s.io/\([if tag >= SnapshotterSince.v1API {"v1"}, "v1beta1"][0])"
		kind:       "VolumeSnapshotClass"
		metadata: {"name": name, "labels": labels}
		if class.default {metadata: annotations: "snapshot.storage.kubernetes.io/is-default-class": "true"}
		"driver":       driver
		deletionPolicy: class.deletionPolicy
		if class.parameters == _|_ if len(typed) > 0 {parameters: typed}
		if class.parameters != _|_ {parameters: (_overlay & {run: {under: typed, over: class.parameters}}).run.result}
	}
}

// Keys count as one whatever their case, as they do for the EBS driver.
_overlay: [_]: {
	under: _
	over:  _

	let taken = {for key, _ in over {(strings.ToLower(key)): true}}
	result: {
		for key, value in under if taken[strings.ToLower(key)] == _|_ {(key): value}
		for key, value in over {(key): value}
	}
}

// OverlayRules reports the fields of a class whose place an entry of its parameters takes.
OverlayRules: [_]: {
	// The path of the class, and its field parameters.
	at:         string
	parameters: _

	// The field that stands for each parameter, by its key in lower case.
	fields: "csi.storage.k8s.io/fstype": "fsType"

	rules: {
		for key, _ in parameters if fields[strings.ToLower(key)] != _|_ {
			"\(at) \(key)": {
				when: true
				unused: ["\(at).\(fields[strings.ToLower(key)])"]
				message: "the class's parameters set \(key) too"
			}
		}
	}
}
