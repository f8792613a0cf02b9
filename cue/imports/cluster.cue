// Package imports says how `addgen import` finds a cluster's facts, and holds
// what the addons' import packages share.
package imports

import "list"

#Params: {
	seLinux: _ @kubespray(preinstall_selinux_state, map="enforcing:true permissive:false disabled:false")
	registryMirrors: {
		"docker.io":       _ @kubespray(docker_image_repo, default=docker.io, unset=docker.io)
		"quay.io":         _ @kubespray(quay_image_repo, default=quay.io, unset=quay.io)
		"registry.k8s.io": _ @kubespray(kube_image_repo, default=registry.k8s.io, unset=registry.k8s.io, map="k8s.gcr.io:registry.k8s.io") @kops(assets.containerProxy)
		"public.ecr.aws":  _ @kops(assets.containerProxy)
	}
}

kops: {
	values: _

	let groups = [if values.instanceGroups != _|_ for group in values.instanceGroups if (*group.role | "") =~ "^(?i)(master|control-?plane)$" {*group.minSize | 1}]
	convert: {
		// Every control-plane node runs a member of etcd.
		controlPlane: params: controlPlaneNodes: [if len(groups) > 0 {list.Sum(groups)}, len(values.etcdClusters[0].etcdMembers)][0]
		registry: {
			from: ["assets.containerRegistry"]
			lost: "kops renames each image in that registry; set images.CONTAINER.repository, or cluster.registryMirrors"
		}
	}
}
