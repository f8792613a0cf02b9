package csi

import (
	"strconv"
	"strings"
)

// StorageClass and VolumeSnapshotClass give an object. Give them inputs under any name.
StorageClass: [_]: {
	name:    string
	driver:  string
	labels?: _

	// A #StorageClass, and the parameters that the driver's own fields of it stand for.
	class: _
	typed: [string]: string

	// The driver's default for volumeBindingMode, and whether csi-resizer runs.
	bindingMode?: string
	resizing:     bool

	object: {
		apiVersion: "storage.k8s.io/v1"
		kind:       "StorageClass"
		metadata: "name": name
		if labels != _|_ {metadata: "labels": labels}
		if class.default {metadata: annotations: "storageclass.kubernetes.io/is-default-class": "true"}
		provisioner:   driver
		reclaimPolicy: class.reclaimPolicy
		allowVolumeExpansion: [if class.allowVolumeExpansion != _|_ {class.allowVolumeExpansion}, resizing][0]
		if class.volumeBindingMode != _|_ {volumeBindingMode: class.volumeBindingMode}
		if class.volumeBindingMode == _|_ && bindingMode != _|_ {volumeBindingMode: bindingMode}
		if class.mountOptions != _|_ {mountOptions: class.mountOptions}
		if class.parameters == _|_ if len(typed) > 0 {parameters: typed}
		if class.parameters != _|_ {parameters: (_overlay & {run: {under: typed, over: class.parameters}}).run.result}
	}
}

VolumeSnapshotClass: [_]: {
	name:    string
	driver:  string
	labels?: _

	// A #VolumeSnapshotClass, and the parameters that the driver's own fields of it stand for.
	class: _
	typed: [string]: string

	// The tag of csi-snapshotter.
	tag: int

	object: {
		apiVersion: "snapshot.storage.k8s.io/\([if tag >= SnapshotterSince.v1API {"v1"}, "v1beta1"][0])"
		kind:       "VolumeSnapshotClass"
		metadata: "name": name
		if labels != _|_ {metadata: "labels": labels}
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

// OwnClasses gives a driver's own classes, and the rules on their fields that all drivers share.
OwnClasses: [_]: {
	// The parameters storageClass, storageClasses and volumeSnapshotClasses. Any may be unset.
	single:    _
	named:     _
	snapshots: _

	// The field that stands for each parameter of a class, by its key in lower case.
	fields: "csi.storage.k8s.io/fstype": "fsType"

	// The classes, by their paths.
	all: {
		if single.name != _|_ {storageClass: single}
		if named != _|_ for name, class in named {"storageClasses.\(strconv.Quote(name))": class}
		if snapshots != _|_ for name, class in snapshots {"volumeSnapshotClasses.\(strconv.Quote(name))": class}
	}

	rules: {
		if named[single.name] != _|_ {
			oneNameTwice: {
				when: true
				code: "conflicting-parameters"
				blame: ["storageClass.name"]
				message: "storageClass is named \(single.name), and so is an entry of storageClasses"
				hint:    "keep one of the two"
			}
		}
		for path, class in all if class.parameters != _|_
		for key, _ in class.parameters if fields[strings.ToLower(key)] != _|_ {
			"\(path) \(key)": {
				when: true
				unused: ["\(path).\(fields[strings.ToLower(key)])"]
				message: "the class's parameters set \(key) too"
			}
		}
	}
}
