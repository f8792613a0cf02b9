package imports

import (
	"strings"

	shared "addgen.dev/addgen/cue/imports"
)

// kubespray's cache, from the minor release of Kubernetes that it came with.
_versions: [{since: 32, version: "1.25.0"}, {since: 0, version: "1.22.28"}]

kubespray: {
	values:     _
	kubernetes: _

	let release = shared.Kubespray & {version: kubernetes}
	let shipped = [for row in _versions if release.minor >= row.since {row.version}][0]
	let dns = shared.KubesprayDNS & {variables: values}
	let manual = values.dns_mode == "manual"

	owns: ["nodelocaldns_*", "enable_nodelocaldns*"]
	defaults: {
		dns.defaults
		nodelocaldns_version:                   shipped
		nodelocaldns_bind_metrics_host_ip:      false
		enable_nodelocaldns_secondary:          false
		nodelocaldns_second_health_port:        9256
		nodelocaldns_secondary_prometheus_port: 9255
		nodelocaldns_secondary_skew_seconds:    5

		// It is on by default, but files that never speak of DNS may be a part of an inventory that turns it off.
		enable_nodelocaldns: len([for name, _ in values if name =~ "^(dns_mode$|nodelocaldns_)" {}]) > 0
	}
	enabled: {from: ["enable_nodelocaldns"], when: (dns.runs || manual) && values.enable_nodelocaldns}
	convert: {
		zones: {
			from: ["nodelocaldns_external_zones"]
			params: stubDomains: {for block in values.nodelocaldns_external_zones for zone in block.zones {(strings.TrimSuffix(zone, ":53")): block.nameservers}}
		}
		zoneOptions: {
			from: ["nodelocaldns_external_zones"]
			when: len([for block in values.nodelocaldns_external_zones if "\(*block.cache | 30)" != "30" || len(*block.rewrite | []) > 0 {}]) > 0
			lost: "stubDomains has the zones and their servers, but not cache or rewrite; for those, write the whole corefile"
		}
		facts: dns.facts
		address: {when: !manual, params: clusterDNS: dns.address}
		manualAddress: {when: manual, lost: "dns_mode is manual, so the cache forwarded to manual_dns_server; write that in corefile"}
		version: {when: values.nodelocaldns_version == shipped && values.nodelocaldns_image_tag == _|_, note: "version follows from the Kubernetes version; set it to the one that runs"}
		renamed: note: "kubespray's DaemonSet is named nodelocaldns; delete it just before you apply this one, since both need port 53"
		intercepts: {
			when: dns.proxyMode != "none" && dns.proxyMode != "ipvs"
			note: "in this proxy mode the cache also answers on the DNS Service's address, which kubespray's does not"
		}
		throughCoreDNS: {
			from: ["dns_etchosts", "old_dns_domains"]
			lost: "the cache has no setting for it; set forwardToClusterDNS, so that CoreDNS answers those names"
		}
		forwardOptions: {from: ["dns_upstream_forward_extra_opts"], lost: "for options of forward, write the whole corefile"}
	}
}
