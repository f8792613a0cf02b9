package cephcsi

import "addgen.dev/addgen/cue/csi"

Addon: {
	summary: "The CSI driver for Ceph RBD block volumes"
	prerequisites: [
		"A Ceph cluster that every node can reach, with an initialised RBD pool.",
		"A Secret, named by secretName and in the addon's namespace, with a Ceph user's userID and userKey.",
		"The rbd kernel module on the nodes, or nbd for the rbd-nbd mounter.",
		"For volumeSnapshots, the snapshot CRDs and snapshot-controller.",
		"A namespace that admits privileged pods with the host's network and process IDs.",
	]
	departures: [
		"The objects follow those of upstream's Helm chart for a release named ceph-csi-rbd, without the labels chart and heritage.",
		"csi-snapshotter and its permissions come only with volumeSnapshots.",
		"Each sidecar's flags follow its own tag, and VolumeAttributesClasses can be read as soon as a sidecar uses them by default, which is in v3.16.",
		"csi-provisioner may watch and update VolumeSnapshots from the tags that hold one during a restore.",
		"With kms, the driver is told its namespace before v3.16 too, since it looks for the service's Secret there.",
		"instanceID also reaches csi-rbdplugin-controller, which would otherwise rebuild volumes' records under the default ID.",
		"v3.12.0 and v3.12.1 get the topology settings and permissions of v3.12.2.",
	]
	workloads: {main: _provisioner, node: _nodePlugin}
	known: [{first: "v3.12", last: "v3.17"}]
	flags: {
		"csi-rbdplugin": {
			"--logslowopinterval": since: "v3.13.0"
			"--automaxprocs": since:      "v3.15.0"
			"--enable-fencing": since:    "v3.15.0"
			"--feature-gates": since:     "v3.17.0"
		}
		"csi-provisioner":  csi.ProvisionerFlags
		"csi-attacher":     csi.AttacherFlags
		"csi-snapshotter":  csi.SnapshotterFlags
		"csi-resizer":      csi.ResizerFlags
		"driver-registrar": csi.RegistrarFlags
	}
}

_name:        "ceph-csi-rbd"
_provisioner: "ceph-csi-rbd-provisioner"
_nodePlugin:  "ceph-csi-rbd-nodeplugin"

_labels: {app: _name, release: _name}
_provisionerLabels: {app: _name, release: _name, component: "provisioner"}
_nodeLabels: {app: _name, release: _name, component: "nodeplugin"}
