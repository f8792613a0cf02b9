package ociccm

Addon: {
	summary: "Oracle Cloud's controller for nodes and load balancers"
	cloud:   "oci"
	prerequisites: [
		"Every kubelet runs with --cloud-provider=external, and with --provider-id set to its instance's OCID.",
		"An OCI policy that lets the user, or the nodes' dynamic group, read instances, use the virtual network and manage load balancers.",
		"With existingSecret, a Secret of that name in the addon's namespace.",
	]
	departures: [
		"Control-plane nodes are selected by affinity on the role label that the cluster's Kubernetes version has, whatever its value.",
		"The pods restart when config changes. They do not when the contents of an existingSecret change.",
		"The passphrase is also written as auth.key_passphrase, the only spelling that unlocks a key from 0.8.0.",
		"With config.metrics, CONFIG_YAML_FILENAME is set, since the metrics are otherwise looked for in a file that is not there.",
		"Of the config's tags, only those for load balancers are offered; the others serve Oracle's storage drivers and OpenShift.",
		"Up to 0.7.0 the image name and command are kubespray's. Oracle's own build is iad.ocir.io/oracle/oci-cloud-controller-manager, with the program in /.",
	]
	workloads: main: _name
	known: [
		{first: "0.6", last: "v0.13"},
		{first: "v1.19", last: "v1.19"},
		{first: "v1.22", last: "v1.35"},
	]
	flags: (_name): {
		"--address": {removed: "v1.24.0", use: "--bind-address"}
		"--port": {removed: "v1.24.0", use: "--secure-port"}
		"--concurrent-node-syncs": since: "v1.27.0"
		"--webhooks": since:              "v1.27.0"
	}
}

_name:    "oci-cloud-controller-manager"
_account: "cloud-controller-manager"
