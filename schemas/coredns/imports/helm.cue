package imports

import (
	"strings"

	"addgen.dev/addgen/cue/dns"
	shared "addgen.dev/addgen/cue/imports"
)

helm: {
	shared.Chart
	values: _
	facts:  _

	let usual = shared.UsualChart & {
		"values": values
		"facts":  facts
		name:     _name
		kind:     "Deployment"
		defaults: _chartDefaults
		if values.isClusterService {selector: "k8s-app": *values.k8sAppLabelOverride | _name}
	}

	marks: [
		"image.repository=*coredns", "servers*.plugins", "isClusterService", "zoneFiles", "k8sAppLabelOverride",
	]
	asks: release: default:   _name
	asks: namespace: default: "kube-system"
	defaults: _chartDefaults

	convert: {
		usual.convert
		label: from: ["k8sAppLabelOverride"]
		service: {from: ["service.name"], params: serviceName: [if (*values.service.name | "") != "" {values.service.name}, usual.fullName][0]}
		address: {
			when: (*values.service.clusterIP | "") == ""
			note: "the values do not give the Service's address, so a patch leaves it to the API server; remove that to set clusterIP"
			params: patches: "Service/\(service.params.serviceName)": spec: clusterIP: null
		}
		priority: {when: (*values.priorityClassName | "") == "", params: priorityClassName: ""}
		noTolerations: {when: len(*values.tolerations | []) == 0, params: patches: "Deployment/coredns": spec: template: spec: tolerations: null}
		noBudget: {when: len(*values.podDisruptionBudget | {}) == 0, params: patches: "PodDisruptionBudget/kube-dns": "$patch": "delete"}
		strategy: {
			from: ["rollingUpdate"]
			when: values.rollingUpdate != _chartDefaults.rollingUpdate
			params: patches: "Deployment/coredns": spec: strategy: rollingUpdate: values.rollingUpdate
		}
		autoscaler: {
			from: ["autoscaler.enabled", "hpa.enabled"]
			when: values.autoscaler.enabled || values.hpa.enabled
			params: autoscaled: true
			lost: _autoscalerNote
		}

		// Docker Hub's tags have no v, so the version does not give them.
		image: {
			from: ["image.repository", "image.tag"]
			let named = (*values.image.tag | "") != ""
			params: version: [if named {values.image.tag}, _chartVersion][0]
			params: images: coredns: {repository: values.image.repository, tag: params.version}
			if !named {note: "version is that of chart 1.46; set it, and the image's tag, to the one that runs"}
		}
		corefile: {
			from: ["servers"]
			let blocks = [for server in values.servers {
				let zones = [for zone in *server.zones | [{}] {"\(*zone.scheme | "")\(*zone.zone | ".")"}]
				(dns.Block & {run: {
					head: strings.Join(zones, " ") + [if server.port != _|_ {":\(server.port)"}, ""][0]
					lines: [for plugin in server.plugins {
						let line = strings.TrimSpace("\(plugin.name) \(*plugin.parameters | "")")
						[if plugin.configBlock != _|_ {(dns.Block & {run: {head: line, lines: [strings.TrimSpace(plugin.configBlock)]}}).run.text}, line][0]
					}]
				}}).run.text
			}]
			params: corefile: strings.Join(blocks, "\n") + "\n"
		}
		ports: {
			from: ["servers"]
			when: len([for server in values.servers if (*server.port | 53) != 53 || server.nodePort != _|_ || server.hostPort != _|_ {}]) > 0
			lost: "the Service and the pods have only port 53, and none on the node; add the others with patches"
		}
	}
}

_chartVersion: "1.13.1"

// Those of chart 1.46, where they are not empty.
_chartDefaults: {
	image: {repository: "coredns/coredns", pullPolicy: "IfNotPresent"}
	for side in ["requests", "limits"] {resources: (side): {cpu: "100m", memory: "128Mi"}}
	rollingUpdate: {maxUnavailable: 1, maxSurge: "25%"}
	serviceType:      "ClusterIP"
	isClusterService: true
	serviceAccount: create: false
	rbac: create:           true
	deployment: {enabled: true, skipConfig: false, dnsPolicy: "Default"}
	securityContext: {allowPrivilegeEscalation: false, readOnlyRootFilesystem: true, capabilities: {add: ["NET_BIND_SERVICE"], drop: ["ALL"]}}
	livenessProbe: {enabled: true, initialDelaySeconds: 60, periodSeconds: 10, timeoutSeconds: 5, failureThreshold: 5, successThreshold: 1}
	readinessProbe: {enabled: true, initialDelaySeconds: 30, periodSeconds: 5, timeoutSeconds: 5, failureThreshold: 1, successThreshold: 1}
	prometheus: {service: enabled: false, monitor: enabled: false}
	hpa: enabled:        false
	autoscaler: enabled: false
	servers: [{
		zones: [{zone: ".", use_tcp: true}]
		port: 53
		plugins: [
			{name: "errors"},
			{name: "health", configBlock: "lameduck 10s"},
			{name: "ready"},
			{name: "kubernetes", parameters: "cluster.local in-addr.arpa ip6.arpa", configBlock: "pods insecure\nfallthrough in-addr.arpa ip6.arpa\nttl 30"},
			{name: "prometheus", parameters: "0.0.0.0:9153"},
			{name: "forward", parameters: ". /etc/resolv.conf"},
			{name: "cache", parameters: 30},
			{name: "loop"},
			{name: "reload"},
			{name: "loadbalance"},
		]
	}]
}

// What counts only once a switch above is on, and is listed with it.
helm: ignores: ["autoscaler.[^e]*", "hpa.m*", "prometheus.monitor.[^e]*", "prometheus.service.[^e]*"]
