package rules

import (
	"slices"
	"strings"
)

// checkScaleRange checks what all versions of HorizontalPodAutoscaler have in common.
func checkScaleRange(spec *field) {
	least, most := spec.get("minReplicas"), spec.get("maxReplicas").required().atLeast(1)
	if least.integerOr(1) != 0 || !least.since(37) {
		least.atLeast(1)
	} else if !canWake(spec) {
		least.mustBe(`at least 1 without a metric of the type "Object" or "External"`).because(spec.get("metrics"))
	}
	if most.integerOr(0) > 0 && least.integerOr(1) > most.integerOr(0) {
		most.mustBe("at least minReplicas, %s", least.shown()).because(least)
	}
	spec.get("scaleTargetRef").required().ifSet(func(target *field) {
		checkObjectReference(target)
		version := target.get("apiVersion")
		if group, _, hasGroup := strings.Cut(version.text(), "/"); (!hasGroup || group == "") && !target.get("kind").is("ReplicationController") {
			target.refusedOnlyIf(target.since(34), func() { version.mustBe(`a group and version such as "apps/v1"`) })
		}
	})
}

// canWake reports whether an autoscaler has a metric that exists without pods. autoscaling/v1 keeps those in an annotation.
func canWake(spec *field) bool {
	return slices.ContainsFunc(spec.get("metrics").items(), func(metric *field) bool { return metric.get("type").is("Object", "External") }) ||
		spec.parent.get("metadata").get("annotations").has("autoscaling.alpha.kubernetes.io/metrics")
}

func checkObjectReference(reference *field) {
	reference.get("kind").requiredInForm(pathSegment)
	reference.get("name").requiredInForm(pathSegment)
	if version := reference.get("apiVersion"); strings.Count(version.text(), "/") > 1 {
		version.refusedOnlyIf(version.since(34), func() { version.mustBe(`a group and version such as "apps/v1"`) })
	}
}

func checkCPUAutoscaler(object *field) {
	spec := object.get("spec")
	checkScaleRange(spec)
	spec.get("targetCPUUtilizationPercentage").atLeast(1)
}

func checkAutoscaler(object *field) {
	spec := object.get("spec")
	checkScaleRange(spec)
	spec.each("metrics", checkMetric)
	spec.get("behavior").with("scaleUp", checkScalingRules)
	spec.get("behavior").with("scaleDown", checkScalingRules)
}

func checkMetric(metric *field) {
	kinds := []string{"Resource", "ContainerResource", "Pods", "Object", "External"}
	kind := metric.get("type").requiredOneOf(kinds...)
	if !kind.is(kinds...) {
		return
	}
	metric.atMostOneKey("resource", "containerResource", "pods", "object", "external")
	source := metric.get(strings.ToLower(kind.text()[:1]) + kind.text()[1:]).requiredWhen(kind)
	if !source.isSet() {
		return
	}
	switch kind.text() {
	case "Resource":
		source.require("name")
	case "ContainerResource":
		source.get("container").requiredInForm(dnsLabel)
		if name := source.get("name").required(); !strings.Contains(name.text(), "/") && !isHugePages(name.text()) {
			name.oneOf("cpu", "memory", "ephemeral-storage")
		}
	case "Object":
		checkObjectReference(source.get("describedObject"))
		fallthrough
	default:
		source.get("metric").get("name").requiredInForm(pathSegment)
	}
	source.get("target").required().ifSet(func(target *field) { checkMetricTarget(target, kind.text()) })
}

func checkMetricTarget(target *field, kind string) {
	target.get("type").requiredOneOf("Utilization", "Value", "AverageValue")
	target.with("value", checkPositiveAmount)
	target.with("averageValue", checkPositiveAmount)
	target.get("averageUtilization").atLeast(1)
	switch {
	case kind == "Pods":
		target.require("averageValue")
	case kind == "Resource", kind == "ContainerResource":
		target.exactlyOneKey("averageUtilization", "averageValue")
	case kind == "External", !target.has("value"):
		target.exactlyOneKey("value", "averageValue")
	}
}

func checkScalingRules(rules *field) {
	rules.get("stabilizationWindowSeconds").between(0, 3600)
	rules.get("selectPolicy").exactlyOneOf("Max", "Min", "Disabled")
	rules.gated("tolerance", 35).ifSet(checkAmount)
	rules.with("policies", func(policies *field) {
		for _, policy := range policies.required().items() {
			policy.get("type").requiredOneOf("Pods", "Percent")
			policy.get("value").required().atLeast(1)
			policy.get("periodSeconds").requiredBetween(1, 1800)
		}
	})
}
