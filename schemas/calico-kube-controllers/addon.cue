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
	known: [{first: "v3.1", last: "v3.33"}]
}

_name: "calico-kube-controllers"
