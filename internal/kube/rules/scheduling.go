package rules

import "strings"

const (
	requiredTerms  = "requiredDuringSchedulingIgnoredDuringExecution"
	preferredTerms = "preferredDuringSchedulingIgnoredDuringExecution"
)

func checkPriorityClassName(class *field) {
	class.inForm(dnsSubdomain)
	isCritical := class.is("system-cluster-critical", "system-node-critical")
	if strings.HasPrefix(class.text(), "system-") && !isCritical {
		class.suspect(`no priority class can be named %s, since "system-" is reserved, so no pod would start`, class.shown()).
			hint(`use "system-cluster-critical" or "system-node-critical"`)
	}
	object := class
	for object.parent != nil {
		object = object.parent
	}
	namespace := object.get("metadata").get("namespace")
	if class.review.minor < 17 && isCritical && namespace.textOr("kube-system") != "kube-system" {
		class.refuse("before Kubernetes 1.17, pods of the class %s can run only in kube-system, not in %s", class.shown(), namespace.shown()).
			hint("use that namespace, or another priorityClassName").because(namespace)
	}
}

func (p *pod) checkScheduling() {
	spec := p.spec
	spec.get("nodeName").inForm(dnsSubdomain)
	spec.with("priorityClassName", checkPriorityClassName)
	spec.get("preemptionPolicy").exactlyOneOf("PreemptLowerPriority", "Never")
	spec.with("nodeSelector", checkNodeLabels)
	spec.each("tolerations", checkToleration)
	spec.with("affinity", func(affinity *field) {
		affinity.with("nodeAffinity", checkNodeAffinity)
		affinity.with("podAffinity", checkPodAffinity)
		affinity.with("podAntiAffinity", checkPodAffinity)
	})
	spec.each("topologySpreadConstraints", checkSpreadConstraint)

	gates, names := spec.gated("schedulingGates", 27), distinct{}
	for _, gate := range gates.items() {
		names.add(gate.get("name").requiredInForm(labelKey))
	}
	if gates.size() > 0 {
		p.onceCreated(func() { spec.get("nodeName").forbiddenWhen(gates) })
	}
}

func checkNodeLabels(labels *field) {
	checkLabels(labels)
	for key, label := range labels.entries() {
		checkNodeLabelIsCurrent(label, key)
	}
}

func checkToleration(toleration *field) {
	key, operator, value := toleration.get("key").inForm(labelKey), toleration.get("operator"), toleration.get("value")
	operator.oneOf("Equal", "Exists")
	switch {
	case operator.is("Exists"):
		value.forbiddenWhen(operator)
	case key.isEmpty() && operator.textOr("Equal") == "Equal":
		operator.mustBe(`"Exists" in a toleration without a key, which matches every taint`).because(key)
	default:
		value.inForm(labelValue)
	}
	effect := toleration.get("effect").oneOf("NoSchedule", "PreferNoSchedule", "NoExecute")
	if effect.isEmpty() || effect.is("NoSchedule", "PreferNoSchedule") {
		toleration.get("tolerationSeconds").needs(effect, `"NoExecute"`)
	}
}

func checkNodeAffinity(affinity *field) {
	affinity.with(requiredTerms, checkNodeSelector)
	affinity.each(preferredTerms, func(term *field) {
		term.get("weight").requiredBetween(1, 100)
		checkNodeSelectorTerm(term.get("preference"), false)
	})
}

func checkPodAffinity(affinity *field) {
	affinity.each(requiredTerms, checkPodAffinityTerm)
	affinity.each(preferredTerms, func(term *field) {
		term.get("weight").requiredBetween(1, 100)
		term.get("podAffinityTerm").required().ifSet(checkPodAffinityTerm)
	})
}

func checkPodAffinityTerm(term *field) {
	term.get("topologyKey").requiredInForm(labelKey)
	term.get("namespaces").eachInForm(dnsLabel)
	term.with("labelSelector", checkLabelSelector)
	term.with("namespaceSelector", checkLabelSelector)
	keys := distinct{}
	for _, list := range []string{"matchLabelKeys", "mismatchLabelKeys"} {
		for _, key := range checkLabelKeys(term.gated(list, 31)) {
			if first := keys.earlier(key.text(), key); first != nil && first.parent.step != key.parent.step {
				key.refuse("%s cannot be in both matchLabelKeys and mismatchLabelKeys", key.shown()).because(first)
			}
		}
	}
	checkSelectsAnyPod(term)
}

// checkLabelKeys checks keys whose values in the pod itself narrow the labelSelector beside them, and returns them.
func checkLabelKeys(keys *field) []*field {
	if keys.size() > 0 {
		keys.eachInForm(labelKey)
		keys.parent.get("labelSelector").requiredWhen(keys)
	}
	return keys.items()
}

func checkSelectsAnyPod(term *field) {
	if selector := term.get("labelSelector"); !selector.isSet() {
		selector.suspect("%s has no labelSelector, so it matches no pod", term.name())
	}
}

func checkSpreadConstraint(constraint *field) {
	constraint.get("maxSkew").required().atLeast(1)
	topology := constraint.get("topologyKey").required()
	checkNodeLabelIsCurrent(topology, topology.text())
	action := constraint.get("whenUnsatisfiable").requiredOneOf("DoNotSchedule", "ScheduleAnyway")
	if domains := constraint.gated("minDomains", 27).atLeast(1); action.is("ScheduleAnyway") {
		domains.excludedBy(action)
	}
	constraint.gated("nodeAffinityPolicy", 26).exactlyOneOf("Honor", "Ignore")
	constraint.gated("nodeTaintsPolicy", 26).exactlyOneOf("Honor", "Ignore")

	selector := constraint.get("labelSelector")
	constraint.refusedOnlyIf(constraint.since(27), func() { checkLabelSelector(selector) })
	for _, key := range checkLabelKeys(constraint.gated("matchLabelKeys", 27)) {
		if count := countRequirements(selector, key.text()); count > 0 {
			key.refusedOnlyIf(count > 1 || !key.since(34), func() {
				key.refuse("%s cannot be in both matchLabelKeys and labelSelector", key.shown()).because(selector)
			})
		}
	}
	checkSelectsAnyPod(constraint)
}
