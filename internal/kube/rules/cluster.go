package rules

import (
	"fmt"
	"strings"
)

func checkNamespace(object *field) {
	object.get("spec").each("finalizers", func(finalizer *field) { checkFinalizerDomain(finalizer.exactlyInForm(labelKey)) })
	for key, label := range object.get("metadata").get("labels").entries() {
		if setting, isPodSecurity := strings.CutPrefix(key, "pod-security.kubernetes.io/"); isPodSecurity && object.since(23) {
			checkPodSecurityLabel(label, setting)
		}
	}
}

func checkPodSecurityLabel(label *field, setting string) {
	switch setting {
	case "enforce", "audit", "warn":
		label.exactlyOneOf("privileged", "baseline", "restricted")
	case "enforce-version", "audit-version", "warn-version":
		minor, isVersion := strings.CutPrefix(label.text(), "v1.")
		isVersion = isVersion && minor != "" && strings.Trim(minor, "0123456789") == "" && (minor == "0" || minor[0] != '0')
		if label.isText() && !isVersion && !label.is("latest") {
			label.mustBe(`"latest" or a version such as "v1.%d"`, label.review.minor)
		}
	}
}

func checkPriorityClass(class *field) {
	const highestForUsers, clusterCritical, nodeCritical = 1_000_000_000, 2_000_000_000, 2_000_001_000
	class.get("preemptionPolicy").exactlyOneOf("PreemptLowerPriority", "Never")
	switch name, value := class.get("metadata").get("name"), class.get("value"); {
	case name.is("system-cluster-critical"):
		value.requiredBetween(clusterCritical, clusterCritical)
	case name.is("system-node-critical"):
		value.requiredBetween(nodeCritical, nodeCritical)
	case strings.HasPrefix(name.text(), "system-"):
		name.refuse(`the name %s starts with "system-", which is kept for the built-in priority classes`, name.shown())
	case value.integerOr(0) > highestForUsers:
		value.mustBe("at most %d", highestForUsers).hint("higher priorities are kept for the built-in classes")
	}
}

func checkRuntimeClass(class *field) {
	class.get("handler").requiredInForm(dnsLabel)
	checkResourceLists(class.get("overhead").get("podFixed"))
	scheduling, seen := class.get("scheduling"), distinct{}
	scheduling.with("nodeSelector", checkNodeLabels)
	scheduling.each("tolerations", func(toleration *field) {
		checkToleration(toleration)
		meaning := fmt.Sprintf("%q", []string{
			toleration.get("key").text(), toleration.get("operator").text(), toleration.get("value").text(), toleration.get("effect").text(),
		})
		if first := seen.earlier(meaning, toleration); first != nil {
			toleration.refuse("tolerations has the same entry twice").because(first)
		}
	})
}

func checkLease(object *field) {
	spec := object.get("spec")
	spec.get("leaseDurationSeconds").atLeast(1)
	spec.notNegative("leaseTransitions")
}
