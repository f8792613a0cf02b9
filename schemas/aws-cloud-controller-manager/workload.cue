package awsccm

import (
	"strings"

	"addgen.dev/addgen/cue/aws"
)

_labels: "k8s-app": _name

Objects: workload: [_]: {
	params: #Params
	cluster: {...}

	let podRanges = [if cluster.podCIDRs != _|_ {strings.Join(cluster.podCIDRs, ",")}, ""][0]
	let hasConfig = params.cloudConfigPath != _|_

	objects: [{
		apiVersion: "apps/v1"
		kind:       "DaemonSet"
		metadata: {name: _name, labels: _labels}
		spec: {
			updateStrategy: type:  "RollingUpdate"
			selector: matchLabels: _labels
			template: metadata: {
				labels: _labels
				if params.roleARN != _|_ {annotations: (aws.PodRoleAnnotation): params.roleARN}
			}
			template: spec: {
				serviceAccountName: _name
				priorityClassName:  "system-cluster-critical"

				// The pod network and cluster DNS wait for the nodes that this initializes.
				hostNetwork: true
				affinity: nodeAffinity: requiredDuringSchedulingIgnoredDuringExecution: nodeSelectorTerms: [
					{matchExpressions: [{key: "node-role.kubernetes.io/control-plane", operator: "Exists"}]},
				]
				tolerations: [
					{key: "node.cloudprovider.kubernetes.io/uninitialized", value: "true", effect: "NoSchedule"},
					{key: "node.kubernetes.io/not-ready", effect: "NoSchedule"},
					{key: "node-role.kubernetes.io/control-plane", effect: "NoSchedule"},
				]
				if cluster.seLinux {securityContext: seLinuxOptions: {type: "spc_t", level: "s0"}}
				if hasConfig {volumes: [{name: "cloudconfig", hostPath: path: params.cloudConfigPath}]}
				containers: [container]
			}
		}
	}]

	let container = {
		name: _name
		args: [
			"--allocate-node-cidrs=\(podRanges != "")",
			if params.allowUntaggedCloud {"--allow-untagged-cloud=true"},
			if podRanges != "" {"--cluster-cidr=\(podRanges)"},
			"--cluster-name=\([if params.clusterName != _|_ {params.clusterName}, cluster.name][0])",
			"--configure-cloud-routes=\(params.configureCloudRoutes)",
			if params.controllers != _|_ {"--controllers=\(strings.Join(params.controllers, ","))"},
			"--leader-elect=true",
			"--v=\(params.logLevel)",
			"--cloud-provider=aws",
			"--use-service-account-credentials=\(params.useServiceAccountCredentials)",
			if hasConfig {"--cloud-config=\(params.cloudConfigPath)"},
		]
		if len(environment) > 0 {env: environment}
		if hasConfig {volumeMounts: [{name: "cloudconfig", mountPath: params.cloudConfigPath, readOnly: true}]}
		resources: requests: cpu: "200m"
	}

	let environment = [
		if params.apiServer.host != _|_ {name: "KUBERNETES_SERVICE_HOST", value: params.apiServer.host},
		if params.apiServer.port != _|_ {name: "KUBERNETES_SERVICE_PORT", value: "\(params.apiServer.port)"},
	]
}
