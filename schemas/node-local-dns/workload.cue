package nodelocaldns

import (
	"crypto/sha256"
	"encoding/hex"
	"strings"

	"addgen.dev/addgen/cue/dns"
)

// The cache uses no Kubernetes API, so its account has no role.
Objects: account: [_]: objects: [{apiVersion: "v1", kind: "ServiceAccount", metadata: name: _name}]

Objects: workload: [_]: {
	params: #Params
	cluster: {...}

	let network = (_network & {run: {
		localIP:       params.localIP
		clusterDNS:    params.clusterDNS
		setupIptables: params.setupIptables
		serviceCIDRs:  cluster.serviceCIDRs
		kubeProxyMode: cluster.kubeProxyMode
	}}).run

	objects: [{
		apiVersion: "apps/v1"
		kind:       "DaemonSet"
		metadata: {name: _name, labels: _labels}
		spec: {
			updateStrategy: rollingUpdate: maxUnavailable: "10%"
			selector: matchLabels: _labels
			template: metadata: {
				labels: _labels
				annotations: {"prometheus.io/port": "\(params.metricsPort)", "prometheus.io/scrape": "true"}
				if params.corefile != _|_ if params.corefile !~ dns.Reloading {
					annotations: "checksum/config": hex.Encode(sha256.Sum256(params.corefile))
				}
			}
			template: spec: {
				serviceAccountName: _name
				priorityClassName:  "system-node-critical"
				hostNetwork:        true
				dnsPolicy:          "Default"
				nodeSelector: "kubernetes.io/os": "linux"
				tolerations: [
					{key: "CriticalAddonsOnly", operator: "Exists"},
					{effect: "NoExecute", operator: "Exists"},
					{effect: "NoSchedule", operator: "Exists"},
				]
				volumes: [
					{name: "xtables-lock", hostPath: {path: "/run/xtables.lock", type: "FileOrCreate"}},
					{name: "kube-dns-config", configMap: {name: "kube-dns", optional: true}},
					{name: "config-volume", configMap: {name: _name, items: [{key: "Corefile", path: "Corefile.base"}]}},
				]
				containers: [{
					name: _container
					args: [
						"-localip", strings.Join(network.addresses, ","),
						"-conf", "/etc/Corefile",
						"-upstreamsvc", _upstreamService,
						if params.healthPort != _defaultHealthPort {"-health-port=\(params.healthPort)"},
						if !params.setupIptables {"-setupiptables=false"},
					]
					volumeMounts: [
						{name: "xtables-lock", mountPath: "/run/xtables.lock"},
						{name: "config-volume", mountPath: "/etc/coredns"},
						{name: "kube-dns-config", mountPath: "/etc/kube-dns"},
					]
					resources: requests: {cpu: "25m", memory: "5Mi"}
					ports: [
						{name: "dns", containerPort: 53, protocol: "UDP"},
						{name: "dns-tcp", containerPort: 53, protocol: "TCP"},
						{name: "metrics", containerPort: params.metricsPort, protocol: "TCP"},
					]
					livenessProbe: {
						httpGet: {host: params.localIP, path: "/health", port: params.healthPort}
						initialDelaySeconds: 60
						timeoutSeconds:      5
					}
					securityContext: capabilities: add: ["NET_ADMIN"]
					if cluster.seLinux {securityContext: seLinuxOptions: {type: "spc_t", level: "s0"}}
				}]
			}
		}
	}]
}
