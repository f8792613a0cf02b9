package widgets

Addon: {
	summary: "The objects of widgets"

	// The workload that replicas, nodeSelector, tolerations and affinity apply to.
	workloads: main: "widgets"

	// Oldest first; the last is the default version. Images are listed by
	// container, and one without a tag takes the version as its tag.
	releases: [{
		version: "v1.2.0"
		images: {operator: "registry.example.com/widgets"}
	}]
}
