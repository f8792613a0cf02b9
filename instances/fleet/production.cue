extends: ["base.cue"]

_system: {key: "dedicated", value: "system", effect: "NoSchedule"}

cluster: {
	labels: env: "prod"
	account: "123456789012"
	nodePools: {
		system: {nodes: 3, labels: pool: "system", taints: [_system]}
		apps: {nodes: 60, labels: pool: "apps"}
	}
}

addons: "aws-ebs-csi-driver": {
	// A constraint, not a value: no production cluster can go below it.
	replicas: >=2
	nodeSelector: pool: "system"
	tolerations: [_system]
}
