package cephcsi

// The driver's release from which each of these holds.
_since: {
	logsSlowCalls:       3_013_000
	groupReplication:    3_014_000
	automaxprocs:        3_015_000
	fencing:             3_015_000
	publishSecret:       3_015_001
	podNamespace:        3_016_000
	nodeWatchesSecrets:  3_016_000
	sidecarAutomaxprocs: 3_016_000
	attributesClasses:   3_017_000
	podInfoOnMount:      3_017_000
}

_oldestKubernetes: 1_020_000

// A release is the default from the oldest Kubernetes that upstream tested it on.
Addon: releases: [
	{version: "v3.12.0", images: {
		"csi-rbdplugin":            "quay.io/cephcsi/cephcsi"
		"csi-rbdplugin-controller": "quay.io/cephcsi/cephcsi"
		"liveness-prometheus":      "quay.io/cephcsi/cephcsi"
		"csi-provisioner":          "registry.k8s.io/sig-storage/csi-provisioner:v5.0.1"
		"csi-attacher":             "registry.k8s.io/sig-storage/csi-attacher:v4.6.1"
		"csi-snapshotter":          "registry.k8s.io/sig-storage/csi-snapshotter:v8.0.1"
		"csi-resizer":              "registry.k8s.io/sig-storage/csi-resizer:v1.11.1"
		"driver-registrar":         "registry.k8s.io/sig-storage/csi-node-driver-registrar:v2.11.1"
	}},
	{version: "v3.12.3"},
	{version: "v3.13.1", kubernetes: first: "1.29", images: "csi-snapshotter": "registry.k8s.io/sig-storage/csi-snapshotter:v8.2.0"},
	{version: "v3.14.0", kubernetes: first: "1.30", images: {
		"csi-provisioner":  "registry.k8s.io/sig-storage/csi-provisioner:v5.1.0"
		"csi-attacher":     "registry.k8s.io/sig-storage/csi-attacher:v4.8.0"
		"csi-resizer":      "registry.k8s.io/sig-storage/csi-resizer:v1.13.1"
		"driver-registrar": "registry.k8s.io/sig-storage/csi-node-driver-registrar:v2.13.0"
	}},
	{version: "v3.14.2", kubernetes: first: "1.30"},
	{version: "v3.15.1", kubernetes: first: "1.31"},
	{version: "v3.16.0", kubernetes: first: "1.32", images: {
		"csi-provisioner":  "registry.k8s.io/sig-storage/csi-provisioner:v6.0.0"
		"csi-attacher":     "registry.k8s.io/sig-storage/csi-attacher:v4.10.0"
		"csi-snapshotter":  "registry.k8s.io/sig-storage/csi-snapshotter:v8.4.0"
		"csi-resizer":      "registry.k8s.io/sig-storage/csi-resizer:v2.0.0"
		"driver-registrar": "registry.k8s.io/sig-storage/csi-node-driver-registrar:v2.15.0"
	}},
	{version: "v3.16.2", kubernetes: first: "1.32"},
	{version: "v3.17.0", kubernetes: first: "1.33", images: {
		"csi-provisioner":  "registry.k8s.io/sig-storage/csi-provisioner:v6.2.0"
		"csi-attacher":     "registry.k8s.io/sig-storage/csi-attacher:v4.11.0"
		"csi-snapshotter":  "registry.k8s.io/sig-storage/csi-snapshotter:v8.5.0"
		"csi-resizer":      "registry.k8s.io/sig-storage/csi-resizer:v2.1.0"
		"driver-registrar": "registry.k8s.io/sig-storage/csi-node-driver-registrar:v2.16.0"
	}},
	{version: "v3.17.1", kubernetes: first: "1.34"},
]
