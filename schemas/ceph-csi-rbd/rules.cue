package cephcsi

import "addgen.dev/addgen/cue/csi"

Rules: general: [_]: {
	params:     _
	cluster:    _
	version:    _
	kubernetes: _
	tags:       _

	let finalTags = tags

	rules: (csi.SidecarRules & {driver: {
		tags:      finalTags
		snapshots: params.volumeSnapshots
		resizing:  true
		installedAPIs: [if cluster.installedAPIs != _|_ for group in cluster.installedAPIs {group}]
		oldest: {"csi-provisioner": 3_002_000, "csi-attacher": 3_005_000, "csi-snapshotter": 4_000_000, "csi-resizer": 1_004_000}
	}}).driver.rules

	rules: {
		kubernetesTooOld: {
			when: kubernetes < 1_020_000
			code: "unsupported-kubernetes"
			blame: []
			message: "ceph-csi-rbd needs Kubernetes 1.20 or later, and the cluster has \(cluster.kubernetesVersion)"
			hint:    "use ceph-rbd-provisioner on this cluster"
		}
		fencingTooEarly: {
			when: params.fencing && version < 3_015_000
			code: "conflicting-parameters"
			blame: ["fencing"]
			message: "fencing needs ceph-csi v3.15.0 or later, and version is \(params.version)"
		}
		sharedPort: {
			when: params.hostNetwork && params.metrics.enabled && params.metrics.provisionerPort == params.metrics.nodePluginPort
			code: "conflicting-parameters"
			blame: ["metrics.provisionerPort", "hostNetwork"]
			message: "with hostNetwork, the provisioner and the node plugin would both need port \(params.metrics.nodePluginPort) of a node"
			hint:    "set metrics.provisionerPort to another port"
		}
		portsUnused: {
			when: !params.metrics.enabled
			unused: ["metrics.nodePluginPort", "metrics.provisionerPort"]
			message: "metrics.enabled is false"
		}
		secretUnused: {
			when: params.storageClass == _|_
			unused: ["secretName"]
			message: "only storageClass uses it, and that is not set"
		}
		if params.storageClass != _|_ {
			for feature, needed in _featureNeeds {
				"\(feature) needs \(needed)": {
					when: params.storageClass.imageFeatures =~ feature && params.storageClass.imageFeatures !~ needed
					code: "invalid-value"
					blame: ["storageClass.imageFeatures"]
					message: "the image feature \(feature) needs \(needed)"
					hint:    "add \(needed) to storageClass.imageFeatures"
				}
			}
			journalingNeedsNBD: {
				when: params.storageClass.imageFeatures =~ "journaling" && [if params.storageClass.mounter != _|_ {params.storageClass.mounter}, "rbd"][0] != "rbd-nbd"
				code: "conflicting-parameters"
				blame: ["storageClass.mounter", "storageClass.imageFeatures"]
				message: "the kernel cannot map images with the feature journaling"
				hint:    "set storageClass.mounter to rbd-nbd"
			}
		}
	}
}

_featureNeeds: {"object-map": "exclusive-lock", "fast-diff": "object-map", journaling: "exclusive-lock"}
