extends: ["base.cue"]

addons: "aws-ebs-csi-driver": {
	// A constraint, not a value: no production cluster can go below it.
	replicas: >=2
	tolerations: [{key: "dedicated", value: "system", effect: "NoSchedule"}]
}
