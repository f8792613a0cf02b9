package nth

Objects: budget: [_]: {
	params: _

	objects: [if params.mode == "queue" {
		apiVersion: "policy/v1"
		kind:       "PodDisruptionBudget"
		metadata: {name: _name, labels: _identity}
		spec: {maxUnavailable: 1, selector: _queuePods}
	}]
}

_queuePods: matchLabels: {_identity, "kops.k8s.io/nth-mode": "sqs"}
