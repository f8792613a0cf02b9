package ebs

import (
	"strings"

	"addgen.dev/addgen/cue/aws"
	"addgen.dev/addgen/cue/csi"
	"addgen.dev/addgen/cue/kit"
)

Objects: controller: [_]: {
	params: #Params
	cluster: {...}
	version:    int
	kubernetes: int
	tags: [string]: int

	let modern = version >= _since.modern
	let provisionerTag = tags["csi-provisioner"]
	let attacherTag = tags["csi-attacher"]
	let snapshotterTag = tags["csi-snapshotter"]
	let resizerTag = tags["csi-resizer"]
	let resizing = [if params.volumeResizing != _|_ {params.volumeResizing}, modern][0]
	let verbosity = [if params.logLevel != _|_ {"--v=\(params.logLevel)"}, if modern {"--v=2"}, "--v=5"][0]
	let elect = modern || params.replicas > 1

	let currentElection = provisionerTag >= csi.ProvisionerSince.leaderElectionFlag
	let slowHealthCheck = version >= _since.slowHealthCheck
	let logsAsLastWords = version >= _since.logsAsLastWords
	let regions = [if params.region != _|_ {params.region}, if cluster.region != _|_ if version >= _since.region {cluster.region}]

	// Sidecars that use the beta API of VolumeAttributesClasses wait for it forever, and by
	// default it is not served. Those that use v1 turn the feature on by themselves.
	let hasAttributes = kubernetes >= _kubernetesSince.attributesClasses
	let betaAttributes = modern && hasAttributes && len([if cluster.installedAPIs != _|_ for api in cluster.installedAPIs if api =~ _betaAttributesAPI {}]) > 0
	let provisionerV1Attributes = provisionerTag >= csi.ProvisionerSince.attributesByDefault
	let resizerV1Attributes = resizerTag >= csi.ResizerSince.attributesByDefault

	let sidecars = [
		{
			name: "csi-provisioner"
			args: [
				"--csi-address=$(ADDRESS)",
				verbosity,
				if params.volumeScheduling {"--feature-gates=Topology=true"},
				if betaAttributes && provisionerTag >= csi.ProvisionerSince.betaAttributes && !provisionerV1Attributes {"--feature-gates=VolumeAttributesClass=true"},
				if !hasAttributes && provisionerV1Attributes {"--feature-gates=VolumeAttributesClass=false"},
				if !currentElection for flag in ["--enable-leader-election", "--leader-election-type=leases"] {flag},
				if currentElection {"--leader-election=true"},
				if provisionerTag >= csi.ProvisionerSince.defaultFSType {"--default-fstype=\([if params.defaultFSType != _|_ {params.defaultFSType}, "ext4"][0])"},
				if modern for flag in ["--timeout=60s", "--extra-create-metadata", "--kube-api-qps=20", "--kube-api-burst=100", "--worker-threads=100", "--retry-interval-max=30m"] {flag},
			]
			env: [_addressEnv, if version >= _since.attributesFallback {_attributesFallbackEnv}]
		},
		{
			name: "csi-attacher"
			args: [
				"--csi-address=$(ADDRESS)",
				verbosity,
				if elect {"--leader-election=true"},
				if elect && attacherTag < csi.AttacherSince.leasesOnly {"--leader-election-type=leases"},
				if modern {[if version >= _since.longAttachTimeout {"--timeout=6m"}, "--timeout=60s"][0]},
				if modern for flag in ["--kube-api-qps=20", "--kube-api-burst=100", "--worker-threads=100", "--retry-interval-max=5m"] {flag},
				if version >= _since.mutableAllocatable && attacherTag >= csi.AttacherSince.featureGates && kubernetes >= _kubernetesSince.mutableAllocatable {"--feature-gates=MutableCSINodeAllocatableCount=true"},
			]
			env: [_addressEnv]
		},
		if params.volumeSnapshots {
			name: "csi-snapshotter"
			args: [
				"--csi-address=$(ADDRESS)",
				if modern || params.logLevel != _|_ {verbosity},
				if snapshotterTag < csi.SnapshotterSince.separateController {"--connection-timeout=15s"},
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
				if modern && resizerTag >= csi.ResizerSince.modifyMetadata {"--extra-modify-metadata"},
				if betaAttributes && resizerTag >= csi.ResizerSince.betaAttributes && !resizerV1Attributes {"--feature-gates=VolumeAttributesClass=true"},
				if !hasAttributes && resizerV1Attributes {"--feature-gates=VolumeAttributesClass=false"},
			]
			env: [_addressEnv, if version >= _since.attributesFallback {_attributesFallbackEnv}]
		},
	]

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
			if params.roleARN != _|_ {template: metadata: annotations: (aws.PodRoleAnnotation): params.roleARN}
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
					{
						name: "ebs-plugin"
						args: [
							if modern {"controller"},
							"--endpoint=$(CSI_ENDPOINT)",
							if version >= _since.batching {"--batching=true"},
							if version >= _since.loggingFormat {"--logging-format=text"},
							if version < _since.loggingFormat {"--logtostderr"},
							if version >= _since.userAgent {"--user-agent-extra=kustomize"},
							if params.clusterID != _|_ {"--k8s-tag-cluster-id=\(params.clusterID)"},
							if params.extraVolumeTags != _|_ if len(params.extraVolumeTags) > 0 {
								let flag = [if version >= _since.extraTagsFlag {"--extra-tags"}, "--extra-volume-tags"][0]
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
							if version >= _since.sageMaker {name: "AWS_SAGEMAKER_ENDPOINT", valueFrom: configMapKeyRef: {name: "aws-meta", key: "sagemaker_endpoint", optional: true}},
							if len(regions) > 0 {name: "AWS_REGION", value: regions[0]},
						]
						ports:        _healthPorts
						volumeMounts: _socketMounts
						if !slowHealthCheck {
							livenessProbe: _healthProbe
							if modern {readinessProbe: _healthProbe}
						}
						if slowHealthCheck {
							livenessProbe: {httpGet: _healthCheck, initialDelaySeconds: 10, periodSeconds: 10, timeoutSeconds: 60, failureThreshold: 10}
							readinessProbe: {httpGet: _healthCheck, initialDelaySeconds: 10, periodSeconds: 10, timeoutSeconds: 60, failureThreshold: 5}
						}
						if logsAsLastWords {terminationMessagePolicy: "FallbackToLogsOnError"}
						if modern {resources: _resources, securityContext: _confined}
					},
					for sidecar in sidecars {
						name:         sidecar.name
						args:         sidecar.args
						env:          sidecar.env
						volumeMounts: _socketMounts
						if modern {resources: _resources, securityContext: _confined}
						if logsAsLastWords {terminationMessagePolicy: "FallbackToLogsOnError"}
					},
					{
						name: "liveness-probe"
						args: ["--csi-address=/csi/csi.sock", if slowHealthCheck {"--probe-timeout=60s"}]
						volumeMounts: [{name: "socket-dir", mountPath: "/csi"}]
						if modern {securityContext: _unprivileged}
						if modern && version < _since.smallSidecars {resources: _resources}
						if version >= _since.smallSidecars {resources: _smallResources}
						if logsAsLastWords {terminationMessagePolicy: "FallbackToLogsOnError"}
					},
				]
				volumes: [{name: "socket-dir", emptyDir: {}}]
			}
		}
	}, if modern {
		apiVersion: [if kubernetes >= kit.KubernetesSince.policyV1 {"policy/v1"}, "policy/v1beta1"][0]
		kind: "PodDisruptionBudget"
		metadata: {name: _controller, labels: _labels}
		spec: {maxUnavailable: 1, selector: matchLabels: _controllerLabels}
	}]
}

_betaAttributesAPI: "^storage\\.k8s\\.io/v1beta1(/VolumeAttributesClass)?$"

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
