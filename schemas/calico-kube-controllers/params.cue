package calico

import "addgen.dev/addgen/cue/kit"

#Params: {
	// Calico's release, which should be that of calico-node. Default: the newest
	// known one that fits the cluster.
	version?: string @kubespray(calico_version, calico_policy_version, calico_policy_image_tag)

	// Where Calico keeps its state: "kdd" for the Kubernetes API, from v3.6.0, or
	// "etcd". It must be what calico-node uses.
	datastore!: "kdd" | "etcd" @kubespray(calico_datastore)

	// How to reach etcd, with that datastore.
	etcd: {
		// The client URLs of etcd's members.
		endpoints?: [#Endpoint, ...#Endpoint] @kubespray(etcd_access_addresses, as=list)

		// The directory on the node that holds ca_cert.crt, cert.crt and key.pem.
		certDir: *"/etc/calico/certs" | kit.#AbsolutePath @kubespray(calico_cert_dir)
	}

	// Whether to give LoadBalancer Services addresses from Calico's IP pools, as
	// Calico's own manifest does. From v3.30.0, and with etcd from v3.30.3.
	loadBalancer: *false | bool

	// The least severe messages to log. Default: info.
	logLevel?: "debug" | "info" | "warning" | "error" | "fatal" @kubespray(calico_policy_controller_log_level, unset=info)
}

#Endpoint: =~"^https?://([\\w.-]+|\\[[0-9A-Fa-f:.]+\\])(:([1-9][0-9]{0,3}|[1-5][0-9]{4}|6[0-4][0-9]{3}|65[0-4][0-9]{2}|655[0-2][0-9]|6553[0-5]))?/?$" @expect("one URL with a valid port and no path, such as https://192.0.2.11:2379")
