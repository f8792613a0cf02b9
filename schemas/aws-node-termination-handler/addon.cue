package nth

Addon: {
	summary: "Drains a node before EC2 interrupts, retires or scales in its instance"
	cloud:   "aws"
	prerequisites: [
		"In imds mode, nodes that are EC2 instances with the instance metadata service turned on.",
		"In queue mode, an SQS queue, and EventBridge rules that send it spot, rebalance, health, instance state and Auto Scaling lifecycle events.",
		"In queue mode, the tag named by managedTag on every instance that is to be drained.",
		"In queue mode, the IAM rights sqs:ReceiveMessage, sqs:DeleteMessage, ec2:DescribeInstances, autoscaling:DescribeAutoScalingInstances, autoscaling:DescribeTags and autoscaling:CompleteLifecycleAction; with heartbeats also autoscaling:RecordLifecycleActionHeartbeat.",
		"Those rights belong to the control-plane nodes' instance profile or, with externalPermissions, to roleARN or an EKS Pod Identity association.",
		"For roleARN, an IAM OIDC provider for the cluster, and AWS's pod identity webhook, which EKS runs.",
	]
	departures: [
		"The objects follow kops'. AWS's chart has other selectors, and by default logs plain text, emits no events and leaves nodes in load balancers.",
		"The webhook URL is kept in a Secret, and is honoured in both modes at every version.",
		"Pods restart when webhookURL or roleARN changes.",
		"In queue mode the pods stay on Linux nodes, and use the master node role only on clusters that have it.",
	]
	workloads: main: _name
	known: [{first: "v1.18", last: "v1.25"}]
	flags: "aws-node-termination-handler": {
		"--pod-namespace": since:                    "v1.18.3"
		"--delete-sqs-msg-if-node-not-found": since: "v1.20.0"
		"--use-apiserver-cache": since:              "v1.22.1"
		"--enable-asg-lifecycle-draining": since:    "v1.23.0"
		"--heartbeat-interval": since:               "v1.24.0"
		"--heartbeat-until": since:                  "v1.24.0"
		"--enable-out-of-service-taint": since:      "v1.25.0"
		"--sqs-msg-visibility-timeout-sec": since:   "v1.25.4"
	}
}

_name: "aws-node-termination-handler"

// The labels that every object and selector starts from.
_identity: {"app.kubernetes.io/name": _name, "app.kubernetes.io/instance": _name}

_labels: {_identity, "app.kubernetes.io/part-of": _name}
