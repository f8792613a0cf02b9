// Package imports says how `addgen import` finds a cluster's facts, and holds
// what the addons' import packages share.
package imports

import (
	"list"
	"math/bits"
	"net"
)

#Params: {
	seLinux: _ @kubespray(preinstall_selinux_state, map="enforcing:true permissive:false disabled:false")
	domain:  _ @kubespray(cluster_name, dns_domain) @kops(clusterDNSDomain, kubeDNS.domain)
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
	let masquerade = *values.nonMasqueradeCIDR | "100.64.0.0/10"
	convert: {
		// Every control-plane node runs a member of etcd.
		controlPlane: params: controlPlaneNodes: [if len(groups) > 0 {list.Sum(groups)}, len(values.etcdClusters[0].etcdMembers)][0]
		region: {when: (*values.cloudProvider | "aws") == "aws", params: region: (KopsAWS & {spec: values}).region}
		services: params: serviceCIDRs: [*values.serviceClusterIPRange | [if masquerade =~ ":" {"fd00:5e4f:ce::/108"}, "100.64.0.0/13"][0]]
		proxy: params: kubeProxyMode: [if !(*values.kubeProxy.enabled | true) {"none"}, *values.kubeProxy.proxyMode | "iptables"][0]

		// Pods get the upper half of the range that is not masqueraded.
		pods: {
			let range = net.ParseCIDR(masquerade)
			when: values.podCIDR != _|_ || masquerade !~ ":"
			params: podCIDRs: [
				if values.podCIDR != _|_ {values.podCIDR},
				if values.podCIDR == _|_ {"\(net.AddIP(range.prefix_addr, bits.Lsh(1, 31-range.prefix_len)))/\(range.prefix_len+1)"},
			]
		}
		registry: {
			from: ["assets.containerRegistry"]
			lost: "kops renames each image in that registry; set images.CONTAINER.repository, or cluster.registryMirrors"
		}
	}
}
