package nodelocaldns

import "addgen.dev/addgen/cue/dns"

// Where the cache listens. Give it the parameters and facts of these names, under any name.
_network: [_]: {
	localIP:       _
	clusterDNS:    _
	setupIptables: _
	serviceCIDRs:  _
	kubeProxyMode: _

	// The DNS Service, whose ip is unset if nothing tells it.
	service: (dns.Address & {run: {given: clusterDNS, ranges: serviceCIDRs}}).run

	// Whether the cache takes over that address. IPVS has it on an interface of its
	// own, and without the cache's iptables rules kube-proxy redirects the queries first.
	intercepts: [if kubeProxyMode != _|_ {setupIptables && (kubeProxyMode == "iptables" || kubeProxyMode == "nftables")}, false][0]

	addresses: [localIP, if intercepts if service.ip != _|_ {service.ip}]
}
