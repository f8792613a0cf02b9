// What every cluster of the fleet has. cluster.name is that of the cluster that extends this file.

cluster: {kubernetesVersion: "1.33", controlPlaneNodes: 0}

addons: "aws-ebs-csi-driver": {
	version: "v1.63.0"
	roleARN: "arn:aws:iam::123456789012:role/\(cluster.name)-ebs-csi"
	storageClass: {name: "gp3", default: true, encrypted: true}
}

addons: "aws-node-termination-handler": {
	version:             "v1.25.5"
	mode:                "queue"
	queueURL:            "https://sqs.\(addons."aws-ebs-csi-driver".region).amazonaws.com/123456789012/\(cluster.name)-nth"
	externalPermissions: true
	roleARN:             "arn:aws:iam::123456789012:role/\(cluster.name)-nth"
}
