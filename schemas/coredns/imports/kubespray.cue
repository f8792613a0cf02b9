package imports

import shared "addgen.dev/addgen/cue/imports"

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
		facts: dns.facts
		address: params: clusterIP: dns.address
		version: {when: values.coredns_version == shipped && values.coredns_image_tag == _|_, note: "version follows from the Kubernetes version; set it to the one that runs"}
		sandbox: params: patches: "Deployment/coredns": spec: template: spec: securityContext: seccompProfile: type: "RuntimeDefault"

		// The variable replaces the preference to keep apart, where the setting affinity adds to it.
		together: {
			from: ["coredns_affinity"]
			when: values.coredns_affinity != _|_ && values.coredns_affinity.podAntiAffinity == _|_
			params: patches: "Deployment/coredns": spec: template: spec: affinity: podAntiAffinity: null
		}
		autoscaler: {when: values.enable_dns_autoscaler, note: _autoscalerNote}
		secondary: {from: ["dns_mode"], when: values.dns_mode == "coredns_dual", lost: "the addon is one Deployment, so kubespray's second one is left out"}
		budget: {
			from: ["coredns_pod_disruption_budget"]
			when: values.coredns_pod_disruption_budget
			lost: "the addon's budget is named kube-dns; delete kubespray's, since two would block every eviction"
		}

		// The addon's own Corefile gives records another TTL, and lacks most of these options.
		corefile: {
			from: [
				"upstream_dns_servers", "dns_upstream_forward_extra_opts", "dns_etchosts", "old_dns_domains",
				for name in ["external_zones", "additional_configs", "additional_error_config", "rewrite_block", "default_zone_cache_block"] {"coredns_\(name)"},
				for name in ["kubernetes_extra_domains", "kubernetes_extra_opts", "k8s_external_zone"] {"coredns_\(name)"},
				for name in ["k8s_external", "k8s_endpoint_pod_names", "reverse_dns_lookups"] {"enable_coredns_\(name)"},
			]
			params: corefile: (_KubesprayCorefile & {variables: values, domain: cluster.domain}).text
		}
	}
}
