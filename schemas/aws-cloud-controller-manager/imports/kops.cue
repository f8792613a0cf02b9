package imports

import shared "addgen.dev/addgen/cue/imports"

// The first Kubernetes release on which kops runs the controller without being asked.
_alwaysSince: 1_024_000

// The settings that no parameter has, and their flags.
_kopsFlags: {
	cidrAllocatorType:         "cidr-allocator-type"
	concurrentNodeSyncs:       "concurrent-node-syncs"
	enableLeaderMigration:     "enable-leader-migration"
	nodeStatusUpdateFrequency: "node-status-update-frequency"
}

kops: {
	shared.Account
	values:     _
	kubernetes: _
	facts:      _

	let manager = values.cloudControllerManager
	let newest = "registry.k8s.io/provider-aws/cloud-controller-manager:v1.36.1"

	owns: ["cloudControllerManager"]

	// kops overwrites these.
	ignores: [for name in ["allocateNodeCIDRs", "clusterName", "configureCloudRoutes", "leaderElection"] {"cloudControllerManager.\(name)"}]
	defaults: cloudControllerManager: {
		image: newest
		if values.cloudControllerManager != _|_ || kubernetes >= _alwaysSince {cloudProvider: "aws"}
	}
	enabled: {
		from: ["cloudProvider", "cloudControllerManager.cloudProvider"]
		when: (*values.cloudProvider | "aws") == "aws" && manager.cloudProvider != _|_
	}
	convert: {
		version: {when: manager.image == newest, note: "version is that of kops in August 2026; older releases install others"}
		fixed: params: {
			clusterName:          values.metadata.name
			configureCloudRoutes: values.networking.kubenet != _|_
			cloudConfigPath:      "/etc/kubernetes/cloud.config"
			tolerations: [{operator: "Exists"}]
			apiServer: {host: "127.0.0.1", port: 443}
		}
		arguments: {
			from: ["cloudControllerManager.clusterCIDR", for name, _ in _kopsFlags {"cloudControllerManager.\(name)"}]
			params: extraArgs: (_name): [
				if manager.clusterCIDR != _|_ {"--cluster-cidr=\(manager.clusterCIDR)"},
				for name, flag in _kopsFlags if manager[name] != _|_ {"--\(flag)=\(manager[name])"},
			]
		}
		(shared.KopsRole & {spec: values, "facts": facts, account: _name, workload: "DaemonSet/\(_name)"}).convert
	}
}
