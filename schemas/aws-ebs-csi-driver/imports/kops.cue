package imports

import shared "addgen.dev/addgen/cue/imports"

// The Kubernetes release from which kops does each of these.
_kopsSince: {newestDriver: 1_020_000, fsGroups: 1_020_000, onByDefault: 1_022_000, noMasterLabel: 1_024_000}

kops: {
	shared.Account
	values:     _
	cluster:    _
	kubernetes: _
	facts:      _

	let aws = shared.KopsAWS & {spec: values}
	let driver = values.cloudConfig.awsEBSCSIDriver
	let newest = "v1.58.0"

	owns: ["cloudConfig.awsEBSCSIDriver"]
	defaults: cloudConfig: awsEBSCSIDriver: {
		enabled:      kubernetes >= _kopsSince.onByDefault
		managed:      true
		kubeAPIQPS:   20
		kubeAPIBurst: 100
		if kubernetes >= _kopsSince.newestDriver {version: newest}
	}
	enabled: {
		from: ["cloudProvider", "cloudConfig.awsEBSCSIDriver.enabled", "cloudConfig.awsEBSCSIDriver.managed"]
		when: (*values.cloudProvider | "aws") == "aws" && driver.enabled && driver.managed
	}
	convert: {
		selectors: params: selectors: (_selectors & {release: "aws-ebs-csi-driver"}).all
		image: params: images: "ebs-plugin": repository: "registry.k8s.io/provider-aws/aws-ebs-csi-driver"
		sidecars: {
			when: driver.version == newest
			note: "version and the sidecars are those of kops in August 2026; older releases install others"
			for container, image in {
				"csi-provisioner": ["csi-provisioner", "v6.2.0"]
				"csi-attacher": ["csi-attacher", "v4.11.0"]
				"csi-snapshotter": ["csi-snapshotter", "v8.5.0"]
				"csi-resizer": ["csi-resizer", "v2.1.0"]
				"liveness-probe": ["livenessprobe", "v2.18.0"]
				"node-driver-registrar": ["csi-node-driver-registrar", "v2.16.0"]
			} {
				params: images: (container): {repository: "registry.k8s.io/sig-storage/\(image[0])", tag: image[1]}
			}
		}
		metrics: note: "kops' metrics ports and Services for the controller, and its storage classes, are left out"
		fsGroups: {when: kubernetes >= _kopsSince.fsGroups, params: patches: "CSIDriver/ebs.csi.aws.com": spec: fsGroupPolicy: "ReadWriteOnceWithFSType"}
		replicas: {when: cluster.controlPlaneNodes == 1, params: replicas: 1}
		logLevel: params: logLevel: 5
		region: params: region:     aws.region
		tags: {
			from: ["cloudLabels"]
			params: extraVolumeTags: {KubernetesCluster: values.metadata.name, *values.cloudLabels | {}}
		}
		limits: {
			from: ["cloudConfig.awsEBSCSIDriver.kubeAPIQPS", "cloudConfig.awsEBSCSIDriver.kubeAPIBurst"]
			params: extraArgs: "csi-provisioner": [
				if driver.kubeAPIQPS != 20 {"--kube-api-qps=\(driver.kubeAPIQPS)"},
				if driver.kubeAPIBurst != 100 {"--kube-api-burst=\(driver.kubeAPIBurst)"},
			]
		}
		snapshots: {
			when:     values.snapshotController.enabled
			params:   shared.Snapshots.params
			instance: shared.Snapshots.instance
		}
		(shared.KopsRole & {spec: values, "facts": facts, account: "ebs-csi-controller-sa", container: "ebs-plugin", workload: "Deployment/ebs-csi-controller"}).convert

		// Without a role, the controller uses the instance profile of a control-plane node.
		controlPlane: {
			when: !aws.ownRoles
			params: {
				tolerations: [{operator: "Exists"}]
				affinity: nodeAffinity: requiredDuringSchedulingIgnoredDuringExecution: nodeSelectorTerms: [
					for label in ["control-plane", if kubernetes < _kopsSince.noMasterLabel {"master"}] {
						matchExpressions: [{key: "node-role.kubernetes.io/\(label)", operator: "Exists"}]
					},
				]
				patches: "Deployment/ebs-csi-controller": spec: template: spec: hostNetwork: true
			}
		}
		ipv6: {
			when: values.nonMasqueradeCIDR =~ ":"
			params: env: "ebs-plugin": AWS_EC2_METADATA_SERVICE_ENDPOINT_MODE: "IPv6"
		}
	}
}
