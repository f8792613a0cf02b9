package ebs

import (
	"strconv"

	"addgen.dev/addgen/cue/aws"
	"addgen.dev/addgen/cue/csi"
	"addgen.dev/addgen/cue/kit"
)

Rules: general: [_]: {
	params: #Params
	cluster: {...}
	version:    int
	kubernetes: int
	tags: [string]: int

	let modern = version >= _since.modern
	let needed = [if modern {_oldestKubernetes.modern}, _oldestKubernetes.early][0]
	let tooNew = kubernetes < needed.number
	let resizes = [if params.volumeResizing != _|_ {params.volumeResizing}, modern][0]
	let runs = {"csi-provisioner": true, "csi-attacher": true, "csi-snapshotter": params.volumeSnapshots, "csi-resizer": resizes}
	let finalTags = tags

	rules: (csi.SidecarRules & {driver: {
		tags:      finalTags
		snapshots: params.volumeSnapshots
		resizing:  resizes
		installedAPIs: [if cluster.installedAPIs != _|_ for group in cluster.installedAPIs {group}]
		if modern {
			oldest: {"csi-provisioner": 2_000_000, "csi-attacher": 3_002_000, "csi-snapshotter": 5_000_000, "csi-resizer": 1_000_000, "liveness-probe": 1_001_000}
			oldest: "node-driver-registrar": [if version >= _since.registrarEndpoint {2_001_000}, 2_003_000][0]
		}
		if !modern {
			// The attacher and the snapshotter elect a leader on a Lease from v1.1.0.
			let electing = [if params.replicas > 1 {1_001_000}, 1_000_000][0]
			oldest: {"csi-provisioner": 1_001_000, "csi-attacher": electing, "csi-snapshotter": electing}
		}
	}}).driver.rules

	rules: {
		kubernetesTooOld: {
			when: tooNew
			code: "unsupported-kubernetes"
			blame: ["version", "cluster.kubernetesVersion"]
			message: "the EBS driver \(params.version) needs Kubernetes \(needed.name) or later, and the cluster has \(cluster.kubernetesVersion)"
			if kubernetes >= _oldestKubernetes.early.number {hint: "remove version, to get the newest release that fits"}
		}
		if !tooNew && kubernetes < _oldestKubernetes.modern.number for name, needs in _kubernetesNeeds {
			let unmet = [for need in needs if tags[name] >= need.since && kubernetes < need.number {need.name}]
			if len(unmet) > 0 {
				"\(name) too new": {
					when: runs[name]
					code: "unsupported-kubernetes"
					blame: ["images.\(name).tag", "version", "cluster.kubernetesVersion"]
					message: "this version of \(name) needs Kubernetes \(unmet[0]) or later"
					hint:    "set images.\(name).tag to an older release"
				}
			}
		}
		if !modern {
			kubernetesTooNew: {
				let known = (version & #EarlyReleases) != _|_ // any other is reported as untested
				when: known && kubernetes >= kit.KubernetesSince.noBetaAPIs && (tags["csi-provisioner"] < csi.ProvisionerSince.v1APIs || tags["csi-attacher"] < csi.AttacherSince.v1APIs ||
					params.volumeSnapshots && tags["csi-snapshotter"] < csi.SnapshotterSince.separateController)
				code: "unsupported-kubernetes"
				blame: ["version"]
				message: "the sidecars of the EBS driver \(params.version) use beta APIs that Kubernetes 1.22 removed"
				hint:    "raise version to v1.45.0 or later"
			}
			snapshotClassesTooEarly: {
				when: params.volumeSnapshots && tags["csi-snapshotter"] < csi.SnapshotterSince.separateController
				unused: ["volumeSnapshotClasses"]
				message: "it needs csi-snapshotter v2.0.0 or later"
			}
			regionTooEarly: {
				when: version < _since.region
				unused: ["region", "extraVolumeTags"]
				message: "it needs the driver v0.5.0 or later"
			}
			clusterIDTooEarly: {
				when: version < _since.clusterID
				unused: ["clusterID", "volumeAttachLimit"]
				message: "it needs the driver v0.6.0 or later"
			}
			reservationTooEarly: {
				when: true
				unused: ["reservedVolumeAttachments"]
				message: "it needs the driver v1.45.0 or later"
			}
			defaultFSTypeTooEarly: {
				when: tags["csi-provisioner"] < csi.ProvisionerSince.defaultFSType
				unused: ["defaultFSType"]
				message: "it needs csi-provisioner v2.0.0 or later"
			}
		}
		schedulingAlwaysOn: {
			when: !params.volumeScheduling && (modern || tags["csi-provisioner"] >= csi.ProvisionerSince.topologyAlwaysOn)
			code: "conflicting-parameters"
			blame: ["volumeScheduling"]
			message: "volumeScheduling is always on after the driver v0.8, and from csi-provisioner v5.0.0"
			hint:    "remove it; a StorageClass with volumeBindingMode Immediate creates volumes before their pods are scheduled"
		}
		twoAttachLimits: {
			when: modern && params.volumeAttachLimit != _|_ && params.reservedVolumeAttachments != _|_
			code: "conflicting-parameters"
			blame: ["reservedVolumeAttachments"]
			message: "the driver takes either volumeAttachLimit or reservedVolumeAttachments, not both"
		}
		if params.extraVolumeTags != _|_ for key, _ in params.extraVolumeTags if key !~ _tagKey || key =~ _reservedTagKey {
			"tag \(key)": {
				when: true
				code: "invalid-value"
				blame: ["extraVolumeTags.\(strconv.Quote(key))"]
				message: "the tag key \(strconv.Quote(key)) is reserved or not valid"
				hint:    "a key has 1 to 128 characters, none of them a comma, = or $, and does not start with aws:, kubernetes.io or ebs.csi.aws.com/"
			}
		}
	}
}

// This is a group of its own because a role differs in every cluster.
Rules: identity: [_]: {
	params: #Params
	cluster: {...}

	rules: {
		if cluster.region != _|_ || cluster.account != _|_ || params.serviceAccountAnnotations != _|_ {
			(aws.Rules & {run: {
				region:      cluster.region
				account:     cluster.account
				annotations: params.serviceAccountAnnotations
				accounts:    params.serviceAccounts
				named: {"region": params.region, roleARN: params.roleARN}
			}}).run.rules
		}
	}
}

#EarlyReleases: >=4_000 & <9_000

_oldestKubernetes: {early: {number: 1_014_000, name: "1.14"}, modern: {number: 1_020_000, name: "1.20"}}

// The Kubernetes release that a sidecar needs from a tag on, newest first.
_kubernetesNeeds: {
	"csi-provisioner": [{since: 3_000_000, number: 1_020_000, name: "1.20"}, {since: 2_000_000, number: 1_017_000, name: "1.17"}]
	"csi-attacher": [{since: 3_000_000, number: 1_017_000, name: "1.17"}]
	"csi-snapshotter": [{since: 4_001_000, number: 1_020_000, name: "1.20"}, {since: 2_000_000, number: 1_017_000, name: "1.17"}]
	"csi-resizer": [{since: 1_000_000, number: 1_016_000, name: "1.16"}]
}

_tagKey:         "^[^,=$\\n]{1,128}$"
_reservedTagKey: "^(aws:|kubernetes\\.io|ebs\\.csi\\.aws\\.com/|(CSIVolumeName|CSIVolumeSnapshotName)$)"
