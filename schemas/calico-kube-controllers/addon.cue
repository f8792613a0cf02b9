package calico

Addon: {
	summary: "Calico's controllers, which keep its datastore in step with Kubernetes"
	prerequisites: [
		"A working Calico: calico-node on every node, and with the kdd datastore Calico's CRDs.",
		"With the etcd datastore, the client certificates in etcd.certDir on every node that can run the pod.",
	]
	departures: [
		"The objects follow kubespray's, not those of Calico's own manifest.",
		"The pod does not use ClusterFirstWithHostNet, since cluster DNS needs the network that Calico provides.",
	]
	workloads: main:     _name
	withholds: replicas: "only one instance may be active"
	known: [{first: "v3.1", last: "v3.32"}]
	releases: [
		{version: "v3.7.3", images: (_name): "docker.io/calico/kube-controllers"},
		{version: "v3.31.7", kubernetes: first: "1.21", images: (_name): "quay.io/calico/kube-controllers"},
	]
}

_name: "calico-kube-controllers"
