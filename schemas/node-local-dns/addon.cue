package nodelocaldns

Addon: {
	summary: "A DNS cache on every node"
	prerequisites: [
		"cluster.kubeProxyMode, and cluster.serviceCIDRs or clusterDNS.",
		"Cluster DNS, such as the addon coredns, whose pods have the label k8s-app: kube-dns and are in this addon's namespace.",
		"With kube-proxy in iptables or nftables mode, nothing more: the cache also answers on the DNS Service's address.",
		"In the other modes, or without setupIptables, kubelets whose clusterDNS is localIP.",
	]
	departures: [
		"The objects follow Kubernetes' own manifest, and kops has the same names. kubespray's DaemonSet is named nodelocaldns, and must be deleted first, since both need port 53.",
		"The pods stay on Linux nodes, and no label hands the objects to an addon manager.",
		"The pods restart when a corefile without the reload plugin changes.",
	]
	workloads: main:     _name
	withholds: replicas: "every node runs one pod"
	releases: [{version: "1.26.8", images: (_container): "registry.k8s.io/dns/k8s-dns-node-cache"}]
	known: [{first: "1.22", last: "1.26"}]
	flags: (_container): "--reloadwithsignal": since: "1.26.5"
}

_name:      "node-local-dns"
_container: "node-cache"
_labels: "k8s-app": _name

// A second Service for the cluster's DNS pods, which the cache can reach while it holds the first one's address.
_upstreamService: "kube-dns-upstream"

_defaultHealthPort: 8080
