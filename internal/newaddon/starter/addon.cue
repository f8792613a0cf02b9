// An addon is one CUE package: what it is (here), what users may set
// (params.cue), what they may not combine (rules.cue), and its objects.
package starter

Addon: {
	summary: "A web server that answers with a greeting"

	// The workload that replicas applies to.
	workloads: main: _name

	// Oldest first; the last is the default version. Images are listed by
	// container, and one without a tag takes the version as its tag.
	releases: [{
		version: "1.37.0"
		images: server: "docker.io/library/busybox"
	}]
}

// Fields that start with _ are helpers, shared by the package's files.
_name: "STARTER"
_labels: "app.kubernetes.io/name": _name
