package ebs

import (
	"addgen.dev/addgen/cue/csi"
	"addgen.dev/addgen/cue/kit"
)

Objects: storage: [_]: {
	params: #Params
	cluster: {...}
	version:    int
	kubernetes: int
	tags: [string]: int

	let modern = version >= _since.modern

	objects: [
		{
			apiVersion: [if kubernetes >= kit.KubernetesSince.csiDriverV1 {"storage.k8s.io/v1"}, "storage.k8s.io/v1beta1"][0]
			kind: "CSIDriver"
			metadata: {name: _driver, labels: _labels}
			spec: {
				attachRequired: true
				podInfoOnMount: false
				if modern && kubernetes >= kit.KubernetesSince.fsGroupPolicy {fsGroupPolicy: "File"}
				if modern && kubernetes >= kit.KubernetesSince.seLinuxMount && cluster.seLinux {seLinuxMount: true}
				if version >= _since.updatesAllocatable && kubernetes >= _kubernetesSince.mutableAllocatable {nodeAllocatableUpdatePeriodSeconds: 10}
			}
		},
		for entry in [
			if params.storageClass != _|_ if params.storageClasses[params.storageClass.name] == _|_ {name: params.storageClass.name, class: params.storageClass},
			if params.storageClasses != _|_ for key, value in params.storageClasses {name: key, class: value},
		] {
			(csi.StorageClass & {run: {
				name:   entry.name
				driver: _driver
				labels: _labels
				class:  entry.class
				bindingMode: [if params.volumeScheduling {"WaitForFirstConsumer"}, "Immediate"][0]
				resizing: [if params.volumeResizing != _|_ {params.volumeResizing}, modern][0]
				typed: {
					for field in ["type", "iops", "iopsPerGB", "throughput"] if class[field] != _|_ {(field): "\(class[field])"}
					if class.fsType != _|_ {"csi.storage.k8s.io/fstype": class.fsType}
					if class.encrypted {encrypted: "true"}
					if class.kmsKeyARN != _|_ {kmsKeyId: class.kmsKeyARN}
				}
				if entry.class.zones != _|_ {
					object: allowedTopologies: [{matchLabelExpressions: [{
						key: [if modern {"topology.kubernetes.io/zone"}, "topology.ebs.csi.aws.com/zone"][0]
						values: class.zones
					}]}]
				}
			}}).run.object
		},
		if params.volumeSnapshotClasses != _|_ for key, value in params.volumeSnapshotClasses {
			(csi.VolumeSnapshotClass & {run: {name: key, driver: _driver, labels: _labels, class: value, tag: tags["csi-snapshotter"]}}).run.object
		},
	]
}
