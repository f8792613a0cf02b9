package imports

import (
	"encoding/yaml"
	"list"
	"regexp"
	"strings"

	shared "addgen.dev/addgen/cue/imports"
)

// The parameters that take a flag's value as it is.
_parameterOf: {
	"balance-similar-node-groups":      "balanceSimilarNodeGroups"
	"skip-nodes-with-local-storage":    "skipNodesWithLocalStorage"
	"skip-nodes-with-system-pods":      "skipNodesWithSystemPods"
	"scale-down-utilization-threshold": "scaleDownUtilizationThreshold"
	"scale-down-delay-after-add":       "scaleDownDelayAfterAdd"
	"scale-down-unneeded-time":         "scaleDownUnneededTime"
	"max-node-provision-time":          "maxNodeProvisionTime"
}

// The addon always cordons a node before it goes, which the program does by itself only in later releases.
_notCordoning: #"^v?1\.([12][0-9]|3[0-3])\."#

helm: {
	shared.Chart
	values: _
	facts:  _

	let chartName = [if (*values.nameOverride | "") != "" {values.nameOverride}, "\(values.cloudProvider)-\(_name)"][0]
	let fullName = [
		if (*values.fullnameOverride | "") != "" {values.fullnameOverride},
		if facts.release == chartName {chartName},
		"\(facts.release)-\(chartName)",
	][0]

	// In extraArgs, a suffix such as _2 lets a flag be repeated.
	let given = shared.Arguments & {
		args: list.Concat([
			[for key, value in *values.extraArgs | {} if (*_chartDefaults.extraArgs[key] | null) != value {
				"--" + strings.Split(key, "_")[0] + [if "\(value)" != "" {"=\(value)"}, ""][0]
			}],
			*values.customArgs | [],
		])
		taken: ["expander", for flag, _ in _parameterOf {flag}]
	}

	marks: [
		"image.repository=*cluster-autoscaler", "autoDiscovery.clusterName", "autoscalingGroups", "autoscalingGroupsnamePrefix", "expanderPriorities", "extraArgs.scale-down-*", "extraArgs.expander",
	]
	asks: release: default:   _name
	asks: namespace: default: "kube-system"
	ignores: ["azure*", "civo*", "clusterAPI*", "kwok*", "magnum*", "autoDiscovery.roles", "serviceMonitor.[^e]*", "prometheusRule.[^e]*", "vpa.[^e]*"]
	defaults: _chartDefaults

	convert: {
		selectors: {
			from: ["nameOverride", "fullnameOverride"]
			when: fullName == _name
			uses: ["release"]
			params: selectors: (_name): {"app.kubernetes.io/name": chartName, "app.kubernetes.io/instance": facts.release}
		}
		(shared.Renamed & {ours: _name, theirs: fullName}).convert
		(shared.PullPolicy & {workload: "Deployment/\(_name)", container: _name, key: "image", image: values.image}).convert
		(shared.ChartAccount & {key: "rbac.serviceAccount", "given": values.rbac.serviceAccount, ours: _name, theirs: fullName}).convert
		(shared.Replaced & {
			workload:  "Deployment/\(_name)"
			container: _name
			set:       values
			usual:     _chartDefaults
			pod: {tolerations: "tolerations", affinity: "affinity", securityContext: "securityContext"}
			main: securityContext: "containerSecurityContext"
		}).convert
		mounts: {from: ["extraVolumeMounts"], params: patches: "Deployment/\(_name)": spec: template: spec: containers: [{name: _name, volumeMounts: values.extraVolumeMounts}]}

		// The chart's pods run on any node, with credentials of their own.
		placement: {when: values.cloudProvider == "aws", params: externalPermissions: true}
		groups: {
			from: ["autoscalingGroups"]
			params: nodeGroups: {for group in values.autoscalingGroups {(group.name): {min: group.minSize, max: group.maxSize}}}
		}
		discovery: {
			from: ["autoDiscovery.clusterName", "autoDiscovery.tags"]
			when: values.cloudProvider == "aws"
			let clusterName = *values.autoDiscovery.clusterName | ""
			params: autoDiscovery: clusterName != ""
			if clusterName != "" {
				params: autoDiscoveryTags: [for tag in values.autoDiscovery.tags {
					regexp.ReplaceAllLiteral(#"\{\{\s*\.Values\.autoDiscovery\.clusterName\s*\}\}"#, tag, clusterName)
				}]
			}
		}
		priorities: {
			from: ["expanderPriorities"]
			params: priorities: [if (values.expanderPriorities & string) != _|_ {yaml.Unmarshal(values.expanderPriorities)}, values.expanderPriorities][0]
		}
		arguments: {
			from: ["extraArgs", "customArgs"]
			params: {
				for flag, parameter in _parameterOf if given.value[flag] != _|_ {(parameter): given.value[flag]}
				if given.value.expander != _|_ {expanders: strings.Split(given.value.expander, ",")}
				extraArgs: (_name): [
					if values.image.tag =~ _notCordoning && given.value."cordon-node-before-terminating" == _|_ {"--cordon-node-before-terminating=false"},
					for arg in given.rest {arg},
				]
			}
		}
	}
}

// Those of chart 9.59, where they are not empty.
_chartDefaults: {
	image: pullPolicy: "IfNotPresent"
	autoDiscovery: tags: ["k8s.io/cluster-autoscaler/enabled", "k8s.io/cluster-autoscaler/{{ .Values.autoDiscovery.clusterName }}"]
	extraArgs: {logtostderr: true, stderrthreshold: "info", v: 4}
	podDisruptionBudget: maxUnavailable: 1
	rbac: {create: true, pspEnabled: false, clusterScoped: true, serviceAccount: {create: true, automountServiceAccountToken: true}}
	revisionHistoryLimit: 10
	service: {create: true, servicePort: 8085, portName: "http", type: "ClusterIP"}
	for name in ["serviceMonitor", "prometheusRule", "vpa"] {(name): enabled: false}
}
