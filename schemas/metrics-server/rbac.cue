package metricsserver

import "addgen.dev/addgen/cue/kit"

Objects: rbac: [_]: objects: [
	{apiVersion: "v1", kind: "ServiceAccount", metadata: {name: _name, labels: _labels}},
	{
		apiVersion: "rbac.authorization.k8s.io/v1"
		kind:       "ClusterRole"
		metadata: {name: "system:metrics-server", labels: _labels}
		rules: [
			{apiGroups: [""], resources: ["nodes/metrics"], verbs: ["get"]},
			{apiGroups: [""], resources: ["pods", "nodes"], verbs: ["get", "list", "watch"]},
		]
	},
	{
		apiVersion: "rbac.authorization.k8s.io/v1"
		kind:       "ClusterRole"
		metadata: {
			name: "system:aggregated-metrics-reader"
			labels: {
				_labels
				for role in ["admin", "edit", "view"] {"rbac.authorization.k8s.io/aggregate-to-\(role)": "true"}
			}
		}
		rules: [{apiGroups: ["metrics.k8s.io"], resources: ["pods", "nodes"], verbs: ["get", "list", "watch"]}]
	},
	kit.#Binding & {
		kind: "ClusterRoleBinding"
		metadata: {name: "system:metrics-server", labels: _labels}
		#role:    "system:metrics-server"
		#account: _name
	},
	kit.#Binding & {
		kind: "ClusterRoleBinding"
		metadata: {name: "metrics-server:system:auth-delegator", labels: _labels}
		#role:    "system:auth-delegator"
		#account: _name
	},

	// Kubernetes keeps this role in kube-system, wherever the addon is.
	kit.#Binding & {
		kind: "RoleBinding"
		metadata: {name: "metrics-server-auth-reader", namespace: "kube-system", labels: _labels}
		#role:    "extension-apiserver-authentication-reader"
		#account: _name
	},
]
