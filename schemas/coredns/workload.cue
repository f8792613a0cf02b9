package coredns

import (
	"crypto/sha256"
	"encoding/hex"

	"addgen.dev/addgen/cue/dns"
)

Objects: workload: [_]: {
	params: #Params

	objects: [{
		apiVersion: "apps/v1"
		kind:       "Deployment"
		metadata: {name: _name, labels: _labels}
		spec: {
			if !params.autoscaled {replicas: 2}
			strategy: {type: "RollingUpdate", rollingUpdate: maxUnavailable: 1}
			selector: matchLabels: _labels
			template: metadata: {
				labels: _labels
				if params.corefile != _|_ if params.corefile !~ dns.Reloading {
					annotations: "checksum/config": hex.Encode(sha256.Sum256(params.corefile))
				}
			}
			template: spec: {
				serviceAccountName: _name
				priorityClassName:  "system-cluster-critical"
				dnsPolicy:          "Default"
				nodeSelector: "kubernetes.io/os": "linux"
				tolerations: [
					{key: "CriticalAddonsOnly", operator: "Exists"},
					{key: "node-role.kubernetes.io/control-plane", effect: "NoSchedule"},
				]
				affinity: podAntiAffinity: preferredDuringSchedulingIgnoredDuringExecution: [{
					weight: 100
					podAffinityTerm: {
						topologyKey: "kubernetes.io/hostname"
						labelSelector: matchExpressions: [{key: "k8s-app", operator: "In", values: [_labels."k8s-app"]}]
					}
				}]
				volumes: [{name: "config-volume", configMap: {name: _name, items: [{key: "Corefile", path: "Corefile"}]}}]
				containers: [{
					name: _name
					args: ["-conf", "/etc/coredns/Corefile"]
					volumeMounts: [{name: "config-volume", mountPath: "/etc/coredns", readOnly: true}]
					resources: {requests: {cpu: "100m", memory: "70Mi"}, limits: memory: "170Mi"}
					ports: [
						{name: "dns", containerPort: 53, protocol: "UDP"},
						{name: "dns-tcp", containerPort: 53, protocol: "TCP"},
						{name: "metrics", containerPort: _ports.metrics, protocol: "TCP"},
						{name: "liveness-probe", containerPort: _ports.health, protocol: "TCP"},
						{name: "readiness-probe", containerPort: _ports.ready, protocol: "TCP"},
					]
					livenessProbe: {
						httpGet: {path: "/health", port: "liveness-probe", scheme: "HTTP"}
						initialDelaySeconds: 60
						timeoutSeconds:      5
						successThreshold:    1
						failureThreshold:    5
					}
					readinessProbe: httpGet: {path: "/ready", port: "readiness-probe", scheme: "HTTP"}

					// The program's file carries NET_BIND_SERVICE, and cannot be started without it.
					securityContext: {
						allowPrivilegeEscalation: false
						readOnlyRootFilesystem:   true
						capabilities: {add: ["NET_BIND_SERVICE"], drop: ["ALL"]}
					}
				}]
			}
		}
	}]
}

// It has the name of kops' budget, since two over one pod would block every eviction.
Objects: budget: [_]: objects: [{
	apiVersion: "policy/v1"
	kind:       "PodDisruptionBudget"
	metadata: {name: "kube-dns", labels: _labels}
	spec: {maxUnavailable: 1, selector: matchLabels: _labels}
}]
