package imports

import shared "addgen.dev/addgen/cue/imports"

// kubespray's server as it spells the version, from the minor release of Kubernetes that it came with.
_versions: [
	{since: 35, version: "0.8.1"},
	{since: 33, version: "0.8.0"},
	{since: 32, version: "0.7.0"},
	{since: 29, version: "v0.7.0"},
	{since: 0, version: "v0.6.4"},
]

kubespray: {
	values:     _
	kubernetes: _

	let release = shared.Kubespray & {version: kubernetes}
	let shipped = [for row in _versions if release.minor >= row.since {row.version}][0]

	owns: ["metrics_server_*"]
	defaults: {metrics_server_enabled: false, metrics_server_version: shipped}
	enabled: {from: ["metrics_server_enabled"], when: values.metrics_server_enabled}
	convert: {
		version: {when: values.metrics_server_version == shipped, note: "version, which is also in the selector, follows from the Kubernetes version; set both to the one that runs"}
		selectors: params: selectors: (_name): {"app.kubernetes.io/name": _name, version: values.metrics_server_version}
		service: params: (_ServiceSelector & {labels: "app.kubernetes.io/name": _name}).params
		redundancy: {when: values.metrics_server_replicas > 1, note: _redundancyNote}
		tolerations: {
			from: ["metrics_server_extra_tolerations"]
			params: tolerations: [
				{key: "node-role.kubernetes.io/control-plane", effect: "NoSchedule"},
				for toleration in *values.metrics_server_extra_tolerations | [] {toleration},
			]
		}
	}
}
