package ociccm

// The controller's release from which each of these holds.
_since: {
	regionalSubnets:  7_000
	secondFormat:     8_000 // of the config; it also needs more permissions, and finds its region by itself
	metrics:          11_000
	tags:             13_000
	plainPrincipals:  13_000 // useInstancePrincipals is no longer written under auth too
	longFlags:        13_000
	watchesAuth:      13_000
	numberedAsKube:   1_000_000
	followsKube:      1_022_000 // there is a release for each of Kubernetes
	leases:           1_024_000
	readsTenancy:     1_025_002 // for Services that name a service account
	onlyLeases:       1_027_000
	noMixedLocks:     1_028_000
	workloadIdentity: 1_034_001
	flexCIDR:         1_034_001
}

// v1.26.0 is older than v1.25.2, and lacks what that added.
#ServesAccounts: >=1_025_002 & !=1_026_000

// The minor releases of Kubernetes in Oracle's compatibility matrix, for releases with numbers of their own. Newest first.
_supported: [
	{since: 13_000, oldest: 19, newest: 21},
	{since: 12_000, oldest: 18, newest: 21},
	{since: 11_000, oldest: 16, newest: 18},
	{since: 0, oldest: 0, newest: 18},
]

// A release is the default from the oldest Kubernetes that Oracle supports it on.
Addon: releases: [
	{version: "0.6.0", images: "oci-cloud-controller-manager": "iad.ocir.io/oracle/cloud-provider-oci"},
	{version: "0.7.0"},
	{version: "0.10.0", kubernetes: first: "1.15"},
	{version: "0.11.0", kubernetes: first: "1.16"},
	{version: "0.12.0", kubernetes: first: "1.18"},
	{version: "v0.13.0", kubernetes: first: "1.19", images: "oci-cloud-controller-manager": "ghcr.io/oracle/cloud-provider-oci"},
	{version: "v1.19.12", kubernetes: first: "1.19"},
	{version: "v1.22.1", kubernetes: first: "1.22"},
	{version: "v1.23.0", kubernetes: first: "1.23"},
	{version: "v1.24.2", kubernetes: first: "1.24"},
	{version: "v1.25.2", kubernetes: first: "1.25"},
	{version: "v1.26.4", kubernetes: first: "1.26"},
	{version: "v1.27.3", kubernetes: first: "1.27"},
	{version: "v1.28.2", kubernetes: first: "1.28"},
	{version: "v1.29.2", kubernetes: first: "1.29"},
	{version: "v1.30.2", kubernetes: first: "1.30"},
	{version: "v1.31.2", kubernetes: first: "1.31"},
	{version: "v1.32.3", kubernetes: first: "1.32"},
	{version: "v1.33.2", kubernetes: first: "1.33"},
	{version: "v1.34.2", kubernetes: first: "1.34"},
	{version: "v1.35.0", kubernetes: first: "1.35"},
]
