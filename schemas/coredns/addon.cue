package coredns

Addon: {
	summary: "The cluster's DNS server"
	prerequisites: [
		"cluster.serviceCIDRs, or clusterIP.",
		"Kubelets whose clusterDNS is the Service's address, and whose clusterDomain is cluster.domain.",
		"Without upstreams, a resolv.conf for the kubelets that names no loopback address. With systemd-resolved that is /run/systemd/resolve/resolv.conf.",
		"Nothing else that manages these objects. kubeadm leaves them alone if its ClusterConfiguration has dns.disabled.",
	]
	departures: [
		"The objects follow kubeadm's, and kops has the same names. kubespray's Service is named coredns and has the range's third address. The Helm chart has other selectors.",
		"A disruption budget lets one pod be evicted at a time.",
		"The pods restart when a corefile without the reload plugin changes.",
		"The autoscaler that kops and kubespray add is not included; see autoscaled.",
	]
	workloads: main: _name
	known: [{first: "v1.11", last: "v1.14"}]
}

_name: "coredns"

// The label by which other software finds the cluster's DNS pods.
_labels: "k8s-app": "kube-dns"

_ports: {metrics: 9153, health: 8080, ready: 8181}
