package cephcsi

import (
	"strings"

	"addgen.dev/addgen/cue/csi"
)

Objects: node: [_]: {
	params:  #Params
	version: int
	tags: [string]: int

	let kubelet = strings.TrimSuffix(params.kubeletDir, "/")
	let socketDir = "\(kubelet)/plugins/\(params.driverName)"

	let plugin = {
		name: "csi-rbdplugin"
		args: [
			"--type=rbd",
			"--nodeserver=true",
			"--nodeid=$(NODE_ID)",
			"--drivername=$(DRIVER_NAME)",
			"--endpoint=$(CSI_ENDPOINT)",
			"--csi-addons-endpoint=$(CSI_ADDONS_ENDPOINT)",
			"--pidlimit=-1",
			"--pluginpath=\(kubelet)/plugins",
			"--stagingpath=\(kubelet)/plugins/kubernetes.io/csi/",
			"--v=\(params.logLevel)",
			"--enable-read-affinity=\(params.readAffinityLabels != _|_)",
			if params.readAffinityLabels != _|_ {"--crush-location-labels=\(strings.Join(params.readAffinityLabels, ","))"},
			if params.topologyLabels != _|_ {"--domainlabels=\(strings.Join(params.topologyLabels, ","))"},
			if version >= _since.logsSlowCalls {"--logslowopinterval=30s"},
			if version >= _since.automaxprocs {"--automaxprocs=true"},
			if params.fencing {"--enable-fencing=true"},
			if params.instanceID != _|_ {"--instanceid=\(params.instanceID)"},
		]
		env: [
			_podIPEnv,
			if version >= _since.podNamespace || params.kms != _|_ {_podNamespaceEnv},
			{name: "DRIVER_NAME", value: params.driverName},
			_nodeIDEnv,
			_nodeEndpointEnv,
			_addonsEndpointEnv,
		]
		securityContext: {privileged: true, allowPrivilegeEscalation: true, capabilities: add: ["SYS_ADMIN"]}
		volumeMounts: [
			for mount in _pluginMounts {mount},
			{name: "plugin-dir", mountPath: "\(kubelet)/plugins", mountPropagation: "Bidirectional"},
			{name: "mountpoint-dir", mountPath: "\(kubelet)/pods", mountPropagation: "Bidirectional"},
			{name: "host-mount", mountPath: "/run/mount"},
			{name: "ceph-logdir", mountPath: "/var/log/ceph"},
			if params.mountSELinuxConfig {name: "etc-selinux", mountPath: "/etc/selinux", readOnly: true},
		]
	}

	let registrar = {
		name: "driver-registrar"
		args: [
			"--csi-address=/csi/csi.sock",
			"--kubelet-registration-path=\(socketDir)/csi.sock",
			"--v=\(params.logLevel)",
			if version >= _since.sidecarAutomaxprocs && tags["driver-registrar"] >= csi.RegistrarSince.automaxprocs {"--automaxprocs=true"},
		]
		env: [{name: "KUBE_NODE_NAME", valueFrom: fieldRef: fieldPath: "spec.nodeName"}]
		securityContext: _privileged
		volumeMounts: [_socketMounts[0], {name: "registration-dir", mountPath: "/registration"}]
	}

	objects: [{
		apiVersion: "apps/v1"
		kind:       "DaemonSet"
		metadata: {name: _nodePlugin, labels: _nodeLabels}
		spec: {
			updateStrategy: type:  "RollingUpdate"
			selector: matchLabels: _nodeLabels
			template: metadata: labels: _nodeLabels
			template: spec: {
				serviceAccountName: _nodePlugin
				priorityClassName:  "system-node-critical"
				hostNetwork:        true
				hostPID:            true
				dnsPolicy:          "ClusterFirstWithHostNet"
				containers: [
					plugin,
					registrar,
					if params.metrics.enabled {
						name: "liveness-prometheus"
						args: [for arg in _livenessArgs {arg}, "--metricsport=\(params.metrics.nodePluginPort)"]
						env: [_nodeEndpointEnv, _podIPEnv]
						ports: [{name: "metrics", containerPort: params.metrics.nodePluginPort, protocol: "TCP"}]
						securityContext: _privileged
						volumeMounts:    _socketMounts
					},
				]
				volumes: [
					{name: "socket-dir", hostPath: {path: socketDir, type: "DirectoryOrCreate"}},
					for volume in _pluginVolumes {volume},
					{name: "registration-dir", hostPath: {path: "\(kubelet)/plugins_registry", type: "Directory"}},
					{name: "plugin-dir", hostPath: {path: "\(kubelet)/plugins", type: "Directory"}},
					{name: "mountpoint-dir", hostPath: {path: "\(kubelet)/pods", type: "DirectoryOrCreate"}},
					{name: "host-mount", hostPath: path: "/run/mount"},
					{name: "ceph-logdir", hostPath: {path: "/var/log/ceph", type: "DirectoryOrCreate"}},
					if params.mountSELinuxConfig {name: "etc-selinux", hostPath: path: "/etc/selinux"},
				]
			}
		}
	}]
}

_nodeEndpointEnv: {name: "CSI_ENDPOINT", value: "unix:///csi/csi.sock"}

// Under SELinux, only a privileged container can reach a privileged one's socket.
_privileged: {privileged: true, allowPrivilegeEscalation: true}
