package rbdprovisioner

Objects: workload: [_]: {
	params:  #Params
	version: int

	let podLabels = {
		release_group: [if params.releaseGroup != _|_ {params.releaseGroup}, params.releaseName][0]
		application: "rbd"
		component:   "provisioner"
	}
	let release = {"openstackhelm.openstack.org/release_uuid": params.releaseUUID}
	let apart = {
		labelSelector: matchExpressions: [for label, value in podLabels {key: label, operator: "In", values: [value]}]
		topologyKey: params.antiAffinity.topologyKey
	}

	// Kubernetes would heed our toleration and not the user's for the same taint.
	let tolerated = {
		if params.tolerations != _|_ for toleration in params.tolerations
		let effect = [if toleration.effect != _|_ {toleration.effect}, "NoExecute"][0]
		if toleration.key != _|_ && effect == "NoExecute" {(toleration.key): true}
	}

	objects: [{
		apiVersion: "apps/v1"
		kind:       "Deployment"
		metadata: {name: _name, labels: podLabels, annotations: release}
		spec: {
			if params.revisionHistoryLimit != _|_ {revisionHistoryLimit: params.revisionHistoryLimit}
			strategy: {
				type: params.strategy.type
				if params.strategy.maxUnavailable != _|_ {rollingUpdate: maxUnavailable: params.strategy.maxUnavailable}
				if params.strategy.maxSurge != _|_ {rollingUpdate: maxSurge: params.strategy.maxSurge}
			}
			selector: matchLabels: podLabels
			template: metadata: {labels: podLabels, annotations: release}
			template: spec: {
				serviceAccountName: "\(params.releaseName)-\(_name)"
				securityContext:    params.podSecurityContext
				if params.antiAffinity.type == "preferred" {
					affinity: podAntiAffinity: preferredDuringSchedulingIgnoredDuringExecution: [
						{weight: params.antiAffinity.weight, podAffinityTerm: apart},
					]
				}
				if params.antiAffinity.type == "required" {
					affinity: podAntiAffinity: requiredDuringSchedulingIgnoredDuringExecution: [apart]
				}
				if version >= _since.quickEvictions {
					tolerations: [
						for taint in ["node.kubernetes.io/not-ready", "node.kubernetes.io/unreachable"]
						if tolerated[taint] == _|_ {key: taint, operator: "Exists", effect: "NoExecute", tolerationSeconds: 60},
					]
				}
				initContainers: [{
					name: "init"
					command: ["kubernetes-entrypoint"]
					securityContext: params.securityContexts.init
					env: (_waiter & {#for: params.waitFor, #namespace: params.namespace}).env
				}]
				containers: [{
					name: _name
					command: ["/tmp/\(_script)"]
					securityContext: params.securityContexts[_name]
					env: [
						{name: "PROVISIONER_NAME", value: params.provisionerName},
						{name: "POD_NAME", valueFrom: fieldRef: fieldPath: "metadata.name"},
					]
					volumeMounts: [
						{name: "pod-tmp", mountPath: "/tmp"},
						{name: "pod-run", mountPath: "/run"},
						{name: "pod-etc-ceph", mountPath: "/etc/ceph"},
						{name: "ceph-provisioners-bin", mountPath: "/tmp/\(_script)", subPath: _script, readOnly: true},
					]
				}]
				volumes: [
					{name: "pod-tmp", emptyDir: {}},
					{name: "pod-run", emptyDir: medium: "Memory"},
					{name: "pod-etc-ceph", emptyDir: {}},
					{name: "ceph-provisioners-bin", configMap: {name: "\(params.releaseName)-ceph-prov-bin", defaultMode: 0o555}},
				]
			}
		}
	}]
}
