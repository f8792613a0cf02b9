package calico

import "addgen.dev/addgen/cue/kit"

Objects: rbac: [_]: {
	params:  _
	version: _

	objects: [
		{
			apiVersion: "v1"
			kind:       "ServiceAccount"
			metadata: name: _name
			if version < 3_012_000 {metadata: labels: "kubernetes.io/cluster-service": "true"}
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
		if version < 3_012_000 {
			apiGroups: ["", "extensions"]
			resources: ["namespaces", "networkpolicies", "nodes", "pods", "serviceaccounts"]
			verbs: ["list", "watch"]
		},
		if version >= 3_012_000 {
			apiGroups: [""]
			resources: ["namespaces", "nodes", "pods", "serviceaccounts"]
			verbs: [if version >= 3_013_000 {"get"}, "list", "watch"]
		},
		{apiGroups: ["networking.k8s.io"], resources: ["networkpolicies"], verbs: ["list", "watch"]},
		if version >= 3_030_003 {_services},
		if version >= 3_032_000 {_policies},
		if version >= 3_032_000 {_workloads},
	]

	// This permission reached v3.28 in a patch, after v3.29.0 was out.
	let listsConfig = version >= 3_029_002 || version >= 3_028_003 && version < 3_029_000
	let calico = [if version >= 3_032_000 {"projectcalico.org"}, "crd.projectcalico.org"]

	// With kdd, they free the addresses and host endpoints of nodes and pods that are gone.
	let kddRules = [
		{apiGroups: [""], resources: ["nodes", if version >= 3_031_000 {"namespaces"}], verbs: _read},
		{apiGroups: [""], resources: ["pods"], verbs: ["get", if version >= 3_020_000 {"list"}, if version >= 3_020_000 {"watch"}]},
		{apiGroups: calico, resources: ["ippools"], verbs: ["list", if version >= 3_023_000 {"watch"}]},
		if version >= 3_021_000 {apiGroups: calico, resources: ["ipreservations"], verbs: ["list"]},
		{
			apiGroups: calico
			resources: [
				"blockaffinities", "ipamblocks", "ipamhandles",
				if version >= 3_029_000 {"tiers"},
				if version >= 3_030_000 {"ipamconfigs"},
				if version >= 3_032_000 {"ipamconfigurations"},
			]
			verbs: ["get", "list", if version >= 3_018_000 {"watch"}, "create", "update", "delete"]
		},
		{
			apiGroups: calico
			resources: ["clusterinformations"]
			verbs: ["get", if version >= 3_023_000 {"list"}, if version >= 3_023_000 {"watch"}, "create", "update"]
		},
		if version >= 3_014_000 {
			apiGroups: calico
			resources: ["hostendpoints"]
			verbs: ["get", "list", if version >= 3_030_000 {"watch"}, "create", "update", "delete"]
		},
		if version >= 3_014_000 {
			apiGroups: calico
			resources: ["kubecontrollersconfigurations"]
			verbs: ["get", if listsConfig {"list"}, "watch", "create", "update"]
		},
		if version >= 3_030_000 {_services},
		if version >= 3_032_000 for rule in _kddMigration {rule},
		if version >= 3_032_001 {apiGroups: ["kubevirt.io"], resources: ["virtualmachineinstances", "virtualmachines"], verbs: _read},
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
