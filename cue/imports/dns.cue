package imports

import (
	"net"
	"strings"
)

// What kubespray derives for its DNS addons from its `variables`, which hold `defaults`.
KubesprayDNS: {
	variables: _

	let network = KubesprayNetwork & {"variables": variables}

	// The sample inventory refers to kube_service_subnets, which kubespray derives.
	defaults: {dns_mode: "coredns", kube_service_subnets: *strings.Join(network.services, ",") | ""}

	// Whether it installs CoreDNS at all.
	runs: variables.dns_mode =~ "^coredns"

	// The DNS Service has the third address of the range.
	address: *variables.skydns_server | net.AddIP(net.ParseCIDR(network.services[0]).prefix_addr, 3)

	proxyMode: network.proxyMode

	// A conversion that gives the facts that both addons need, even where the files leave them to kubespray.
	facts: {
		from: ["kube_service_addresses", "kube_proxy_mode", "kube_proxy_remove"]
		instance: cluster: {serviceCIDRs: network.services, kubeProxyMode: proxyMode}
	}
}
