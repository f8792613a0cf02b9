package autoscaler

Addon: {
	summary: "Adds nodes for pods that do not fit, and removes idle ones, on AWS or Oracle Cloud"
	prerequisites: [
		"On AWS, region or cluster.region, and Auto Scaling groups that nodeGroups names or that have the tags of autoDiscoveryTags.",
		"On AWS, the IAM rights to describe those groups, their launch templates and instance types, and autoscaling:SetDesiredCapacity and autoscaling:TerminateInstanceInAutoScalingGroup.",
		"Those rights belong to the control-plane nodes' instance profile or, with externalPermissions, to roleARN or an EKS Pod Identity association.",
		"On Oracle Cloud, a policy that lets the nodes' dynamic group manage the pools and their instances, and use their subnets.",
	]
	departures: [
		"The objects follow kops', and upstream's examples have the same names. The Helm chart has other names and selectors.",
		"The pods restart when roleARN changes, and do not use the master node role.",
		"Outside kube-system the autoscaler is told its namespace, where it keeps its status and looks for priorities.",
		"On Oracle Cloud the pods authenticate as their node. API keys, workload identity and discovery by tags need env and extraArgs.",
	]
	workloads: main: _name
	known: [{first: "v1.29", last: "v1.36"}]
}

_name: "cluster-autoscaler"
_labels: {"app.kubernetes.io/name": _name, "k8s-app": _name}
_metadata: {name: _name, labels: _labels}
