package imports

import (
	"list"
	"net"
)

kubespray: {
	values: _

	let network = KubesprayNetwork & {variables: values}
	let masters = [for pool in *values.node_pools | {} if pool.control_plane {pool.nodes}]

	defaults: KubesprayNetwork.defaults

	// Files that never speak of the network may be only a part of an inventory.
	convert: {
		services: {from: _stacks, when: values.kube_service_addresses != _|_ || values.kube_service_addresses_ipv6 != _|_, params: serviceCIDRs: network.services}
		pods: {from: _stacks, when: values.kube_pods_subnet != _|_ || values.kube_pods_subnet_ipv6 != _|_, params: podCIDRs: network.pods}
		proxy: {from: ["kube_proxy_mode", "kube_proxy_remove"], when: values.kube_proxy_mode != _|_ || network.proxyMode == "none", params: kubeProxyMode: network.proxyMode}
		ranges: from: ["kube_service_addresses", "kube_pods_subnet"]
		controlPlane: {when: len(masters) > 0, params: controlPlaneNodes: list.Sum(masters)}
		pools: {
			from: ["node_pools"]
			when: len(masters) > 0
			for name, pool in values.node_pools {
				let labels = {
					if pool.control_plane {(_controlPlaneLabel): ""}
					for key, value in *pool.node_labels | {} {(key): "\(value)"}
				}
				let taints = (_Taints & {texts: [if !pool.worker {"\(_controlPlaneLabel):NoSchedule"}, for taint in *pool.node_taints | [] {taint}]}).parsed
				params: nodePools: (name): {
					nodes: pool.nodes
					if len(labels) > 0 {"labels": labels}
					if len(taints) > 0 {"taints": taints}
				}
			}
		}
	}

	others: {
		for name, variable in _kubespraySwitches {(name): {from: [variable], when: "\(values[variable])" =~ _true}}
		for name in ["calico", "canal", "cilium", "flannel", "kube-ovn", "kube-router", "macvlan", "weave"] {
			(name): {from: ["kube_network_plugin"], when: values.kube_network_plugin == name}
		}
		"custom-cni": {from: ["kube_network_plugin"], when: values.kube_network_plugin == "custom_cni"}
		for cloud in ["hcloud", "huaweicloud", "openstack", "vsphere"] {
			"\(cloud)-cloud-controller-manager": {from: ["external_cloud_provider"], when: values.external_cloud_provider == cloud}
		}
		"coredns-autoscaler": {
			from: ["enable_dns_autoscaler"]
			when:  values.dns_mode =~ "^coredns" && values.deploy_coredns && "\(*values.enable_dns_autoscaler | true)" =~ _true
			chart: _proportionalAutoscaler
		}
		"argo-cd": chart:                "argo-cd --repo https://argoproj.github.io/argo-helm"
		"ingress-nginx": chart:          "ingress-nginx --repo https://kubernetes.github.io/ingress-nginx"
		"kube-vip": chart:               "kube-vip --repo https://kube-vip.github.io/helm-charts"
		"kubelet-csr-approver": chart:   "kubelet-csr-approver --repo https://postfinance.github.io/kubelet-csr-approver"
		metallb: chart:                  "metallb --repo https://metallb.github.io/metallb"
		"node-feature-discovery": chart: "node-feature-discovery --repo https://kubernetes-sigs.github.io/node-feature-discovery/charts"
		"rbd-provisioner": advice:       "it is retired upstream; move to the addon ceph-csi-rbd, or run `addgen new rbd-provisioner --chart CHART` with a chart of it"
	}
}

// What kubespray derives for the network from its `variables`.
KubesprayNetwork: {
	variables: _

	defaults: {ipv4_stack: true, enable_dual_stack_networks: false, kube_proxy_remove: false}

	let ipv6 = "\(*variables.ipv6_stack | variables.enable_dual_stack_networks)" =~ _true
	let ranges = {
		for name, usual in {
			kube_service_addresses: ["10.233.0.0/18", "fd85:ee78:d8a6:8607::1000/116"]
			kube_pods_subnet: ["10.233.64.0/18", "fd85:ee78:d8a6:8607::1:0/112"]
		} {
			(name): [for text in [if variables.ipv4_stack {*variables[name] | usual[0]}, if ipv6 {*variables["\(name)_ipv6"] | usual[1]}] {
				let range = net.ParseCIDR(text)
				"\(range.prefix_addr)/\(range.prefix_len)"
			}]
		}
	}
	services: ranges.kube_service_addresses
	pods:     ranges.kube_pods_subnet

	// kubespray leaves kube-proxy out where the network plugin does its work.
	let plugin = *variables.kube_network_plugin | "calico"
	let replaced = {
		calico:        *variables.calico_bpf_enabled | false
		cilium:        *variables.cilium_kube_proxy_replacement | false
		"kube-router": *variables.kube_router_run_service_proxy | false
	}
	proxyMode: [if variables.kube_proxy_remove || "\(*replaced[plugin] | false)" =~ "\(_true)|^strict$" {"none"}, *variables.kube_proxy_mode | "ipvs"][0]
}

_stacks: ["ipv4_stack", "ipv6_stack", "enable_dual_stack_networks"]

// What Ansible takes for true.
_true: "^(?i)(true|yes|on|1)$"

// Software by the variable that turns it on, in any release of kubespray.
_kubespraySwitches: {
	"argo-cd":                      "argocd_enabled"
	"aws-load-balancer-controller": "ingress_alb_enabled"
	"azuredisk-csi-driver":         "azure_csi_enabled"
	"cephfs-provisioner":           "cephfs_provisioner_enabled"
	"cert-manager":                 "cert_manager_enabled"
	"gateway-api":                  "gateway_api_enabled"
	"gcp-pd-csi-driver":            "gcp_pd_csi_enabled"
	"ingress-nginx":                "ingress_nginx_enabled"
	"kube-vip":                     "kube_vip_enabled"
	"kubelet-csr-approver":         "kubelet_csr_approver_enabled"
	"kubernetes-dashboard":         "dashboard_enabled"
	"local-path-provisioner":       "local_path_provisioner_enabled"
	"local-volume-provisioner":     "local_volume_provisioner_enabled"
	metallb:                        "metallb_enabled"
	multus:                         "kube_network_plugin_multus"
	netchecker:                     "deploy_netchecker"
	"node-feature-discovery":       "node_feature_discovery_enabled"
	"nvidia-device-plugin":         "nvidia_accelerator_enabled"
	"openstack-cinder-csi":         "cinder_csi_enabled"
	"prometheus-operator-crds":     "prometheus_operator_crds_enabled"
	"rbd-provisioner":              "rbd_provisioner_enabled"
	registry:                       "registry_enabled"
	"scheduler-plugins":            "scheduler_plugins_enabled"
	"snapshot-controller":          "csi_snapshot_controller_enabled"
	"upcloud-csi-driver":           "upcloud_csi_enabled"
	"vsphere-csi-driver":           "vsphere_csi_enabled"
	for runtime in ["crun", "gvisor", "youki"] {"\(runtime)-runtime-class": "\(runtime)_enabled"}
	"kata-runtime-class": "kata_containers_enabled"
}
