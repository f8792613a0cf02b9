package metricsserver

import "strings"

// The kubelet holds the first of these on the node's network.
_defaultPorts: {pod: 10250, host: 4443}

Objects: workload: [_]: {
	params: #Params

	let redundant = params.replicas > 1
	let servingPort = [if params.port != _|_ {params.port}, if params.hostNetwork {_defaultPorts.host}, _defaultPorts.pod][0]
	let ownCertificate = params.tlsSecret != _|_
	let certificateDir = "/etc/metrics-server/tls"

	objects: [
		{
			apiVersion: "apps/v1"
			kind:       "Deployment"
			metadata: {name: _name, labels: _labels}
			spec: {
				strategy: rollingUpdate: maxUnavailable: [if redundant {1}, 0][0]
				selector: matchLabels: _labels
				template: metadata: labels: _labels
				template: spec: {
					serviceAccountName: _name
					priorityClassName:  "system-cluster-critical"
					nodeSelector: "kubernetes.io/os": "linux"
					if params.hostNetwork {hostNetwork: true}
					if redundant {
						affinity: podAntiAffinity: requiredDuringSchedulingIgnoredDuringExecution: [{
							topologyKey: "kubernetes.io/hostname"
							namespaces: [params.namespace]
							labelSelector: matchLabels: _labels
						}]
					}
					volumes: [
						{name: "tmp-dir", emptyDir: {}},
						if ownCertificate {name: "certs", secret: secretName: params.tlsSecret},
					]
					containers: [container]
				}
			}
		},
		if redundant {
			apiVersion: "policy/v1"
			kind:       "PodDisruptionBudget"
			metadata: {name: _name, labels: _labels}
			spec: {minAvailable: 1, selector: matchLabels: _labels}
		},
	]

	let container = {
		name: _name
		args: [
			"--cert-dir=/tmp",
			"--secure-port=\(servingPort)",
			"--kubelet-preferred-address-types=\(strings.Join(params.kubeletAddressTypes, ","))",
			"--kubelet-use-node-status-port",
			"--metric-resolution=\(params.metricResolution)",
			if params.kubeletRequestTimeout != _|_ {"--kubelet-request-timeout=\(params.kubeletRequestTimeout)"},
			if params.kubeletInsecureTLS {"--kubelet-insecure-tls"},
			if ownCertificate {"--tls-cert-file=\(certificateDir)/tls.crt"},
			if ownCertificate {"--tls-private-key-file=\(certificateDir)/tls.key"},
		]
		volumeMounts: [
			{name: "tmp-dir", mountPath: "/tmp"},
			if ownCertificate {name: "certs", mountPath: certificateDir, readOnly: true},
		]
		resources: requests: {cpu: "100m", memory: "200Mi"}
		ports: [{name: "https", containerPort: servingPort, protocol: "TCP"}]
		livenessProbe: {httpGet: {path: "/livez", port: "https", scheme: "HTTPS"}, periodSeconds: 10, failureThreshold: 3}
		readinessProbe: {httpGet: {path: "/readyz", port: "https", scheme: "HTTPS"}, periodSeconds: 10, failureThreshold: 3, initialDelaySeconds: 20}
		securityContext: {
			allowPrivilegeEscalation: false
			readOnlyRootFilesystem:   true
			runAsNonRoot:             true
			runAsUser:                1000
			capabilities: drop: ["ALL"]
			seccompProfile: type: "RuntimeDefault"
		}
	}
}
