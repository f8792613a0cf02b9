package ocicsi

// Lustre reached each line of releases in a patch: first the nodes, then the controller.
#MountsLustre:     >=1_031_002 & <1_032_000 | >=1_032_001
#ProvisionsLustre: >=1_032_002 & <1_033_000 | >=1_033_001

_readsAccountsSince: 1_029_001

// A release is the default from the Kubernetes of its own number, the oldest that Oracle supports it on.
Addon: releases: [for row in [
	{version: "v1.29.0", sidecars: {provisioner: "v5.0.1", attacher: "v4.6.1", resizer: "v1.11.1", snapshotter: "v6.2.0", registrar: "v2.5.1"}},
	{version: "v1.29.1", sidecars: _sidecars2024},
	{version: "v1.29.2"},
	{version: "v1.30.2", first: "1.30"},
	{version: "v1.31.2", first: "1.31"},
	{version: "v1.32.2", first: "1.32", sidecars: {provisioner: "v5.2.0", attacher: "v4.8.0", resizer: "v1.13.1", snapshotter: "v8.2.0", registrar: "v2.12.0"}},
	{version: "v1.32.3", first: "1.32"},
	{version: "v1.33.0", first: "1.33", sidecars: _sidecars2024},
	{version: "v1.33.2", first: "1.33"},
	{version: "v1.34.0", first: "1.34", sidecars: {provisioner: "v5.2.0", attacher: "v4.8.1", resizer: "v1.13.2", snapshotter: "v8.3.0", registrar: "v2.12.0"}},
	{version: "v1.34.2", first: "1.34"},
	{version: "v1.35.0", first: "1.35", sidecars: {provisioner: "v6.3.0", attacher: "v4.12.0", resizer: "v2.2.0", snapshotter: "v8.6.0", registrar: "v2.17.0"}},
] {
	version: row.version
	if row.first != _|_ {kubernetes: first: row.first}
	if row.sidecars != _|_ {
		images: {
			"oci-csi-controller-driver": "ghcr.io/oracle/cloud-provider-oci"
			"oci-csi-node-driver":       "ghcr.io/oracle/cloud-provider-oci"
			for driver in _drivers {
				(driver.provisioner): "registry.k8s.io/sig-storage/csi-provisioner:\(row.sidecars.provisioner)"
				(driver.registrar):   "registry.k8s.io/sig-storage/csi-node-driver-registrar:\(row.sidecars.registrar)"
			}
			"csi-attacher":        "registry.k8s.io/sig-storage/csi-attacher:\(row.sidecars.attacher)"
			"csi-resizer":         "registry.k8s.io/sig-storage/csi-resizer:\(row.sidecars.resizer)"
			"csi-snapshotter":     "registry.k8s.io/sig-storage/csi-snapshotter:\(row.sidecars.snapshotter)"
			"snapshot-controller": "registry.k8s.io/sig-storage/snapshot-controller:\(row.sidecars.snapshotter)"
		}
	}
}]

_sidecars2024: {provisioner: "v5.0.1", attacher: "v4.6.1", resizer: "v1.11.1", snapshotter: "v6.3.0", registrar: "v2.12.0"}
