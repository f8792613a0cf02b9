package calico

import (
	"strings"

	"addgen.dev/addgen/cue/kit"
)

Objects: workload: [_]: {
	params:     #Params
	version:    int
	kubernetes: int

	let etcd = params.datastore == "etcd"
	let podLabels = {
		"k8s-app": _name
		if version < _since.upstreamForm {"kubernetes.io/cluster-service": "true"}
	}

	let oneImage = version >= _since.oneImage
	let check = [if oneImage {["/usr/bin/calico", "component", "kube-controllers", "kube-controllers-health"]}, ["/usr/bin/check-status"]][0]
	let betaOSLabel = kubernetes < kit.KubernetesSince.osLabel || version < _since.upstreamForm && kubernetes < kit.KubernetesSince.noBetaAPIs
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
				if etcd || version < _since.podNetwork {hostNetwork: true}
				if kubernetes >= _kubernetesSince.criticalPriority {priorityClassName: "system-cluster-critical"}
				tolerations: [
					{key: "CriticalAddonsOnly", operator: "Exists"},
					if kubernetes < kit.KubernetesSince.noMasterTaint {key: "node-role.kubernetes.io/master", effect: "NoSchedule"},
					if kubernetes >= kit.KubernetesSince.controlPlaneRole {key: "node-role.kubernetes.io/control-plane", effect: "NoSchedule"},
				]
				containers: [{
					name: _name
					if oneImage {args: ["component", "kube-controllers"]}
					resources: requests: {cpu: "30m", memory: "64M"}
					resources: limits: {cpu: [if version >= _since.upstreamForm {"1000m"}, "100m"][0], memory: "256M"}
					env: [
						if params.logLevel != _|_ {name: "LOG_LEVEL", value: params.logLevel},
						if params.logLevel == _|_ && version >= _since.statesLogLevel {name: "LOG_LEVEL", value: "info"},
						if !etcd || version >= _since.namesControllers {name: "ENABLED_CONTROLLERS", value: controllers},
						if !etcd {name: "DATASTORE_TYPE", value: "kubernetes"},
						if etcd {name: "ETCD_ENDPOINTS", value: strings.Join(params.etcd.endpoints, ",")},
						if etcd {name: "ETCD_CA_CERT_FILE", value: "\(params.etcd.certDir)/ca_cert.crt"},
						if etcd {name: "ETCD_CERT_FILE", value: "\(params.etcd.certDir)/cert.crt"},
						if etcd {name: "ETCD_KEY_FILE", value: "\(params.etcd.certDir)/key.pem"},
					]
					if version >= _since.readiness {
						readinessProbe: exec: command: [for word in check {word}, "-r"]
					}
					if version >= _since.liveness {
						readinessProbe: periodSeconds: 10
						livenessProbe: {
							exec: command: [for word in check {word}, "-l"]
							periodSeconds:       10
							initialDelaySeconds: 10
							failureThreshold:    6
						}
					}
					if version >= _since.nonRoot {securityContext: runAsNonRoot: true}
					if etcd {volumeMounts: [{name: "etcd-certs", mountPath: params.etcd.certDir, readOnly: true}]}
				}]
				if etcd {volumes: [{name: "etcd-certs", hostPath: path: params.etcd.certDir}]}
			}
		}
	}]
}
