package coredns

import (
	"list"
	"strings"

	"addgen.dev/addgen/cue/dns"
	"addgen.dev/addgen/cue/flags"
)

// The first Kubernetes release that serves discovery.k8s.io/v1.
_oldestKubernetes: 1_021_000

Rules: general: [_]: {
	params: #Params
	cluster: {...}
	kubernetes: int

	rules: {
		needsAddress: {
			when: (dns.Address & {run: {given: params.clusterIP, ranges: cluster.serviceCIDRs}}).run.ip == _|_
			code: "missing-field"
			blame: ["cluster.serviceCIDRs", "clusterIP"]
			message: "coredns needs cluster.serviceCIDRs, or clusterIP, for its Service's address"
			hint:    "give the API server's --service-cluster-ip-range, or the kubelets' clusterDNS"
		}
		kubernetesTooOld: {
			when: kubernetes < _oldestKubernetes
			code: "unsupported-kubernetes"
			blame: []
			message: "coredns needs Kubernetes 1.21 or later, whose EndpointSlices it reads"
		}
		noImage: {
			when: (params.version == "v1.11.2" || params.version == "v1.14.5") && params.images[_name] == _|_
			code: "untested-version"
			blame: ["version"]
			message: "registry.k8s.io has no image of CoreDNS \(params.version)"
			hint:    "use the next patch release"
		}
		replicasUnused: {
			when: params.autoscaled
			unused: ["replicas"]
			message: "autoscaled leaves the number of pods to an autoscaler"
		}
		replacedByCorefile: {
			when: params.corefile != _|_
			unused: ["upstreams", "stubDomains", "hosts", "extraDomains", "cacheTTL", "extraConfig"]
			message: "corefile replaces the whole configuration"
			hint:    "say it in corefile, or remove corefile"
		}
	}
}

// The ranges in which a pod reaches CoreDNS itself.
_own: [_]: {
	given:  _
	ranges: _

	let address = (dns.Address & {run: {"given": given, "ranges": ranges}}).run
	list: ["127.0.0.0/8", "::1/128", "0.0.0.0/32", if address.ip != _|_ {(dns.Alone & {run: ip: address.ip}).run.range}]
}

Rules: servers: [_]: {
	params: #Params
	cluster: {...}

	rules: {}
	if params.corefile == _|_ && (params.upstreams != _|_ || params.stubDomains != _|_) {
		rules: (dns.ServerRules & {run: {
			upstreams:   params.upstreams
			stubDomains: params.stubDomains
			own: (_own & {run: {given: params.clusterIP, ranges: cluster.serviceCIDRs}}).run.list
			served: [cluster.domain, if params.extraDomains != _|_ for domain in params.extraDomains {strings.ToLower(strings.TrimSuffix(domain, "."))}]
		}}).run.rules
	}
}

Rules: config: [_]: {
	params: #Params
	cluster: {...}
	version: int

	let isWhole = params.corefile != _|_
	let source = [if isWhole {"corefile"}, "extraConfig"][0]
	let parsed = (dns.Corefile & {run: {whole: isWhole, text: [if isWhole {params.corefile}, params.extraConfig][0]}}).run
	let used = [for block in parsed.blocks for plugin in block.plugins {plugin}]

	rules: {}
	if isWhole || params.extraConfig != _|_ {
		rules: (dns.CorefileRules & {run: {
			parameter: source
			file:      parsed
			image:     "CoreDNS \(params.version)"
			"version": version
			plugins:   dns.Plugins
			patched:   params.patches != _|_
			own: (_own & {run: {given: params.clusterIP, ranges: cluster.serviceCIDRs}}).run.list
		}}).run.rules

		let flag = (flags.Given & {run: {args: params.extraArgs[_name], path: ""}}).run.flags
		let defaultPort = [for name in ["dns.port", "p"] if flag[name] != _|_ {flag[name].value}, "53"][0]
		let reachable = [
			for block in parsed.blocks
			let bound = [for plugin in block.plugins if plugin.name == "bind" for arg in plugin.args {arg}]
			if len(bound) == 0 || len([for address in bound if address !~ #"^(127\.|::1$|lo$)"# {}]) > 0
			for zone in block.zones if zone =~ ":53,?$|\(dns.Unknown)" || defaultPort == "53" && zone =~ "^(dns://)?[^(:]+$" {},
		]
		rules: unreachable: {
			when: parsed.wellFormed && len(reachable) == 0 && params.patches["Service/\(params.serviceName)"] == _|_
			code: "invalid-config"
			blame: [source]
			message: "with this \(source), no server block listens on port 53 of the pod's address, where the Service sends queries"
			hint:    "serve .:53 with no bind, or change the Service's targetPort with a patch"
		}
	}

	if isWhole {
		rules: (dns.ProbeRules & {run: {
			file: parsed
			probes: health: {name: "liveness", port: _ports.health, fallback: port}
			probes: ready: {name: "readiness", port: _ports.ready, fallback: port}
		}}).run.rules

		// Without zones of its own, the plugin serves those of its block.
		let zones = [
			for block in parsed.blocks for plugin in block.plugins if plugin.name == "kubernetes"
			for zone in [if len(plugin.args) > 0 {plugin.args}, block.zones][0] {strings.ToLower(zone)},
		]
		rules: lacksDomain: {
			when: parsed.wellFormed && len([for zone in zones if zone == dns.Unknown || zone =~ "^(dns://)?\(cluster.domain)\\.?(:53)?$" {}]) == 0
			code:     "risky-setting"
			severity: "warning"
			blame: ["corefile"]
			message: "no kubernetes plugin in corefile serves cluster.domain, \(cluster.domain), so the names of Services would not resolve"
			hint:    "add the line \"kubernetes \(cluster.domain) in-addr.arpa ip6.arpa\""
		}
	}

	if !isWhole && params.extraConfig != _|_ {
		let names = [for plugin in used {plugin.name}]
		for plugin, instead in {_inMainBlock, if params.hosts != _|_ {hosts: "put all the names in hosts"}} if list.Contains(names, plugin) {
			rules: "second \(plugin)": {
				when: true
				code: "conflicting-parameters"
				blame: ["extraConfig"]
				message: "extraConfig has \(plugin), but the server block already has it, and CoreDNS takes it only once"
				hint:    instead
			}
		}
		rules: healthMoved: {
			when: len([for plugin in used if plugin.name == "health" for arg in plugin.args if arg !~ ":\(_ports.health)$" {}]) > 0
			code: "invalid-config"
			blame: ["extraConfig"]
			message: "extraConfig moves health from port \(_ports.health), so the liveness probe would fail"
			hint:    "remove it"
		}
		rules: upstreamsUnused: {
			when: len([for plugin in used if plugin.name == "forward" if plugin.args[0] != _|_ if plugin.args[0] == "." && !list.Contains(plugin.options, "except") {}]) > 0
			unused: ["upstreams"]
			message: "extraConfig forwards every name elsewhere"
		}
	}
}

// The plugins of the main server block that it cannot have twice, and what to do instead.
_inMainBlock: {
	cache:      "set cacheTTL, or write the whole corefile"
	kubernetes: "set extraDomains, or write the whole corefile"
	for plugin in ["errors", "loop", "prometheus", "ready"] {(plugin): "remove it, or write the whole corefile"}
}
