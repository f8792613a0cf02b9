package imports

import (
	"list"

	shared "addgen.dev/addgen/cue/imports"
)

helm: {
	shared.Chart
	values:  _
	cluster: _
	facts:   _

	let controller = values.controller
	let node = values.node
	let workloads = {"controller": "Deployment/ebs-csi-controller", "node": "DaemonSet/ebs-csi-node"}

	marks: [
		"image.repository=*aws-ebs-csi-driver", "*.serviceAccount.name=ebs-csi-*", "awsAccessSecret", "defaultStorageClass.enabled", "nodeComponentOnly", "sidecars.volumemodifier",
		"controller.extraVolumeTags", "controller.k8sTagClusterId", "controller.userAgentExtra", "controller.volumeModificationFeature", "controller.defaultFsType",
		"node.reservedVolumeAttachments", "node.legacyXFS", "storageClasses*.parameters.type=gp[23]", "storageClasses*.parameters.type=io[12]",
	]
	asks: release: default:   "aws-ebs-csi-driver"
	asks: namespace: default: "kube-system"
	ignores: ["helmTester"]
	defaults: _chartDefaults

	convert: {
		selectors: {
			uses: ["release"]
			if facts.release != "kustomize" {params: selectors: (_selectors & {release: facts.release}).all}
		}
		version: {when: values.image.tag == "", note: "the values do not name the driver's version; set version to the one that runs"}
		windows: {
			from: ["node.enableWindows"]
			if node.enableWindows {note: "the chart's DaemonSet for Windows nodes is left out"}
		}
		pullPolicy: {from: ["image.pullPolicy"], instance: cluster: imagePullPolicy: values.image.pullPolicy}
		seLinux: {from: ["node.selinux"], instance: cluster: seLinux: node.selinux}

		// The chart takes snapshots if it finds their API.
		let snapshots = (*values.sidecars.snapshotter.forceEnable | false) || list.Contains(*cluster.installedAPIs | [], "snapshot.storage.k8s.io")
		withSnapshots: {shared.Snapshots, when: snapshots}
		withoutSnapshots: {when: !snapshots, note: "if the cluster has the snapshot CRDs, the chart runs csi-snapshotter; then set volumeSnapshots and cluster.installedAPIs"}
		snapshotterResources: {when: snapshots && values.sidecars.snapshotter.resources == {}, params: resources: "csi-snapshotter": controller.resources}

		// Both workloads have a container ebs-plugin, so what differs between them takes a patch.
		resources: {
			from: ["controller.resources", "node.resources"]
			if controller.resources == node.resources {params: resources: "ebs-plugin": node.resources}
		}
		for part, workload in workloads {
			let own = values[part]
			"\(part)Container": {
				from: [for key in ["env", "envFrom", "volumeMounts", "containerSecurityContext"] {"\(part).\(key)"}]
				let changes = {
					for key in ["env", "envFrom", "volumeMounts"] if len(*own[key] | []) > 0 {(key): own[key]}
					if own.containerSecurityContext != _chartDefaults[part].containerSecurityContext {securityContext: own.containerSecurityContext}
					if controller.resources != node.resources && own.resources != _resources {resources: own.resources}
				}
				if len(changes) > 0 {params: patches: (workload): spec: template: spec: containers: [{name: "ebs-plugin", changes}]}
			}
		}
		strategy: {
			from: ["controller.updateStrategy"]
			params: patches: (workloads.controller): spec: strategy: {
				type: controller.updateStrategy.type
				rollingUpdate: [if type == "RollingUpdate" {controller.updateStrategy.rollingUpdate}, null][0]
			}
		}
		nodeTolerations: {
			from: ["node.tolerateAllTaints", "node.tolerations"]
			when: !node.tolerateAllTaints
			params: patches: (workloads.node): spec: template: spec: tolerations: [
				for toleration in *node.tolerations | [] {toleration},
				for taint in _nodeTaints {key: taint, operator: "Exists"},
			]
		}
		nodeStrategy: {from: ["node.updateStrategy"], params: patches: (workloads.node): spec: updateStrategy: node.updateStrategy}
		budget: {
			from: [for key in ["minAvailable", "maxUnavailable", "unhealthyPodEvictionPolicy"] {"controller.podDisruptionBudget.\(key)"}]
			params: patches: "PodDisruptionBudget/ebs-csi-controller": spec: {
				for key, value in controller.podDisruptionBudget if key != "enabled" {(key): value}
				if controller.podDisruptionBudget.minAvailable != _|_ {maxUnavailable: null}
			}
		}
		flags: {
			from: [
				"controller.additionalArgs", "controller.batching", "controller.sdkDebugLog", "controller.loggingFormat", "controller.enableNodeLocalVolumes",
				"node.legacyXFS", "node.metadataSources",
			]
			params: extraArgs: "ebs-plugin": [
				if !controller.batching {"--batching=false"},
				if controller.sdkDebugLog {"--aws-sdk-debug-log=true"},
				if controller.loggingFormat != "text" {"--logging-format=\(controller.loggingFormat)"},
				if controller.enableNodeLocalVolumes {"--enable-node-local-volumes=true"},
				if node.legacyXFS {"--legacy-xfs=true"},
				if node.metadataSources != _|_ {"--metadata-sources=\(node.metadataSources)"},
				for argument in *controller.additionalArgs | [] {argument},
			]
		}
		sharedLogging: {from: ["node.loggingFormat"], when: node.loggingFormat == controller.loggingFormat}
		nodeLogLevel: {from: ["node.logLevel"], when: node.logLevel == controller.logLevel}
		oneLogLevel: {when: node.logLevel != controller.logLevel, note: "logLevel is the controller's, and reaches the node plugin too"}
		for key, container in _sidecarNames {
			let sidecar = values.sidecars[key]
			"\(key)Flags": {
				from: ["sidecars.\(key).additionalArgs", "sidecars.\(key).logLevel"]
				params: extraArgs: (container): [
					if sidecar.logLevel != _|_ if sidecar.logLevel != controller.logLevel {"--v=\(sidecar.logLevel)"},
					for argument in *sidecar.additionalArgs | [] {argument},
				]
			}
			"\(key)PullPolicy": {from: ["sidecars.\(key).image.pullPolicy"], when: sidecar.image.pullPolicy == values.image.pullPolicy}
		}
		proxy: {
			from: ["proxy"]
			when: values.proxy.http_proxy != ""
			for container in ["ebs-plugin", "csi-provisioner", "csi-attacher", "csi-resizer", if snapshots {"csi-snapshotter"}] {
				params: env: (container): {HTTP_PROXY: values.proxy.http_proxy, HTTPS_PROXY: HTTP_PROXY, NO_PROXY: *values.proxy.no_proxy | ""}
			}
		}
		defaultClass: {
			from: ["defaultStorageClass.enabled"]
			when: values.defaultStorageClass.enabled
			params: storageClass: {name: "ebs-csi-default-sc", default: true}
		}
		classes: {
			from: ["storageClasses"]
			for class in values.storageClasses {
				instance: extraObjects: "storage-class-\(class.name)": {
					apiVersion:        "storage.k8s.io/v1"
					kind:              "StorageClass"
					provisioner:       "ebs.csi.aws.com"
					volumeBindingMode: *"WaitForFirstConsumer" | _
					for key, value in class {
						if key =~ _metadataKeys {metadata: (key): value}
						if key !~ _metadataKeys {(key): value}
					}
				}
			}
		}
		snapshotClasses: {
			from: ["volumeSnapshotClasses"]
			for class in values.volumeSnapshotClasses {
				instance: shared.Snapshots.instance
				instance: extraObjects: "snapshot-class-\(class.name)": {
					apiVersion: "snapshot.storage.k8s.io/v1"
					kind:       "VolumeSnapshotClass"
					driver:     "ebs.csi.aws.com"
					for key, value in class {
						if key =~ _metadataKeys {metadata: (key): value}
						if key !~ _metadataKeys {(key): value}
					}
				}
			}
		}
	}
}

// The node plugin must run while a node joins and while it is drained.
_nodeTaints: ["ebs.csi.aws.com/agent-not-ready", "ToBeDeletedByClusterAutoscaler", "karpenter.sh/disrupted", "karpenter.sh/disruption"]

_metadataKeys: "^(name|labels|annotations)$"

_sidecarNames: {
	provisioner:         "csi-provisioner"
	attacher:            "csi-attacher"
	snapshotter:         "csi-snapshotter"
	resizer:             "csi-resizer"
	livenessProbe:       "liveness-probe"
	nodeDriverRegistrar: "node-driver-registrar"
}
