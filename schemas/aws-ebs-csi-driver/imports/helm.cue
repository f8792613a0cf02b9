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
			if node.enableWindows {note: "the chart's DaemonSet for Windows nodes is left out; if the cluster has such nodes, keep it"}
		}
		seLinux: {from: ["node.selinux"], instance: cluster: seLinux: node.selinux}

		// The chart takes snapshots if it finds their API.
		let snapshots = len(*values.volumeSnapshotClasses | []) > 0 || (*values.sidecars.snapshotter.forceEnable | false) || list.Contains(*cluster.installedAPIs | [], "snapshot.storage.k8s.io")
		withSnapshots: {shared.Snapshots, when: snapshots}
		withoutSnapshots: {when: !snapshots, note: "if the cluster has the snapshot CRDs, the chart runs csi-snapshotter; then set volumeSnapshots and cluster.installedAPIs"}
		snapshotterResources: {when: snapshots && values.sidecars.snapshotter.resources == {}, params: resources: "csi-snapshotter": controller.resources}

		// Both workloads have a container ebs-plugin, so what may differ between them is set for each.
		resources: {
			from: ["controller.resources", "node.resources"]
			if controller.resources == node.resources {params: resources: "ebs-plugin": node.resources}
		}
		let sidecarsOf = {"controller": ["provisioner", "attacher", "resizer", if snapshots {"snapshotter"}, "livenessProbe"], "node": ["nodeDriverRegistrar", "livenessProbe"]}
		for part, workload in workloads {
			let own = values[part]
			(shared.PullPolicy & {"workload": workload, container: "ebs-plugin", key: "image", image: values.image}).convert
			for sidecar in sidecarsOf[part] {
				let place = {"workload": workload, container: _sidecarNames[sidecar]}
				(shared.PullPolicy & place & {key: "sidecars.\(sidecar).image", image: values.sidecars[sidecar].image}).convert

				// One that serves the controller and has no resources takes the controller's.
				let written = *values.sidecars[sidecar].resources | {}
				let inherits = len(written) == 0 && part == "controller" && sidecar != "livenessProbe"
				(shared.OnlyResources & place & {
					key: "sidecars.\(sidecar).resources"
					if inherits {given: *controller.resources | {}, usual: _resources}
					if !inherits {given: written, usual: {}}
				}).convert
			}

			// The chart gives the controller's envFrom to every container of both workloads.
			let everywhere = *controller.envFrom | []
			"\(part).envFrom": {
				from: ["controller.envFrom"]
				when: len(everywhere) > 0
				params: patches: (workload): spec: template: spec: containers: [
					for name in ["ebs-plugin", for sidecar in sidecarsOf[part] {_sidecarNames[sidecar]}] {"name": name, envFrom: everywhere},
				]
			}
			"\(part)Resources": {
				from: ["\(part).resources"]
				when: (*controller.resources | {}) != (*node.resources | {})
				params: "workloads": "ebs-csi-\(part)": resources: "ebs-plugin": own.resources
			}
			"\(part).volumeMounts": {
				from: ["\(part).volumeMounts"]
				when: len(*own.volumeMounts | []) > 0
				params: patches: (workload): spec: template: spec: containers: [{name: "ebs-plugin", volumeMounts: own.volumeMounts}]
			}
			(shared.ChartAccount & {key: "\(part).serviceAccount", given: own.serviceAccount, ours: "ebs-csi-\(part)-sa", theirs: ours}).convert
			(shared.Replaced & {
				"workload": workload
				container:  "ebs-plugin"
				prefix:     "\(part)."
				set:        own
				usual:      _chartDefaults[part]
				pod: {affinity: "affinity", securityContext: "securityContext", if part == "controller" {tolerations: "tolerations"}}
				main: securityContext: "containerSecurityContext"
			}).convert
		}
		noBudget: {
			from: ["controller.podDisruptionBudget.enabled"]
			when: !controller.podDisruptionBudget.enabled
			params: patches: "PodDisruptionBudget/ebs-csi-controller": "$patch": "delete"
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
			when: controller.podDisruptionBudget.enabled
			params: patches: "PodDisruptionBudget/ebs-csi-controller": spec: {
				for key, value in controller.podDisruptionBudget if key != "enabled" {(key): value}
				if controller.podDisruptionBudget.minAvailable != _|_ {maxUnavailable: null}
			}
		}
		controllerFlags: {
			from: [for key in ["additionalArgs", "batching", "sdkDebugLog", "loggingFormat", "enableNodeLocalVolumes", "userAgentExtra"] {"controller.\(key)"}]
			params: "workloads": "ebs-csi-controller": extraArgs: "ebs-plugin": [
				if !controller.batching {"--batching=false"},
				if controller.sdkDebugLog {"--aws-sdk-debug-log=true"},
				if controller.loggingFormat != "text" {"--logging-format=\(controller.loggingFormat)"},
				if controller.enableNodeLocalVolumes {"--enable-node-local-volumes=true"},
				if controller.userAgentExtra != "helm" {"--user-agent-extra=\(controller.userAgentExtra)"},
				for argument in *controller.additionalArgs | [] {argument},
			]
		}
		nodeFlags: {
			from: [for key in ["additionalArgs", "legacyXFS", "metadataSources", "loggingFormat", "logLevel"] {"node.\(key)"}]
			params: "workloads": "ebs-csi-node": extraArgs: "ebs-plugin": [
				if node.legacyXFS {"--legacy-xfs=true"},
				if node.metadataSources != _|_ {"--metadata-sources=\(node.metadataSources)"},
				if node.loggingFormat != "text" {"--logging-format=\(node.loggingFormat)"},
				if node.logLevel != controller.logLevel {"--v=\(node.logLevel)"},
				for argument in *node.additionalArgs | [] {argument},
			]
		}
		for key, container in _sidecarNames {
			let sidecar = values.sidecars[key]
			"\(key)Flags": {
				from: ["sidecars.\(key).additionalArgs", "sidecars.\(key).logLevel"]
				params: extraArgs: (container): [
					if sidecar.logLevel != _|_ if sidecar.logLevel != controller.logLevel {"--v=\(sidecar.logLevel)"},
					for argument in *sidecar.additionalArgs | [] {argument},
				]
			}
		}
		proxy: {
			from: ["proxy"]
			when: values.proxy.http_proxy != ""
			for container in ["ebs-plugin", "csi-provisioner", "csi-attacher", "csi-resizer", "node-driver-registrar", if snapshots {"csi-snapshotter"}] {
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
			for given in values.storageClasses {
				let converted = (_StorageClass & {run: class: given}).run
				params: storageClasses: (given.name): converted.fields
				if len(converted.patch) > 0 {params: patches: "StorageClass/\(given.name)": converted.patch}
			}
		}
		snapshotClasses: {
			from: ["volumeSnapshotClasses"]
			for given in values.volumeSnapshotClasses {
				let converted = (_SnapshotClass & {run: class: given}).run
				instance: shared.Snapshots.instance
				params: volumeSnapshotClasses: (given.name): converted.fields
				if len(converted.patch) > 0 {params: patches: "VolumeSnapshotClass/\(given.name)": converted.patch}
			}
		}
	}
}

// The node plugin must run while a node joins and while it is drained.
_nodeTaints: ["ebs.csi.aws.com/agent-not-ready", "ToBeDeletedByClusterAutoscaler", "karpenter.sh/disrupted", "karpenter.sh/disruption"]

_sidecarNames: {
	provisioner:         "csi-provisioner"
	attacher:            "csi-attacher"
	snapshotter:         "csi-snapshotter"
	resizer:             "csi-resizer"
	livenessProbe:       "liveness-probe"
	nodeDriverRegistrar: "node-driver-registrar"
}
