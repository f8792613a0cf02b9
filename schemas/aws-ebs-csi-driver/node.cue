package ebs

import "strings"

Objects: node: [_]: {
	params: #Params
	cluster: {...}
	version: int

	let modern = version >= _since.modern
	let kubelet = strings.TrimSuffix(params.kubeletDir, "/")
	let pluginDir = "\(kubelet)/plugins/\(_driver)/"
	let verbosity = [if params.logLevel != _|_ {"--v=\(params.logLevel)"}, if modern {"--v=2"}, "--v=5"][0]
	let seLinux = modern && cluster.seLinux

	let plugin = {
		name: "ebs-plugin"
		args: [
			if modern {"node"},
			"--endpoint=$(CSI_ENDPOINT)",
			if version >= _since.mountPointPrefix {"--csi-mount-point-prefix=\(kubelet)/plugins/kubernetes.io/csi/\(_driver)/"},
			if version >= _since.loggingFormat {"--logging-format=text"},
			if version < _since.loggingFormat {"--logtostderr"},
			if params.volumeAttachLimit != _|_ {"--volume-attach-limit=\(params.volumeAttachLimit)"},
			if params.reservedVolumeAttachments != _|_ {"--reserved-volume-attachments=\(params.reservedVolumeAttachments)"},
			verbosity,
		]
		env: [{name: "CSI_ENDPOINT", value: "unix:/csi/csi.sock"}, if modern {_nodeNameEnv}]
		ports:         _healthPorts
		livenessProbe: _healthProbe
		if version >= _since.nodeReadiness {readinessProbe: {httpGet: _healthCheck, periodSeconds: 5, timeoutSeconds: 3, failureThreshold: 3}}
		if version >= _since.preStopHook {lifecycle: preStop: exec: command: ["/bin/aws-ebs-csi-driver", "pre-stop-hook"]}
		if version >= _since.logsAsLastWords {terminationMessagePolicy: "FallbackToLogsOnError"}
		securityContext: privileged: true
		if modern {resources: _resources, securityContext: readOnlyRootFilesystem: true}
		volumeMounts: [
			{name: "kubelet-dir", mountPath: kubelet, mountPropagation: "Bidirectional"},
			_pluginMount,
			{name: "device-dir", mountPath: "/dev"},
			if seLinux {name: "selinux-sysfs", mountPath: "/sys/fs/selinux"},
			if seLinux {name: "selinux-config", mountPath: "/etc/selinux/config", readOnly: true},
		]
	}

	let hardening = {
		if modern {securityContext: _unprivileged}
		if modern && version < _since.smallSidecars {resources: _resources}
		if version >= _since.smallSidecars {resources: _smallResources}
		if version >= _since.logsAsLastWords {terminationMessagePolicy: "FallbackToLogsOnError"}
	}

	let registrar = {
		name: "node-driver-registrar"
		args: [
			"--csi-address=$(ADDRESS)",
			"--kubelet-registration-path=$(DRIVER_REG_SOCK_PATH)",
			if version >= _since.registrarEndpoint {"--http-endpoint=0.0.0.0:9809"},
			verbosity,
		]
		env: [
			{name: "ADDRESS", value: "/csi/csi.sock"},
			{name: "DRIVER_REG_SOCK_PATH", value: "\(pluginDir)csi.sock"},
		]
		if modern {livenessProbe: {initialDelaySeconds: 30, periodSeconds: 90, timeoutSeconds: 15}}
		if modern && version < _since.registrarEndpoint {
			livenessProbe: exec: command: ["/csi-node-driver-registrar", "--kubelet-registration-path=$(DRIVER_REG_SOCK_PATH)", "--mode=kubelet-registration-probe"]
		}
		if version >= _since.registrarEndpoint {
			ports: [{name: "healthz-ndr", containerPort: 9809}]
			livenessProbe: httpGet: {path: "/healthz", port: "healthz-ndr"}
		}
		volumeMounts: [
			_pluginMount,
			{name: "registration-dir", mountPath: "/registration"},
			if modern {name: "probe-dir", mountPath: pluginDir},
		]
		hardening
	}

	objects: [{
		apiVersion: "apps/v1"
		kind:       "DaemonSet"
		metadata: {name: _node, labels: _labels}
		spec: {
			selector: matchLabels: _nodeLabels
			if modern {
				revisionHistoryLimit: 10
				updateStrategy: {type: "RollingUpdate", rollingUpdate: maxUnavailable: "10%"}
			}
			template: metadata: labels: _nodeLabels
			template: spec: {
				hostNetwork:       !modern
				priorityClassName: "system-node-critical"
				nodeSelector: "kubernetes.io/os": "linux"
				tolerations: [{operator: "Exists"}]
				if modern {
					serviceAccountName:            _nodeAccount
					terminationGracePeriodSeconds: 30
					securityContext: {runAsNonRoot: false, runAsUser: 0, runAsGroup: 0, fsGroup: 0}
					affinity: nodeAffinity: requiredDuringSchedulingIgnoredDuringExecution: nodeSelectorTerms: [{
						matchExpressions: [
							_onEC2,
							if version < _since.a1Instances {
								key:      "node.kubernetes.io/instance-type"
								operator: "NotIn"
								values: ["a1.medium", "a1.large", "a1.xlarge", "a1.2xlarge", "a1.4xlarge"]
							},
						]
					}]
				}
				containers: [
					plugin,
					registrar,
					{name: "liveness-probe", args: ["--csi-address=/csi/csi.sock"], volumeMounts: [_pluginMount], hardening},
				]
				volumes: [
					{name: "kubelet-dir", hostPath: {path: kubelet, type: "Directory"}},
					{name: "plugin-dir", hostPath: {path: pluginDir, type: "DirectoryOrCreate"}},
					{name: "registration-dir", hostPath: {path: "\(kubelet)/plugins_registry/", type: "Directory"}},
					{name: "device-dir", hostPath: {path: "/dev", type: "Directory"}},
					if seLinux {name: "selinux-sysfs", hostPath: {path: "/sys/fs/selinux", type: "Directory"}},
					if seLinux {name: "selinux-config", hostPath: {path: "/etc/selinux/config", type: "File"}},
					if modern {name: "probe-dir", emptyDir: {}},
				]
			}
		}
	}]
}

_pluginMount: {name: "plugin-dir", mountPath: "/csi"}
