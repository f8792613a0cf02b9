package calico

import "addgen.dev/addgen/cue/kit"

#Params: {
	// Where Calico keeps its state: "kdd" for the Kubernetes API, or "etcd". It
	// must be what calico-node uses.
	datastore!: "kdd" | "etcd" @kubespray(calico_datastore)

	// How to reach etcd, with that datastore.
	etcd: {
		// The client URLs of etcd's members.
		endpoints?: [kit.#URL, ...kit.#URL] @kubespray(etcd_access_addresses)

		// The directory on the node that holds ca_cert.crt, cert.crt and key.pem.
		certDir: *"/etc/calico/certs" | kit.#AbsolutePath @kubespray(calico_cert_dir)
	}

	// The least severe messages to log. Default: info.
	logLevel?: "debug" | "info" | "warning" | "error" @kubespray(calico_policy_controller_log_level)
}
