package csi

// SidecarRules gives the rules that relate a driver's sidecars to its flags and
// to the cluster. Give it inputs under any name, and embed the rules of that.
SidecarRules: [_]: {
	// The template's input of that name.
	tags: _

	// The oldest tag of each container that takes the driver's flags, as a number.
	oldest: _

	// Whether csi-snapshotter and csi-resizer run.
	snapshots: _
	resizing:  _

	// The API groups that the cluster has.
	installedAPIs: _

	rules: {
		for name, n in oldest if tags[name] < n {
			"\(name) too old": {
				when: [if name == "csi-snapshotter" {snapshots}, if name == "csi-resizer" {resizing}, true][0]
				code: "untested-version"
				blame: ["images.\(name).tag"]
				message: "\(name) must be v\(div(n, 1_000_000)).\(mod(div(n, 1_000), 1_000)).0 or later to take the flags that this version of the driver gives it"
				hint:    "remove the tag, to get the one that upstream ships with the driver"
			}
		}

		snapshotAPI: {
			when: snapshots && tags["csi-snapshotter"] >= SnapshotterSince.separateController && len([for group in installedAPIs if group =~ "^snapshot\\.storage\\.k8s\\.io(/|$)" {group}]) == 0
			code: "missing-api"
			blame: ["volumeSnapshots"]
			message: "volumeSnapshots needs the API group snapshot.storage.k8s.io, which is not in cluster.installedAPIs"
			hint:    "list the group there if the cluster has the snapshot CRDs, or add them to the output with `addgen new --from`"
		}
	}
}
