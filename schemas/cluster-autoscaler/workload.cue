package autoscaler

import (
	"list"
	"strings"

	"addgen.dev/addgen/cue/aws"
)

_port: 8085
_pods: matchLabels: app: _name

Objects: workload: [_]: {
	params: #Params
	cluster: {...}

	let onAWS = params.cloudProvider == "aws"
	let pinned = onAWS && !params.externalPermissions
	let groups = [if params.nodeGroups != _|_ {params.nodeGroups}, {}][0]
	let discovers = onAWS && [if params.autoDiscovery != _|_ {params.autoDiscovery}, len(groups) == 0][0]
	let tags = [
		if params.autoDiscoveryTags != _|_ {params.autoDiscoveryTags},
		["k8s.io/cluster-autoscaler/enabled", "k8s.io/cluster-autoscaler/\(cluster.name)"],
	][0]
	let regions = [if params.region != _|_ {params.region}, if cluster.region != _|_ {cluster.region}]

	objects: [{
		apiVersion: "apps/v1"
		kind:       "Deployment"
		metadata:   _metadata
		spec: {
			replicas: [if cluster.controlPlaneNodes != _|_ if cluster.controlPlaneNodes > 1 {2}, 1][0]
			selector: _pods

			// Each pod holds a port of its node, so an old one must go first.
			if pinned {strategy: {type: "RollingUpdate", rollingUpdate: maxSurge: 0}}
			template: metadata: {
				labels: {_labels, _pods.matchLabels}
				annotations: {"prometheus.io/port": "\(_port)", "prometheus.io/scrape": "true"}
				if params.roleARN != _|_ {annotations: (aws.PodRoleAnnotation): params.roleARN}
			}
			template: spec: {
				serviceAccountName: _name
				priorityClassName:  "system-cluster-critical"
				dnsPolicy:          "ClusterFirst"
				topologySpreadConstraints: [
					{topologyKey: "topology.kubernetes.io/zone", maxSkew: 1, whenUnsatisfiable: "ScheduleAnyway", labelSelector: _pods},
					{topologyKey: "kubernetes.io/hostname", maxSkew: 1, whenUnsatisfiable: "DoNotSchedule", labelSelector: _pods},
				]
				if pinned {
					hostNetwork: true
					affinity: nodeAffinity: requiredDuringSchedulingIgnoredDuringExecution: nodeSelectorTerms: [
						{matchExpressions: [{key: "node-role.kubernetes.io/control-plane", operator: "Exists"}]},
					]
					tolerations: [{key: "node-role.kubernetes.io/control-plane", operator: "Exists"}]
				}
				containers: [container]
			}
		}
	}]

	let container = {
		name: _name

		// In kops' order, so that a cluster that is taken over shows no difference here.
		command: [
			"./cluster-autoscaler",
			"--balance-similar-node-groups=\(params.balanceSimilarNodeGroups)",
			"--emit-per-nodegroup-metrics=false",
			"--cloud-provider=\(params.cloudProvider)",
			if onAWS {"--aws-use-static-instance-list=false"},
			if params.expanders != _|_ {"--expander=\(strings.Join(params.expanders, ","))"},
			for group in list.SortStrings([for group, _ in groups {group}]) {"--nodes=\(groups[group].min):\(groups[group].max):\(group)"},
			if discovers {"--node-group-auto-discovery=asg:tag=\(strings.Join(tags, ","))"},
			"--ignore-daemonsets-utilization=false",
			"--scale-down-utilization-threshold=\(params.scaleDownUtilizationThreshold)",
			"--skip-nodes-with-custom-controller-pods=true",
			"--skip-nodes-with-local-storage=\(params.skipNodesWithLocalStorage)",
			"--skip-nodes-with-system-pods=\(params.skipNodesWithSystemPods)",
			"--scale-down-delay-after-add=\(params.scaleDownDelayAfterAdd)",
			"--scale-down-unneeded-time=\(params.scaleDownUnneededTime)",
			"--scale-down-unready-time=20m0s",
			"--new-pod-scale-up-delay=0s",
			"--max-node-provision-time=\(params.maxNodeProvisionTime)",
			"--cordon-node-before-terminating=true",
			if params.namespace != "kube-system" {"--namespace=\(params.namespace)"},
			"--logtostderr=true",
			"--stderrthreshold=info",
			"--v=4",
		]
		env: [
			if onAWS if len(regions) > 0 {name: "AWS_REGION", value: regions[0]},
			if !onAWS {name: "OCI_USE_INSTANCE_PRINCIPAL", value: "true"},
			if params.compartment != _|_ {name: "OCI_COMPARTMENT_ID", value: params.compartment},
		]
		resources: requests: {cpu: "100m", memory: "300Mi"}
		ports: [{name: "http", containerPort: _port, protocol: "TCP"}]
		livenessProbe: {
			httpGet: {path: "/health-check", port: "http", scheme: "HTTP"}
			periodSeconds:    10
			timeoutSeconds:   1
			successThreshold: 1
			failureThreshold: 3
		}
	}
}

Objects: service: [_]: objects: [{
	apiVersion: "v1"
	kind:       "Service"
	metadata:   _metadata
	spec: {
		type: "ClusterIP"
		selector: "app.kubernetes.io/name": _name
		ports: [{name: "http", port: _port, targetPort: _port, protocol: "TCP"}]
	}
}]

Objects: budget: [_]: objects: [{
	apiVersion: "policy/v1"
	kind:       "PodDisruptionBudget"
	metadata:   _metadata
	spec: {maxUnavailable: 1, selector: matchLabels: "k8s-app": _name}
}]
