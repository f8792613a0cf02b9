package awsccm

Addon: {
	summary: "AWS's controller for nodes, load balancers and routes"
	cloud:   "aws"
	prerequisites: [
		"Control-plane nodes of your own, and cluster.controlPlaneNodes.",
		"Every kubelet, and kube-controller-manager, runs with --cloud-provider=external.",
		"The tag kubernetes.io/cluster/ID on the cluster's instances, subnets and security groups.",
		"The IAM rights that upstream lists for the control plane, in those nodes' instance profile or in roleARN.",
		"For roleARN, an IAM OIDC provider for the cluster, and AWS's pod identity webhook, which must be able to run before this addon has initialized any node.",
		"With cloudConfigPath, that file on every control-plane node.",
	]
	departures: [
		"The objects follow kops'. Upstream's example and chart name the account cloud-controller-manager, and let it create any account's token.",
		"Routes are off unless asked for. The program's own default is on, with which it exits if it has no pod range.",
		"The pods restart when roleARN changes, and do not tolerate the master node role.",
	]
	workloads: main:     _name
	withholds: replicas: "every control-plane node runs one pod"
	known: [{first: "v1.29", last: "v1.36"}]
}

_name: "aws-cloud-controller-manager"
