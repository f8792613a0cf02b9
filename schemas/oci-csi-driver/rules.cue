package ocicsi

import (
	"addgen.dev/addgen/cue/csi"
	"addgen.dev/addgen/cue/oci"
)

Rules: general: [_]: {
	params: #Params
	cluster: {...}
	version:    int
	kubernetes: int
	tags: [string]: int

	let finalTags = tags
	let own = params.existingSecret == _|_

	rules: (csi.SidecarRules & {driver: {
		tags:      finalTags
		snapshots: params.volumeSnapshots
		resizing:  true
		installedAPIs: [if cluster.installedAPIs != _|_ for group in cluster.installedAPIs {group}]
		oldest: {for driver in _drivers {(driver.provisioner): csi.ProvisionerSince.leaderElectionFlag}, "csi-snapshotter": csi.SnapshotterSince.v1API}
	}}).driver.rules

	rules: {
		managedControlPlane: {
			when: cluster.controlPlaneNodes == 0
			code: "needs-control-plane"
			blame: []
			message: "oci-csi-driver's controller runs on control-plane nodes, and cluster.controlPlaneNodes is 0"
			hint:    "remove the addon: a managed control plane such as OKE already runs it"
		}
		kubernetesTooOld: {
			when: div(kubernetes, 1_000) < div(version, 1_000)
			code: "unsupported-kubernetes"
			blame: ["version", "cluster.kubernetesVersion"]
			message: "version \(params.version) needs Kubernetes 1.\(mod(div(version, 1_000), 1_000)) or later, and the cluster has \(cluster.kubernetesVersion)"
			hint:    "use the release whose number is the cluster's"
		}
		needsConfig: {
			when: own && params.config == _|_
			code: "missing-field"
			blame: ["config"]
			message: "oci-csi-driver needs config or existingSecret"
			hint:    "the smallest config is {useInstancePrincipals: true}; for an API key, set config.auth"
		}
		configUnused: {
			when: !own
			unused: ["config"]
			message: "existingSecret replaces the Secret that would hold it"
		}
		controllerAlone: {
			when: params.snapshotController && !params.volumeSnapshots
			code: "conflicting-parameters"
			blame: ["snapshotController"]
			message: "snapshotController needs volumeSnapshots"
			hint:    "set volumeSnapshots to true"
		}
		if (version & #MountsLustre) == _|_ {
			lustreTooEarly: {
				when: params.lustre
				code: "conflicting-parameters"
				blame: ["lustre"]
				message: "lustre needs version v1.31.2, or v1.32.1 or later, and version is \(params.version)"
			}
		}
	}
}

Rules: config: [_]: {
	params: #Params
	cluster: {...}

	rules: {}
	if params.existingSecret == _|_ && params.config != _|_ {
		rules: (oci.ConfigRules & {run: {
			config: params.config
			region: cluster.region
			apiKey: [if !params.config.useInstancePrincipals for field in ["tenancy", "user", "key", "fingerprint"] {field}]
		}}).run.rules
		rules: apiKeyUnused: {
			when: params.config.useInstancePrincipals
			unused: [for field in ["user", "key", "passphrase", "fingerprint"] {"config.auth.\(field)"}]
			message: "with useInstancePrincipals the controller uses no API key"
		}
		rules: limitsUnused: {
			when: params.config.rateLimiter.disableRateLimiter
			unused: [for limit in ["QPSRead", "BucketRead", "QPSWrite", "BucketWrite"] {"config.rateLimiter.rateLimit\(limit)"}]
			message: "config.rateLimiter.disableRateLimiter is true"
		}
	}
}

// The controller manager may also come from a chart, or from an addon of the project's own.
Rules: companions: [_]: {
	output: {...}

	rules: noControllerManager: {
		when: len([for workloads in [output.DaemonSet, output.Deployment] for workload in workloads if workload.metadata.name =~ "cloud-controller-manager" {}]) == 0
		code:     "missing-reference"
		severity: "warning"
		blame: []
		message: "the output has no oci-cloud-controller-manager, without which no volume can be attached"
		hint:    "turn that addon on, or waive this if the cluster gets it elsewhere"
	}
}
