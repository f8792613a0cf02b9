package kit

// #Binding grants the role #role to the service account #account, which lives
// in the addon's namespace. Set kind and metadata.
#Binding: {
	#role:    string
	#account: string

	apiVersion: "rbac.authorization.k8s.io/v1"
	kind:       "ClusterRoleBinding" | "RoleBinding"
	metadata: {...}
	roleRef: {apiGroup: "rbac.authorization.k8s.io", kind: _roleKinds[_kind], name: #role}
	subjects: [{kind: "ServiceAccount", name: #account}]
	_kind: kind
}

_roleKinds: {ClusterRoleBinding: "ClusterRole", RoleBinding: "Role"}
