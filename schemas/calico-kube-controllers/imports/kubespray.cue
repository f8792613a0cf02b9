package imports

import shared "addgen.dev/addgen/cue/imports"

#Params: {
	images: "calico-kube-controllers": {
		repository: _ @kubespray(calico_policy_image_repo)
	}
	resources: "calico-kube-controllers": {
		requests: {
			cpu: _ @kubespray(calico_policy_controller_cpu_requests)
		}
		requests: {
			memory: _ @kubespray(calico_policy_controller_memory_requests)
		}
		limits: {
			cpu: _ @kubespray(calico_policy_controller_cpu_limit)
		}
		limits: {
			memory: _ @kubespray(calico_policy_controller_memory_limit)
		}
	}
	nodeSelector: _ @kubespray(calico_policy_controller_deployment_nodeselector, as=map)
	tolerations:  _ @kubespray(policy_controller_extra_tolerations)
}

kubespray: {
	values:     _
	kubernetes: _

	let release = shared.Kubespray & {version: kubernetes}
	let plugin = *values.kube_network_plugin | ""
	let shipped = _versions[release.minor-12]

	owns: ["calico_policy_*", "policy_controller_*"]
	defaults: {
		enable_network_policy: true
		calico_version:        shipped
		calico_datastore: [if release.minor < 19 {"etcd"}, "kdd"][0]

		// Calico is the default, but files that never name it may be a part of an inventory for another network.
		for name, _ in values if name =~ "^(calico|policy_controller)_" {kube_network_plugin: "calico"}
		if plugin == "canal" {calico_cert_dir: *values.canal_cert_dir | "/etc/canal/certs"}
	}

	enabled: {
		from: ["kube_network_plugin", "enable_network_policy"]
		when: plugin == "canal" || plugin == "calico" && values.enable_network_policy
		if plugin == "" {note: "calico-kube-controllers is left out, as these files do not set kube_network_plugin; kubespray's default is calico"}
		if plugin !~ _plugins {note: "calico-kube-controllers is left out, as kube_network_plugin names no plugin of kubespray's"}
	}
	convert: version: {
		when: values.calico_version == shipped && values.calico_policy_version == _|_ && values.calico_policy_image_tag == _|_
		note: "version is that of \(release.name); it must match your calico-node's"
	}
}

_plugins: "^(|calico|canal|cilium|cloud|cni|contiv|custom_cni|flannel|kube-ovn|kube-router|macvlan|none|weave)$"

// Calico's version in each kubespray release, from Kubernetes 1.12.
_versions: [
	"v3.1.3", "v3.4.0", "v3.4.0", "v3.7.3", "v3.7.3", "v3.13.2", "v3.15.2", "v3.16.5", "v3.17.4", "v3.19.2", "v3.20.3", "v3.22.3", "v3.23.3",
	"v3.24.5", "v3.25.1", "v3.25.2", "v3.26.4", "v3.27.3", "v3.28.1", "v3.29.1", "v3.29.3", "v3.30.3", "v3.30.6", "v3.31.5", "v3.31.7",
]
