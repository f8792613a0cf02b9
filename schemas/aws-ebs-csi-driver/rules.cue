package ebs

import (
	"strconv"

	"addgen.dev/addgen/cue/csi"
)

Rules: general: [_]: {
	params:     _
	cluster:    _
	version:    _
	kubernetes: _
	tags:       _

	let modern = version >= _modern
	let minor = [if modern {20}, 14][0]
	let tooNew = kubernetes < 1_000_000+1_000*minor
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
			oldest: "node-driver-registrar": [if version >= 1_055_000 {2_001_000}, 2_003_000][0]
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
			message: "the EBS driver \(params.version) needs Kubernetes 1.\(minor) or later, and the cluster has \(cluster.kubernetesVersion)"
			if kubernetes >= 1_014_000 {hint: "remove version, to get the newest release that fits"}
		}
		if !tooNew && kubernetes < 1_020_000 for name, needs in _kubernetesNeeds {
			let unmet = [for need in needs if tags[name] >= need.since && kubernetes < 1_000_000+1_000*need.minor {need.minor}]
			if len(unmet) > 0 {
				"\(name) too new": {
					when: runs[name]
					code: "unsupported-kubernetes"
					blame: ["images.\(name).tag", "version", "cluster.kubernetesVersion"]
					message: "this version of \(name) needs Kubernetes 1.\(unmet[0]) or later"
					hint:    "set images.\(name).tag to an older release"
				}
			}
		}
		if !modern {
			kubernetesTooNew: {
				let known = version >= 4_000 && version < 9_000 // any other is reported as untested
				when: known && kubernetes >= 1_022_000 && (tags["csi-provisioner"] < 2_000_000 || tags["csi-attacher"] < 3_000_000 ||
					params.volumeSnapshots && tags["csi-snapshotter"] < 2_000_000)
				code: "unsupported-kubernetes"
				blame: ["version"]
				message: "the sidecars of the EBS driver \(params.version) use beta APIs that Kubernetes 1.22 removed"
				hint:    "raise version to v1.45.0 or later"
			}
			gp3TooEarly: {
				when: version < 8_000 && params.storageClass.type == "gp3"
				code: "conflicting-parameters"
				blame: ["storageClass.type"]
				message: "gp3 volumes need the driver v0.8.0 or later, and version is \(params.version)"
			}
			standardTooEarly: {
				when: version < 5_000 && params.storageClass.type == "standard"
				code: "conflicting-parameters"
				blame: ["storageClass.type"]
				message: "standard volumes need the driver v0.5.0 or later, and version is \(params.version)"
			}
			regionTooEarly: {
				when: version < 5_000
				unused: ["region", "extraVolumeTags"]
				message: "it needs the driver v0.5.0 or later"
			}
			clusterIDTooEarly: {
				when: version < 6_000
				unused: ["clusterID", "volumeAttachLimit"]
				message: "it needs the driver v0.6.0 or later"
			}
			reservationTooEarly: {
				when: true
				unused: ["reservedVolumeAttachments"]
				message: "it needs the driver v1.45.0 or later"
			}
			defaultFSTypeTooEarly: {
				when: tags["csi-provisioner"] < 2_000_000
				unused: ["defaultFSType"]
				message: "it needs csi-provisioner v2.0.0 or later"
			}
		}
		schedulingAlwaysOn: {
			when: !params.volumeScheduling && (modern || tags["csi-provisioner"] >= 5_000_000)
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
		twoRoles: {
			when: params.roleARN != params.serviceAccountAnnotations."eks.amazonaws.com/role-arn"
			code: "conflicting-parameters"
			blame: ["roleARN", "serviceAccountAnnotations.\"eks.amazonaws.com/role-arn\""]
			message: "roleARN and serviceAccountAnnotations give eks.amazonaws.com/role-arn different values"
			hint:    "remove the annotation"
		}
		if params.storageClass != _|_ {
			keyUnused: {
				when: !params.storageClass.encrypted
				unused: ["storageClass.kmsKeyARN"]
				message: "storageClass.encrypted is false"
			}
		}
	}
}

// The Kubernetes minor release that a sidecar needs from a tag on, newest first.
_kubernetesNeeds: {
	"csi-provisioner": [{since: 3_000_000, minor: 20}, {since: 2_000_000, minor: 17}]
	"csi-attacher": [{since: 3_000_000, minor: 17}]
	"csi-snapshotter": [{since: 4_001_000, minor: 20}, {since: 2_000_000, minor: 17}]
	"csi-resizer": [{since: 1_000_000, minor: 16}]
}

_tagKey:         "^[^,=$\\n]{1,128}$"
_reservedTagKey: "^(aws:|kubernetes\\.io|ebs\\.csi\\.aws\\.com/|(CSIVolumeName|CSIVolumeSnapshotName)$)"
