// A current EKS cluster: EBS volumes, spot instances, and IAM roles for service accounts.

_account: "123456789012"
_region:  "eu-west-1"

cluster: {
	name:              "prod"
	kubernetesVersion: "1.34"
	controlPlaneNodes: 0
	installedAPIs: ["snapshot.storage.k8s.io"]
}

addons: "aws-ebs-csi-driver": {
	version:         "v1.64.0"
	roleARN:         "arn:aws:iam::\(_account):role/\(cluster.name)-ebs-csi"
	replicas:        3
	volumeSnapshots: true
	storageClass: {name: "gp3", default: true, encrypted: true}
	resources: "csi-provisioner": limits: memory: "512Mi"
}

addons: "aws-node-termination-handler": {
	version:             "v1.25.5"
	mode:                "queue"
	queueURL:            "https://sqs.\(_region).amazonaws.com/\(_account)/\(cluster.name)-nth"
	externalPermissions: true
	roleARN:             "arn:aws:iam::\(_account):role/\(cluster.name)-nth"
	prometheusMetrics:   true
}
