// Package csi holds what CSI drivers share: facts about the sidecars that the
// Kubernetes project builds, the types of common parameters, and classes.
package csi

#KubeletDir: =~"^(/[\\w.@+-]+)+/?$" & !~"/\\.\\.?(/|$)" @expect("an absolute path such as /var/lib/kubelet")

#LogLevel: int & >=0 & <=10

// What every driver's storage classes take. A driver embeds it beside its own fields.
#StorageClass: {
	// Whether claims that name no class get this one.
	default: *false | bool

	// What becomes of a volume when its claim is deleted.
	reclaimPolicy: *"Delete" | "Retain"

	// Whether a volume is made with its claim, or once a pod that uses it is
	// scheduled. Default: the latter where the driver's volumes belong to a zone.
	volumeBindingMode?: "Immediate" | "WaitForFirstConsumer"

	// Whether a claim can grow. Default: true if csi-resizer runs.
	allowVolumeExpansion?: bool

	// Options for mounting the file system, such as "discard".
	mountOptions?: [...string & !=""]

	// Further parameters, under the driver's own names.
	parameters?: [string]: string
}

#VolumeSnapshotClass: {
	// Whether snapshots that name no class get this one.
	default: *false | bool

	// What becomes of the data when its VolumeSnapshot is deleted.
	deletionPolicy: *"Delete" | "Retain"

	// Further parameters, under the driver's own names.
	parameters?: [string]: string
}
