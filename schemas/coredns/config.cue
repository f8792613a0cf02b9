package coredns

import (
	"strings"

	"addgen.dev/addgen/cue/dns"
)

Objects: config: [_]: {
	params: #Params
	cluster: {...}

	objects: [{
		apiVersion: "v1"
		kind:       "ConfigMap"
		metadata: name: _name
		data: Corefile: [if params.corefile != _|_ {params.corefile}, strings.Join([main, for stub in stubs {stub}], "\n") + "\n"][0]
	}]

	let domains = strings.Join([cluster.domain, if params.extraDomains != _|_ for domain in params.extraDomains {domain}], " ")
	let upstreams = [if params.upstreams != _|_ {strings.Join(params.upstreams, " ")}, "/etc/resolv.conf"][0]
	let hostLines = [if params.hosts != _|_ for name, addresses in params.hosts for address in addresses {"\(address) \(name)"}]

	// Of two forwards the first that matches wins, so extraConfig comes before the addon's.
	let main = (dns.Block & {run: {
		head: ".:53"
		lines: [
			"errors",
			"health {\n    lameduck 5s\n}",
			"ready",
			if params.extraConfig != _|_ {strings.TrimSpace(params.extraConfig)},
			if len(hostLines) > 0 {(_hosts & {run: entries: hostLines}).run.text},
			"""
			kubernetes \(domains) in-addr.arpa ip6.arpa {
			    pods insecure
			    fallthrough in-addr.arpa ip6.arpa
			    ttl 30
			}
			prometheus :\(_ports.metrics)
			forward . \(upstreams) {
			    max_concurrent 1000
			}
			cache \(params.cacheTTL) {
			    disable success \(domains)
			    disable denial \(domains)
			}
			loop
			reload
			loadbalance
			""",
		]
	}}).run.text

	// A name in a stub domain never reaches the main block, so its fixed addresses are repeated.
	let stubs = [if params.stubDomains != _|_ for zone, servers in params.stubDomains {
		let inZone = [for line in hostLines if line =~ "(?i)[ .]\(strings.Replace(strings.TrimSuffix(zone, "."), ".", "\\.", -1))\\.?$" {line}]
		(dns.Block & {run: {
			head: "\(zone):53"
			lines: [
				"errors",
				if len(inZone) > 0 {(_hosts & {run: entries: inZone}).run.text},
				"prometheus :\(_ports.metrics)",
				"forward . \(strings.Join(servers, " "))",
				"cache \(params.cacheTTL)",
				"loop",
			]
		}}).run.text
	}]
}

_hosts: [_]: {
	entries: [...string]
	text: (dns.Block & {run: {head: "hosts", lines: [for entry in entries {entry}, "fallthrough"]}}).run.text
}
