package hello

// What users may set, besides the settings of every addon: version, namespace,
// images, resources, replicas, patches and so on. Comments become documentation.
#Params: {
	// The text to answer with.
	greeting: *"Hello" | string

	// The port that the server listens on.
	port: *8080 | int & >=1024 & <=65535

	// Who can reach the Service: only the cluster, or also whoever reaches a node.
	serviceType: *"ClusterIP" | "NodePort"

	// The port to open on every node. Default: one that Kubernetes picks.
	nodePort?: int & >=30000 & <=32767
}
