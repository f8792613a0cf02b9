package rules

const rbacGroup = "rbac.authorization.k8s.io"

func checkRole(object *field) {
	object.each("rules", func(rule *field) {
		rule.require("verbs")
		urls := rule.get("nonResourceURLs")
		switch {
		case urls.isEmpty():
			if groups := rule.get("apiGroups"); groups.isEmpty() {
				groups.refuse("a rule needs apiGroups, unless it is for nonResourceURLs").hint(`the core group is ""`)
			}
			rule.require("resources")
		case object.get("kind").is("Role"):
			urls.refuse("only a ClusterRole can have nonResourceURLs").onKey()
		case !rule.get("apiGroups").isEmpty() || !rule.get("resources").isEmpty() || !rule.get("resourceNames").isEmpty():
			urls.refuse("one rule cannot be for both resources and nonResourceURLs").hint("split it in two").onKey()
		}
	})
	checkGrants(object.get("rules").items())
	object.with("aggregationRule", func(rule *field) {
		for _, selector := range rule.get("clusterRoleSelectors").required().items() {
			checkLabelSelector(selector)
		}
	})
}

func checkBinding(object *field) {
	clusterWide := object.get("kind").is("ClusterRoleBinding")
	object.get("roleRef").required().ifSet(func(role *field) {
		role.get("apiGroup").oneOf(rbacGroup)
		role.get("name").requiredInForm(pathSegment)
		if clusterWide {
			role.get("kind").requiredOneOf("ClusterRole")
		} else {
			role.get("kind").requiredOneOf("Role", "ClusterRole")
		}
	})
	object.each("subjects", func(subject *field) {
		name, group := subject.get("name").required(), subject.get("apiGroup")
		switch kind := subject.get("kind").requiredOneOf("ServiceAccount", "User", "Group"); kind.text() {
		case "User", "Group":
			group.oneOf(rbacGroup)
		case "ServiceAccount":
			name.inForm(dnsSubdomain)
			group.forbiddenWhen(kind)
			if namespace := subject.get("namespace"); clusterWide && namespace.isEmpty() {
				namespace.refuse("a ClusterRoleBinding needs the namespace of the ServiceAccount %s", name.shown())
			}
		}
	})
}
