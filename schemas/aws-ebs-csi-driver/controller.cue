package ebs

import "strings"

Objects: controller: [_]: {
	params:     _
	version:    _
	kubernetes: _
	tags:       _

	let modern = version >= _modern
	let provisionerTag = tags["csi-provisioner"]
	let attacherTag = tags["csi-attacher"]
	let snapshotterTag = tags["csi-snapshotter"]
	let resizerTag = tags["csi-resizer"]
	let resizing = [if params.volumeResizing != _|_ {params.volumeResizing}, modern][0]
	let verbosity = [if params.logLevel != _|_ {"--v=\(params.logLevel)"}, if modern {"--v=2"}, "--v=5"][0]
	let elect = modern || params.replicas > 1

	// Kubernetes has VolumeAttributesClasses from 1.31. Sidecars turn them on by
	// default from the releases that use the v1 API.
	let hasAttributes = kubernetes >= 1_031_000

	let sidecars = [
		{
			name: "csi-provisioner"
			args: [
				"--csi-address=$(ADDRESS)",
				verbosity,
				if params.volumeScheduling {"--feature-gates=Topology=true"},
				if modern && hasAttributes && provisionerTag >= 5_001_000 && provisionerTag < 6_000_000 {"--feature-gates=VolumeAttributesClass=true"},
				if !hasAttributes && provisionerTag >= 6_000_000 {"--feature-gates=VolumeAttributesClass=false"},
				if provisionerTag < 2_000_000 for flag in ["--enable-leader-election", "--leader-election-type=leases"] {flag},
				if provisionerTag >= 2_000_000 {"--leader-election=true"},
				if provisionerTag >= 2_000_000 {"--default-fstype=\([if params.defaultFSType != _|_ {params.defaultFSType}, "ext4"][0])"},
				if modern for flag in ["--timeout=60s", "--extra-create-metadata", "--kube-api-qps=20", "--kube-api-burst=100", "--worker-threads=100", "--retry-interval-max=30m"] {flag},
			]
			env: [_addressEnv, if version >= 1_054_000 {_attributesFallbackEnv}]
		},
		{
			name: "csi-attacher"
			args: [
				"--csi-address=$(ADDRESS)",
				verbosity,
				if elect {"--leader-election=true"},
				if elect && attacherTag < 2_000_000 {"--leader-election-type=leases"},
				if modern {[if version >= 1_046_000 {"--timeout=6m"}, "--timeout=60s"][0]},
				if modern for flag in ["--kube-api-qps=20", "--kube-api-burst=100", "--worker-threads=100", "--retry-interval-max=5m"] {flag},
				if version >= 1_055_000 && attacherTag >= 4_010_000 && kubernetes >= 1_033_000 {"--feature-gates=MutableCSINodeAllocatableCount=true"},
			]
			env: [_addressEnv]
		},
		if params.volumeSnapshots {
			name: "csi-snapshotter"
			args: [
				"--csi-address=$(ADDRESS)",
				if modern || params.logLevel != _|_ {verbosity},
				if snapshotterTag < 2_000_000 {"--connection-timeout=15s"},
				if elect {"--leader-election=true"},
				if modern for flag in ["--extra-create-metadata", "--kube-api-qps=20", "--kube-api-burst=100", "--worker-threads=100", "--retry-interval-max=30m"] {flag},
			]
			env: [_addressEnv]
		},
		if resizing {
			name: "csi-resizer"
			args: [
				"--csi-address=$(ADDRESS)",
				verbosity,
				if elect {"--leader-election=true"},
				if modern for flag in ["--timeout=60s", "--handle-volume-inuse-error=false", "--kube-api-qps=20", "--kube-api-burst=100", "--workers=100", "--retry-interval-max=30m"] {flag},
				if modern && resizerTag >= 1_013_000 {"--extra-modify-metadata"},
				if modern && hasAttributes && resizerTag >= 1_012_000 && resizerTag < 2_000_000 {"--feature-gates=VolumeAttributesClass=true"},
				if !hasAttributes && resizerTag >= 2_000_000 {"--feature-gates=VolumeAttributesClass=false"},
			]
			env: [_addressEnv, if version >= 1_054_000 {_attributesFallbackEnv}]
		},
	]

	let plugin = {
		name: "ebs-plugin"
		args: [
			if modern {"controller"},
			"--endpoint=$(CSI_ENDPOINT)",
			if version >= 1_025_000 {"--batching=true"},
			if version >= 1_016_000 {"--logging-format=text"},
			if version < 1_016_000 {"--logtostderr"},
			if version >= 1_019_000 {"--user-agent-extra=kustomize"},
			if params.clusterID != _|_ {"--k8s-tag-cluster-id=\(params.clusterID)"},
			if params.extraVolumeTags != _|_ if len(params.extraVolumeTags) > 0 {
				let flag = [if version >= 8_000 {"--extra-tags"}, "--extra-volume-tags"][0]
				"\(flag)=\(strings.Join([for key, value in params.extraVolumeTags {"\(key)=\(value)"}], ","))"
			},
			verbosity,
		]
		env: [
			{name: "CSI_ENDPOINT", value: "unix:///var/lib/csi/sockets/pluginproxy/csi.sock"},
			if modern {_nodeNameEnv},
			{name: "AWS_ACCESS_KEY_ID", valueFrom: secretKeyRef: {name: params.credentialsSecret, key: "key_id", optional: true}},
			{name: "AWS_SECRET_ACCESS_KEY", valueFrom: secretKeyRef: {name: params.credentialsSecret, key: "access_key", optional: true}},
			if modern {name: "AWS_EC2_ENDPOINT", valueFrom: configMapKeyRef: {name: "aws-meta", key: "endpoint", optional: true}},
			if version >= 1_047_000 {name: "AWS_SAGEMAKER_ENDPOINT", valueFrom: configMapKeyRef: {name: "aws-meta", key: "sagemaker_endpoint", optional: true}},
			if params.region != _|_ {name: "AWS_REGION", value: params.region},
		]
		ports:        _healthPorts
		volumeMounts: _socketMounts
		if version < 1_049_000 {
			livenessProbe: _healthProbe
			if modern {readinessProbe: _healthProbe}
		}

		// From v1.49 the health check calls EC2, which can be slow.
		if version >= 1_049_000 {
			livenessProbe: {httpGet: _healthCheck, initialDelaySeconds: 10, periodSeconds: 10, timeoutSeconds: 60, failureThreshold: 10}
			readinessProbe: {httpGet: _healthCheck, initialDelaySeconds: 10, periodSeconds: 10, timeoutSeconds: 60, failureThreshold: 5}
			terminationMessagePolicy: "FallbackToLogsOnError"
		}
		if modern {resources: _resources, securityContext: _confined}
	}

	objects: [{
		apiVersion: "apps/v1"
		kind:       "Deployment"
		metadata: {name: _controller, labels: _labels}
		spec: {
			replicas: params.replicas
			selector: matchLabels: _controllerLabels
			if modern {
				revisionHistoryLimit: 10
				strategy: {type: "RollingUpdate", rollingUpdate: maxUnavailable: 1}
			}
			template: metadata: labels: _controllerLabels

			// A pod gets its role when it starts, so a change must replace it.
			if params.roleARN != _|_ {template: metadata: annotations: "addgen.dev/role-arn": params.roleARN}
			template: spec: {
				serviceAccountName: _controllerAccount
				priorityClassName:  "system-cluster-critical"
				nodeSelector: "kubernetes.io/os": "linux"
				if modern {
					affinity: _controllerAffinity
					securityContext: {runAsNonRoot: true, runAsUser: 1000, runAsGroup: 1000, fsGroup: 1000}
					tolerations: [
						{key: "CriticalAddonsOnly", operator: "Exists"},
						{operator: "Exists", effect: "NoExecute", tolerationSeconds: 300},
					]
				}
				containers: [
					plugin,
					for sidecar in sidecars {
						name:         sidecar.name
						args:         sidecar.args
						env:          sidecar.env
						volumeMounts: _socketMounts
						if modern {resources: _resources, securityContext: _confined}
						if version >= 1_049_000 {terminationMessagePolicy: "FallbackToLogsOnError"}
					},
					{
						name: "liveness-probe"
						args: ["--csi-address=/csi/csi.sock", if version >= 1_049_000 {"--probe-timeout=60s"}]
						volumeMounts: [{name: "socket-dir", mountPath: "/csi"}]
						if modern {securityContext: _unprivileged}
						if modern && version < 1_057_000 {resources: _resources}
						if version >= 1_057_000 {resources: _smallResources}
						if version >= 1_049_000 {terminationMessagePolicy: "FallbackToLogsOnError"}
					},
				]
				volumes: [{name: "socket-dir", emptyDir: {}}]
			}
		}
	}, if modern {
		apiVersion: [if kubernetes >= 1_021_000 {"policy/v1"}, "policy/v1beta1"][0]
		kind: "PodDisruptionBudget"
		metadata: {name: _controller, labels: _labels}
		spec: {maxUnavailable: 1, selector: matchLabels: _controllerLabels}
	}]
}

_socketMounts: [{name: "socket-dir", mountPath: "/var/lib/csi/sockets/pluginproxy/"}]
_addressEnv: {name: "ADDRESS", value: "/var/lib/csi/sockets/pluginproxy/csi.sock"}

// Lets Amazon's builds of the sidecars use the beta VolumeAttributesClass API.
_attributesFallbackEnv: {name: "ENABLE_VAC_FALLBACK", value: "true"}

_controllerAffinity: {
	nodeAffinity: preferredDuringSchedulingIgnoredDuringExecution: [{weight: 1, preference: matchExpressions: [_onEC2]}]
	podAntiAffinity: preferredDuringSchedulingIgnoredDuringExecution: [{
		weight: 100
		podAffinityTerm: {
			topologyKey: "kubernetes.io/hostname"
			labelSelector: matchExpressions: [{key: "app", operator: "In", values: [_controller]}]
		}
	}]
}
