package imports

// The defaults of chart 2.64, where they are not empty and no parameter has them.
_chartDefaults: {
	image: {tag: "", pullPolicy: "IfNotPresent"}
	awsAccessSecret: {keyId: "key_id", accessKey: "access_key"}
	for feature in ["fips", "useOldCSIDriver", "nodeComponentOnly", "debugLogs"] {(feature): false}
	nodeAllocatableUpdatePeriodSeconds: -1
	defaultStorageClass: enabled: false

	for part in ["controller", "node"] {
		(part): {
			logLevel:                    2
			loggingFormat:               "text"
			enableMetrics:               false
			enablePrometheusAnnotations: true
			serviceMonitor: {forceEnable: false, interval: "15s"}
			serviceAccount: {create: true, name: "ebs-csi-\(part)-sa", automountServiceAccountToken: true}
			resources: _resources
			updateStrategy: type: "RollingUpdate"
		}
	}
	controller: {
		batching:               true
		extraCreateMetadata:    true
		enableNodeLocalVolumes: false
		sdkDebugLog:            false
		priorityClassName:      "system-cluster-critical"
		tolerations: [{key: "CriticalAddonsOnly", operator: "Exists"}, {effect: "NoExecute", operator: "Exists", tolerationSeconds: 300}]
		userAgentExtra: "helm"
		volumeModificationFeature: enabled: false
		podDisruptionBudget: enabled:       true
		updateStrategy: rollingUpdate: maxUnavailable: 1
		containerSecurityContext: _sandboxed
		securityContext: {runAsNonRoot: true, runAsUser: 1000, runAsGroup: 1000, fsGroup: 1000}
		affinity: {
			nodeAffinity: preferredDuringSchedulingIgnoredDuringExecution: [{weight: 1, preference: _ownNodes}]
			podAntiAffinity: preferredDuringSchedulingIgnoredDuringExecution: [{
				weight: 100
				podAffinityTerm: {topologyKey: "kubernetes.io/hostname", labelSelector: matchExpressions: [{key: "app", operator: "In", values: ["ebs-csi-controller"]}]}
			}]
		}
	}
	node: {
		for feature in ["enableLinux", "enableWindows", "tolerateAllTaints"] {(feature): true}
		for feature in ["selinux", "legacyXFS"] {(feature): false}
		serviceAccount: disableMutation: false
		tolerations: [{operator: "Exists", effect: "NoExecute", tolerationSeconds: 300}]
		updateStrategy: rollingUpdate: maxUnavailable: "10%"
		containerSecurityContext: {readOnlyRootFilesystem: true, privileged: true}
		securityContext: {runAsNonRoot: false, runAsUser: 0, runAsGroup: 0, fsGroup: 0}
		affinity: nodeAffinity: requiredDuringSchedulingIgnoredDuringExecution: nodeSelectorTerms: [_ownNodes]
	}
	sidecars: {
		for name in ["provisioner", "attacher", "resizer", "snapshotter", "volumemodifier"] {
			(name): {logLevel: 2, image: pullPolicy: "IfNotPresent", securityContext: _sandboxed}
			if name != "snapshotter" {(name): leaderElection: enabled: true}
		}
		snapshotter: resources: {}
		volumemodifier: image: {repository: "public.ecr.aws/ebs-csi-driver/volume-modifier-for-k8s", tag: "v0.9.5-eksbuild.5"}
		metadataLabeler: {enabled: false, logLevel: 2, securityContext: _confined}
		livenessProbe: {image: pullPolicy: "IfNotPresent", securityContext: _confined}
		nodeDriverRegistrar: {
			image: pullPolicy: "IfNotPresent"
			logLevel:        2
			healthPort:      9809
			securityContext: _confined
			livenessProbe: {httpGet: {path: "/healthz", port: "healthz-ndr"}, initialDelaySeconds: 30, periodSeconds: 90, timeoutSeconds: 15}
		}
	}
}

_ownNodes: matchExpressions: [{key: "eks.amazonaws.com/compute-type", operator: "NotIn", values: ["fargate", "auto", "hybrid"]}]
_resources: {requests: {cpu: "10m", memory: "40Mi"}, limits: memory: "256Mi"}
_confined: {readOnlyRootFilesystem: true, allowPrivilegeEscalation: false}
_sandboxed: {_confined, seccompProfile: type: "RuntimeDefault"}
