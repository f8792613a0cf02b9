package cephcsi

Objects: storage: [_]: {
	params:     _
	version:    _
	kubernetes: _

	objects: [{
		apiVersion: "storage.k8s.io/v1"
		kind:       "CSIDriver"
		metadata: {name: params.driverName, labels: _labels}
		spec: {
			attachRequired: true
			podInfoOnMount: version >= 3_017_000
			fsGroupPolicy:  "File"
			if kubernetes >= 1_025_000 {seLinuxMount: true}
		}
	}, if params.storageClass != _|_ {
		let class = params.storageClass
		apiVersion: "storage.k8s.io/v1"
		kind:       "StorageClass"
		metadata: {name: class.name, labels: _labels}
		if class.default {metadata: annotations: "storageclass.kubernetes.io/is-default-class": "true"}
		provisioner:          params.driverName
		reclaimPolicy:        class.reclaimPolicy
		allowVolumeExpansion: true
		if class.mountOptions != _|_ {mountOptions: class.mountOptions}
		parameters: {
			clusterID:                   params.clusterID
			pool:                        class.pool
			"csi.storage.k8s.io/fstype": class.fsType
			if class.imageFeatures != "" {imageFeatures: class.imageFeatures}
			if class.dataPool != _|_ {dataPool: class.dataPool}
			if class.mounter != _|_ {mounter: class.mounter}
			for step in ["provisioner", "controller-expand", "node-stage", if version >= 3_015_001 {"controller-publish"}] {
				"csi.storage.k8s.io/\(step)-secret-name":      params.secretName
				"csi.storage.k8s.io/\(step)-secret-namespace": params.namespace
			}
		}
	}]
}
