package calico

Rules: [_]: {
	params:  _
	version: _

	rules: {
		kddTooEarly: {
			when: params.datastore == "kdd" && version < 3_006_000
			code: "conflicting-parameters"
			blame: ["datastore"]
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
			message: "it applies only to the etcd datastore"
		}
	}
}
