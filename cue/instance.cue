// Package addgen defines what an instance may say.
package addgen

import "addgen.dev/addgen/cue/kit"

// One cluster, or a layer under some.
#Instance: {
	// Where editors find the JSON Schema. addgen ignores it.
	$schema?: string

	// Layers under this file, as paths relative to it. Maps merge, lists and
	// scalars replace, and null removes what an earlier layer set.
	extends?: [...string]

	// Facts about the cluster, which every addon can read.
	cluster!: #Cluster

	// The addons to install, by name. Naming one turns it on.
	addons?: {...}

	// Further Kubernetes objects, under keys of your choice. They are checked
	// like those of an addon.
	extraObjects?: {[string]: {...}} @expect("a map from keys of your choice to objects")

	// Rules to waive: each key is a diagnostic code, and its value the reason.
	ignore?: {
		[string]: kit.#Text @expect("a reason for the waiver")
	} @expect("a map from codes to reasons")
}

#Cluster: {
	// The cluster's name, and that of its output directory.
	name!: kit.#DNSSubdomain @kubespray(cluster_name, default=cluster.local) @kops(metadata.name)

	// The API server's version, such as "1.34", "v1.34.3" or "1.31.4-eks-2d5f260".
	// It picks default addon versions, and objects are checked against it.
	kubernetesVersion!: =~"^v?1\\.(9|[1-9][0-9]{1,2})(\\.[0-9]{1,3})?([-+][0-9A-Za-z.+_-]*)?$" @expect("Kubernetes 1.9 or later, such as 1.34 or v1.34.3") @kubespray(kube_version) @kops(kubernetesVersion)

	// How many control-plane nodes can run pods; 0 for a managed control plane.
	// Addons that are pinned to those nodes require it.
	controlPlaneNodes?: int & >=0

	// Whether the container runtime enforces SELinux.
	seLinux: *false | bool @kops(containerd.selinuxEnabled)

	// The pull policy of every addon's containers.
	imagePullPolicy: *"IfNotPresent" | "Always" | "Never" @kubespray(k8s_image_pull_policy)

	// Image prefixes and their replacements, such as "quay.io": "mirror.example.com/quay".
	// A prefix matches whole path segments, and the longest one wins.
	registryMirrors?: [#ImagePrefix]: #ImagePrefix

	// API groups that something else installs, such as "snapshot.storage.k8s.io".
	installedAPIs?: [...kit.#DNSSubdomain]
}

#ImagePrefix: =~"^[A-Za-z0-9][A-Za-z0-9._-]*(:[0-9]+)?(/[a-z0-9]+([._-]+[a-z0-9]+)*)*/?$" @expect("a registry host and an optional path, with no scheme or tag")
