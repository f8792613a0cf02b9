// One file describes one cluster, in CUE, YAML or JSON.
//
//	addgen vet        checks it
//	addgen export     prints its manifests
//	addgen explain    lists the addons, and documents each

import "addgen.dev/addgen/cue/schema"

// This and the import are for stock CUE tools. addgen does not need them.
schema.#Instance

// Settings that clusters share go in a layer under them:
// extends: ["base.cue"]

cluster: {
	// Also the name of its directory with `addgen export -o DIR`.
	name: "example"

	// Every object is checked against this version.
	kubernetesVersion: "1.34"

	// 0 is for a managed control plane, such as that of EKS.
	controlPlaneNodes: 0
}

// Naming an addon turns it on.
addons: "aws-ebs-csi-driver": {
	// With a pinned version, a newer addgen does not upgrade the cluster.
	version: "v1.64.0"

	replicas: 2
	storageClass: {name: "gp3", encrypted: true}

	// Values can refer to each other:
	// roleARN: "arn:aws:iam::123456789012:role/\(cluster.name)-ebs-csi"
}

addons: "aws-node-termination-handler": {
	version: "v1.25.6"

	// "imds" watches each node's metadata service, and "queue" an SQS queue.
	mode: "imds"
}
