package calico

import "addgen.dev/addgen/cue/kit"

Objects: rbac: [_]: {
	params:  #Params
	version: int

	objects: [
		{
			apiVersion: "v1"
			kind:       "ServiceAccount"
			metadata: name: _name
			if version < _since.upstreamForm {metadata: labels: "kubernetes.io/cluster-service": "true"}
		},
		{
			apiVersion: "rbac.authorization.k8s.io/v1"
			kind:       "ClusterRole"
			metadata: name: _name
			if params.datastore == "etcd" {rules: etcdRules}
			if params.datastore == "kdd" {rules: kddRules}
		},
		kit.#Binding & {kind: "ClusterRoleBinding", metadata: name: _name, #role: _name, #account: _name},
	]

	// With etcd, the controllers copy Kubernetes' objects into Calico's datastore.
	let etcdRules = [
		if version < _since.upstreamForm {
			apiGroups: ["", "extensions"]
			resources: ["namespaces", "networkpolicies", "nodes", "pods", "serviceaccounts"]
			verbs: ["list", "watch"]
		},
		if version >= _since.upstreamForm {
			apiGroups: [""]
			resources: ["namespaces", "nodes", "pods", "serviceaccounts"]
			verbs: [if version >= _since.getsObjects {"get"}, "list", "watch"]
		},
		{apiGroups: ["networking.k8s.io"], resources: ["networkpolicies"], verbs: ["list", "watch"]},
		if version >= _since.etcdLoadBalancer {_services},
		if version >= _since.migrations {_policies},
		if version >= _since.migrations {_workloads},
	]

	let calico = [if version >= _since.migrations {"projectcalico.org"}, "crd.projectcalico.org"]

	// With kdd, they free the addresses and host endpoints of nodes and pods that are gone.
	let kddRules = [
		{apiGroups: [""], resources: ["nodes", if version >= _since.watchesNamespaces {"namespaces"}], verbs: _read},
		{apiGroups: [""], resources: ["pods"], verbs: ["get", if version >= _since.watchesPods {"list"}, if version >= _since.watchesPods {"watch"}]},
		{apiGroups: calico, resources: ["ippools"], verbs: ["list", if version >= _since.watchesPools {"watch"}]},
		if version >= _since.reservations {apiGroups: calico, resources: ["ipreservations"], verbs: ["list", if version >= _since.watchesReservations {"watch"}]},
		{
			apiGroups: calico
			resources: [
				"blockaffinities", "ipamblocks", "ipamhandles",
				if version >= _since.tiers {"tiers"},
				if version >= _since.loadBalancer {"ipamconfigs"},
				if version >= _since.migrations {"ipamconfigurations"},
			]
			verbs: ["get", "list", if version >= _since.watchesBlocks {"watch"}, "create", "update", "delete"]
		},
		{
			apiGroups: calico
			resources: ["clusterinformations"]
			verbs: ["get", if version >= _since.watchesPools {"list"}, if version >= _since.watchesPools {"watch"}, "create", "update"]
		},
		if version >= _since.hostEndpoints {
			apiGroups: calico
			resources: ["hostendpoints"]
			verbs: ["get", "list", if version >= _since.watchesEndpoints {"watch"}, "create", "update", "delete"]
		},
		if version >= _since.configResource {
			apiGroups: calico
			resources: ["kubecontrollersconfigurations"]
			verbs: ["get", if (version & #ListsConfig) != _|_ {"list"}, "watch", "create", "update"]
		},
		if version >= _since.loadBalancer {_services},
		if version >= _since.migrations for rule in _kddMigration {rule},
		if version >= _since.virtualMachines {apiGroups: ["kubevirt.io"], resources: ["virtualmachineinstances", "virtualmachines"], verbs: _read},
	]
}

_read: ["get", "list", "watch"]

// For the loadbalancer controller. Calico and kubespray grant it whether or not that runs.
_services: {apiGroups: [""], resources: ["services", "services/status"], verbs: ["get", "list", "watch", "update"]}

// v3.32 renames policies, once it has seen calico-node and Typha upgraded.
_policies: {
	apiGroups: ["projectcalico.org", "crd.projectcalico.org"]
	resources: ["globalnetworkpolicies", "networkpolicies", "stagedglobalnetworkpolicies", "stagednetworkpolicies"]
	verbs: ["get", "list", "watch", "create", "update", "delete"]
}
_workloads: {apiGroups: ["apps"], resources: ["daemonsets", "deployments"], verbs: _read}

// With kdd it can also move Calico's objects from crd.projectcalico.org to projectcalico.org.
_kddMigration: [
	_policies,
	_workloads,
	{apiGroups: ["projectcalico.org", "crd.projectcalico.org"], resources: ["kubecontrollersconfigurations/status"], verbs: ["get", "update"]},
	{apiGroups: ["crd.projectcalico.org"], resources: ["*"], verbs: _read},
	{apiGroups: ["projectcalico.org"], resources: ["*"], verbs: ["get", "list", "watch", "create", "update", "patch", "delete"]},
	{apiGroups: ["migration.projectcalico.org"], resources: ["datastoremigrations", "datastoremigrations/status"], verbs: ["get", "list", "watch", "create", "update", "patch"]},
	{apiGroups: ["apiextensions.k8s.io"], resources: ["customresourcedefinitions"], verbs: ["get", "list", "watch", "delete"]},
	{apiGroups: ["apiregistration.k8s.io"], resources: ["apiservices"], verbs: ["get", "list", "watch", "create", "delete"]},
]
