package calico

import "strings"

Objects: workload: [_]: {
	params:     _
	version:    _
	kubernetes: _

	let etcd = params.datastore == "etcd"
	let podLabels = {
		"k8s-app": _name
		if version < 3_012_000 {"kubernetes.io/cluster-service": "true"}
	}

	// The label without "beta" arrived in 1.14, and from 1.22 the server warns of the other.
	let betaOSLabel = kubernetes < 1_014_000 || version < 3_012_000 && kubernetes < 1_022_000
	let controllers = strings.Join([
		if etcd {"policy,namespace,serviceaccount,workloadendpoint"},
		"node",
		if params.loadBalancer {"loadbalancer"},
	], ",")

	objects: [{
		apiVersion: "apps/v1"
		kind:       "Deployment"
		metadata: {name: _name, labels: podLabels}
		spec: {
			replicas: 1
			strategy: type:        "Recreate"
			selector: matchLabels: podLabels
			template: metadata: labels: podLabels
			template: spec: {
				serviceAccountName: _name
				if betaOSLabel {nodeSelector: "beta.kubernetes.io/os": "linux"}
				if !betaOSLabel {nodeSelector: "kubernetes.io/os": "linux"}
				if etcd || version < 3_023_000 {hostNetwork: true}
				if kubernetes >= 1_011_001 {priorityClassName: "system-cluster-critical"}
				tolerations: [
					{key: "CriticalAddonsOnly", operator: "Exists"},
					if kubernetes < 1_025_000 {key: "node-role.kubernetes.io/master", effect: "NoSchedule"},
					if kubernetes >= 1_020_000 {key: "node-role.kubernetes.io/control-plane", effect: "NoSchedule"},
				]
				containers: [{
					name: _name
					resources: requests: {cpu: "30m", memory: "64M"}
					resources: limits: {cpu: [if version >= 3_012_000 {"1000m"}, "100m"][0], memory: "256M"}
					env: [
						if params.logLevel != _|_ {name: "LOG_LEVEL", value: params.logLevel},
						if params.logLevel == _|_ && version >= 3_027_000 {name: "LOG_LEVEL", value: "info"},
						if !etcd || version >= 3_029_000 {name: "ENABLED_CONTROLLERS", value: controllers},
						if !etcd {name: "DATASTORE_TYPE", value: "kubernetes"},
						if etcd {name: "ETCD_ENDPOINTS", value: strings.Join(params.etcd.endpoints, ",")},
						if etcd {name: "ETCD_CA_CERT_FILE", value: "\(params.etcd.certDir)/ca_cert.crt"},
						if etcd {name: "ETCD_CERT_FILE", value: "\(params.etcd.certDir)/cert.crt"},
						if etcd {name: "ETCD_KEY_FILE", value: "\(params.etcd.certDir)/key.pem"},
					]
					if version >= 3_003_000 {
						readinessProbe: exec: command: ["/usr/bin/check-status", "-r"]
					}
					if version >= 3_019_000 {
						readinessProbe: periodSeconds: 10
						livenessProbe: {
							exec: command: ["/usr/bin/check-status", "-l"]
							periodSeconds:       10
							initialDelaySeconds: 10
							failureThreshold:    6
						}
					}
					if version >= 3_029_000 {securityContext: runAsNonRoot: true}
					if etcd {volumeMounts: [{name: "etcd-certs", mountPath: params.etcd.certDir, readOnly: true}]}
				}]
				if etcd {volumes: [{name: "etcd-certs", hostPath: path: params.etcd.certDir}]}
			}
		}
	}]
}
