package dns

import (
	"list"
	"net"
	"regexp"
	"strconv"
	"strings"
)

// ServerRules checks the parameters upstreams and stubDomains. Give it inputs
// under any name, and embed the rules of that.
ServerRules: [_]: {
	// The parameters, which may be unset.
	upstreams:   _
	stubDomains: _

	// The ranges in which the server itself answers on port 53.
	own: [...string]

	// The zones that the addon serves itself.
	served: [...string]

	let stubs = [if stubDomains != _|_ for zone, servers in stubDomains {
		path:   "stubDomains.\(strconv.Quote(zone))"
		name:   strings.ToLower(strings.TrimSuffix(zone, "."))
		values: servers
	}]
	let ownRanges = own

	rules: {
		for servers in [if upstreams != _|_ {path: "upstreams", values: upstreams}, for stub in stubs {stub}] {
			"\(servers.path) too long": {
				when: len(servers.values) > _mostServers
				code: "invalid-value"
				blame: [servers.path]
				message: "CoreDNS forwards to at most \(_mostServers) servers, and this list has \(len(servers.values))"
			}
			for i, value in servers.values let server = (_server & {run: {text: value, own: ownRanges}}).run if !server.valid || server.loops {
				"\(servers.path) \(i)": {
					when: true
					code: "invalid-value"
					blame: ["\(servers.path)[\(i)]"]
					message: [if server.loops {"\(value) \(_loops)"}, "\(value) is not an IP address with an optional port from 1 to 65535"][0]
					if server.loops {hint: _loopHint}
				}
			}
		}

		let names = [for stub in stubs {stub.name}]
		for i, stub in stubs {
			"\(stub.path) twice": {
				when: list.Contains(names[:i], stub.name)
				code: "invalid-value"
				blame: [stub.path]
				message: "stubDomains has the zone \(stub.name) twice"
				hint:    "put its servers in one list"
			}
			"\(stub.path) served": {
				when: list.Contains(served, stub.name)
				code: "conflicting-parameters"
				blame: [stub.path]
				message: "\(stub.name) is one of the cluster's own zones, so it cannot be a stub domain"
				hint:    "name a zone below it, or write the whole corefile"
			}
		}
	}
}

_loops:    "leads back to this DNS server itself, and CoreDNS exits when it finds the loop"
_loopHint: "name the DNS servers of your network"

// One of the servers that the forward plugin takes, without a scheme.
_server: [_]: {
	text: string
	own: [...string]

	let withPort = #"^(?:\[(?P<bracketed>[^\]]*)\]|(?P<bare>[^:]*)):(?P<port>[0-9]{1,5})$"#
	let parts = [if text =~ withPort {regexp.FindNamedSubmatch(withPort, text)}, {bracketed: "", bare: text, port: "53"}][0]
	let host = parts.bracketed + parts.bare
	let number = strconv.Atoi(parts.port)

	valid: net.IP(host) != _|_ && number >= 1 && number <= 65535
	loops: len([if valid if number == 53 for range in own if net.InCIDR(host, range) {}]) > 0
}

// Alone gives the range that holds only one address. Give it that under any name.
Alone: [_]: {
	ip: string
	range: ip + [if ip =~ ":" {"/128"}, "/32"][0]
}
