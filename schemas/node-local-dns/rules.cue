package nodelocaldns

import (
	"list"
	"net"
	"regexp"
	"strings"

	"addgen.dev/addgen/cue/dns"
	"addgen.dev/addgen/cue/flags"
)

// The CoreDNS that is built into each release, newest first.
_builtIn: [
	{since: 1_026_006, coreDNS: 1_013_001},
	{since: 1_026_005, coreDNS: 1_012_002},
	{since: 1_024_000, coreDNS: 1_011_003},
	{since: 0, coreDNS: 1_010_000},
]

// The plugins of it that every release has.
_plugins: [
	"bind", "bufsize", "cache", "debug", "dns64", "errors", "forward", "health", "hosts", "loadbalance",
	"log", "loop", "pprof", "prometheus", "reload", "rewrite", "template", "trace", "whoami",
]

// The ports that the cache holds whatever the parameters say.
_fixedPorts: {"53": "DNS", "9353": "the metrics of its own setup"}

Rules: general: [_]: {
	params: #Params
	cluster: {...}

	rules: {
		needsProxyMode: {
			when: cluster.kubeProxyMode == _|_
			code: "missing-field"
			blame: ["cluster.kubeProxyMode"]
			message: "node-local-dns needs cluster.kubeProxyMode, which decides the addresses that it may listen on"
			hint:    "set it to iptables, ipvs, nftables, or none if the network plugin replaces kube-proxy"
		}
		needsAddress: {
			when: (dns.Address & {run: {given: params.clusterDNS, ranges: cluster.serviceCIDRs}}).run.ip == _|_
			code: "missing-field"
			blame: ["cluster.serviceCIDRs", "clusterDNS"]
			message: "node-local-dns needs cluster.serviceCIDRs, or clusterDNS, to find the DNS Service"
			hint:    "give the API server's --service-cluster-ip-range, or the Service's address"
		}
		samePort: {
			when: params.healthPort == params.metricsPort
			code: "conflicting-parameters"
			blame: ["healthPort", "metricsPort"]
			message: "healthPort and metricsPort are both \(params.healthPort)"
			hint:    "give each a port of its own"
		}
		for name, port in {healthPort: params.healthPort, metricsPort: params.metricsPort} {
			"\(name) taken": {
				when: _fixedPorts["\(port)"] != _|_
				code: "invalid-value"
				blame: [name]
				message: "\(name) cannot be \(port), where the cache serves \(_fixedPorts["\(port)"])"
			}
		}
		replacedByCorefile: {
			when: params.corefile != _|_
			unused: ["upstreams", "forwardToClusterDNS", "stubDomains"]
			message: "corefile replaces the whole configuration"
			hint:    "say it in corefile, or remove corefile"
		}
		upstreamsUnused: {
			when: params.forwardToClusterDNS
			unused: ["upstreams"]
			message: "forwardToClusterDNS sends those names to cluster DNS"
			hint:    "remove one of the two"
		}
	}
}

// These flags must agree with the Corefile and the probe, so only their parameters may set them.
_flagParameters: {localip: "localIP and clusterDNS", "health-port": "healthPort", setupiptables: "setupIptables"}

Rules: arguments: [_]: {
	params: #Params

	let given = (flags.Given & {run: {args: params.extraArgs[_container], path: "extraArgs.\(_container)"}}).run.flags

	rules: {
		for name, flag in given if _flagParameters[name] != _|_ {
			(name): {
				when: true
				code: "conflicting-parameters"
				blame: [flag.blame]
				message: "-\(name) in extraArgs would not agree with the cache's Corefile and probe"
				hint:    "set \(_flagParameters[name]) instead"
			}
		}
	}
}

Rules: addresses: [_]: {
	params: #Params
	cluster: {...}
	version: int

	let network = (_network & {run: {
		localIP:       params.localIP
		clusterDNS:    params.clusterDNS
		setupIptables: params.setupIptables
		serviceCIDRs:  cluster.serviceCIDRs
		kubeProxyMode: cluster.kubeProxyMode
	}}).run
	let holding = [
		for fact, ranges in {serviceCIDRs: cluster.serviceCIDRs, podCIDRs: cluster.podCIDRs, nodeCIDRs: cluster.nodeCIDRs} if ranges != _|_
		for range in ranges if net.IPCIDR(range) != _|_ if net.InCIDR(params.localIP, range) {"\(range) of cluster.\(fact)"},
	]
	let sameAsService = net.CompareIP(params.localIP, network.service.ip) == 0
	let ownRanges = [for address in network.addresses {(dns.Alone & {run: ip: address}).run.range}]

	rules: {
		localIPInUse: {
			when: len(holding) > 0
			code: "conflicting-parameters"
			blame: ["localIP"]
			message: "localIP \(params.localIP) lies in \(holding[0]), where something else may get it"
			hint:    "use an address that nothing routes to, such as 169.254.20.10"
		}
		localIPIsService: {
			when: len(holding) == 0 && sameAsService
			code: "conflicting-parameters"
			blame: ["localIP", "clusterDNS"]
			message: "localIP and clusterDNS are both \(params.localIP)"
			hint:    "give the cache an address of its own, such as 169.254.20.10"
		}
		localIPUnreachable: {
			when: params.localIP =~ #"^(127\.|0\.0\.0\.0$|::1?$)"#
			code: "invalid-value"
			blame: ["localIP"]
			message: "pods cannot reach their node at \(params.localIP)"
			hint:    "use an address that nothing routes to, such as 169.254.20.10"
		}
		otherFamily: {
			when: (params.localIP =~ ":") != (network.service.ip =~ ":")
			code: "conflicting-parameters"
			blame: ["localIP", "clusterDNS"]
			message: "localIP \(params.localIP) is of another IP family than the DNS Service's address, \(network.service.ip)"
			hint:    "set localIP to an unused address of that family, such as \([if network.service.ip =~ ":" {"fd00:53::1"}, "169.254.20.10"][0])"
		}
		clusterDNSOutsideRange: {
			when: len([for range in cluster.serviceCIDRs if net.InCIDR(params.clusterDNS, range) {}]) == 0 && len(cluster.serviceCIDRs) > 0
			code: "conflicting-parameters"
			blame: ["clusterDNS"]
			message: "clusterDNS \(params.clusterDNS) is outside cluster.serviceCIDRs, \(strings.Join(cluster.serviceCIDRs, " and "))"
			hint:    "give the address of the cluster's DNS Service"
		}
		idle: {
			when: cluster.kubeProxyMode != _|_ && network.service.ip != _|_ && len([for range in ownRanges if net.InCIDR(params.kubeletDNS, range) {}]) == 0
			code:     "risky-setting"
			severity: "warning"
			blame: ["kubeletDNS"]
			message: "pods ask \(params.kubeletDNS), and the cache answers only on \(strings.Join(network.addresses, " and ")), so it would stay idle"
			hint:    "set every kubelet's clusterDNS to \(params.localIP)"
		}
	}

	if params.corefile == _|_ && (params.upstreams != _|_ || params.stubDomains != _|_) {
		rules: (dns.ServerRules & {run: {
			upstreams:   params.upstreams
			stubDomains: params.stubDomains
			own:         ownRanges
			served: [cluster.domain, "in-addr.arpa", "ip6.arpa"]
		}}).run.rules
	}

	if params.corefile != _|_ {
		let parsed = (dns.Corefile & {run: {whole: true, text: params.corefile}}).run
		let builtIn = [for release in _builtIn if version >= release.since {release.coreDNS}][0]

		rules: (dns.CorefileRules & {run: {
			parameter: "corefile"
			file:      parsed
			image:     "node-local-dns \(params.version)"
			version:   builtIn
			plugins: {for name in _plugins {(name): 0}}
			own:     ownRanges
			patched: params.patches != _|_
		}}).run.rules
		rules: (dns.ProbeRules & {run: {
			file: parsed
			probes: health: {name: "liveness", port: params.healthPort, fallback: _defaultHealthPort}
		}}).run.rules

		let words = strings.Join([for block in parsed.blocks {
			strings.Join(list.Concat([block.zones, for plugin in block.plugins {plugin.args}]), " ")
		}], " ")
		let unfilled = [
			if words =~ _placeholder for name in regexp.FindAll(_placeholder, words, -1)
			if name !~ "^__PILLAR__(CLUSTER__DNS|UPSTREAM__SERVERS|LOCAL__DNS|DNS__SERVER)__$" {name},
		]
		rules: unfilledPlaceholder: {
			when: len(unfilled) > 0
			code: "invalid-config"
			blame: ["corefile"]
			message: "corefile has the placeholder \(unfilled[0]), which the cache does not fill in"
			hint: [if unfilled[0] == "__PILLAR__DNS__DOMAIN__" {"write \(cluster.domain) in its place"}, "write the value in its place"][0]
		}

		// A block without bind, or with a word that is no single address, may listen anywhere.
		let bound = [for block in parsed.blocks {
			let args = [for plugin in block.plugins if plugin.name == "bind" for arg in plugin.args if arg != "__PILLAR__DNS__SERVER__" {arg}]
			[if len(args) == 0 {"*"}, for arg in args {[if net.IP(arg) != _|_ && arg != "0.0.0.0" && arg != "::" {net.IPString(arg)}, "*"][0]}]
		}]
		let listening = list.Concat(bound)
		let silent = [for address in network.addresses if !list.Contains(listening, "*") && !list.Contains(listening, net.IPString(address)) {address}]
		rules: addressNotBound: {
			when: parsed.wellFormed && len(silent) > 0
			code: "invalid-config"
			blame: ["corefile"]
			message: "the node sends queries for \(strings.Join(silent, " and ")) to the cache, but no bind in corefile listens there"
			hint:    "write \"bind __PILLAR__LOCAL__DNS__\", which stands for the right addresses"
		}
		rules: serviceBound: {
			when: cluster.kubeProxyMode != _|_ && !network.intercepts && len(silent) == 0 && list.Contains(listening, net.IPString(network.service.ip))
			code: "invalid-config"
			blame: ["corefile"]
			message: "corefile binds the DNS Service's address, \(network.service.ip), which the cache can take over only with setupIptables and kube-proxy in iptables or nftables mode"
			hint:    "write \"bind __PILLAR__LOCAL__DNS__\", which stands for the right addresses"
		}
	}
}

_placeholder: #"__PILLAR__\w+"#
