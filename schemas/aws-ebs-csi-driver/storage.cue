package ebs

Objects: storage: [_]: {
	params:     _
	cluster:    _
	version:    _
	kubernetes: _

	let modern = version >= _modern

	objects: [{
		apiVersion: [if kubernetes >= 1_018_000 {"storage.k8s.io/v1"}, "storage.k8s.io/v1beta1"][0]
		kind: "CSIDriver"
		metadata: {name: _driver, labels: _labels}
		spec: {
			attachRequired: true
			podInfoOnMount: false
			if modern && kubernetes >= 1_020_000 {fsGroupPolicy: "File"}
			if modern && kubernetes >= 1_025_000 && cluster.seLinux {seLinuxMount: true}
			if version >= 1_046_000 && kubernetes >= 1_033_000 {nodeAllocatableUpdatePeriodSeconds: 10}
		}
	}, if params.storageClass != _|_ {
		let class = params.storageClass
		apiVersion: "storage.k8s.io/v1"
		kind:       "StorageClass"
		metadata: {name: class.name, labels: _labels}
		if class.default {metadata: annotations: "storageclass.kubernetes.io/is-default-class": "true"}
		provisioner:   _driver
		reclaimPolicy: class.reclaimPolicy
		volumeBindingMode: [if params.volumeScheduling {"WaitForFirstConsumer"}, "Immediate"][0]
		allowVolumeExpansion: [if params.volumeResizing != _|_ {params.volumeResizing}, modern][0]
		if class.type != _|_ {parameters: type: class.type}
		if class.fsType != _|_ {parameters: "csi.storage.k8s.io/fstype": class.fsType}
		if class.encrypted {parameters: encrypted: "true"}
		if class.kmsKeyARN != _|_ {parameters: kmsKeyId: class.kmsKeyARN}
	}]
}
