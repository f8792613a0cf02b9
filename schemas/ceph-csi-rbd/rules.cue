package cephcsi

import (
	"list"

	"addgen.dev/addgen/cue/csi"
)

Rules: general: [_]: {
	params: #Params
	cluster: {...}
	version:    int
	kubernetes: int
	tags: [string]: int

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
			when: kubernetes < _oldestKubernetes
			code: "unsupported-kubernetes"
			blame: []
			message: "ceph-csi-rbd needs Kubernetes 1.20 or later, and the cluster has \(cluster.kubernetesVersion)"
			hint:    "use ceph-rbd-provisioner on this cluster"
		}
		fencingTooEarly: {
			when: params.fencing && version < _since.fencing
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
		if params.topologyLabels != _|_ {
			repeatedLabel: {
				when: !list.UniqueItems(params.topologyLabels)
				code: "invalid-value"
				blame: ["topologyLabels"]
				message: "topologyLabels names a label twice, and the node plugin would exit"
			}
			longTopologyKey: {
				when: len("topology.\(params.driverName)") > 63
				code: "conflicting-parameters"
				blame: ["driverName"]
				message: "with topologyLabels, driverName can have at most 54 characters, and the node plugin would exit"
			}
		}
		if params.extraClusters != _|_ {
			repeatedCluster: {
				when: params.extraClusters[params.clusterID] != _|_
				code: "conflicting-parameters"
				blame: ["extraClusters.\"\(params.clusterID)\""]
				message: "\(params.clusterID) is already the addon's clusterID, and the driver would skip this entry"
				hint:    "to reach one cluster in two ways, give the second any other ID"
			}
		}
	}
}
