package imports

import (
	"regexp"
	"strings"

	shared "addgen.dev/addgen/cue/imports"
)

// kubespray's CoreDNS, from the minor release of Kubernetes that it came with.
_versions: [
	{since: 36, version: "1.14.2"},
	{since: 35, version: "1.12.4"},
	{since: 34, version: "1.12.1"},
	{since: 33, version: "1.12.0"},
	{since: 31, version: "1.11.3"},
	{since: 29, version: "1.11.1"},
	{since: 0, version: "1.10.1"},
]

kubespray: {
	values:     _
	cluster:    _
	kubernetes: _

	let release = shared.Kubespray & {version: kubernetes}
	let shipped = [for row in _versions if release.minor >= row.since {row.version}][0]
	let dns = shared.KubesprayDNS & {variables: values}
	let plainCache = #"^\s*cache\s+([0-9]+)\s*$"#

	owns: ["coredns_*", "enable_coredns_*", "dns_upstream_forward_extra_opts"]
	defaults: {
		dns.defaults
		coredns_version:                       shipped
		coredns_default_zone_cache_block:      "cache 30\n"
		coredns_k8s_external_zone:             "k8s_external.local"
		coredns_pod_disruption_budget:         false
		enable_coredns_k8s_external:           false
		enable_coredns_k8s_endpoint_pod_names: false
		enable_coredns_reverse_dns_lookups:    true

		// Files that never speak of DNS may be a part of an inventory that turns it off.
		deploy_coredns: len([for name, _ in values if name =~ "^(dns_mode$|coredns_)" {}]) > 0
	}
	enabled: {
		from: ["dns_mode", "deploy_coredns"]
		when: dns.runs && values.deploy_coredns
		if dns.runs && !values.deploy_coredns {note: "coredns is left out, as these files turn it off or do not set dns_mode; kubespray's default installs it"}
	}
	convert: {
		(shared.ExternalZones & {variable: "coredns_external_zones", blocks: values.coredns_external_zones}).convert
		facts: dns.facts
		address: params: clusterIP: dns.address
		version: {when: values.coredns_version == shipped && values.coredns_image_tag == _|_, note: "version follows from the Kubernetes version; set it to the one that runs"}
		autoscaler: {when: values.enable_dns_autoscaler, note: _autoscalerNote}
		corefile: note: "the Corefile is kubeadm's: it lacks kubespray's prefer_udp, and gives the cluster's records a TTL of 30 seconds in place of 5"
		secondary: {from: ["dns_mode"], when: values.dns_mode == "coredns_dual", lost: "the addon is one Deployment, so kubespray's second one is left out"}
		budget: {
			from: ["coredns_pod_disruption_budget"]
			when: values.coredns_pod_disruption_budget
			lost: "the addon's budget is named kube-dns; delete kubespray's, since two would block every eviction"
		}
		cache: {
			from: ["coredns_default_zone_cache_block"]
			if values.coredns_default_zone_cache_block =~ plainCache {params: cacheTTL: regexp.FindSubmatch(plainCache, values.coredns_default_zone_cache_block)[1]}
			if values.coredns_default_zone_cache_block !~ plainCache {lost: "cacheTTL takes only the seconds; for options, write the whole corefile"}
		}
		domains: {from: ["coredns_kubernetes_extra_domains"], params: extraDomains: strings.Fields(values.coredns_kubernetes_extra_domains)}
		hosts: {
			from: ["dns_etchosts"]
			let lines = [for line in strings.Split(regexp.ReplaceAll("#.*", values.dns_etchosts, ""), "\n") {strings.Fields(line)}]
			let entries = [for words in lines for i, word in words if i > 0 {name: word, address: words[0]}]
			params: hosts: {for entry in entries {(entry.name): [for other in entries if other.name == entry.name {other.address}]}}
		}
		extraConfig: {
			from: ["coredns_additional_configs", "coredns_rewrite_block", "old_dns_domains", "enable_coredns_k8s_external", "coredns_k8s_external_zone"]
			let lines = [
				for name in ["coredns_additional_configs", "coredns_rewrite_block"] if (*values[name] | "") != "" {strings.TrimSpace(values[name])},
				for domain in *values.old_dns_domains | [] {"rewrite name suffix \(domain) \(cluster.domain) answer auto"},
				if values.enable_coredns_k8s_external {"k8s_external \(values.coredns_k8s_external_zone)"},
			]
			if len(lines) > 0 {params: extraConfig: strings.Join(lines, "\n")}
		}
	}
}
