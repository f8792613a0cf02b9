package dns

// CoreDNS's plugins, each with the first release that has it, or 0 if all known ones do.
Plugins: {
	for name in [
		"acl", "any", "auto", "autopath", "azure", "bind", "bufsize", "cache", "cancel", "chaos", "clouddns", "debug", "dns64", "dnssec",
		"dnstap", "erratic", "errors", "etcd", "file", "forward", "geoip", "grpc", "header", "health", "hosts", "k8s_external", "kubernetes",
		"loadbalance", "local", "log", "loop", "metadata", "minimal", "nsid", "on", "pprof", "prometheus", "ready", "reload", "rewrite", "root",
		"route53", "secondary", "sign", "template", "timeouts", "tls", "trace", "transfer", "tsig", "view", "whoami",
	] {(name): 0}
	multisocket: 1_012_000
	quic:        1_012_002
	nomad:       1_013_000
	grpc_server: 1_014_000
	https:       1_014_000
	https3:      1_014_000
	proxyproto:  1_014_003
	shed:        1_014_007
}

// Likewise all the options of the plugins that every cluster uses.
_optionsOf: {
	cache: {
		for name in ["denial", "disable", "prefetch", "serve_stale", "servfail", "success"] {(name): 0}
		keepttl:            1_010_001
		prefer_positive:    1_014_007
		serve_stale_policy: 1_014_007
	}
	forward: {
		for name in ["except", "expire", "force_tcp", "health_check", "max_concurrent", "max_fails", "policy", "prefer_udp", "tls", "tls_servername"] {(name): 0}
		next:                             1_011_004
		failfast_all_unhealthy_upstreams: 1_012_001
		failover:                         1_013_000
		max_connect_attempts:             1_013_002
		max_idle_conns:                   1_014_001
		max_age:                          1_014_003
		next_on_nodata:                   1_014_004
		resolver:                         1_014_004
		doh_method:                       1_014_006
		read_timeout:                     1_014_006
		source_address:                   1_014_006
	}
	kubernetes: {
		for name in ["endpoint", "endpoint_pod_names", "fallthrough", "ignore", "kubeconfig", "labels", "namespace_labels", "namespaces", "noendpoints", "pods", "tls", "ttl"] {(name): 0}
		multicluster:           1_012_002
		startup_timeout:        1_012_003
		apiserver_burst:        1_014_000
		apiserver_max_inflight: 1_014_000
		apiserver_qps:          1_014_000
		zonal:                  1_014_007
	}
}

// The values of the options that are most often mistyped.
_valuesOf: {
	forward: policy: {form: "^(random|round_robin|sequential)$", expected: "random, round_robin or sequential"}
	kubernetes: pods: {form: "^(disabled|insecure|verified)$", expected: "disabled, insecure or verified"}
	kubernetes: ttl: {form: "^0*([0-2]?[0-9]{1,3}|3[0-5][0-9]{2}|3600)$", expected: "a number of seconds from 0 to 3600"}
}

// The first release whose forward plugin takes a host name as a server.
_hostNamesSince: 1_014_004

// The most servers that one forward takes.
_mostServers: 15

// The plugins that a server block may name only once.
_single: ["cache", "dnssec", "errors", "grpc", "hosts", "kubernetes", "loop", "nsid", "pprof", "prometheus", "ready", "shed", "tsig", "view"]

// What took the place of a plugin that is gone.
_successors: {proxy: "forward", metrics: "prometheus"}
