package imports

import (
	"strings"

	shared "addgen.dev/addgen/cue/imports"
)

// Delivery Hero's chart.
helm: {
	shared.Chart
	values: _
	facts:  _

	let config = values.config
	let usual = shared.UsualChart & {
		"values":  values
		"facts":   facts
		name:      _name
		kind:      "DaemonSet"
		container: "node-cache"
		defaults:  _chartDefaults
	}

	marks: [
		"image.repository=*k8s-dns-node-cache", "config.localDns", "config.dnsServer", "config.commProtocol", "config.setupIptables",
	]
	asks: release: default:   _name
	asks: namespace: default: "kube-system"
	ignores: ["serviceMonitor.[^e]*", "dashboard.[^e]*", "config.prefetch.[^e]*", "config.serveStale.[^e]*"]
	defaults: _chartDefaults

	convert: {
		usual.convert
		version: {when: (*values.image.tag | "") == "", note: "the values do not name the cache's version; set version to the one that runs"}
		domain: {from: ["config.dnsDomain"], instance: cluster: domain: config.dnsDomain}
		bind: {from: ["config.bindIp"], if !config.bindIp {note: "the cache listens on its own addresses, where the chart's listens on all of the node's"}}
		podNetwork: {from: ["config.setupIptables"], when: !config.setupIptables, lost: "the chart then leaves the node's network, which the addon needs"}
		upstreams: {
			from: ["config.upstreamServers"]
			if config.upstreamServers == "__PILLAR__CLUSTER__DNS__" {params: forwardToClusterDNS: true}
			if config.upstreamServers !~ "^__PILLAR__(CLUSTER__DNS|UPSTREAM__SERVERS)__$" {params: upstreams: strings.Fields(config.upstreamServers)}
		}
		corefile: {
			from: ["config.customConfig"]
			when: config.customConfig != ""
			if config.customConfig !~ #"\{\{"# {params: corefile: config.customConfig}
			if config.customConfig =~ #"\{\{"# {lost: "it is a Helm template; put what it renders in corefile"}
		}
		strategy: {
			from: ["updateStrategy"]
			when: values.updateStrategy != _chartDefaults.updateStrategy
			params: patches: "DaemonSet/\(_name)": spec: updateStrategy: {
				type: values.updateStrategy.type
				rollingUpdate: [if type == "RollingUpdate" {values.updateStrategy.rollingUpdate}, null][0]
			}
		}
	}
}

// Those of chart 2.9, where they are not empty.
_chartDefaults: {
	config: {
		dnsDomain:       "cluster.local"
		upstreamServers: "__PILLAR__UPSTREAM__SERVERS__"
		upstreamServiceSelector: "k8s-app": "kube-dns"
		commProtocol: "force_tcp"
		cacheTTL:     30
		port: {number: 53, tcp: "dns-tcp", udp: "dns"}
		for name in ["bindIp", "enableLogging", "noIPv6Lookups", "skipTeardown"] {(name): false}
		for name in ["setupInterface", "setupIptables"] {(name): true}
		for name in ["prefetch", "serveStale"] {(name): enabled: false}
	}
	serviceAccount: create: true
	updateStrategy: {type: "RollingUpdate", rollingUpdate: maxUnavailable: "10%"}
	securityContext: capabilities: add: ["NET_ADMIN"]
	resources: {requests: {cpu: "25m", memory: "128Mi"}, limits: memory: "128Mi"}
	tolerations: [{key: "CriticalAddonsOnly", operator: "Exists"}, for taint in ["NoExecute", "NoSchedule"] {effect: taint, operator: "Exists"}]
	prometheusScraping: enabled: true
	for name in ["serviceMonitor", "dashboard"] {(name): enabled: false}
}
