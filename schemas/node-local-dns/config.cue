package nodelocaldns

import (
	"net"
	"strings"
)

Objects: config: [_]: {
	params: #Params
	cluster: {...}

	objects: [{
		apiVersion: "v1"
		kind:       "ConfigMap"
		metadata: name: _name
		data: Corefile: [if params.corefile != _|_ {params.corefile}, strings.Join(blocks, "")][0]
	}]

	let network = (_network & {run: {
		localIP:       params.localIP
		clusterDNS:    params.clusterDNS
		setupIptables: params.setupIptables
		serviceCIDRs:  cluster.serviceCIDRs
		kubeProxyMode: cluster.kubeProxyMode
	}}).run

	// The cache fills in the placeholders when it starts.
	let inside = [if !network.intercepts if network.service.ip != _|_ {network.service.ip}, "__PILLAR__CLUSTER__DNS__"][0] + " {\n        force_tcp\n    }"
	let outside = [
		if params.forwardToClusterDNS {inside},
		if params.upstreams != _|_ {strings.Join(params.upstreams, " ")},
		"__PILLAR__UPSTREAM__SERVERS__",
	][0]

	let zones = [
		{name: cluster.domain, servers: inside, cache: "{\n        success 9984 30\n        denial 9984 5\n    }"},
		{name: "in-addr.arpa", servers: inside, cache: "30"},
		{name: "ip6.arpa", servers: inside, cache: "30"},
		if params.stubDomains != _|_ for zone, list in params.stubDomains {name: zone, servers: strings.Join(list, " "), cache: "30"},
		{name: ".", servers: outside, cache: "30"},
	]
	let health = "\n    health \(net.JoinHostPort(params.localIP, params.healthPort))"
	let blocks = [for i, zone in zones {
		"""
		\(zone.name):53 {
		    errors
		    cache \(zone.cache)
		    reload
		    loop
		    bind \(strings.Join(network.addresses, " "))
		    forward . \(zone.servers)
		    prometheus :\(params.metricsPort)\([if i == 0 {health}, ""][0])
		}

		"""
	}]
}
