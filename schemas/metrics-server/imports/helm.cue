package imports

import (
	"list"
	"strings"

	shared "addgen.dev/addgen/cue/imports"
)

helm: {
	shared.Chart
	values: _
	facts:  _

	let usual = shared.UsualChart & {"values": values, "facts": facts, name: _name, kind: "Deployment", defaults: _chartDefaults}
	let given = shared.Arguments & {
		args: list.Concat([
			*values.defaultArgs | [],
			[if values.metrics.enabled {"--authorization-always-allow-paths=/metrics"}],
			*values.args | [],
		])
		taken: ["kubelet-insecure-tls", "kubelet-preferred-address-types", "kubelet-request-timeout", "metric-resolution", "cert-dir", "kubelet-use-node-status-port"]
	}

	marks: [
		"image.repository=*/metrics-server", "*rgs*=--kubelet-insecure-tls*", "*rgs*=--kubelet-preferred-address-types*", "*rgs*=--metric-resolution*", "addonResizer", "tls.type=metrics-server",
	]
	asks: release: default:   _name
	asks: namespace: default: "kube-system"
	ignores: ["addonResizer.[^e]*", "serviceMonitor.[^e]*", "tls.clusterDomain", "tls.certManager", "tls.helm", "tls.existingSecret.lookup"]
	defaults: _chartDefaults

	convert: {
		usual.convert
		serviceSelector: {when: usual.fullName == _name, params: (_ServiceSelector & {labels: usual.selector}).params}
		version: {when: (*values.image.tag | "") == "", note: "the values do not name the server's version; set version to the one that runs"}

		// With several replicas, the addon parts them and adds a budget, where the chart does as it is told.
		let budget = values.podDisruptionBudget
		together: {when: values.replicas > 1 && len(*values.affinity | {}) == 0, params: patches: "Deployment/\(_name)": spec: template: spec: affinity: null}
		noBudget: {when: values.replicas > 1 && !budget.enabled, params: patches: "PodDisruptionBudget/\(_name)": "$patch": "delete"}
		ownBudget: {
			from: ["podDisruptionBudget"]
			when: values.replicas > 1 && budget.enabled
			params: patches: "PodDisruptionBudget/\(_name)": spec: {
				for key in ["minAvailable", "maxUnavailable", "unhealthyPodEvictionPolicy"] {(key): *budget[key] | null}
			}
		}
		strategy: {
			from: ["updateStrategy"]
			when: len(values.updateStrategy) > 0
			params: patches: "Deployment/\(_name)": spec: strategy: {"$patch": "replace", values.updateStrategy}
		}
		mounts: {from: ["extraVolumeMounts"], params: patches: "Deployment/\(_name)": spec: template: spec: containers: [{name: _name, volumeMounts: values.extraVolumeMounts}]}

		// A flag that the values leave out has the program's default, which is not the addon's.
		arguments: {
			from: ["defaultArgs", "args", "metrics.enabled"]
			let certDir = *given.value."cert-dir" | "/tmp"
			let statusPort = *given.value."kubelet-use-node-status-port" | "false"
			params: {
				kubeletInsecureTLS:  *given.value."kubelet-insecure-tls" | "false"
				kubeletAddressTypes: strings.Split(*given.value."kubelet-preferred-address-types" | "Hostname,InternalDNS,InternalIP,ExternalDNS,ExternalIP", ",")
				metricResolution:    *given.value."metric-resolution" | "60s"
				if given.value."kubelet-request-timeout" != _|_ {kubeletRequestTimeout: given.value."kubelet-request-timeout"}
				extraArgs: (_name): [
					if certDir != "/tmp" {"--cert-dir=\(certDir)"},
					if statusPort != "true" {"--kubelet-use-node-status-port=\(statusPort)"},
					for arg in given.rest {arg},
				]
			}
		}
		certificate: {
			from: ["tls.type", "tls.existingSecret.name"]
			when: values.tls.type == "existingSecret"
			params: tlsSecret: values.tls.existingSecret.name
		}
		verified: {from: ["apiService.insecureSkipTLSVerify"], when: !values.apiService.insecureSkipTLSVerify && values.apiService.caBundle != ""}
	}
}

// Those of chart 3.13, where they are not empty.
_chartDefaults: {
	image: pullPolicy:      "IfNotPresent"
	serviceAccount: create: true
	rbac: {create: true, pspEnabled: false}
	apiService: {create: true, insecureSkipTLSVerify: true}
	securityContext: {
		allowPrivilegeEscalation: false
		readOnlyRootFilesystem:   true
		runAsNonRoot:             true
		runAsUser:                1000
		seccompProfile: type: "RuntimeDefault"
		capabilities: drop: ["ALL"]
	}
	defaultArgs: ["--cert-dir=/tmp", "--kubelet-preferred-address-types=InternalIP,ExternalIP,Hostname", "--kubelet-use-node-status-port", "--metric-resolution=15s"]
	for probe, own in {livenessProbe: {path: "/livez", delay: 0}, readinessProbe: {path: "/readyz", delay: 20}} {
		(probe): {httpGet: {path: own.path, port: "https", scheme: "HTTPS"}, initialDelaySeconds: own.delay, periodSeconds: 10, failureThreshold: 3}
	}
	tmpVolume: emptyDir: {}
	service: {type: "ClusterIP", port: 443}
	resources: requests: {cpu: "100m", memory: "200Mi"}
	tls: type: "metrics-server"
	for name in ["podDisruptionBudget", "addonResizer", "metrics", "serviceMonitor"] {(name): enabled: false}
}
