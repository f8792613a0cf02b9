// What every cluster of the fleet has. `cluster` is the final one: each
// cluster's own name, region and account.

cluster: {
	kubernetesVersion: "1.33"
	controlPlaneNodes: 0
	vars: team: "platform"
}

_role: "arn:aws:iam::\(cluster.account):role/\(cluster.name)"

addons: [string]: labels: team: cluster.vars.team

addons: "aws-ebs-csi-driver": {
	version: "v1.63.0"
	roleARN: "\(_role)-ebs-csi"
	storageClass: {name: "gp3", default: true, encrypted: true}

	// Argo CD syncs storage before what needs volumes.
	annotations: "argocd.argoproj.io/sync-wave": "-1"
}

addons: "aws-node-termination-handler": {
	version:             "v1.25.5"
	mode:                "queue"
	queueURL:            "https://sqs.\(cluster.region).amazonaws.com/\(cluster.account)/\(cluster.name)-nth"
	externalPermissions: true
	roleARN:             "\(_role)-nth"
}
