cluster: {
	name: string
	registryMirrors: "registry.k8s.io": "mirror.example.com/k8s"
}
addons: "aws-node-termination-handler": {
	version: "v1.25.2"
	labels: cluster: _name
}
_name: cluster.name
