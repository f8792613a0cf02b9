package ocicsi

import "addgen.dev/addgen/cue/csi"

Objects: storage: [_]: {
	params:  #Params
	version: int
	tags: [string]: int

	let lustre = (version & #MountsLustre) != _|_ && [if params.lustre != _|_ {params.lustre}, true][0]

	objects: [
		for kind, driver in _drivers if kind != "lustre" || lustre {
			apiVersion: "storage.k8s.io/v1"
			"kind":     "CSIDriver"
			metadata: name: driver.name
			if kind != "block" {spec: {attachRequired: false, podInfoOnMount: false}}
			if kind != "fss" {spec: fsGroupPolicy: "File"}
		},
		for entry in [
			if params.storageClass != _|_ if params.storageClasses[params.storageClass.name] == _|_ {name: params.storageClass.name, class: params.storageClass},
			if params.storageClasses != _|_ for key, value in params.storageClasses {name: key, class: value},
		] {
			(csi.StorageClass & {run: {
				name:        entry.name
				driver:      _drivers.block.name
				class:       entry.class
				bindingMode: "WaitForFirstConsumer"
				resizing:    true
				typed: {for field, key in _classFields if class[field] != _|_ {(key): "\(class[field])"}}
			}}).run.object
		},
		if params.volumeSnapshotClasses != _|_ for key, value in params.volumeSnapshotClasses {
			(csi.VolumeSnapshotClass & {run: {
				name:   key
				driver: _drivers.block.name
				class:  value
				tag:    tags["csi-snapshotter"]
				if value.backupType != _|_ {typed: backupType: value.backupType}
			}}).run.object
		},
	]
}

// The parameter that each field of a class stands for.
_classFields: {fsType: "csi.storage.k8s.io/fstype", attachmentType: "attachment-type", vpusPerGB: "vpusPerGB", kmsKeyID: "kms-key-id"}
