package rbdprovisioner

Addon: {
	summary: "Ceph RBD volumes for Kubernetes' in-tree plugin; ceph-csi-rbd succeeds it"
	prerequisites: [
		"A Ceph cluster with the pool, and the rbd kernel module and command on every node that mounts a volume.",
		"The namespace, and all that waitFor names: by default OpenStack-Helm's Service ceph-mon and Job ceph-rbd-pool.",
		"Nodes that match nodeSelector, by default openstack-control-plane=enabled.",
		"The class's admin Secret, and its user Secret in each namespace with claims. Both hold a Ceph key under \"key\".",
	]
	departures: [
		"Every object carries a namespace, and a binding in another namespace names the account where it lives.",
		"All pods share one identity, the provisioner's name. With the chart's, the pod's name, only the pod that made a volume would delete it.",
		"The start script passes extraArgs on.",
		"The pods may read the custom resources and the pods of other namespaces that they wait for, and an admin Secret in another namespace.",
		"The StorageClass is created only on request, and looks for its admin Secret in the addon's namespace.",
		"The chart's CephFS provisioner, key jobs and ceph-etc ConfigMap are left out.",
	]
	workloads: main: _name
	versionPattern: "^(?:\\w[\\w.-]*-)?(20[0-9]{2})(0[1-9]|1[0-2])(0[1-9]|[12][0-9]|3[01])$"
}

_name: "ceph-rbd-provisioner"
