package csi

// The tag of each sidecar from which it behaves in some way that a driver's objects must follow.

ProvisionerSince: {
	leaderElectionFlag:  2_000_000 // replaces --enable-leader-election
	defaultFSType:       2_000_000
	v1APIs:              2_000_000
	readsAttachments:    2_000_000
	readsAttributes:     4_000_000
	patchesVolumes:      5_000_000
	topologyAlwaysOn:    5_000_000
	betaAttributes:      5_001_000
	attributesByDefault: 6_000_000
	automaxprocs:        6_000_000 // v5.3.0 declares the flag too late, and exits on it
	noReclaimGate:       6_002_000
}

// The tags of csi-provisioner that hold a snapshot while a volume is restored from it.
#HoldsSnapshots: >=6_000_001 & <6_001_000 | >=6_001_001

AttacherSince: {
	readsCSINodes: 1_002_000
	leasesOnly:    2_000_000
	patches:       2_000_000
	ignoresNodes:  2_002_000
	patchesStatus: 3_000_000 // and updates nothing
	v1APIs:        3_000_000
	automaxprocs:  4_009_000
	featureGates:  4_010_000
}

SnapshotterSince: {
	separateController: 2_000_000 // before, it makes its own CRDs and does snapshot-controller's work
	v1API:              4_000_000
	patches:            5_000_000
	createsNothing:     6_000_000
	groupsFlag:         6_003_000
	readsGroups:        7_000_000
	groupsGate:         8_002_000
	automaxprocs:       8_003_000
}

ResizerSince: {
	ignoresClasses:      2_000
	readsPods:           1_000_000
	onlyPatches:         1_000_000
	readsAttributes:     1_010_000
	betaAttributes:      1_012_000
	modifyMetadata:      1_013_000
	automaxprocs:        1_014_000
	attributesByDefault: 2_000_000
}

RegistrarSince: automaxprocs: 2_014_000
