package ebs

import "addgen.dev/addgen/cue/csi"

Addon: {
	summary: "The CSI driver for Amazon Elastic Block Store volumes"
	cloud:   "aws"
	prerequisites: [
		"AWS credentials for the controller that can manage volumes, such as the policy AmazonEBSCSIDriverPolicy: by roleARN, EKS Pod Identity, credentialsSecret or the node's instance profile.",
		"For volumeSnapshots, the snapshot CRDs and snapshot-controller, unless csi-snapshotter is older than v2.0.0.",
		"A namespace that admits privileged pods.",
	]
	departures: [
		"Up to v0.8 the objects follow kubespray's, and from v1.45 those of upstream's kustomize overlay. The Helm chart has an instance label in its selectors, and a Windows DaemonSet.",
		"Each sidecar's flags and permissions follow its own tag, and leases are granted only in the addon's namespace.",
		"Up to v0.8, replicas defaults to 2 and every sidecar elects a leader when it exceeds 1; the node plugin tolerates all taints, and its registrar has no preStop hook.",
		"What needs a newer Kubernetes than the cluster's is left out, as in the Helm chart.",
		"The registrar's port is named healthz-ndr in v1.55 too, where upstream repeats the driver's port name.",
		"From v1.68 a ValidatingAdmissionPolicy confines the node plugin, as upstream's does, but with expressions of its own and only for the addon's namespace.",
		"With the sidecars of v1.45 to v1.53, VolumeAttributesClasses work only if cluster.installedAPIs has storage.k8s.io/v1beta1.",
	]
	workloads: {main: _controller, node: _node}
	known: [{first: "v0.4", last: "v0.8"}, {first: "v1.45", last: "v1.64"}]
	flags: {
		// The driver exits on a flag of the mode that it is not in.
		"ebs-plugin": {
			"--extra-volume-tags": {workload: _controller, since: "v0.5.0"}
			"--k8s-tag-cluster-id": {workload: _controller, since: "v0.6.0"}
			"--extra-tags": {workload: _controller, since: "v0.8.0"}
			"--aws-sdk-debug-log": {workload: _controller, since: "v1.0.0"}
			"--warn-on-invalid-tag": {workload: _controller, since: "v1.6.0"}
			"--user-agent-extra": {workload: _controller, since: "v1.19.0"}
			"--batching": {workload: _controller, since: "v1.25.0"}
			"--modify-volume-request-handler-timeout": {workload: _controller, since: "v1.28.0"}
			"--deprecated-metrics": {workload: _controller, since: "v1.38.0"}
			"--enable-node-local-volumes": {workload: _controller, since: "v1.53.0"}
			"--volume-attach-limit": {workload: _node, since: "v0.6.0"}
			"--reserved-volume-attachments": {workload: _node, since: "v1.28.0"}
			"--legacy-xfs": {workload: _node, since: "v1.35.0"}
			"--csi-mount-point-prefix": {workload: _node, since: "v1.37.0"}
			"--http-endpoint": since:    "v1.0.0"
			"--metadata-sources": since: "v1.45.0"
			"--logging-format": since:   "v1.16.0"
		}
		"csi-provisioner":       csi.ProvisionerFlags
		"csi-attacher":          csi.AttacherFlags
		"csi-snapshotter":       csi.SnapshotterFlags
		"csi-resizer":           csi.ResizerFlags
		"node-driver-registrar": csi.RegistrarFlags
		"liveness-probe":        csi.LivenessProbeFlags
	}
}

_driver:            "ebs.csi.aws.com"
_controller:        "ebs-csi-controller"
_node:              "ebs-csi-node"
_controllerAccount: "ebs-csi-controller-sa"
_nodeAccount:       "ebs-csi-node-sa"

_labels: "app.kubernetes.io/name": "aws-ebs-csi-driver"
_controllerLabels: {app: _controller, "app.kubernetes.io/name": "aws-ebs-csi-driver"}
_nodeLabels: {app: _node, "app.kubernetes.io/name": "aws-ebs-csi-driver"}
