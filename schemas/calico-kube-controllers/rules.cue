package calico

Rules: general: [_]: {
	params:     _
	version:    _
	kubernetes: _

	rules: {
		kddTooEarly: {
			when: params.datastore == "kdd" && version < 3_006_000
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
		etcdUnused: {
			when: params.datastore == "kdd"
			unused: ["etcd"]
			message: "it applies only to the etcd datastore, and datastore is kdd"
		}
		loadBalancerTooEarly: {
			when: params.datastore == "kdd" && version < 3_030_000
			unused: ["loadBalancer"]
			message: "it needs Calico v3.30.0 or later, and version is \(params.version)"
		}
		etcdLoadBalancerTooEarly: {
			when: params.datastore == "etcd" && version < 3_030_003
			unused: ["loadBalancer"]
			message: "with etcd it needs Calico v3.30.3 or later, and version is \(params.version)"
		}
		kubernetesTooOld: {
			when: version >= 3_019_000 && kubernetes < 1_016_000
			code: "unsupported-kubernetes"
			blame: ["version"]
			message: "Calico \(params.version) needs Kubernetes 1.16 or later"
			hint:    "use Calico v3.18 or earlier until the cluster is upgraded"
		}
	}
}
