package imports

import shared "addgen.dev/addgen/cue/imports"

kubespray: {
	values:     _
	kubernetes: _

	let release = shared.Kubespray & {version: kubernetes}
	let tags = [for row in _sidecars if release.minor >= row.since {row}][0]
	let registry = [if release.minor >= 22 {"registry.k8s.io/sig-storage"}, "quay.io/k8scsi"][0]

	owns: ["aws_ebs_*", "restrict_az_provisioning"]
	defaults: {
		aws_ebs_csi_enabled:        false
		aws_ebs_csi_plugin_version: "v0.5.0"
		persistent_volumes_enabled: false
		restrict_az_provisioning:   false
		aws_ebs_availability_zones: ["eu-west-3c"]
		for name, image in _images {
			"csi_\(name)_image_repo": "\(registry)/\(image)"
			"csi_\(name)_image_tag":  tags[name]
		}
	}
	enabled: {from: ["aws_ebs_csi_enabled"], when: values.aws_ebs_csi_enabled}
	convert: {
		versions: note: "image tags that the files do not set are those of \(release.name)"
		snapshots: {shared.Snapshots, when: values.aws_ebs_csi_enable_volume_snapshot}
		storageClass: {
			from: ["persistent_volumes_enabled"]
			when: values.persistent_volumes_enabled
			params: storageClass: {type: "gp2", fsType: "xfs"}
		}
		zones: {
			from: ["restrict_az_provisioning", "aws_ebs_availability_zones"]
			when: values.persistent_volumes_enabled && values.restrict_az_provisioning
			params: patches: "StorageClass/ebs-sc": allowedTopologies: [{
				matchLabelExpressions: [{key: "topology.ebs.csi.aws.com/zone", "values": values.aws_ebs_availability_zones}]
			}]
		}
	}
}

_images: {
	attacher:              "csi-attacher"
	provisioner:           "csi-provisioner"
	resizer:               "csi-resizer"
	snapshotter:           "csi-snapshotter"
	livenessprobe:         "livenessprobe"
	node_driver_registrar: "csi-node-driver-registrar"
}

// kubespray's sidecars, from the minor release of Kubernetes that they came with.
_sidecars: [
	{since: 36, attacher: "v4.5.1", provisioner: "v4.0.1", resizer: "v1.10.1", snapshotter: "v7.0.2", livenessprobe: "v2.11.0", node_driver_registrar: "v2.4.0"},
	{since: 34, attacher: "v4.4.2", provisioner: "v3.6.2", resizer: "v1.9.2", snapshotter: "v6.3.2", livenessprobe: "v2.11.0", node_driver_registrar: "v2.4.0"},
	{since: 23, attacher: "v3.3.0", provisioner: "v3.0.0", resizer: "v1.3.0", snapshotter: "v5.0.0", livenessprobe: "v2.5.0", node_driver_registrar: "v2.4.0"},
	{since: 22, attacher: "v3.3.0", provisioner: "v3.0.0", resizer: "v1.3.0", snapshotter: "v4.2.1", livenessprobe: "v2.5.0", node_driver_registrar: "v2.4.0"},
	{since: 19, attacher: "v2.2.0", provisioner: "v1.6.0", resizer: "v0.5.0", snapshotter: "v2.1.1", livenessprobe: "v2.0.0", node_driver_registrar: "v1.3.0"},
	{since: 0, attacher: "v1.2.1", provisioner: "v1.3.0", resizer: "v0.2.0", snapshotter: "v1.2.0", livenessprobe: "v1.1.0", node_driver_registrar: "v1.1.0"},
]
