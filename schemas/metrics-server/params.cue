package metricsserver

import (
	"addgen.dev/addgen/cue/flags"
	"addgen.dev/addgen/cue/kit"
)

#Params: {
	// The server's release. Default: the newest known one that fits the cluster.
	version?: string

	// How many pods serve metrics. From two, each needs a node of its own, and a
	// disruption budget keeps one running.
	replicas: *1 | int

	// Whether to skip the check of the kubelets' certificates.
	kubeletInsecureTLS: *false | bool

	// The kinds of node address at which to reach a kubelet, the preferred one first.
	kubeletAddressTypes: *["InternalIP", "ExternalIP", "Hostname"] | [#AddressType, ...#AddressType]

	// The time between scrapes. It must be at least 10s, and nine tenths of it at least kubeletRequestTimeout.
	metricResolution: *"15s" | flags.#Duration

	// How long a scrape may take. Default: 10s.
	kubeletRequestTimeout?: flags.#Duration

	// Whether the pods use their node's network, for a control plane that cannot reach the pods' own.
	hostNetwork: *false | bool

	// The port that the pods serve on. Default: 10250, or 4443 with hostNetwork.
	port?: int & >=1 & <=65535

	// A Secret with the serving certificate, as tls.crt and tls.key. Default: the server signs its own.
	tlsSecret?: kit.#DNSSubdomain

	// The certificates, in PEM, with which the API server verifies that of tlsSecret. Default: it does not verify.
	caBundle?: =~"-----BEGIN CERTIFICATE-----\\s[A-Za-z0-9+/=\\s]+-----END CERTIFICATE-----" & !~"PRIVATE KEY" @expect("PEM text that holds certificates and no private key")
}

#AddressType: "InternalIP" | "ExternalIP" | "Hostname" | "InternalDNS" | "ExternalDNS"
