package ebs

// The driver's release from which each of these holds.
_since: {
	modern:             1_000_000 // the objects follow upstream's own manifests, not kubespray's
	region:             5_000     // and extraVolumeTags
	clusterID:          6_000     // and volumeAttachLimit
	extraTagsFlag:      8_000
	gp3ByDefault:       8_000
	loggingFormat:      1_016_000
	userAgent:          1_019_000
	preStopHook:        1_023_000
	batching:           1_025_000
	mountPointPrefix:   1_037_000
	longAttachTimeout:  1_046_000
	updatesAllocatable: 1_046_000
	sageMaker:          1_047_000
	nodeReadiness:      1_047_000
	slowHealthCheck:    1_049_000 // it calls EC2
	logsAsLastWords:    1_049_000
	attributesFallback: 1_054_000
	mutableAllocatable: 1_055_000
	registrarEndpoint:  1_055_000
	a1Instances:        1_055_000
	smallSidecars:      1_057_000
	nodePolicy:         1_068_000
}

// Likewise for Kubernetes.
_kubernetesSince: {
	nodeInToken:        1_030_000 // and ValidatingAdmissionPolicy v1
	attributesClasses:  1_031_000
	mutableAllocatable: 1_033_000
}

// A release is the default from the oldest Kubernetes that all its sidecars run on.
Addon: releases: [
	{version: "v0.4.0", images: {
		"ebs-plugin":            "docker.io/amazon/aws-ebs-csi-driver"
		"csi-provisioner":       "quay.io/k8scsi/csi-provisioner:v1.3.0"
		"csi-attacher":          "quay.io/k8scsi/csi-attacher:v1.2.1"
		"csi-snapshotter":       "quay.io/k8scsi/csi-snapshotter:v1.2.0"
		"csi-resizer":           "quay.io/k8scsi/csi-resizer:v0.2.0"
		"liveness-probe":        "quay.io/k8scsi/livenessprobe:v1.1.0"
		"node-driver-registrar": "quay.io/k8scsi/csi-node-driver-registrar:v1.1.0"
	}},
	{version: "v0.5.0", kubernetes: first: "1.14"},
	{version: "v0.6.0", kubernetes: first: "1.17", images: {
		"csi-provisioner": "quay.io/k8scsi/csi-provisioner:v1.5.0"
		"csi-snapshotter": "quay.io/k8scsi/csi-snapshotter:v2.1.1"
		"csi-resizer":     "quay.io/k8scsi/csi-resizer:v0.3.0"
	}},
	{version: "v0.8.0", kubernetes: first: "1.17", images: "ebs-plugin": "registry.k8s.io/provider-aws/aws-ebs-csi-driver"},
	{version: "v0.8.1", kubernetes: first: "1.17", images: {
		"csi-attacher":          "quay.io/k8scsi/csi-attacher:v2.2.0"
		"liveness-probe":        "registry.k8s.io/sig-storage/livenessprobe:v2.1.0"
		"node-driver-registrar": "quay.io/k8scsi/csi-node-driver-registrar:v1.3.0"
	}},
	{version: "v0.8.2", kubernetes: first: "1.17"},
	{version: "v1.45.0", kubernetes: first: "1.20", images: {
		"ebs-plugin":            "public.ecr.aws/ebs-csi-driver/aws-ebs-csi-driver"
		"csi-provisioner":       "public.ecr.aws/csi-components/csi-provisioner:v5.3.0-eksbuild.2"
		"csi-attacher":          "public.ecr.aws/csi-components/csi-attacher:v4.9.0-eksbuild.2"
		"csi-snapshotter":       "public.ecr.aws/csi-components/csi-snapshotter:v8.2.0-eksbuild.2"
		"csi-resizer":           "public.ecr.aws/csi-components/csi-resizer:v1.14.0-eksbuild.2"
		"liveness-probe":        "public.ecr.aws/csi-components/livenessprobe:v2.16.0-eksbuild.3"
		"node-driver-registrar": "public.ecr.aws/csi-components/csi-node-driver-registrar:v2.14.0-eksbuild.3"
	}},
	{version: "v1.46.0", kubernetes: first: "1.20", images: {
		"csi-provisioner":       "public.ecr.aws/csi-components/csi-provisioner:v5.3.0-eksbuild.3"
		"csi-attacher":          "public.ecr.aws/csi-components/csi-attacher:v4.9.0-eksbuild.3"
		"csi-snapshotter":       "public.ecr.aws/csi-components/csi-snapshotter:v8.3.0-eksbuild.1"
		"csi-resizer":           "public.ecr.aws/csi-components/csi-resizer:v1.14.0-eksbuild.3"
		"liveness-probe":        "public.ecr.aws/csi-components/livenessprobe:v2.16.0-eksbuild.4"
		"node-driver-registrar": "public.ecr.aws/csi-components/csi-node-driver-registrar:v2.14.0-eksbuild.4"
	}},
	{version: "v1.47.0", kubernetes: first: "1.20"},
	{version: "v1.47.1", kubernetes: first: "1.20", images: {
		"csi-provisioner":       "public.ecr.aws/csi-components/csi-provisioner:v5.3.0-eksbuild.4"
		"csi-attacher":          "public.ecr.aws/csi-components/csi-attacher:v4.9.0-eksbuild.4"
		"csi-snapshotter":       "public.ecr.aws/csi-components/csi-snapshotter:v8.3.0-eksbuild.2"
		"csi-resizer":           "public.ecr.aws/csi-components/csi-resizer:v1.14.0-eksbuild.4"
		"liveness-probe":        "public.ecr.aws/csi-components/livenessprobe:v2.16.0-eksbuild.5"
		"node-driver-registrar": "public.ecr.aws/csi-components/csi-node-driver-registrar:v2.14.0-eksbuild.5"
	}},
	{version: "v1.49.0", kubernetes: first: "1.20"},
	{version: "v1.49.2", kubernetes: first: "1.20", images: {
		"csi-provisioner":       "public.ecr.aws/csi-components/csi-provisioner:v5.3.0-eksbuild.5"
		"csi-attacher":          "public.ecr.aws/csi-components/csi-attacher:v4.10.0-eksbuild.2"
		"csi-snapshotter":       "public.ecr.aws/csi-components/csi-snapshotter:v8.4.0-eksbuild.2"
		"csi-resizer":           "public.ecr.aws/csi-components/csi-resizer:v1.14.0-eksbuild.5"
		"liveness-probe":        "public.ecr.aws/csi-components/livenessprobe:v2.17.0-eksbuild.2"
		"node-driver-registrar": "public.ecr.aws/csi-components/csi-node-driver-registrar:v2.15.0-eksbuild.2"
	}},
	{version: "v1.50.0", kubernetes: first: "1.20", images: {
		"csi-provisioner":       "public.ecr.aws/csi-components/csi-provisioner:v5.3.0-eksbuild.4"
		"csi-attacher":          "public.ecr.aws/csi-components/csi-attacher:v4.9.0-eksbuild.4"
		"csi-snapshotter":       "public.ecr.aws/csi-components/csi-snapshotter:v8.3.0-eksbuild.2"
		"csi-resizer":           "public.ecr.aws/csi-components/csi-resizer:v1.14.0-eksbuild.4"
		"liveness-probe":        "public.ecr.aws/csi-components/livenessprobe:v2.16.0-eksbuild.5"
		"node-driver-registrar": "public.ecr.aws/csi-components/csi-node-driver-registrar:v2.14.0-eksbuild.5"
	}},
	{version: "v1.50.3", kubernetes: first: "1.20", images: {
		"csi-provisioner":       "public.ecr.aws/csi-components/csi-provisioner:v5.3.0-eksbuild.5"
		"csi-attacher":          "public.ecr.aws/csi-components/csi-attacher:v4.10.0-eksbuild.2"
		"csi-snapshotter":       "public.ecr.aws/csi-components/csi-snapshotter:v8.4.0-eksbuild.2"
		"csi-resizer":           "public.ecr.aws/csi-components/csi-resizer:v1.14.0-eksbuild.5"
		"liveness-probe":        "public.ecr.aws/csi-components/livenessprobe:v2.17.0-eksbuild.2"
		"node-driver-registrar": "public.ecr.aws/csi-components/csi-node-driver-registrar:v2.15.0-eksbuild.2"
	}},
	{version: "v1.51.0", kubernetes: first: "1.20", images: {
		"csi-provisioner":       "public.ecr.aws/csi-components/csi-provisioner:v5.3.0-eksbuild.4"
		"csi-attacher":          "public.ecr.aws/csi-components/csi-attacher:v4.9.0-eksbuild.4"
		"csi-snapshotter":       "public.ecr.aws/csi-components/csi-snapshotter:v8.3.0-eksbuild.2"
		"csi-resizer":           "public.ecr.aws/csi-components/csi-resizer:v1.14.0-eksbuild.4"
		"liveness-probe":        "public.ecr.aws/csi-components/livenessprobe:v2.16.0-eksbuild.5"
		"node-driver-registrar": "public.ecr.aws/csi-components/csi-node-driver-registrar:v2.14.0-eksbuild.5"
	}},
	{version: "v1.51.2", kubernetes: first: "1.20", images: {
		"csi-provisioner":       "public.ecr.aws/csi-components/csi-provisioner:v5.3.0-eksbuild.5"
		"csi-attacher":          "public.ecr.aws/csi-components/csi-attacher:v4.10.0-eksbuild.2"
		"csi-snapshotter":       "public.ecr.aws/csi-components/csi-snapshotter:v8.4.0-eksbuild.2"
		"csi-resizer":           "public.ecr.aws/csi-components/csi-resizer:v1.14.0-eksbuild.5"
		"liveness-probe":        "public.ecr.aws/csi-components/livenessprobe:v2.17.0-eksbuild.2"
		"node-driver-registrar": "public.ecr.aws/csi-components/csi-node-driver-registrar:v2.15.0-eksbuild.2"
	}},
	{version: "v1.52.0", kubernetes: first: "1.20", images: {
		"csi-provisioner":       "public.ecr.aws/csi-components/csi-provisioner:v5.3.0-eksbuild.4"
		"csi-attacher":          "public.ecr.aws/csi-components/csi-attacher:v4.9.0-eksbuild.4"
		"csi-snapshotter":       "public.ecr.aws/csi-components/csi-snapshotter:v8.3.0-eksbuild.2"
		"csi-resizer":           "public.ecr.aws/csi-components/csi-resizer:v1.14.0-eksbuild.4"
		"liveness-probe":        "public.ecr.aws/csi-components/livenessprobe:v2.16.0-eksbuild.5"
		"node-driver-registrar": "public.ecr.aws/csi-components/csi-node-driver-registrar:v2.14.0-eksbuild.5"
	}},
	{version: "v1.52.1", kubernetes: first: "1.20", images: {
		"csi-provisioner":       "public.ecr.aws/csi-components/csi-provisioner:v5.3.0-eksbuild.5"
		"csi-attacher":          "public.ecr.aws/csi-components/csi-attacher:v4.10.0-eksbuild.2"
		"csi-snapshotter":       "public.ecr.aws/csi-components/csi-snapshotter:v8.4.0-eksbuild.2"
		"csi-resizer":           "public.ecr.aws/csi-components/csi-resizer:v1.14.0-eksbuild.5"
		"liveness-probe":        "public.ecr.aws/csi-components/livenessprobe:v2.17.0-eksbuild.2"
		"node-driver-registrar": "public.ecr.aws/csi-components/csi-node-driver-registrar:v2.15.0-eksbuild.2"
	}},
	{version: "v1.54.0", kubernetes: first: "1.20", images: {
		"csi-provisioner":       "public.ecr.aws/csi-components/csi-provisioner:v6.1.0-eksbuild.2"
		"csi-attacher":          "public.ecr.aws/csi-components/csi-attacher:v4.10.0-eksbuild.3"
		"csi-snapshotter":       "public.ecr.aws/csi-components/csi-snapshotter:v8.4.0-eksbuild.3"
		"csi-resizer":           "public.ecr.aws/csi-components/csi-resizer:v2.0.0-eksbuild.3"
		"liveness-probe":        "public.ecr.aws/csi-components/livenessprobe:v2.17.0-eksbuild.3"
		"node-driver-registrar": "public.ecr.aws/csi-components/csi-node-driver-registrar:v2.15.0-eksbuild.3"
	}},
	{version: "v1.55.0", kubernetes: first: "1.20", images: {
		"csi-provisioner":       "public.ecr.aws/csi-components/csi-provisioner:v6.1.0-eksbuild.3"
		"csi-attacher":          "public.ecr.aws/csi-components/csi-attacher:v4.10.0-eksbuild.4"
		"csi-snapshotter":       "public.ecr.aws/csi-components/csi-snapshotter:v8.4.0-eksbuild.4"
		"csi-resizer":           "public.ecr.aws/csi-components/csi-resizer:v2.0.0-eksbuild.4"
		"liveness-probe":        "public.ecr.aws/csi-components/livenessprobe:v2.17.0-eksbuild.4"
		"node-driver-registrar": "public.ecr.aws/csi-components/csi-node-driver-registrar:v2.15.0-eksbuild.4"
	}},
	{version: "v1.56.0", kubernetes: first: "1.20", images: {
		"csi-provisioner":       "public.ecr.aws/csi-components/csi-provisioner:v6.1.1-eksbuild.1"
		"csi-attacher":          "public.ecr.aws/csi-components/csi-attacher:v4.11.0-eksbuild.1"
		"csi-snapshotter":       "public.ecr.aws/csi-components/csi-snapshotter:v8.5.0-eksbuild.1"
		"csi-resizer":           "public.ecr.aws/csi-components/csi-resizer:v2.1.0-eksbuild.1"
		"liveness-probe":        "public.ecr.aws/csi-components/livenessprobe:v2.18.0-eksbuild.1"
		"node-driver-registrar": "public.ecr.aws/csi-components/csi-node-driver-registrar:v2.16.0-eksbuild.1"
	}},
	{version: "v1.57.0", kubernetes: first: "1.20", images: {
		"csi-provisioner":       "public.ecr.aws/csi-components/csi-provisioner:v6.2.0-eksbuild.2"
		"csi-attacher":          "public.ecr.aws/csi-components/csi-attacher:v4.11.0-eksbuild.3"
		"csi-snapshotter":       "public.ecr.aws/csi-components/csi-snapshotter:v8.5.0-eksbuild.3"
		"csi-resizer":           "public.ecr.aws/csi-components/csi-resizer:v2.1.0-eksbuild.3"
		"liveness-probe":        "public.ecr.aws/csi-components/livenessprobe:v2.18.0-eksbuild.3"
		"node-driver-registrar": "public.ecr.aws/csi-components/csi-node-driver-registrar:v2.16.0-eksbuild.3"
	}},
	{version: "v1.59.0", kubernetes: first: "1.20", images: {
		"csi-provisioner":       "public.ecr.aws/csi-components/csi-provisioner:v6.2.0-eksbuild.3"
		"csi-attacher":          "public.ecr.aws/csi-components/csi-attacher:v4.11.0-eksbuild.4"
		"csi-snapshotter":       "public.ecr.aws/csi-components/csi-snapshotter:v8.5.0-eksbuild.4"
		"csi-resizer":           "public.ecr.aws/csi-components/csi-resizer:v2.1.0-eksbuild.4"
		"liveness-probe":        "public.ecr.aws/csi-components/livenessprobe:v2.18.0-eksbuild.4"
		"node-driver-registrar": "public.ecr.aws/csi-components/csi-node-driver-registrar:v2.16.0-eksbuild.4"
	}},
	{version: "v1.60.0", kubernetes: first: "1.20", images: {
		"csi-provisioner":       "public.ecr.aws/csi-components/csi-provisioner:v6.2.0-eksbuild.4"
		"csi-attacher":          "public.ecr.aws/csi-components/csi-attacher:v4.11.0-eksbuild.5"
		"csi-snapshotter":       "public.ecr.aws/csi-components/csi-snapshotter:v8.5.0-eksbuild.5"
		"csi-resizer":           "public.ecr.aws/csi-components/csi-resizer:v2.1.0-eksbuild.5"
		"liveness-probe":        "public.ecr.aws/csi-components/livenessprobe:v2.18.0-eksbuild.5"
		"node-driver-registrar": "public.ecr.aws/csi-components/csi-node-driver-registrar:v2.16.0-eksbuild.5"
	}},
	{version: "v1.60.1", kubernetes: first: "1.20", images: {
		"csi-provisioner":       "public.ecr.aws/csi-components/csi-provisioner:v6.2.0-eksbuild.5"
		"csi-attacher":          "public.ecr.aws/csi-components/csi-attacher:v4.11.0-eksbuild.6"
		"csi-snapshotter":       "public.ecr.aws/csi-components/csi-snapshotter:v8.5.0-eksbuild.6"
		"csi-resizer":           "public.ecr.aws/csi-components/csi-resizer:v2.1.0-eksbuild.6"
		"liveness-probe":        "public.ecr.aws/csi-components/livenessprobe:v2.18.0-eksbuild.6"
		"node-driver-registrar": "public.ecr.aws/csi-components/csi-node-driver-registrar:v2.16.0-eksbuild.6"
	}},
	{version: "v1.61.0", kubernetes: first: "1.20", images: {
		"csi-provisioner":       "public.ecr.aws/csi-components/csi-provisioner:v6.2.0-eksbuild.7"
		"csi-attacher":          "public.ecr.aws/csi-components/csi-attacher:v4.12.0-eksbuild.2"
		"csi-snapshotter":       "public.ecr.aws/csi-components/csi-snapshotter:v8.6.0-eksbuild.2"
		"csi-resizer":           "public.ecr.aws/csi-components/csi-resizer:v2.2.0-eksbuild.2"
		"liveness-probe":        "public.ecr.aws/csi-components/livenessprobe:v2.19.0-eksbuild.2"
		"node-driver-registrar": "public.ecr.aws/csi-components/csi-node-driver-registrar:v2.17.0-eksbuild.2"
	}},
	{version: "v1.62.0", kubernetes: first: "1.20", images: {
		"csi-provisioner": "public.ecr.aws/csi-components/csi-provisioner:v6.3.0-eksbuild.1"
	}},
	{version: "v1.63.0", kubernetes: first: "1.20", images: {
		"csi-provisioner":       "public.ecr.aws/csi-components/csi-provisioner:v6.3.0-eksbuild.2"
		"csi-attacher":          "public.ecr.aws/csi-components/csi-attacher:v4.12.0-eksbuild.3"
		"csi-snapshotter":       "public.ecr.aws/csi-components/csi-snapshotter:v8.6.0-eksbuild.3"
		"csi-resizer":           "public.ecr.aws/csi-components/csi-resizer:v2.2.1-eksbuild.1"
		"liveness-probe":        "public.ecr.aws/csi-components/livenessprobe:v2.19.0-eksbuild.3"
		"node-driver-registrar": "public.ecr.aws/csi-components/csi-node-driver-registrar:v2.17.0-eksbuild.3"
	}},
	{version: "v1.63.1", kubernetes: first: "1.20", images: {
		"csi-provisioner":       "public.ecr.aws/csi-components/csi-provisioner:v6.3.0-eksbuild.3"
		"csi-attacher":          "public.ecr.aws/csi-components/csi-attacher:v4.12.0-eksbuild.4"
		"csi-snapshotter":       "public.ecr.aws/csi-components/csi-snapshotter:v8.6.0-eksbuild.4"
		"csi-resizer":           "public.ecr.aws/csi-components/csi-resizer:v2.2.1-eksbuild.2"
		"liveness-probe":        "public.ecr.aws/csi-components/livenessprobe:v2.19.0-eksbuild.4"
		"node-driver-registrar": "public.ecr.aws/csi-components/csi-node-driver-registrar:v2.17.0-eksbuild.4"
	}},
	{version: "v1.64.0", kubernetes: first: "1.20", images: {
		"csi-provisioner":       "public.ecr.aws/csi-components/csi-provisioner:v6.3.0-eksbuild.4"
		"csi-attacher":          "public.ecr.aws/csi-components/csi-attacher:v4.12.0-eksbuild.5"
		"csi-snapshotter":       "public.ecr.aws/csi-components/csi-snapshotter:v8.6.0-eksbuild.5"
		"csi-resizer":           "public.ecr.aws/csi-components/csi-resizer:v2.2.1-eksbuild.3"
		"liveness-probe":        "public.ecr.aws/csi-components/livenessprobe:v2.19.0-eksbuild.5"
		"node-driver-registrar": "public.ecr.aws/csi-components/csi-node-driver-registrar:v2.17.0-eksbuild.5"
	}},
]
