package awsccm

import (
	"list"
	"net"

	"addgen.dev/addgen/cue/aws"
	"addgen.dev/addgen/cue/flags"
)

Rules: general: [_]: {
	params: #Params
	cluster: {...}
	version:    int
	kubernetes: int

	let minor = mod(div(kubernetes, 1_000), 1_000)
	let given = (flags.Given & {run: {args: params.extraArgs[_name], path: "extraArgs.\(_name)"}}).run.flags
	let tagging = list.Contains(params.controllers, "tagging")
	let nodeControllers = [for name in params.controllers if name =~ "^-?cloud-node(-controller)?$" {name}]
	let ipv6Ranges = len([for range in cluster.podCIDRs if range =~ ":" {}])

	rules: {
		needsNodeCount: {
			when: cluster.controlPlaneNodes == _|_
			code: "missing-field"
			blame: ["cluster.controlPlaneNodes"]
			message: "\(_name) runs on control-plane nodes, and needs cluster.controlPlaneNodes"
			hint:    "set it to the number of those nodes"
		}
		managedControlPlane: {
			when: cluster.controlPlaneNodes == 0
			code: "needs-control-plane"
			blame: []
			message: "\(_name) runs on control-plane nodes, and cluster.controlPlaneNodes is 0"
			hint:    "remove the addon: a managed control plane such as EKS already runs it"
		}
		otherMinor: {
			when:     div(version, 1_000) != div(kubernetes, 1_000)
			code:     "unsupported-kubernetes"
			severity: "warning"
			blame: ["version"]
			message: "upstream supports \(params.version) only on its own minor release of Kubernetes, and the cluster's is 1.\(minor)"
			hint:    "use a v1.\(minor) release"
		}

		if given."configure-cloud-routes" != _|_ {
			routesFlagNeedsRange: {
				when: given."configure-cloud-routes".value =~ "^(?i)(1|t|true)$" && !params.configureCloudRoutes && cluster.podCIDRs[0] == _|_ && given."cluster-cidr" == _|_
				code: "missing-field"
				blame: [given."configure-cloud-routes".blame]
				message: "--configure-cloud-routes needs cluster.podCIDRs, and the controller exits without it"
				hint:    "give the pods' range, such as 10.244.0.0/16"
			}
		}
		routesNeedRange: {
			when: params.configureCloudRoutes && cluster.podCIDRs[0] == _|_
			code: "missing-field"
			blame: ["configureCloudRoutes"]
			message: "configureCloudRoutes needs cluster.podCIDRs, and the controller exits without it"
			hint:    "give the pods' range, such as 10.244.0.0/16"
		}
		routesIntoNodes: {
			when: params.configureCloudRoutes && len([
				for pods in cluster.podCIDRs for nodes in cluster.nodeCIDRs
				if net.IPCIDR(pods) != _|_ if net.IPCIDR(nodes) != _|_ if net.InCIDR(net.ParseCIDR(pods).prefix_addr, nodes) {},
			]) > 0
			code: "conflicting-parameters"
			blame: ["configureCloudRoutes"]
			message: "configureCloudRoutes needs cluster.podCIDRs outside cluster.nodeCIDRs"
			hint:    "pods with addresses of the VPC need no routes"
		}
		tooManyRanges: {
			when: params.configureCloudRoutes && (ipv6Ranges > 1 || len(cluster.podCIDRs)-ipv6Ranges > 1)
			code: "conflicting-parameters"
			blame: ["configureCloudRoutes"]
			message: "configureCloudRoutes takes one range of each IP family, and cluster.podCIDRs has more"
		}

		hostWithoutPort: {
			when:     params.apiServer.host != _|_ && params.apiServer.port == _|_
			code:     "risky-setting"
			severity: "warning"
			blame: ["apiServer.host"]
			message: "without apiServer.port the pods ask port 443, where kops' API server listens but not kubeadm's"
			hint:    "set apiServer.port, to 6443 for kubeadm"
		}
		hostInClusterDNS: {
			when: params.apiServer.host =~ "^kubernetes(\\.default)?$|\\.svc(\\.\(cluster.domain))?$"
			code: "invalid-value"
			blame: ["apiServer.host"]
			message: "only cluster DNS resolves \(params.apiServer.host), and its pods wait for this controller"
			hint:    "give an address, or a name that the node can resolve"
		}
		untagged: {
			when:     params.allowUntaggedCloud
			code:     "risky-setting"
			severity: "warning"
			blame: ["allowUntaggedCloud"]
			message: "without a cluster tag, the clusters of one account can change each other's load balancers and security groups"
			hint:    "tag the instances with kubernetes.io/cluster/ID, and remove allowUntaggedCloud"
		}

		nodesNotInitialized: {
			when: [for name in nodeControllers {name =~ "^-"}, !list.Contains(params.controllers, "*")][0]
			code:     "risky-setting"
			severity: "warning"
			blame: ["controllers"]
			message: "without the controller cloud-node, new nodes keep the taint node.cloudprovider.kubernetes.io/uninitialized"
			hint:    "start the list with \"*\", or add cloud-node"
		}
		taggingNeedsFlags: {
			when: tagging && (given.tags == _|_ || given.resources == _|_)
			code: "missing-field"
			blame: ["controllers"]
			message: "the tagging controller needs --tags and --resources in extraArgs"
			hint:    "add --tags=KEY=VALUE and --resources=instance"
		}
		taggingWithoutAccount: {
			when:     tagging && params.useServiceAccountCredentials
			code:     "risky-setting"
			severity: "warning"
			blame: ["useServiceAccountCredentials", "controllers"]
			message: "the tagging controller would use an account of its own, to which nothing grants a token or any right"
			hint:    "set useServiceAccountCredentials to false"
		}
	}
}

Rules: identity: [_]: {
	params: #Params
	cluster: {...}

	rules: (aws.Rules & {run: {
		region:      cluster.region
		account:     cluster.account
		annotations: params.serviceAccountAnnotations
		accounts:    params.serviceAccounts
		named: roleARN: params.roleARN
	}}).run.rules
}

// Cluster DNS cannot start before this controller has initialized a node.
Rules: patched: [_]: {
	output: _

	rules: {
		for i, workload in output."DaemonSet/aws-cloud-controller-manager" let pod = workload.spec.template.spec {
			let policy = [if pod.dnsPolicy != _|_ {pod.dnsPolicy}, "ClusterFirst"][0]
			let onHost = [if pod.hostNetwork != _|_ {pod.hostNetwork}, false][0]

			"\(i) needs cluster DNS": {
				when: policy == "ClusterFirstWithHostNet" || policy == "ClusterFirst" && !onHost
				code: "risky-setting"
				blame: ["output.DaemonSet/\(_name)[\(i)].spec.template.spec.\([if policy == "ClusterFirst" {"hostNetwork"}, "dnsPolicy"][0])"]
				message: "the pods would ask cluster DNS, whose own pods wait for this controller to initialize the nodes"
				hint:    "keep hostNetwork and leave dnsPolicy out, or set dnsPolicy to Default"
			}
		}
	}
}
