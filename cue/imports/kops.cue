package imports

import (
	"list"
	"math/bits"
	"net"
)

kops: {
	values: _

	let cloud = *values.cloudProvider | "aws"
	let masquerade = *values.nonMasqueradeCIDR | "100.64.0.0/10"
	let groups = {for name, group in *values.instanceGroups | {} {(name): _KopsGroup & {spec: values, "group": group, "name": name}}}
	let masters = [for group in groups if group.role == "control-plane" {*group.group.minSize | 1}]

	// With these, pods have addresses of the nodes' subnets.
	let flat = values.networking.amazonvpc != _|_ || (*values.networking.cilium.ipam | "") == "eni"

	convert: {
		// Every control-plane node runs a member of etcd.
		controlPlane: params: controlPlaneNodes: [if len(masters) > 0 {list.Sum(masters)}, len(values.etcdClusters[0].etcdMembers)][0]
		region: {when: cloud == "aws", params: region: (KopsAWS & {spec: values}).region}
		services: params: serviceCIDRs: [*values.serviceClusterIPRange | [if masquerade =~ ":" {"fd00:5e4f:ce::/108"}, "100.64.0.0/13"][0]]
		proxy: params: kubeProxyMode: [if !(*values.kubeProxy.enabled | true) {"none"}, *values.kubeProxy.proxyMode | "iptables"][0]

		// Pods get the upper half of the range that is not masqueraded.
		pods: {
			let range = net.ParseCIDR(masquerade)
			when: !flat && (values.podCIDR != _|_ || masquerade !~ ":")
			params: podCIDRs: [
				if values.podCIDR != _|_ {values.podCIDR},
				if values.podCIDR == _|_ {"\(net.AddIP(range.prefix_addr, bits.Lsh(1, 31-range.prefix_len)))/\(range.prefix_len+1)"},
			]
		}
		nodes: {
			let ranges = [for subnet in values.subnets if subnet.cidr != _|_ {subnet.cidr}]
			when: len(ranges) > 0 && len(ranges) == len(values.subnets)
			params: nodeCIDRs: ranges
		}

		// The pools must be all of the nodes, and Karpenter makes its own.
		pools: {
			when: len(masters) > 0 && len([for group in groups if group.role == "node" {}]) > 0 && !(*values.karpenter.enabled | false)
			params: nodePools: {for name, group in groups if group.role != "bastion" {(name): group.pool}}
		}
		registry: {
			from: ["assets.containerRegistry"]
			lost: "kops renames each image in that registry; set images.CONTAINER.repository, or cluster.registryMirrors"
		}
	}

	others: {
		for name in ["kops-controller", "kubelet-api-rbac", "limit-range"] {(name): {when: true, advice: _partOfKops}}
		"dns-controller": {when: (*values.externalDns.provider | "dns-controller") == "dns-controller", advice: _partOfKops}
		"storage-classes": {
			when: (*values.cloudConfig.manageStorageClasses | true) && list.Contains(["aws", "azure", "gce"], cloud)
			advice: "kops goes on making them; to take them over, set cloudConfig.manageStorageClasses to false and write them as storageClasses"
		}
		for name, key in _kopsSwitches {(name): {from: ["\(key).enabled"], when: values[key].enabled && (*values[key].managed | true)}}
		for name, key in _kopsNetworks {(name): {from: ["networking.\(key)"], when: values.networking[key] != _|_}}
		for provider, names in _kopsClouds for name in names {(name): {from: ["cloudProvider"], when: cloud == provider}}
		"aws-iam-authenticator": {from: ["authentication.aws"], when: values.authentication.aws != _|_}
		"kopeio-authentication": {from: ["authentication.kopeio"], when: values.authentication.kopeio != _|_}
		"external-dns": {from: ["externalDns.provider"], when: values.externalDns.provider == "external-dns", chart: "external-dns --repo https://kubernetes-sigs.github.io/external-dns"}
		"kube-dns": {from: ["kubeDNS.provider"], when: values.kubeDNS.provider == "KubeDNS", advice: "move to the addon coredns"}
		"coredns-autoscaler": {when: (*values.kubeDNS.provider | "") != "KubeDNS", chart: _proportionalAutoscaler}
		"nvidia-device-plugin": when: len([for part in [values, for group in groups {group.group}] if *part.containerd.nvidiaGPU.enabled | false {}]) > 0
		"gcp-pd-csi-driver": {from: ["cloudConfig.gcpPDCSIDriver.enabled"], when: cloud == "gce" && (*values.cloudConfig.gcpPDCSIDriver.enabled | true)}
		"cluster-autoscaler": {
			from: ["clusterAutoscaler.enabled"]
			when:   values.clusterAutoscaler.enabled && cloud != "aws"
			advice: "the addon does not support this cloud, so run `addgen new autoscaler --chart CHART` with its chart"
		}
		"custom-addons": {from: ["addons"], when: len(values.addons) > 0}
		"aws-vpc-cni": chart:           "aws-vpc-cni --repo https://aws.github.io/eks-charts"
		karpenter: chart:               "oci://public.ecr.aws/karpenter/karpenter"
		"node-problem-detector": chart: "oci://ghcr.io/deliveryhero/helm-charts/node-problem-detector"
	}
}

// An InstanceGroup as a node pool.
_KopsGroup: {
	spec:  _
	group: _
	name:  string

	let written = *group.role | "Node"
	role: [
		if written =~ "^(?i)(master|control-?plane)$" {"control-plane"},
		if written =~ "^(?i)api-?server$" {"api-server"},
		if written =~ "^(?i)bastion$" {"bastion"},
		"node",
	][0]

	let kubelet = [if role == "control-plane" {*spec.masterKubelet | {}}, *spec.kubelet | {}][0]
	let zones = [
		for zone in *group.zones | [] {zone},
		for subnet in *spec.subnets | [] if subnet.zone != _|_ if list.Contains(*group.subnets | [], subnet.name) {subnet.zone},
	]
	let taints = (_Taints & {texts: [
		if role != "node" {"node-role.kubernetes.io/\(role):NoSchedule"},
		for part in [group, *group.kubelet | {}, kubelet] for taint in *part.taints | [] {taint},
	]}).parsed
	let own = {for part in [kubelet, *group.kubelet | {}, group] for key, value in *part.nodeLabels | {} {(key): "\(value)"}}

	// AWS's Graviton families.
	let onARM = (*group.machineType | "") =~ #"^(a1|[a-z]+[0-9]+g[a-z]*)\."#
	let derived = {
		"node-role.kubernetes.io/\(role)": ""
		"kops.k8s.io/instancegroup":       name
		if len(zones) > 0 {"topology.kubernetes.io/zone": zones}
		if onARM {"kubernetes.io/arch": "arm64"}
	}
	pool: {
		nodes: *group.maxSize | list.Max([*group.minSize | 0, [if role == "node" {2}, 1][0]])
		labels: {own, for key, value in derived if own[key] == _|_ {(key): value}}
		if len(taints) > 0 {"taints": taints}
	}
}

_partOfKops: "it is a part of kops, which goes on managing it"

_proportionalAutoscaler: "cluster-proportional-autoscaler --repo https://kubernetes-sigs.github.io/cluster-proportional-autoscaler"

// Software by the key of the spec whose `enabled` turns it on.
_kopsSwitches: {
	"aws-load-balancer-controller": "awsLoadBalancerController"
	"cert-manager":                 "certManager"
	karpenter:                      "karpenter"
	"node-problem-detector":        "nodeProblemDetector"
	"pod-identity-webhook":         "podIdentityWebhook"
	"snapshot-controller":          "snapshotController"
}

// Network plugins by their key under `networking`.
_kopsNetworks: {
	"aws-vpc-cni":       "amazonvpc"
	"kopeio-networking": "kopeio"
	"kube-router":       "kuberouter"
	for name in ["calico", "canal", "cilium", "flannel", "kindnet", "weave"] {(name): name}
}

// What kops installs on each cloud but AWS.
_kopsClouds: {
	azure: ["azure-cloud-controller-manager", "azuredisk-csi-driver"]
	digitalocean: ["digitalocean-cloud-controller-manager", "digitalocean-csi-driver"]
	gce: ["gcp-cloud-controller-manager"]
	hetzner: ["hcloud-cloud-controller-manager", "hcloud-csi-driver"]
	openstack: ["openstack-cloud-controller-manager", "openstack-cinder-csi"]
	scaleway: ["scaleway-cloud-controller-manager", "scaleway-csi-driver"]
}
