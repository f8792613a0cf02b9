package imports

import (
	"strings"

	shared "addgen.dev/addgen/cue/imports"
)

helm: {
	shared.Chart
	values: _
	facts:  _

	let queue = values.enableSqsTerminationDraining
	let kind = [if queue {"Deployment"}, "DaemonSet"][0]
	let workload = "\(kind)/\(_name)"
	let chartName = [if values.nameOverride != "" {values.nameOverride}, _name][0]
	let fullName = [
		if values.fullnameOverride != "" {values.fullnameOverride},
		if strings.Contains(facts.release, chartName) {facts.release},
		"\(facts.release)-\(chartName)",
	][0]

	marks: [
		"image.repository=*aws-node-termination-handler", "enable*Draining", "enableRebalanceMonitoring", "queueURL", "checkTagBeforeDraining", "checkASGTagBeforeDraining",
		"managedTag", "managedAsgTag", "taintNode", "cordonOnly", "nodeTerminationGracePeriod", "podTerminationGracePeriod", "excludeFromLoadBalancers",
		"enablePrometheusServer", "emitKubernetesEvents", "daemonsetNodeSelector", "daemonsetTolerations", "targetNodeOs", "webhookURLSecretName",
	]
	asks: release: default:   _name
	asks: namespace: default: "kube-system"

	// Those of chart 0.27.
	defaults: {
		image: {tag: "", pullPolicy: "IfNotPresent"}
		nameOverride:     ""
		fullnameOverride: ""
		serviceAccount: create: true
		rbac: {create: true, pspEnabled: true}
		podSecurityContext: fsGroup: 1000
		securityContext: {readOnlyRootFilesystem: true, runAsNonRoot: true, allowPrivilegeEscalation: false, runAsUser: 1000, runAsGroup: 1000}
		probes: {httpGet: {path: "/healthz", port: 8080}, initialDelaySeconds: 5, periodSeconds: 5}
		prometheusServerPort:   9092
		enablePrometheusServer: false
		targetNodeOs:           "linux"
		windowsDnsPolicy:       "ClusterFirst"
		procUptimeFile:         "/proc/uptime"
		for monitor in ["serviceMonitor", "podMonitor"] {(monitor): {create: false, interval: "30s", sampleLimit: 5000}}
		updateStrategy: {type: "RollingUpdate", rollingUpdate: maxUnavailable: "25%"}
		daemonsetTolerations: [{operator: "Exists"}]
		daemonsetAffinity: nodeAffinity: requiredDuringSchedulingIgnoredDuringExecution: nodeSelectorTerms: [{
			matchExpressions: [{key: "eks.amazonaws.com/compute-type", operator: "NotIn", "values": ["fargate"]}]
		}]
	}

	convert: {
		selectors: {
			from: ["nameOverride", "fullnameOverride"]
			when: fullName == _name
			uses: ["release"]
			params: selectors: (_name): {
				"app.kubernetes.io/name":      chartName
				"app.kubernetes.io/instance":  facts.release
				"app.kubernetes.io/component": strings.ToLower(kind)
				if !queue {"kubernetes.io/os": "linux"}
			}
		}
		(shared.Renamed & {ours: _name, theirs: fullName}).convert
		(shared.PullPolicy & {"workload": workload, container: _name, key: "image", image: values.image}).convert
		version: {when: values.image.tag == "", note: "the values do not name the handler's version; set version to the one that runs"}

		// The chart's pods run on any node, with credentials of their own.
		placement: {when: queue, params: externalPermissions: true}
		podLabels: {from: ["podLabels"], params: patches: (workload): spec: template: metadata: labels: values.podLabels}
		(shared.ChartAccount & {key: "serviceAccount", given: values.serviceAccount, ours: _name, theirs: fullName}).convert
		(shared.Replaced & {
			"workload": workload
			container:  _name
			set:        values
			usual:      defaults
			pod: securityContext:  "podSecurityContext"
			main: securityContext: "securityContext"
		}).convert
		gracePeriod: {
			from: ["terminationGracePeriodSeconds"]
			params: patches: (workload): spec: template: spec: terminationGracePeriodSeconds: values.terminationGracePeriodSeconds
		}

		// Monitors find the port by its name.
		metricsPort: {
			when: queue && values.enablePrometheusServer
			params: patches: (workload): spec: template: spec: containers: [{name: _name, ports: [{name: "http-metrics", containerPort: 9092}]}]
		}
		service: {when: queue && values.enablePrometheusServer, note: "the chart's Service for the metrics is left out; scrape the pods"}

		// With several replicas, the addon spreads them and adds a budget, where the chart does as it is told.
		let several = queue && values.replicas > 1
		together: {when: several && len(*values.topologySpreadConstraints | []) == 0, params: patches: (workload): spec: template: spec: topologySpreadConstraints: null}
		noBudget: {when: several && len(*values.podDisruptionBudget | {}) == 0, params: patches: "PodDisruptionBudget/\(_name)": "$patch": "delete"}
		budget: {
			from: ["podDisruptionBudget"]
			when: queue && len(values.podDisruptionBudget) > 0
			params: patches: "PodDisruptionBudget/\(_name)": spec: {
				values.podDisruptionBudget
				if values.podDisruptionBudget.minAvailable != _|_ {maxUnavailable: null}
			}
		}
	}
}
