package rules

import (
	"slices"
	"strings"

	"addgen.dev/addgen/internal/diag"
)

func checkResourceQuota(object *field) {
	spec := object.get("spec")
	hard := spec.get("hard")
	for _, amount := range hard.entries() {
		checkQuotaResourceName(amount)
		checkAmount(amount)
	}
	checkScopes(spec.get("scopes").items(), hard)
	var selected []*field
	spec.get("scopeSelector").each("matchExpressions", func(expression *field) {
		scope, operator := expression.get("scopeName"), expression.get("operator")
		if scope.is("Terminating", "NotTerminating", "BestEffort", "NotBestEffort", "CrossNamespacePodAffinity") {
			operator.requiredOneOf("Exists")
		}
		checkOperands(operator.requiredOneOf("In", "NotIn", "Exists", "DoesNotExist"), expression.get("values"))
		selected = append(selected, scope)
	})
	checkScopes(selected, hard)
}

func computeQuotas() []string {
	return []string{"cpu", "memory", "requests.cpu", "requests.memory", "limits.cpu", "limits.memory"}
}

func isStandardQuota(name string) bool {
	storage := []string{"ephemeral-storage", "requests.ephemeral-storage", "limits.ephemeral-storage", "requests.storage"}
	return isCountedResource(name) || isHugePages(strings.TrimPrefix(name, "requests.")) ||
		slices.Contains(computeQuotas(), name) || slices.Contains(storage, name)
}

func checkQuotaResourceName(amount *field) {
	if name := amount.step.Key; !strings.Contains(name, "/") && !isStandardQuota(name) {
		amount.refuse(`a quota must be for a standard resource such as "requests.cpu" or "pods", or one like "count/jobs.batch", not %s`,
			diag.Value(name)).suggest(diag.Nearest(name, computeQuotas())).onKey()
	}
	amount.keyInForm(labelKey)
}

func checkScopes(scopes []*field, hard *field) {
	seen := distinct{}
	for _, scope := range scopes {
		scope.requiredOneOf("Terminating", "NotTerminating", "BestEffort", "NotBestEffort", "PriorityClass", "CrossNamespacePodAffinity", "VolumeAttributesClass")
		if first := seen.earlier(strings.TrimPrefix(scope.text(), "Not"), scope); first != nil {
			if first.text() != scope.text() {
				scope.refuse("the scopes %s and %s exclude each other", first.shown(), scope.shown()).because(first)
			}
			continue
		}
		for name, amount := range hard.entries() {
			if isStandardQuota(name) && !scopeTracks(scope.text(), name) {
				scope.refuse("the scope %s does not apply to a quota on %s", scope.shown(), name).because(amount)
			}
		}
	}
}

func scopeTracks(scope, resource string) bool {
	switch scope {
	case "BestEffort":
		return resource == "pods"
	case "VolumeAttributesClass":
		return resource == "persistentvolumeclaims" || resource == "requests.storage"
	}
	return resource == "pods" || slices.Contains(computeQuotas(), resource)
}

func checkLimitRange(object *field) {
	kinds := distinct{}
	object.get("spec").each("limits", func(limit *field) {
		kind := limit.get("type")
		if strings.Contains(kind.text(), "/") {
			kind.inForm(labelKey)
		} else {
			kind.requiredOneOf("Container", "Pod", "PersistentVolumeClaim")
		}
		kinds.add(kind)
		checkLimitBounds(limit, kind)
		limit.with("maxLimitRequestRatio", checkLimitRatios)
		if kind.is("PersistentVolumeClaim") && !limit.get("min").has("storage") && !limit.get("max").has("storage") {
			kind.refuse("a limit for claims needs min.storage or max.storage")
		}
		for _, key := range []string{"default", "defaultRequest"} {
			if defaults := limit.get(key); kind.is("Pod") && defaults.size() > 0 {
				defaults.excludedBy(kind)
			}
		}
	})
}

func checkLimitBounds(limit, kind *field) {
	rising := []string{"min", "defaultRequest", "default", "max"}
	for i, key := range append(rising, "maxLimitRequestRatio") {
		for name, amount := range limit.get(key).entries() {
			if kind.is("Container", "Pod") {
				checkContainerResourceName(amount)
			} else if name != "storage" {
				checkQuotaResourceName(amount)
			}
			for _, higher := range rising[min(i+1, len(rising)):] {
				amount.notAbove(limit.get(higher).get(name))
			}
			if preset := limit.get("default").get(name); key == "defaultRequest" && !canOvercommit(name) {
				preset.notAbove(amount)
			}
		}
	}
}

func checkLimitRatios(ratios *field) {
	for name, ratio := range ratios.entries() {
		amount, ok := ratio.quantity()
		least, hasLeast := ratios.parent.get("min").get(name).quantity()
		most, hasMost := ratios.parent.get("max").get(name).quantity()
		widest := float64(most.MilliValue()) / float64(least.MilliValue())
		switch value := float64(amount.MilliValue()) / 1000; {
		case !ok:
		case amount.CmpInt64(1) < 0:
			ratio.mustBe("at least 1")
		case hasLeast && hasMost && value > widest && most.Cmp(least) >= 0:
			ratio.mustBe("at most %.3g, which is max divided by min", widest)
		}
	}
}
