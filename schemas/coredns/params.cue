package coredns

import (
	"addgen.dev/addgen/cue/dns"
	"addgen.dev/addgen/cue/kit"
)

#Params: {
	// CoreDNS's release. Default: the one that kubeadm installs with the cluster's Kubernetes version.
	version?: string

	// How many pods answer. Default: 2.
	replicas?: int

	// Whether an autoscaler decides the number of pods, which the Deployment then leaves out.
	autoscaled: *false | bool

	// The Service's address. Default: the tenth of the first of cluster.serviceCIDRs.
	clusterIP?: dns.#IP

	// The Service's name.
	serviceName: *"kube-dns" | kit.#DNSLabel

	// The servers that resolve names outside the cluster. Default: those of the node.
	upstreams?: dns.#Servers

	// Zones that have servers of their own, such as consul: [10.0.0.53].
	stubDomains?: [dns.#Name]: dns.#Servers

	// Fixed addresses, by host name.
	hosts?: [dns.#Name]: [dns.#IP, ...dns.#IP]

	// Domains that name the cluster's Services, besides cluster.domain.
	extraDomains?: [...dns.#Name]

	// The most seconds for which an answer about a name outside the cluster is cached.
	cacheTTL: *30 | int & >=1 & <=2147483647

	// Further lines for the main server block, such as "log" or a rewrite.
	extraConfig?: kit.#Text

	// The whole Corefile, in place of the six parameters above. It needs the plugins
	// health and ready, on their default ports.
	corefile?: kit.#Text
}
