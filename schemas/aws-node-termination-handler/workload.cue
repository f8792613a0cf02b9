package nth

import (
	"crypto/sha256"
	"encoding/hex"

	"addgen.dev/addgen/cue/aws"
	"addgen.dev/addgen/cue/kit"
)

// A Deployment in queue mode and a DaemonSet in imds mode, with one container.
Objects: workload: [_]: {
	params: #Params
	cluster: {...}
	version:    int
	kubernetes: int

	let queue = params.mode == "queue"
	let roleLabels = {"k8s-app": _name, "app.kubernetes.io/component": [if queue {"deployment"}, "daemonset"][0]}

	objects: [{
		apiVersion: "apps/v1"
		metadata: {name: _name, labels: {_labels, roleLabels, "app.kubernetes.io/version": params.version}}
		spec: selector: matchLabels: {_identity, "kubernetes.io/os": "linux"}
		spec: template: metadata: {
			labels: {_identity, roleLabels, "kubernetes.io/os": "linux"}

			// A pod gets its Secret and its role when it starts, so a change must replace it.
			if params.webhookURL != _|_ {annotations: "checksum/webhook": hex.Encode(sha256.Sum256(params.webhookURL))}
			if params.roleARN != _|_ {annotations: (aws.PodRoleAnnotation): params.roleARN}
		}
		spec: template: spec: {
			serviceAccountName: _name
			securityContext: fsGroup:         1000
			nodeSelector: "kubernetes.io/os": "linux"
		}

		if queue {
			kind: "Deployment"
			spec: {
				replicas: [if cluster.controlPlaneNodes != _|_ if cluster.controlPlaneNodes == 1 {1}, 2][0]
				if !params.surge {strategy: {type: "RollingUpdate", rollingUpdate: {maxSurge: 0, maxUnavailable: 1}}}
			}
			spec: template: metadata: labels: _queuePods.matchLabels
			spec: template: spec: {
				priorityClassName: "system-cluster-critical"
				topologySpreadConstraints: [
					{topologyKey: "topology.kubernetes.io/zone", maxSkew: 1, whenUnsatisfiable: "ScheduleAnyway", labelSelector: _queuePods},
					{topologyKey: "kubernetes.io/hostname", maxSkew: 1, whenUnsatisfiable: "DoNotSchedule", labelSelector: _queuePods},
				]
				if !params.externalPermissions {
					hostNetwork: true
					affinity: nodeAffinity: requiredDuringSchedulingIgnoredDuringExecution: nodeSelectorTerms: [
						{matchExpressions: [{key: "node-role.kubernetes.io/control-plane", operator: "Exists"}]},
						if kubernetes < kit.KubernetesSince.noMasterLabel {matchExpressions: [{key: "node-role.kubernetes.io/master", operator: "Exists"}]},
					]
					tolerations: [
						{key: "node-role.kubernetes.io/control-plane", operator: "Exists"},
						if kubernetes < kit.KubernetesSince.noMasterTaint {key: "node-role.kubernetes.io/master", operator: "Exists"},
					]
				}
			}
		}

		if !queue {
			kind: "DaemonSet"
			spec: updateStrategy: {type: "RollingUpdate", rollingUpdate: maxUnavailable: "25%"}
			spec: template: spec: {
				priorityClassName: "system-node-critical"
				hostNetwork:       true
				dnsPolicy:         "ClusterFirstWithHostNet"
				affinity: nodeAffinity: requiredDuringSchedulingIgnoredDuringExecution: nodeSelectorTerms: [
					{matchExpressions: [{key: "eks.amazonaws.com/compute-type", operator: "NotIn", values: ["fargate"]}]},
				]
				tolerations: [{operator: "Exists"}]
				volumes: [{name: "uptime", hostPath: path: "/proc/uptime"}]
			}
		}

		spec: template: spec: containers: [{
			name: _name
			resources: requests: {cpu: "50m", memory: "64Mi"}
			securityContext: {allowPrivilegeEscalation: false, readOnlyRootFilesystem: true, runAsNonRoot: true, runAsGroup: 1000}
			if queue {
				securityContext: runAsUser: 1000
				ports: [
					{name: "liveness-probe", containerPort: 8080, protocol: "TCP"},
					{name: "metrics", containerPort: 9092, protocol: "TCP"},
				]
				livenessProbe: {httpGet: {path: "/healthz", port: 8080}, initialDelaySeconds: 5, periodSeconds: 5}
			}
			if !queue {
				volumeMounts: [{name: "uptime", mountPath: "/proc/uptime", readOnly: true}]
				if params.prometheusMetrics {ports: [{name: "http-metrics", containerPort: 9092, protocol: "TCP"}]}
				if cluster.seLinux {securityContext: seLinuxOptions: {type: "spc_t", level: "s0"}}
			}

			// In kops' order, since another would restart the pods of a cluster that is taken over.
			env: [
				{name: "NODE_NAME", valueFrom: fieldRef: fieldPath: "spec.nodeName"},
				{name: "POD_NAME", valueFrom: fieldRef: fieldPath: "metadata.name"},
				{name: "NAMESPACE", valueFrom: fieldRef: fieldPath: "metadata.namespace"},
				{name: "ENABLE_PROBES_SERVER", value: "\(queue)"},
				{name: "PROBES_SERVER_PORT", value: "8080"},
				{name: "PROBES_SERVER_ENDPOINT", value: "/healthz"},
				{name: "LOG_LEVEL", value: params.logLevel},
				{name: "JSON_LOGGING", value: "true"},
				{name: "LOG_FORMAT_VERSION", value: "2"},
				{name: "ENABLE_PROMETHEUS_SERVER", value: "\(params.prometheusMetrics)"},
				{name: "PROMETHEUS_SERVER_PORT", value: "9092"},
				if queue {name: "CHECK_TAG_BEFORE_DRAINING", value: "true"},
				if queue {name: "MANAGED_TAG", value: params.managedTag},
				if queue {name: "USE_PROVIDER_ID", value: "true"},
				if !queue {name: "METADATA_TRIES", value: "3"},
				{name: "DRY_RUN", value: "false"},
				{name: "CORDON_ONLY", value: "false"},
				{name: "TAINT_NODE", value: "\(params.taintNode)"},
				if version >= _since.outOfServiceTaint {name: "ENABLE_OUT_OF_SERVICE_TAINT", value: "\(params.outOfServiceTaint)"},
				{name: "EXCLUDE_FROM_LOAD_BALANCERS", value: "\(params.excludeFromLoadBalancers)"},
				{name: "DELETE_LOCAL_DATA", value: "true"},
				{name: "IGNORE_DAEMON_SETS", value: "true"},
				{name: "POD_TERMINATION_GRACE_PERIOD", value: "\(params.podTerminationGracePeriod)"},
				{name: "NODE_TERMINATION_GRACE_PERIOD", value: "\(params.nodeTerminationGracePeriod)"},
				{name: "EMIT_KUBERNETES_EVENTS", value: "true"},

				if !queue {name: "ENABLE_SPOT_INTERRUPTION_DRAINING", value: "\(params.spotInterruptionDraining)"},
				if !queue && version >= _since.asgLifecycle {name: "ENABLE_ASG_LIFECYCLE_DRAINING", value: "\(params.asgLifecycleDraining)"},
				if !queue {name: "ENABLE_SCHEDULED_EVENT_DRAINING", value: "\(params.scheduledEventDraining)"},
				if !queue {name: "ENABLE_REBALANCE_MONITORING", value: "\(params.rebalanceMonitoring)"},
				if !queue {name: "ENABLE_REBALANCE_DRAINING", value: "\(params.rebalanceDraining)"},
				if queue {name: "COMPLETE_LIFECYCLE_ACTION_DELAY_SECONDS", value: "-1"},
				{name: "ENABLE_SQS_TERMINATION_DRAINING", value: "\(queue)"},
				if !queue {name: "UPTIME_FROM_FILE", value: "/proc/uptime"},

				if params.region != _|_ {name: "AWS_REGION", value: params.region},
				if queue && params.region == _|_ && cluster.region != _|_ {name: "AWS_REGION", value: cluster.region},
				if params.queueURL != _|_ {name: "QUEUE_URL", value: params.queueURL},
				if queue && version >= _since.deletesMessages {name: "DELETE_SQS_MSG_IF_NODE_NOT_FOUND", value: "\(params.deleteMessageIfNodeNotFound)"},
				if queue {name: "WORKERS", value: "10"},
				if queue && version >= _since.heartbeats {name: "HEARTBEAT_INTERVAL", value: "\([if params.heartbeatInterval != _|_ {params.heartbeatInterval}, -1][0])"},
				if queue && version >= _since.heartbeats {name: "HEARTBEAT_UNTIL", value: "\([if params.heartbeatUntil != _|_ {params.heartbeatUntil}, -1][0])"},
				if queue && version >= _since.visibilityTimeout {name: "SQS_MSG_VISIBILITY_TIMEOUT_SEC", value: "\(params.visibilityTimeout)"},

				if params.webhookTemplate != _|_ {name: "WEBHOOK_TEMPLATE", value: params.webhookTemplate},
				if params.webhookURL != _|_ {name: "WEBHOOK_URL", valueFrom: secretKeyRef: {name: _secretName, key: _secretKey}},
				if params.existingSecret != _|_ {name: "WEBHOOK_URL", valueFrom: secretKeyRef: {name: params.existingSecret, key: _secretKey}},
			]
		}]
	}]
}

Objects: budget: [_]: {
	params: #Params

	objects: [if params.mode == "queue" {
		apiVersion: "policy/v1"
		kind:       "PodDisruptionBudget"
		metadata: {name: _name, labels: _identity}
		spec: {maxUnavailable: 1, selector: _queuePods}
	}]
}

_queuePods: matchLabels: {_identity, "kops.k8s.io/nth-mode": "sqs"}
