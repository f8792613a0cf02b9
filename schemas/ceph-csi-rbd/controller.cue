package cephcsi

import "addgen.dev/addgen/cue/csi"

Objects: controller: [_]: {
	params:  #Params
	version: int
	tags: [string]: int

	let provisionerTag = tags["csi-provisioner"]
	let snapshotterTag = tags["csi-snapshotter"]
	let driverNameEnv = {name: "DRIVER_NAME", value: params.driverName}

	let plugin = {
		name: "csi-rbdplugin"
		args: [
			"--type=rbd",
			"--controllerserver=true",
			"--nodeid=$(NODE_ID)",
			"--drivername=$(DRIVER_NAME)",
			"--endpoint=$(CSI_ENDPOINT)",
			"--csi-addons-endpoint=$(CSI_ADDONS_ENDPOINT)",
			"--pidlimit=-1",
			"--rbdhardmaxclonedepth=8",
			"--rbdsoftmaxclonedepth=4",
			"--maxsnapshotsonimage=450",
			"--minsnapshotsonimage=250",
			"--setmetadata=true",
			"--v=\(params.logLevel)",
			if version >= _since.logsSlowCalls {"--logslowopinterval=30s"},
			if version >= _since.automaxprocs {"--automaxprocs=true"},
			if params.fencing {"--enable-fencing=true"},
			if params.instanceID != _|_ {"--instanceid=\(params.instanceID)"},
			if params.clusterName != _|_ {"--clustername=\(params.clusterName)"},
		]
		env: [_podIPEnv, if version >= _since.podNamespace || params.kms != _|_ {_podNamespaceEnv}, driverNameEnv, _nodeIDEnv, _provisionerEndpointEnv, _addonsEndpointEnv]
		volumeMounts: _pluginMounts
	}

	// Each has its own arguments, and the first tag that takes --automaxprocs.
	let sidecars = [
		{
			name:         "csi-provisioner"
			automaxprocs: csi.ProvisionerSince.automaxprocs
			args: [
				"--leader-election=true",
				"--timeout=60s",
				"--retry-interval-start=500ms",
				"--default-fstype=\(params.defaultFSType)",
				"--extra-create-metadata=true",
				"--prevent-volume-mode-conversion=true",
				"--immediate-topology=false",
				if provisionerTag < csi.ProvisionerSince.noReclaimGate {"--feature-gates=HonorPVReclaimPolicy=true"},
				if provisionerTag < csi.ProvisionerSince.topologyAlwaysOn && params.topologyLabels != _|_ {"--feature-gates=Topology=true"},
			]
		},
		{
			name:         "csi-resizer"
			automaxprocs: csi.ResizerSince.automaxprocs
			args: ["--leader-election", "--timeout=60s", "--retry-interval-start=500ms", "--handle-volume-inuse-error=false", "--feature-gates=RecoverVolumeExpansionFailure=true"]
		},
		if params.volumeSnapshots {
			name:         "csi-snapshotter"
			automaxprocs: csi.SnapshotterSince.automaxprocs
			args: [
				"--leader-election=true",
				"--timeout=60s",
				"--extra-create-metadata=true",
				if snapshotterTag >= csi.SnapshotterSince.groupsFlag && snapshotterTag < csi.SnapshotterSince.groupsGate {"--enable-volume-group-snapshots=false"},
				if snapshotterTag >= csi.SnapshotterSince.groupsGate {"--feature-gates=CSIVolumeGroupSnapshot=false"},
			]
		},
		{
			name:         "csi-attacher"
			automaxprocs: csi.AttacherSince.automaxprocs
			args: ["--leader-election=true", "--retry-interval-start=500ms", "--default-fstype=ext4"]
		},
	]

	let reconciler = {
		name: "csi-rbdplugin-controller"
		args: [
			"--type=controller",
			"--drivername=$(DRIVER_NAME)",
			"--drivernamespace=$(DRIVER_NAMESPACE)",
			"--setmetadata=true",
			"--v=\(params.logLevel)",
			if params.instanceID != _|_ {"--instanceid=\(params.instanceID)"},
			if params.clusterName != _|_ {"--clustername=\(params.clusterName)"},
		]
		env: [{name: "DRIVER_NAMESPACE", valueFrom: fieldRef: fieldPath: "metadata.namespace"}, driverNameEnv]
		volumeMounts: _cephMounts
	}

	objects: [{
		apiVersion: "apps/v1"
		kind:       "Deployment"
		metadata: {name: _provisioner, labels: _provisionerLabels}
		spec: {
			replicas: params.replicas
			strategy: {type: "RollingUpdate", rollingUpdate: maxUnavailable: "50%"}
			selector: matchLabels: _provisionerLabels
			template: metadata: labels: _provisionerLabels
			template: spec: {
				serviceAccountName: _provisioner
				priorityClassName:  "system-cluster-critical"
				hostNetwork:        params.hostNetwork
				if params.hostNetwork {dnsPolicy: "ClusterFirstWithHostNet"}

				// A single pod must be able to start beside the one that it replaces.
				if params.replicas > 1 {
					affinity: podAntiAffinity: requiredDuringSchedulingIgnoredDuringExecution: [{
						topologyKey: "kubernetes.io/hostname"
						labelSelector: matchExpressions: [
							{key: "app", operator: "In", values: [_name]},
							{key: "component", operator: "In", values: ["provisioner"]},
						]
					}]
				}
				containers: [
					plugin,
					for sidecar in sidecars {
						name: sidecar.name
						args: [
							"--csi-address=$(ADDRESS)",
							"--v=\(params.sidecarLogLevel)",
							for arg in sidecar.args {arg},
							if version >= _since.sidecarAutomaxprocs && tags[sidecar.name] >= sidecar.automaxprocs {"--automaxprocs=true"},
						]
						env:          _sidecarEnv
						volumeMounts: _socketMounts
					},
					reconciler,
					if params.metrics.enabled {
						name: "liveness-prometheus"
						args: [for arg in _livenessArgs {arg}, "--metricsport=\(params.metrics.provisionerPort)"]
						env: [_provisionerEndpointEnv, _podIPEnv]
						ports: [{name: "metrics", containerPort: params.metrics.provisionerPort, protocol: "TCP"}]
						volumeMounts: _socketMounts
					},
				]
				volumes: [{name: "socket-dir", emptyDir: medium: "Memory"}, for volume in _pluginVolumes {volume}]
			}
		}
	}]
}

_provisionerEndpointEnv: {name: "CSI_ENDPOINT", value: "unix:///csi/csi-provisioner.sock"}
_sidecarEnv: [{name: "ADDRESS", value: "unix:///csi/csi-provisioner.sock"}]
