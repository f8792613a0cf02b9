package cephcsi

import (
	"addgen.dev/addgen/cue/csi"
	"addgen.dev/addgen/cue/kit"
)

Objects: storage: [_]: {
	params:     #Params
	version:    int
	kubernetes: int
	tags: [string]: int

	// The parameters that name a class's cluster, and its Secret for each step.
	let access = {
		class: _
		steps: _

		let id = [if class.clusterID != _|_ {class.clusterID}, params.clusterID][0]
		let secret = [
			if class.secretName != _|_ {class.secretName},
			if params.extraClusters[id].secretName != _|_ {params.extraClusters[id].secretName},
			params.secretName,
		][0]
		typed: clusterID: id
		for step in steps {
			typed: "csi.storage.k8s.io/\(step)-secret-name":      secret
			typed: "csi.storage.k8s.io/\(step)-secret-namespace": params.namespace
		}
	}

	objects: [
		{
			apiVersion: "storage.k8s.io/v1"
			kind:       "CSIDriver"
			metadata: {name: params.driverName, labels: _labels}
			spec: {
				attachRequired: true
				podInfoOnMount: version >= _since.podInfoOnMount
				fsGroupPolicy:  "File"
				if kubernetes >= kit.KubernetesSince.seLinuxMount {seLinuxMount: true}
			}
		},
		for entry in [
			if params.storageClass != _|_ if params.storageClasses[params.storageClass.name] == _|_ {name: params.storageClass.name, class: params.storageClass},
			if params.storageClasses != _|_ for key, value in params.storageClasses {name: key, class: value},
		] {
			(csi.StorageClass & {run: access & {
				name:     entry.name
				driver:   params.driverName
				labels:   _labels
				class:    entry.class
				resizing: true
				steps: ["provisioner", "controller-expand", "node-stage", if version >= _since.publishSecret {"controller-publish"}]
				typed: {
					"csi.storage.k8s.io/fstype": class.fsType
					for field in ["pool", "dataPool", "mounter", "encryptionKMSID", "encryptionType"] if class[field] != _|_ {(field): class[field]}
					if class.imageFeatures != "" {imageFeatures: class.imageFeatures}
					if class.encrypted {encrypted: "true"}
				}
			}}).run.object
		},
		if params.volumeSnapshotClasses != _|_ for key, value in params.volumeSnapshotClasses {
			(csi.VolumeSnapshotClass & {run: access & {
				name:   key
				driver: params.driverName
				labels: _labels
				class:  value
				tag:    tags["csi-snapshotter"]
				steps: ["snapshotter"]
			}}).run.object
		},
	]
}
