// Package dns holds what the addons that run CoreDNS share: the types of their
// parameters, the cluster's DNS address, and the rules for a Corefile.
package dns

import (
	"net"
)

// A pattern, unlike net.IP, also reaches editors through the JSON Schema.
#IP: =~"^(\(_octet)(\\.\(_octet)){3}|\(_group)(:\(_group)){7}|(\(_groups))?::(\(_groups))?)$" & !~"(:.*){8}" @expect("an IP address such as 10.96.0.10 or fd00::a")

_octet:  "(25[0-5]|2[0-4][0-9]|1[0-9]{2}|[1-9]?[0-9])"
_group:  "[0-9A-Fa-f]{1,4}"
_groups: "\(_group)(:\(_group))*"

// ServerRules checks the address and the port.
#Server: =~"^([0-9.]+(:[0-9]+)?|[0-9A-Fa-f.]*:[0-9A-Fa-f.]*:[0-9A-Fa-f:.]*|\\[[0-9A-Fa-f:.]+\\]:[0-9]+)$" @expect("an IP address (CoreDNS takes no host name) with an optional port, such as 10.0.0.2 or [fd00::2]:5353")

#Servers: [#Server, ...#Server]

#Name: =~"^\\w[\\w-]{0,62}(\\.\\w[\\w-]{0,62})*\\.?$" & !~"^.{255}" @expect("a DNS name such as corp.example.com")

// Address finds the address of the cluster's DNS Service. Give it inputs under any name.
Address: [_]: {
	// The user's choice, and cluster.serviceCIDRs. Either may be unset.
	given:  _
	ranges: _

	// Unset if neither tells. Kubernetes keeps a range's tenth address for DNS.
	ip?: string
	if given != _|_ {ip: given}
	if given == _|_ && tenth != _|_ {ip: tenth}
	let tenth = net.AddIP(net.ParseCIDR(ranges[0]).prefix_addr, 10)
}
