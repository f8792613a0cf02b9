package calico

Rules: general: [_]: {
	params: #Params
	cluster: {...}
	version:    int
	kubernetes: int

	rules: {
		kddTooEarly: {
			when: params.datastore == "kdd" && version < _since.kdd
			code: "conflicting-parameters"
			blame: ["datastore", "version"]
			message: "the kdd datastore needs Calico v3.6.0 or later, and version is \(params.version)"
			hint:    "raise version, or use the etcd datastore"
		}
		etcdNeedsEndpoints: {
			when: params.datastore == "etcd" && params.etcd.endpoints == _|_
			code: "missing-field"
			blame: ["etcd.endpoints"]
			message: "the etcd datastore needs etcd.endpoints"
			hint:    "list the members' client URLs, such as https://192.0.2.11:2379"
		}
		if params.datastore == "etcd" if params.etcd.endpoints != _|_
		for i, endpoint in params.etcd.endpoints if endpoint =~ "\\.svc(\\.\(cluster.domain))?\\.?(:[0-9]+)?/?$" {
			"endpoint \(i) in cluster DNS": {
				when:     true
				code:     "risky-setting"
				severity: "warning"
				blame: ["etcd.endpoints[\(i)]"]
				message: "only cluster DNS resolves the host of \(endpoint), and the pod asks its node's resolver"
				hint:    "give an address, or a name that the node can resolve: cluster DNS needs the network that Calico provides"
			}
		}
		etcdUnused: {
			when: params.datastore == "kdd"
			unused: ["etcd"]
			message: "it applies only to the etcd datastore, and datastore is kdd"
		}
		loadBalancerTooEarly: {
			when: params.datastore == "kdd" && version < _since.loadBalancer
			unused: ["loadBalancer"]
			message: "it needs Calico v3.30.0 or later, and version is \(params.version)"
		}
		etcdLoadBalancerTooEarly: {
			when: params.datastore == "etcd" && version < _since.etcdLoadBalancer
			unused: ["loadBalancer"]
			message: "with etcd it needs Calico v3.30.3 or later, and version is \(params.version)"
		}
		kubernetesTooOld: {
			when: version >= _since.needsV1CRDs && kubernetes < _kubernetesSince.v1CRDs
			code: "unsupported-kubernetes"
			blame: ["version"]
			message: "Calico \(params.version) needs Kubernetes 1.16 or later"
			hint:    "use Calico v3.18 or earlier until the cluster is upgraded"
		}
	}
}
