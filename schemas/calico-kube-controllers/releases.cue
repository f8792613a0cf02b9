package calico

// Calico's release from which each of these holds.
_since: {
	readiness:           3_003_000
	kdd:                 3_006_000
	upstreamForm:        3_012_000 // kubespray's labels, limits and permissions give way to Calico's own
	getsObjects:         3_013_000
	hostEndpoints:       3_014_000
	configResource:      3_014_000
	watchesBlocks:       3_018_000
	liveness:            3_019_000
	needsV1CRDs:         3_019_000
	watchesPods:         3_020_000
	reservations:        3_021_000
	watchesPools:        3_023_000
	podNetwork:          3_023_000
	statesLogLevel:      3_027_000
	tiers:               3_029_000
	namesControllers:    3_029_000
	nonRoot:             3_029_000
	loadBalancer:        3_030_000
	watchesEndpoints:    3_030_000
	etcdLoadBalancer:    3_030_003
	watchesNamespaces:   3_031_000
	migrations:          3_032_000
	virtualMachines:     3_032_001
	oneImage:            3_033_000 // all of Calico's programs are commands of /usr/bin/calico
	watchesReservations: 3_033_000
}

// This permission reached v3.28 in a patch, after v3.29.0 was out.
#ListsConfig: >=3_028_003 & <3_029_000 | >=3_029_002

// Likewise for Kubernetes.
_kubernetesSince: {criticalPriority: 1_011_001, v1CRDs: 1_016_000}

// A release is the default from the oldest Kubernetes that Calico tests it on.
Addon: releases: [
	{version: "v3.1.7", images: "calico-kube-controllers": "docker.io/calico/kube-controllers"},
	{version: "v3.2.8"},
	{version: "v3.3.7", kubernetes: first: "1.10"},
	{version: "v3.4.4", kubernetes: first: "1.10"},
	{version: "v3.5.8", kubernetes: first: "1.10"},
	{version: "v3.6.5", kubernetes: first: "1.11"},
	{version: "v3.7.5", kubernetes: first: "1.12"},
	{version: "v3.8.9", kubernetes: first: "1.13"},
	{version: "v3.9.6", kubernetes: first: "1.13"},
	{version: "v3.10.4", kubernetes: first: "1.14"},
	{version: "v3.11.3", kubernetes: first: "1.14"},
	{version: "v3.12.3", kubernetes: first: "1.14"},
	{version: "v3.13.4", kubernetes: first: "1.15"},
	{version: "v3.14.1", kubernetes: first: "1.16"},
	{version: "v3.15.5", kubernetes: first: "1.16"},
	{version: "v3.16.10", kubernetes: first: "1.16"},
	{version: "v3.17.6", kubernetes: first: "1.17", images: "calico-kube-controllers": "quay.io/calico/kube-controllers"},
	{version: "v3.18.6", kubernetes: first: "1.18"},
	{version: "v3.19.4", kubernetes: first: "1.19"},
	{version: "v3.20.6", kubernetes: first: "1.19"},
	{version: "v3.21.6", kubernetes: first: "1.20"},
	{version: "v3.22.5", kubernetes: first: "1.21"},
	{version: "v3.23.5", kubernetes: first: "1.21"},
	{version: "v3.24.6", kubernetes: first: "1.22"},
	{version: "v3.25.2", kubernetes: first: "1.23"},
	{version: "v3.26.5", kubernetes: first: "1.24"},
	{version: "v3.27.5", kubernetes: first: "1.27"},
	{version: "v3.28.5", kubernetes: first: "1.27"},
	{version: "v3.29.7", kubernetes: first: "1.29"},
	{version: "v3.30.7", kubernetes: first: "1.31"},
	{version: "v3.31.7", kubernetes: first: "1.32"},
	{version: "v3.32.1", kubernetes: first: "1.34"},
	{version: "v3.33.0", kubernetes: first: "1.35", images: "calico-kube-controllers": "quay.io/calico/calico"},
]
