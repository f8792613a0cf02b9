package kit

// The Kubernetes release from which each of these holds.
KubernetesSince: {
	osLabel:          1_014_000 // kubernetes.io/os, without "beta"
	csiDriverV1:      1_018_000
	fsGroupPolicy:    1_020_000
	controlPlaneRole: 1_020_000
	policyV1:         1_021_000
	noBetaAPIs:       1_022_000 // and a warning of the beta OS label
	noMasterLabel:    1_024_000
	noMasterTaint:    1_025_000
	seLinuxMount:     1_025_000
}
