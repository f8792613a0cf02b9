package rules

import (
	"slices"
	"strconv"
)

func checkLabelSelector(selector *field) {
	selector.with("matchLabels", checkLabels)
	selector.each("matchExpressions", func(expression *field) {
		checkExpression(expression, "In", "NotIn", "Exists", "DoesNotExist")
		expression.refusedOnlyIf(expression.since(27), func() { expression.get("values").eachInForm(labelValue) })
	})
}

// checkExpression checks a requirement on a label.
func checkExpression(expression *field, operators ...string) {
	expression.get("key").requiredInForm(labelKey)
	checkOperands(expression.get("operator").requiredOneOf(operators...), expression.get("values"))
}

func checkOperands(operator, values *field) {
	switch operator.text() {
	case "In", "NotIn":
		values.requiredWhen(operator)
	case "Exists", "DoesNotExist":
		values.forbiddenWhen(operator)
	case "Gt", "Lt":
		values.requiredWhen(operator).atMostItems(1)
		for _, value := range values.items() {
			if _, err := strconv.ParseInt(value.text(), 10, 64); err != nil && value.text() != "" {
				value.suspect("the operator %s compares whole numbers, so %s matches no node", operator.shown(), value.shown())
			}
		}
	}
}

// checkSelects refuses each requirement of a label selector that the labels of the pod template do not meet.
func checkSelects(selector, labels *field) {
	checkHasLabels(selector.get("matchLabels"), labels)
	selector.each("matchExpressions", func(expression *field) {
		key := expression.get("key").text()
		if label := labels.get(key); key != "" && !meets(label, expression) {
			expression.refuse("the selector does not match the pod template, where the label %s", label.state()).because(label)
		}
	})
}

func checkHasLabels(wanted, labels *field) {
	for key, want := range wanted.entries() {
		label := labels.get(key)
		_, isText := label.value.(string)
		if want.isText() && (isText && label.text() != want.text() || !label.isSet()) {
			want.refuse("the selector asks for the label %s to be %s, but in the pod template %s", key, want.shown(), label.state()).
				hint("the selector must match the labels of the pod template").because(label)
		}
	}
}

// meets reports whether a label meets a requirement. It meets one that is itself invalid.
func meets(label, expression *field) bool {
	values := expression.get("values").items()
	listed := slices.ContainsFunc(values, func(value *field) bool { return label.is(value.text()) })
	switch expression.get("operator").text() {
	case "In":
		return listed || len(values) == 0
	case "NotIn":
		return !listed
	case "Exists":
		return label.isSet()
	case "DoesNotExist":
		return !label.isSet()
	}
	return true
}

// countRequirements counts what a label selector asks of one label.
func countRequirements(selector *field, key string) int {
	count := 0
	if selector.get("matchLabels").has(key) {
		count++
	}
	selector.each("matchExpressions", func(expression *field) {
		if expression.get("key").is(key) {
			count++
		}
	})
	return count
}

// checkNodeSelector checks terms of which a node has to meet one.
func checkNodeSelector(selector *field) {
	for _, term := range selector.get("nodeSelectorTerms").required().items() {
		checkNodeSelectorTerm(term, term.since(33))
	}
}

func checkNodeSelectorTerm(term *field, serverChecksValues bool) {
	term.each("matchExpressions", func(expression *field) {
		checkExpression(expression, "In", "NotIn", "Exists", "DoesNotExist", "Gt", "Lt")
		expression.refusedOnlyIf(serverChecksValues, func() { expression.get("values").eachInForm(labelValue) })
		checkNodeLabelIsCurrent(expression.get("key"), expression.get("key").text())
	})
	term.each("matchFields", func(expression *field) {
		expression.get("key").requiredOneOf("metadata.name")
		expression.get("operator").requiredOneOf("In", "NotIn")
		expression.get("values").required().atMostItems(1).eachInForm(dnsSubdomain)
	})
}

// checkNodeLabelIsCurrent warns of an outdated node label, which is f's value or else its key.
func checkNodeLabelIsCurrent(f *field, label string) {
	successor, since := "", 17
	switch label {
	case "beta.kubernetes.io/os", "beta.kubernetes.io/arch":
		successor, since = label[len("beta."):], 14
	case "failure-domain.beta.kubernetes.io/region", "failure-domain.beta.kubernetes.io/zone":
		successor = "topology." + label[len("failure-domain.beta."):]
	case "beta.kubernetes.io/instance-type":
		successor = "node.kubernetes.io/instance-type"
	case "node-role.kubernetes.io/master":
		successor, since = "node-role.kubernetes.io/control-plane", 24
	}
	// Servers have warned of these since 1.22; before that, the old labels were the portable ones.
	if successor == "" || !f.since(max(since, 22)) {
		return
	}
	finding := f.deprecate("the node label %q is deprecated since Kubernetes 1.%d", label, since).suggest(successor).hint("use %q", successor)
	if f.text() != label {
		finding.onKey()
	}
}
