package calico

Addon: {
	summary: "Calico's controllers, which keep its datastore in step with Kubernetes"
	prerequisites: [
		"A working Calico of the same version: calico-node on every node, and with the kdd datastore Calico's CRDs.",
		"With the etcd datastore, the client certificates in etcd.certDir on every node that can run the pod. Current images read them as user 999.",
	]
	departures: [
		"The Deployment follows kubespray's, so there is no disruption budget, and etcd's settings come from no ConfigMap or Secret.",
		"From v3.12 the permissions are those that Calico's own manifest grants the version; kubespray grants one set to all.",
		"The pod does not use ClusterFirstWithHostNet, since cluster DNS needs the network that Calico provides.",
		"The pod tolerates the master node role only on clusters that have it.",
		"Before v3.12 the selector also has kubernetes.io/cluster-service, so an upgrade past it recreates the Deployment unless selectors keeps the label.",
	]
	workloads: main:     _name
	withholds: replicas: "only one instance may be active"
	known: [{first: "v3.1", last: "v3.32"}]

	// Each starts at the oldest Kubernetes that Calico tests it on.
	releases: [
		{version: "v3.1.7", images: "calico-kube-controllers": "docker.io/calico/kube-controllers"},
		{version: "v3.2.8"},
		{version: "v3.3.7", kubernetes: first: "1.10"},
		{version: "v3.4.4", kubernetes: first: "1.10"},
		{version: "v3.5.8", kubernetes: first: "1.10"},
		{version: "v3.6.5", kubernetes: first: "1.11"},
		{version: "v3.7.5", kubernetes: first: "1.12"},
		{version: "v3.8.9", kubernetes: first: "1.13"},
		{version: "v3.9.6", kubernetes: first: "1.13"},
		{version: "v3.10.4", kubernetes: first: "1.14"},
		{version: "v3.11.3", kubernetes: first: "1.14"},
		{version: "v3.12.3", kubernetes: first: "1.14"},
		{version: "v3.13.4", kubernetes: first: "1.15"},
		{version: "v3.14.1", kubernetes: first: "1.16"},
		{version: "v3.15.5", kubernetes: first: "1.16"},
		{version: "v3.16.10", kubernetes: first: "1.16"},
		{version: "v3.17.6", kubernetes: first: "1.17", images: "calico-kube-controllers": "quay.io/calico/kube-controllers"},
		{version: "v3.18.6", kubernetes: first: "1.18"},
		{version: "v3.19.4", kubernetes: first: "1.19"},
		{version: "v3.20.6", kubernetes: first: "1.19"},
		{version: "v3.21.6", kubernetes: first: "1.20"},
		{version: "v3.22.5", kubernetes: first: "1.21"},
		{version: "v3.23.5", kubernetes: first: "1.21"},
		{version: "v3.24.6", kubernetes: first: "1.22"},
		{version: "v3.25.2", kubernetes: first: "1.23"},
		{version: "v3.26.5", kubernetes: first: "1.24"},
		{version: "v3.27.5", kubernetes: first: "1.27"},
		{version: "v3.28.5", kubernetes: first: "1.27"},
		{version: "v3.29.7", kubernetes: first: "1.29"},
		{version: "v3.30.7", kubernetes: first: "1.31"},
		{version: "v3.31.7", kubernetes: first: "1.32"},
		{version: "v3.32.1", kubernetes: first: "1.34"},
	]
}

_name: "calico-kube-controllers"
