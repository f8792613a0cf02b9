package rbdprovisioner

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
