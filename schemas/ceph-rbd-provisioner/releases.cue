package rbdprovisioner

// The date of the image from which each of these holds.
_since: {
	// It holds rbd-provisioner v2.1.1 and not v1.1.0, which elects a leader on an
	// Endpoints object, and honours a class's mount options.
	programV2:      2020_002_017
	quickEvictions: 2020_005_021
}

// Likewise for Kubernetes, and for the tag of the container init.
_kubernetesSince: {noSelfLink: 1_020_000, noRBDPlugin: 1_031_000}
_initSince: customResources: 1_000_000

// The tags that OpenStack-Helm's chart has named.
Addon: releases: [
	{
		version: "ubuntu_xenial-20191119"
		images: {
			"ceph-rbd-provisioner": "docker.io/openstackhelm/ceph-rbd-provisioner"
			init:                   "quay.io/airshipit/kubernetes-entrypoint:v1.0.0"
		}
	},
	{version: "ubuntu_bionic-20191216"},
	{version: "ubuntu_bionic-20200217", kubernetes: first: "1.11"},
	{version: "ubuntu_bionic-20200416", kubernetes: first: "1.11"},
	{version: "ubuntu_bionic-20200521", kubernetes: first: "1.11"},
	{version: "change_770201_ubuntu_bionic-20210113", kubernetes: first: "1.11"},
]
