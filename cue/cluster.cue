package addgen

import "addgen.dev/addgen/cue/kit"

#Cluster: {
	// The cluster's name, and that of its output directory.
	name!: kit.#DNSSubdomain @kubespray(cluster_name, default=cluster.local) @kops(metadata.name)

	// The API server's version, such as "1.34", "v1.34.3" or "1.31.4-eks-2d5f260".
	// It picks default addon versions, and objects are checked against it.
	kubernetesVersion!: =~"^v?1\\.(9|[1-9][0-9]{1,2})(\\.[0-9]{1,3})?([-+][0-9A-Za-z.+_-]*)?$" @expect("Kubernetes 1.9 or later, such as 1.34 or v1.34.3") @kubespray(kube_version) @kops(kubernetesVersion)

	// Describe the cluster, such as env: "prod", so that -l can pick it. They reach no object.
	labels?: [kit.#LabelKey]: kit.#LabelValue

	// Free data, for layers, addons and policies to read.
	vars?: {...}

	// How many control-plane nodes can run pods; 0 for a managed control plane.
	// Addons that are pinned to those nodes require it.
	controlPlaneNodes?: int & >=0

	// The cloud's region, such as "eu-west-1". An addon's own region defaults to it.
	region?: =~"^[a-z][a-z0-9]*(-[a-z0-9]+)*$" @expect("a region such as eu-west-1")

	// The cloud account that owns the cluster: on AWS, its twelve digits.
	account?: =~"^[A-Za-z0-9][A-Za-z0-9._-]*$" @expect("an account's ID, such as 123456789012")

	// The DNS domain of the cluster's Services.
	domain: *"cluster.local" | kit.#DNSSubdomain

	// The address ranges of Services, the primary one first.
	serviceCIDRs?: [...#CIDR]

	// The address ranges of pods.
	podCIDRs?: [...#CIDR]

	// The address ranges of nodes.
	nodeCIDRs?: [...#CIDR]

	// How kube-proxy routes to Services; "none" if the network plugin does that.
	kubeProxyMode?: "iptables" | "ipvs" | "nftables" | "none"

	// All of the cluster's nodes, by pool. With them, addgen checks that pods can be scheduled.
	nodePools?: [string]: #NodePool

	// The Pod Security level that a namespace enforces, if its labels are not in
	// the output. The key "*" gives the cluster's default.
	podSecurity?: [string]: "privileged" | "baseline" | "restricted"

	// Whether the container runtime enforces SELinux.
	seLinux: *false | bool @kops(containerd.selinuxEnabled)

	// The pull policy of every addon's containers.
	imagePullPolicy: *"IfNotPresent" | "Always" | "Never" @kubespray(k8s_image_pull_policy)

	// Image prefixes and their replacements, such as "quay.io": "mirror.example.com/quay".
	// A prefix matches whole path segments, and the longest one wins.
	registryMirrors?: [#ImagePrefix]: #ImagePrefix

	// Digests, by "repository:tag" as it is before mirroring. Each pins that image
	// wherever it runs, and says nothing of another tag.
	imageDigests?: [#TaggedImage]: #Digest

	// APIs that something else installs: a group such as "snapshot.storage.k8s.io", a
	// group/version or a group/version/Kind. Layers add up.
	installedAPIs?: [...#API] @merge()
}

#API: =~"^[a-z0-9]([-a-z0-9]*[a-z0-9])?(\\.[a-z0-9]([-a-z0-9]*[a-z0-9])?)*(/[a-z][-a-z0-9]*(/[A-Za-z][-A-Za-z0-9]*)?)?$" @expect("an API group such as example.com, optionally with /v1 or /v1/Kind")

#ImagePrefix: =~"^[A-Za-z0-9][A-Za-z0-9._-]*(:[0-9]+)?(/[a-z0-9]+([._-]+[a-z0-9]+)*)*/?$" @expect("a registry host and an optional path, with no scheme or tag")

#TaggedImage: =~"^([A-Za-z0-9][A-Za-z0-9.-]*(:[0-9]+)?/)?[a-z0-9]+([._-]+[a-z0-9]+)*(/[a-z0-9]+([._-]+[a-z0-9]+)*)*:\\w[\\w.-]*$" @expect("an image with its tag, such as registry.example.com/team/app:v1.2.3")

#CIDR: =~"^[0-9A-Fa-f:.]+/[0-9]{1,3}$" @expect("an address range such as 10.96.0.0/12 or fd00::/108")

#NodePool: {
	// The most nodes that the pool can have.
	nodes!: int & >=0

	// The nodes' labels. The nodes take the values of a list, such as zones, in turn. Each
	// also has a kubernetes.io/hostname, and is linux on amd64 unless these say otherwise.
	labels?: [kit.#LabelKey]: kit.#LabelValue | [kit.#LabelValue, ...kit.#LabelValue]

	// The nodes' taints.
	taints?: [...#Taint]
}

#Taint: {
	// The taint's key.
	key!: kit.#LabelKey

	// The taint's value.
	value?: kit.#LabelValue

	// What the taint does to pods that do not tolerate it.
	effect!: "NoSchedule" | "PreferNoSchedule" | "NoExecute"
}
