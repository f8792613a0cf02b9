package imports

import "strconv"

// The fields and the patch for an entry of the chart's storageClasses. A class's parameters cannot
// change, so one becomes a field only if that gives the same text again.
_StorageClass: [_]: {
	class: _

	let common = (_Class & {run: {
		"class":     class
		defaultMark: "storageclass.kubernetes.io/is-default-class"
		copied:      "^(reclaimPolicy|volumeBindingMode|allowVolumeExpansion|mountOptions)$"
	}}).run
	let typed = {
		if class.parameters != _|_ for key, value in class.parameters if _fields[key] != _|_ if "\(value)" =~ _fields[key].form
		if key != "kmsKeyId" || "\(*class.parameters.encrypted | "")" == "true" {
			(key): [if key == "encrypted" {true}, if key =~ "^(iops|throughput)" {strconv.Atoi("\(value)")}, value][0]
		}
	}

	patch: common.patch
	fields: {
		common.fields
		allowVolumeExpansion: *false | bool
		for key, value in typed {(_fields[key].name): value}
		if class.parameters != _|_ for key, value in class.parameters if typed[key] == _|_ {parameters: (key): "\(value)"}
	}
}

// Likewise for volumeSnapshotClasses.
_SnapshotClass: [_]: {
	class: _

	let common = (_Class & {run: {
		"class":     class
		defaultMark: "snapshot.storage.kubernetes.io/is-default-class"
		copied:      "^deletionPolicy$"
	}}).run

	patch: common.patch
	fields: {
		common.fields
		if class.parameters != _|_ for key, value in class.parameters {parameters: (key): "\(value)"}
	}
}

// What both kinds share: the fields that are copied, and a patch for all that no field has.
_Class: [_]: {
	class:       _
	defaultMark: string
	copied:      string

	let isDefault = "\(*class.annotations[defaultMark] | "")" == "true"

	fields: {
		for key, value in class if key =~ copied {(key): value}
		if isDefault {default: true}
	}
	patch: {
		if class.annotations != _|_ for key, value in class.annotations if key != defaultMark || !isDefault {metadata: annotations: (key): value}
		if class.labels != _|_ for key, value in class.labels {metadata: labels: (key): value}
		for key, value in class if key !~ copied && key !~ "^(name|labels|annotations|parameters)$" {(key): value}
	}
}

_fields: {
	type: {name: "type", form: "^(gp[23]|io[12]|sc1|st1|standard)$"}
	for key in ["iops", "iopsPerGB", "throughput"] {(key): {name: key, form: "^[1-9][0-9]{0,5}$"}}
	encrypted: {name: "encrypted", form: "^true$"}
	kmsKeyId: {name: "kmsKeyARN", form: "^arn:"}
	"csi.storage.k8s.io/fstype": {name: "fsType", form: "^(ext[34]|xfs)$"}
}
