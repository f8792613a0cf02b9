package imports

import (
	"encoding/json"

	shared "addgen.dev/addgen/cue/imports"
)

_name:        "ceph-csi-rbd"
_provisioner: "Deployment/ceph-csi-rbd-provisioner"
_nodePlugin:  "DaemonSet/ceph-csi-rbd-nodeplugin"

#Params: {
	version: _ @helm(nodeplugin.plugin.image.tag, unset=canary)
	images: {
		"csi-rbdplugin": {
			repository: _ @helm(nodeplugin.plugin.image.repository)
		}
		"csi-rbdplugin-controller": {
			repository: _ @helm(nodeplugin.plugin.image.repository)
		}
		"liveness-prometheus": {
			repository: _ @helm(nodeplugin.plugin.image.repository, if=nodeplugin.httpMetrics.enabled)
		}
		"driver-registrar": {
			repository: _ @helm(nodeplugin.registrar.image.repository)
			tag:        _ @helm(nodeplugin.registrar.image.tag)
		}
		"csi-provisioner": {
			repository: _ @helm(provisioner.provisioner.image.repository)
			tag:        _ @helm(provisioner.provisioner.image.tag)
		}
		"csi-attacher": {
			repository: _ @helm(provisioner.attacher.image.repository)
			tag:        _ @helm(provisioner.attacher.image.tag)
		}
		"csi-resizer": {
			repository: _ @helm(provisioner.resizer.image.repository)
			tag:        _ @helm(provisioner.resizer.image.tag)
		}
		"csi-snapshotter": {
			repository: _ @helm(provisioner.snapshotter.image.repository)
			tag:        _ @helm(provisioner.snapshotter.image.tag)
		}
	}
	resources: {
		"csi-rbdplugin":            _ @helm(nodeplugin.plugin.resources)
		"csi-rbdplugin-controller": _ @helm(nodeplugin.plugin.resources)
		"liveness-prometheus":      _ @helm(nodeplugin.plugin.resources, if=nodeplugin.httpMetrics.enabled)
		"driver-registrar":         _ @helm(nodeplugin.registrar.resources)
		"csi-provisioner":          _ @helm(provisioner.provisioner.resources)
		"csi-attacher":             _ @helm(provisioner.attacher.resources)
		"csi-resizer":              _ @helm(provisioner.resizer.resources)
		"csi-snapshotter":          _ @helm(provisioner.snapshotter.resources)
	}
	kms: _ @helm(encryptionKMSConfig)
	storageClass: {
		encrypted:       _ @helm(storageClass.encrypted, if=storageClass.create)
		encryptionKMSID: _ @helm(storageClass.encryptionKMSID, if=storageClass.create)
		encryptionType:  _ @helm(storageClass.encryptionType, if=storageClass.create)
		clusterID:       _ @helm(storageClass.clusterID, if=storageClass.create, unset=<cluster-ID>)
	}
	imagePullSecrets:  _ @helm(nodeplugin.imagePullSecrets, as=names) @helm(provisioner.imagePullSecrets, as=names)
	labels:            _ @helm(commonLabels)
	nodeSelector:      _ @helm(provisioner.nodeSelector)
	tolerations:       _ @helm(provisioner.tolerations)
	affinity:          _ @helm(provisioner.affinity)
	priorityClassName: _ @helm(provisioner.priorityClassName, default=system-cluster-critical)
	node: {
		nodeSelector:      _ @helm(nodeplugin.nodeSelector)
		tolerations:       _ @helm(nodeplugin.tolerations)
		affinity:          _ @helm(nodeplugin.affinity)
		priorityClassName: _ @helm(nodeplugin.priorityClassName, default=system-node-critical)
	}
	patches: (_provisioner): {
		metadata: {
			annotations: _ @helm(provisioner.annotations)
		}
		spec: {
			strategy: _ @helm(provisioner.strategy)
		}
		spec: template: metadata: {
			annotations: _ @helm(provisioner.podAnnotations)
		}
		spec: template: spec: {
			securityContext: _ @helm(provisioner.podSecurityContext)
		}
	}
	patches: (_nodePlugin): {
		metadata: {
			annotations: _ @helm(nodeplugin.annotations)
		}
		spec: updateStrategy: {
			type: _ @helm(nodeplugin.updateStrategy)
		}
		spec: template: metadata: {
			annotations: _ @helm(nodeplugin.podAnnotations)
		}
		spec: template: spec: {
			securityContext: _ @helm(nodeplugin.podSecurityContext)
		}
	}
}

helm: {
	shared.Chart
	values: _
	facts:  _

	let class = values.storageClass
	let classPatch = "StorageClass/\(class.name)"

	marks: [
		"csiConfig*.rbd", "driverName=*rbd*", "storageClass.name=*rbd*", "storageClass.pool", "storageClass.dataPool", "storageClass.imageFeatures", "provisioner.*CloneDepth",
		"!csiConfig*.cephFS", "!driverName=*cephfs*", "!storageClass.name=*cephfs*", "!storageClass.fsName", "!storageClass.*MountOptions",
	]
	asks: release: default:   _name
	asks: namespace: default: "kube-system"
	defaults: _chartDefaults

	convert: {
		release: uses: ["release"]
		renamed: {when: facts.release != _name, note: "addgen names its objects as for a release \(_name), so those of \(facts.release) are replaced and not taken over"}
		version: {when: values.nodeplugin.plugin.image.tag == "canary", note: "the values do not name the driver's version; set version to the one that runs"}
		snapshots: shared.Snapshots
		pullPolicy: {from: ["nodeplugin.plugin.image.pullPolicy"], instance: cluster: imagePullPolicy: values.nodeplugin.plugin.image.pullPolicy}
		metrics: {from: ["provisioner.httpMetrics.enabled"], when: values.provisioner.httpMetrics.enabled == values.nodeplugin.httpMetrics.enabled}
		for part in ["nodeplugin", "provisioner"] {
			(shared.ChartAccount & {key: "serviceAccounts.\(part)", given: values.serviceAccounts[part], ours: "\(_name)-\(part)", theirs: ours}).convert
		}
		secret: {from: ["secret.create", "secret.userID"], lost: "addgen does not make this Secret; keep it when you remove the release"}
		secretName: {from: ["secret.name"], when: values.secret.name == class.provisionerSecret}
		for key in ["controllerExpandSecret", "nodeStageSecret"] {
			(key): {from: ["storageClass.\(key)"], when: class[key] == class.provisionerSecret}
		}
		for key in ["provisioner", "controllerExpand", "nodeStage"] {
			"\(key)Namespace": {from: ["storageClass.\(key)SecretNamespace"], when: class["\(key)SecretNamespace"] == facts.namespace}
		}

		extraClusters: {
			from: ["csiConfig"]
			for i, ceph in values.csiConfig if i > 0 {
				params: extraClusters: (ceph.clusterID): {
					monitors: ceph.monitors
					if (*ceph.rbd.radosNamespace | "") != "" {radosNamespace: ceph.rbd.radosNamespace}
				}
			}
		}
		clusterOptions: {
			from: ["csiConfig"]
			let options = [for ceph in values.csiConfig for key, value in ceph if key !~ "^(clusterID|monitors)$" && (key != "rbd" || len(value) > 1 || value.radosNamespace == _|_) {key}]
			when: len(options) > 0
			note: "csiConfig is kept whole in a patch, which takes the place of monitors"
			params: patches: "ConfigMap/ceph-csi-config": data: "config.json": json.Marshal(values.csiConfig)
		}
		for sidecar in ["provisioner", "attacher", "resizer", "snapshotter"] {
			"\(sidecar)Flags": {
				from: ["provisioner.timeout", "provisioner.\(sidecar).extraArgs"]
				params: extraArgs: "csi-\(sidecar)": [
					if sidecar != "attacher" && values.provisioner.timeout != "60s" {"--timeout=\(values.provisioner.timeout)"},
					for flag in *values.provisioner[sidecar].extraArgs | [] {"--\(flag)"},
				]
			}
		}
		classAnnotations: {
			from: ["storageClass.annotations"]
			when: class.create
			for key, value in class.annotations {
				if key == "storageclass.kubernetes.io/is-default-class" {params: storageClass: default: value}
				if key != "storageclass.kubernetes.io/is-default-class" {params: patches: (classPatch): metadata: annotations: (key): value}
			}
		}
		expansion: {from: ["storageClass.allowVolumeExpansion"], when: class.create, params: patches: (classPatch): allowVolumeExpansion: class.allowVolumeExpansion}
		for key in ["cephLogDir", "cephLogStrategy", "volumeNamePrefix", "mapOptions", "unmapOptions", "stripeUnit", "stripeCount", "objectSize", "tryOtherMounters", "mkfsOptions"] {
			(key): {from: ["storageClass.\(key)"], when: class.create && "\(class[key])" != "", params: patches: (classPatch): parameters: (key): "\(class[key])"}
		}
	}
}
