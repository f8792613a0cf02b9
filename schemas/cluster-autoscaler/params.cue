package autoscaler

import (
	"addgen.dev/addgen/cue/aws"
	"addgen.dev/addgen/cue/flags"
	"addgen.dev/addgen/cue/kit"
)

#Params: {
	// The autoscaler's release. Default: the one for the cluster's minor release of Kubernetes.
	version?: string

	// How many pods run, of which one is active. Default: 2 if cluster.controlPlaneNodes exceeds 1, else 1.
	replicas?: int

	// The cloud whose nodes it adds and removes.
	cloudProvider!: "aws" | "oci"

	// The groups to scale: Auto Scaling groups by name, or instance pools or node pools by OCID.
	nodeGroups?: [#GroupName]: {
		// The fewest nodes that the group keeps.
		min!: int & >=0

		// The most nodes that it gets.
		max!: int & >=0
	}

	// On AWS, whether to scale the groups that have autoDiscoveryTags, within their own
	// limits. Default: true if there are no nodeGroups.
	autoDiscovery?: bool

	// The tags, as KEY or KEY=VALUE, that a group needs to be discovered. Default:
	// k8s.io/cluster-autoscaler/enabled, and k8s.io/cluster-autoscaler/ with cluster.name.
	autoDiscoveryTags?: [#Tag, ...#Tag]

	// On AWS, the region of the groups. Default: cluster.region.
	region?: aws.#Region @helm(awsRegion)

	// On AWS, whether the pods have credentials of their own, from roleARN or EKS Pod
	// Identity, and so run on any node. If not, they run on the host network of
	// control-plane nodes, and use those nodes' instance profile.
	externalPermissions: *false | bool

	// With externalPermissions, the IAM role that the service account assumes (IRSA).
	roleARN?: aws.#RoleARN

	// On Oracle Cloud, the compartment of the pools. Default: the tenancy.
	compartment?: =~"^ocid1\\.(compartment|tenancy)\\.[a-z0-9]+\\.[a-z0-9-]*\\.[\\w.-]+$" @expect("a compartment's OCID, such as ocid1.compartment.oc1..aaaaexample")

	// How to choose the group to grow; each breaks the ties of the one before it.
	// Default: random, or least-waste from v1.33.
	expanders?: [#Expander, ...#Expander]

	// For the priority expander: regular expressions for the groups' names, by priority. The highest wins.
	priorities?: [#Priority]: [kit.#Text, ...kit.#Text]

	// Whether to keep groups of like nodes, such as one for each zone, at the same size.
	balanceSimilarNodeGroups: *false | bool

	// Whether to keep a node that has a pod with an emptyDir or hostPath volume.
	skipNodesWithLocalStorage: *true | bool

	// Whether to keep a node that has a pod of kube-system, other than a DaemonSet's.
	skipNodesWithSystemPods: *true | bool

	// The share of a node that its pods must request for it to stay.
	scaleDownUtilizationThreshold: *0.5 | number & >=0 & <=1

	// How long after adding a node it removes none.
	scaleDownDelayAfterAdd: *"10m0s" | flags.#Duration

	// How long a node must be unneeded before it is removed.
	scaleDownUnneededTime: *"10m0s" | flags.#Duration

	// How long a new node may take to join.
	maxNodeProvisionTime: *"15m0s" | flags.#Duration
}

// Kubernetes would take $(NAME) in a flag for a variable.
#GroupName: =~"^\\S(.*\\S)?$" & !~"[:$\\x00-\\x1f]" @expect("a group's name or a pool's OCID, with no colon or dollar sign")

#Tag: =~"^[^\\s=]" & !~"[,$\\x00-\\x1f]" @expect("a tag as KEY or KEY=VALUE, with no comma or dollar sign")

#Expander: "random" | "most-pods" | "least-waste" | "least-nodes" | "priority"

#Priority: =~"^(0|-?[1-9][0-9]{0,8})$" @expect("a whole number")
