package ocicsi

import "addgen.dev/addgen/cue/csi"

Addon: {
	summary: "The CSI drivers for Oracle Cloud's block volumes, File Storage and Lustre"
	cloud:   "oci"
	prerequisites: [
		"Oracle's cloud controller manager, which gives each node its provider ID, zone and compartment.",
		"An OCI policy that lets the user, or the control-plane nodes' dynamic group, use instances and manage volumes and file systems.",
		"With existingSecret, a Secret of that name in the addon's namespace.",
		"iscsiadm on the nodes for iSCSI attachments, an NFS client for File Storage, and a Lustre client for Lustre.",
		"For volumeSnapshots, the snapshot CRDs, and snapshot-controller unless snapshotController is true.",
		"A namespace that admits privileged pods.",
	]
	departures: [
		"The objects follow Oracle's release manifests. Its chart has the same names and selectors, unless customHandle is set.",
		"csi-snapshotter and snapshot-controller run only on request.",
		"Control-plane nodes are selected by affinity on their role label, whatever its value.",
		"The controller restarts when config changes, and names no pull Secret.",
		"The registrars have no preStop hook, since their image has no shell.",
		"Sidecars that use VolumeAttributesClasses by default may read them.",
		"useWorkloadIdentity is not offered, since Oracle's manifests lack its variables.",
	]
	workloads: {
		(_controller): {role: "main", summary: "Creates, attaches and grows volumes"}
		(_node): {role: "node", summary: "Mounts volumes on each node"}
	}
	known: [{first: "v1.29", last: "v1.35"}]
	flags: {
		for driver in _drivers {
			(driver.provisioner): csi.ProvisionerFlags
			(driver.registrar):   csi.RegistrarFlags
		}
		"csi-attacher":    csi.AttacherFlags
		"csi-snapshotter": csi.SnapshotterFlags
		"csi-resizer":     csi.ResizerFlags
	}
}

_controller: "csi-oci-controller"
_node:       "csi-oci-node"
_account:    "csi-oci-node-sa"

// One program serves three drivers. Each has a provisioner, a registrar, and a socket in either pod.
_drivers: {
	block: {name: "blockvolume.csi.oraclecloud.com", provisioner: "csi-volume-provisioner", registrar: "csi-node-registrar", prefix: "csi", volume: "plugin-dir", dir: "/csi"}
	fss: {name: "fss.csi.oraclecloud.com", provisioner: "csi-fss-volume-provisioner", registrar: "csi-node-registrar-fss", prefix: "csi-fss", volume: "fss-plugin-dir", dir: "/fss"}
	lustre: {name: "lustre.csi.oraclecloud.com", provisioner: "csi-lustre-volume-provisioner", registrar: "csi-node-registrar-lustre", prefix: "csi-lustre", volume: "lustre-plugin-dir", dir: "/lustre"}
}
