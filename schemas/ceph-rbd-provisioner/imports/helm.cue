package imports

import shared "addgen.dev/addgen/cue/imports"

#Params: {
	images: "ceph-rbd-provisioner": {
		repository: _ @helm(images.tags.ceph_rbd_provisioner, as=repository)
	}
	images: init: {
		repository: _ @helm(images.tags.dep_check, as=repository)
		tag:        _ @helm(images.tags.dep_check, as=tag)
	}
	resources: {
		"ceph-rbd-provisioner": _ @helm(pod.resources.rbd_provisioner, if=pod.resources.enabled)
	}
	tolerations: _ @helm(pod.tolerations.rbd_provisioner.tolerations)
}

helm: {
	shared.Chart
	values: _
	facts:  _

	let monitor = values.endpoints.ceph_mon

	chart: "ceph-provisioners"
	marks: [
		"images.tags.ceph_rbd_provisioner", "deployment.rbd_provisioner", "*.rbd_provisioner", "manifests.deployment_rbd_provisioner", "storageclass.rbd",
	]
	asks: release: default:   "ceph-provisioners"
	asks: namespace: default: "ceph"

	// The chart's other parts: CephFS, CSI, jobs, tests and the clients' ceph.conf.
	ignores: [
		"*cephfs*", "*csi*", "*bootstrap*", "*image_repo_sync*", "*client_key*", "*client_secrets*", "*test*", "*_plugin*", "manifests.job_*",
		"network", "secrets", "ext_ceph_cluster", "conf.ceph.osd", "conf.ceph.global.[^m]*", "conf.ceph.global.mon_[^h]*",
		"labels.job", "images.tags.ceph_config_helper", "pod.dns_policy", "pod.resources.jobs", "pod.resources.rbd_[^p]*", "pod.lifecycle.upgrades.daemonsets",
		"pod.security_context.plugin", "pod.security_context.provisioner.container.ceph_rbd_[^p]*", "storageclass.rbd.ceph_configmap_name",
		"dependencies.dynamic", "endpoints.local_image_registry", "endpoints.oci_image_registry", "endpoints.ceph_mon.hosts.discovery", "endpoints.ceph_mon.port.mon_msgr2",
		"manifests.configmap_*", "manifests.secret_registry", "deployment.ceph",
	]

	// Those of January 2020.
	defaults: {
		deployment: rbd_provisioner: true
		manifests: {deployment_rbd_provisioner: true, storageclass: true}
		images: {pull_policy: "IfNotPresent", local_registry: {active: false, exclude: ["dep_check", "image_repo_sync"]}}
		labels: provisioner: {node_selector_key: "openstack-control-plane", node_selector_value: "enabled"}
		pod: resources: {enabled: false, rbd_provisioner: {requests: {cpu: "250m", memory: "5Mi"}, limits: {cpu: "500m", memory: "50Mi"}}}
		dependencies: static: rbd_provisioner: services: [{endpoint: "internal", service: "ceph_mon"}]
		endpoints: {cluster_domain_suffix: "cluster.local", ceph_mon: {hosts: default: "ceph-mon", port: mon: default: 6789}}

		// Later charts make the CSI driver's class the default one.
		if values.storageclass.csi_rbd != _|_ {storageclass: rbd: metadata: {name: "general-rbd", default_storage_class: false}}
	}

	enabled: {
		from: ["deployment.rbd_provisioner", "manifests.deployment_rbd_provisioner"]
		when: values.deployment.rbd_provisioner && values.manifests.deployment_rbd_provisioner
	}
	convert: {
		release: {uses: ["release"], params: releaseName: facts.release}
		others: note: "only the RBD provisioner and its class are imported, not the chart's CephFS and CSI parts, key jobs or ceph.conf"
		version: {when: values.images.tags.ceph_rbd_provisioner == _|_, note: "the values do not name the image; set version to the tag that runs"}
		pullPolicy: {from: ["images.pull_policy"], instance: cluster: imagePullPolicy: values.images.pull_policy}
		nodes: {
			from: ["labels.provisioner.node_selector_key", "labels.provisioner.node_selector_value"]
			params: nodeSelector: (values.labels.provisioner.node_selector_key): values.labels.provisioner.node_selector_value
		}
		services: {
			from: ["dependencies.static.rbd_provisioner.services", "endpoints.ceph_mon.namespace", "endpoints.ceph_mon.hosts"]
			params: waitFor: services: [for wanted in *values.dependencies.static.rbd_provisioner.services | [] {
				let endpoint = values.endpoints[wanted.service]
				name: *endpoint.hosts[wanted.endpoint] | endpoint.hosts.default
				if endpoint.namespace != _|_ {namespace: endpoint.namespace}
			}]
		}
		monitors: {
			from: ["endpoints.cluster_domain_suffix", "endpoints.ceph_mon.port.mon"]
			when: values.storageclass.rbd.provision_storage_class && values.manifests.storageclass && values.conf.ceph.global.mon_host == _|_
			params: storageClass: monitors: [
				"\(*monitor.hosts.internal | monitor.hosts.default).\(*monitor.namespace | facts.namespace).svc.\(values.endpoints.cluster_domain_suffix):\(monitor.port.mon.default)",
			]
		}
	}
}
