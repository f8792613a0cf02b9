package nodelocaldns

import (
	"addgen.dev/addgen/cue/dns"
	"addgen.dev/addgen/cue/kit"
)

#Params: {
	// The cache's release, with no v. Default: the newest known one.
	version?: string

	// The address that the cache has on every node. Nothing else may use it.
	localIP: *"169.254.20.10" | dns.#IP

	// The address of the cluster's DNS Service. Default: the tenth of the first of cluster.serviceCIDRs.
	clusterDNS?: dns.#IP

	// The address that kubelets give to pods. It changes no object: addgen warns if the cache does not answer there.
	kubeletDNS?: dns.#IP

	// The port on localIP that answers the liveness probe.
	healthPort: *8080 | #Port

	// The port on the node that serves Prometheus metrics.
	metricsPort: *9253 | #Port

	// Whether to add the iptables rules that let queries skip connection tracking.
	// Without them, the cache cannot take over the DNS Service's address.
	setupIptables: *true | bool

	// The servers that resolve names outside the cluster. Default: those of the node.
	upstreams?: dns.#Servers

	// Whether cluster DNS resolves those names, so that its hosts, stub domains and rewrites apply.
	forwardToClusterDNS: *false | bool

	// Zones that have servers of their own, such as consul: [10.0.0.53].
	stubDomains?: [dns.#Name]: dns.#Servers

	// The whole Corefile, in place of the three parameters above. The cache fills in
	// `__PILLAR__LOCAL__DNS__` with its addresses, `__PILLAR__CLUSTER__DNS__` with that
	// of cluster DNS, and `__PILLAR__UPSTREAM__SERVERS__` with the node's servers.
	corefile?: kit.#Text
}

#Port: int & >=1 & <=65535
