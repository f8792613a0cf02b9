// Package imports says how `addgen import` finds a cluster's facts and the software
// that addgen lacks, and holds what the addons' import packages share.
package imports

import "regexp"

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

// Taints that are written as for kubectl: KEY[=VALUE]:EFFECT.
_Taints: {
	texts: [...string]
	parsed: [for text, _ in {for text in texts {(text): true}} {
		let parts = regexp.FindSubmatch("^([^=:]+)=?([^:]*):(.+)$", text)
		key: parts[1]
		if parts[2] != "" {value: parts[2]}
		effect: parts[3]
	}]
}

_controlPlaneLabel: "node-role.kubernetes.io/control-plane"

// The charts of software that both tools install.
_charts: {
	"aws-load-balancer-controller":       "aws-load-balancer-controller --repo https://aws.github.io/eks-charts"
	"cert-manager":                       "cert-manager --repo https://charts.jetstack.io"
	calico:                               "tigera-operator --repo https://docs.tigera.io/calico/charts"
	cilium:                               "cilium --repo https://helm.cilium.io"
	flannel:                              "flannel --repo https://flannel-io.github.io/flannel"
	"hcloud-cloud-controller-manager":    "hcloud-cloud-controller-manager --repo https://charts.hetzner.cloud"
	"nvidia-device-plugin":               "nvidia-device-plugin --repo https://nvidia.github.io/k8s-device-plugin"
	"openstack-cinder-csi":               "openstack-cinder-csi --repo https://kubernetes.github.io/cloud-provider-openstack"
	"openstack-cloud-controller-manager": "openstack-cloud-controller-manager --repo https://kubernetes.github.io/cloud-provider-openstack"
}

for tool in ["kops", "kubespray"] {
	(tool): others: [name=string]: {if _charts[name] != _|_ {chart: _charts[name]}}
}
