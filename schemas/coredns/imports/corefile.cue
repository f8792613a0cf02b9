package imports

import (
	"strings"

	"addgen.dev/addgen/cue/dns"
)

// The Corefile that kubespray's variables stand for.
_KubesprayCorefile: {
	variables: _
	domain:    string

	text: strings.Join([for server in [for zone in external {zone}, main] {(dns.Block & {run: server}).run.text}], "\n") + "\n"

	// The variables that hold pieces of a Corefile, each as one line or none.
	let piece = {
		for name in ["coredns_additional_configs", "coredns_additional_error_config", "coredns_rewrite_block", "coredns_default_zone_cache_block", "dns_etchosts"] {
			let trimmed = strings.TrimSpace(*variables[name] | "")
			(name): [if trimmed != "" {trimmed}]
		}
	}
	let plugins = dns.Block & {
		errors: {head: "errors", lines: piece.coredns_additional_error_config}
		health: {head: "health", lines: ["lameduck 5s"]}
		hosts: {head: "hosts", lines: [for line in piece.dns_etchosts {line}, "fallthrough"]}
		kubernetes: {
			head: strings.Join(["kubernetes", domain, for name in strings.Fields(*variables.coredns_kubernetes_extra_domains | "") {name}, for zones in reverse {zones}], " ")
			lines: [
				"pods insecure",
				if variables.enable_coredns_k8s_endpoint_pod_names {"endpoint_pod_names"},
				for zones in reverse {"fallthrough \(zones)"},
				for option in *variables.coredns_kubernetes_extra_opts | [] {option},
			]
		}
		forward: {
			let servers = *variables.upstream_dns_servers | []
			head: "forward . " + [if len(servers) > 0 {strings.Join(servers, " ")}, "/etc/resolv.conf"][0]
			lines: [
				"prefer_udp",
				"max_concurrent 1000",
				for name, value in *variables.dns_upstream_forward_extra_opts | {} {strings.TrimSpace("\(name) \(value)")},
			]
		}
	}
	let reverse = [if variables.enable_coredns_reverse_dns_lookups {"in-addr.arpa ip6.arpa"}]
	let errorLog = [if len(plugins.errors.lines) > 0 {plugins.errors.text}, "errors"][0]

	let external = [for block in *variables.coredns_external_zones | [] {
		head: strings.Join(block.zones, " ")
		lines: [
			"log",
			errorLog,
			for rule in *block.rewrite | [] {"rewrite \(rule)"},
			"forward . " + strings.Join(block.nameservers, " "),
			"cache \(*block.cache | 5)",
			"loadbalance",
			"reload",
			if len(piece.dns_etchosts) > 0 {plugins.hosts.text},
		]
	}]
	let main = {
		head: ".:53"
		lines: [
			for line in piece.coredns_additional_configs {line},
			errorLog,
			plugins.health.text,
			"ready",
			for line in piece.coredns_rewrite_block {line},
			for old in *variables.old_dns_domains | [] {"rewrite name suffix \(old) \(domain) answer auto"},
			plugins.kubernetes.text,
			if variables.enable_coredns_k8s_external {"k8s_external \(variables.coredns_k8s_external_zone)"},
			if len(piece.dns_etchosts) > 0 {plugins.hosts.text},
			plugins.forward.text,
			for line in piece.coredns_default_zone_cache_block {line},
			"prometheus :9153",
			"loadbalance",
			"loop",
			"reload",
		]
	}
}
