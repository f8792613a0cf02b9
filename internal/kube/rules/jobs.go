package rules

import (
	"fmt"
	"math"
	"strconv"
	"strings"

	"k8s.io/apimachinery/pkg/util/validation"

	"addgen.dev/addgen/internal/data"
)

func checkJob(object *field) {
	spec, name := object.get("spec").required(), object.get("metadata").get("name")
	if !spec.isSet() {
		return
	}
	checkJobSpec(spec)
	selector, labels := spec.get("selector"), spec.get("template").get("metadata").get("labels")
	if manual := spec.get("manualSelector"); manual.isTrue() {
		checkLabelSelector(selector.requiredWhen(manual))
		checkSelects(selector, labels)
	} else if manual.isOff() {
		checkGeneratedSelector(name, selector, labels)
	}
	if last := spec.get("completions").integerOr(1) - 1; spec.get("completionMode").is("Indexed") && last >= 0 {
		if hostname := fmt.Sprint(name.text(), "-", last); dnsSubdomain.accepts(name.text()) && !dnsLabel.accepts(hostname) {
			name.refuse("the name of an indexed Job must make host names of at most 63 characters without dots, unlike %q", hostname)
		}
	}
}

// checkGeneratedSelector checks a Job whose pods the server labels with the Job's name and UID.
func checkGeneratedSelector(name, selector, labels *field) {
	name.atMostBytes(labelValue.longest)
	generated := &field{review: name.review, value: data.Map{
		"job-name": name.value, "batch.kubernetes.io/job-name": name.value, "controller-uid": "", "batch.kubernetes.io/controller-uid": "",
	}}
	checkLabelSelector(selector)
	for key, want := range selector.get("matchLabels").entries() {
		if !generated.get(key).is(want.text()) {
			refuseJobSelector(selector)
		}
	}
	selector.each("matchExpressions", func(expression *field) {
		key := expression.get("key").text()
		if !meets(generated.get(key), expression) || labels.has(key) && !meets(labels.get(key), expression) {
			refuseJobSelector(selector)
		}
	})
	for key, label := range labels.entries() {
		key = strings.TrimPrefix(key, "batch.kubernetes.io/")
		if key == "controller-uid" || key == "job-name" && label.text() != name.text() {
			label.refuse("the server sets the label %s of a Job's pods itself", label.name()).hint("remove it").onKey()
		}
	}
}

func refuseJobSelector(selector *field) {
	selector.refuse("the server makes a Job's selector itself").hint("remove %s", selector.name()).onKey()
}

func checkJobSpec(spec *field) {
	spec.notNegative("parallelism", "completions", "activeDeadlineSeconds", "backoffLimit", "ttlSecondsAfterFinished")
	spec.gated("managedBy", 32).atMostBytes(63).ifSet(checkControllerName)
	checkIndexes(spec)

	failures := spec.gated("podFailurePolicy", 26)
	replacement := spec.gated("podReplacementPolicy", 29).exactlyOneOf("Failed", "TerminatingOrFailed")
	if failures.isSet() && replacement.is("TerminatingOrFailed") {
		replacement.mustBe(`"Failed" in a Job with a podFailurePolicy`).because(failures)
	}
	spec.get("template").required().ifSet(func(template *field) {
		pod := newPod(template)
		if restart := pod.spec.get("restartPolicy"); failures.isSet() && restart.is("OnFailure") {
			restart.mustBe(`"Never" in a Job with a podFailurePolicy`).because(failures)
		} else if pod.spec.isSet() {
			restart.requiredOneOf("OnFailure", "Never")
		}
		pod.check()
		for _, rule := range failures.get("rules").atMostItems(20).items() {
			checkFailureRule(rule, spec, pod)
		}
	})
}

// isJobTemplate reports whether a Job's spec is in a CronJob, where the server fills in fewer defaults.
func isJobTemplate(spec *field) bool { return spec.parent.parent != nil }

func checkControllerName(name *field) {
	if name.isText() && len(validation.IsDomainPrefixedPath(nil, name.text())) > 0 {
		name.mustBe(`a domain and a path, such as "example.com/controller"`)
	}
}

// checkIndexes checks the settings for Jobs whose pods are numbered.
func checkIndexes(spec *field) {
	const mostIndexes = 100_000
	mode := spec.gated("completionMode", 22).exactlyOneOf("NonIndexed", "Indexed")
	retries, failed := spec.gated("backoffLimitPerIndex", 29).atLeast(0), spec.gated("maxFailedIndexes", 29).atLeast(0)
	success := spec.gated("successPolicy", 31)
	if !mode.isSet() || mode.is("NonIndexed") {
		for _, setting := range []*field{retries, failed, success} {
			setting.needs(mode, `"Indexed"`)
		}
	}
	if !mode.is("Indexed") {
		return
	}
	completions := spec.get("completions")
	// The default of one completion is for a Job that sets no parallelism.
	if spec.get("parallelism").between(0, mostIndexes).isSet() || isJobTemplate(spec) {
		completions.requiredWhen(mode)
	}
	count := completions.integerOr(1)
	if failed.isSet() {
		retries.requiredWhen(failed)
		failed.between(0, min(count, mostIndexes))
	}
	if retries.isSet() && count > mostIndexes {
		failed.requiredBetween(0, mostIndexes/10)
		spec.get("parallelism").between(0, mostIndexes/10)
	}
	if success.isSet() {
		for _, rule := range success.get("rules").required().atMostItems(20).items() {
			checkSuccessRule(rule, count)
		}
	}
}

func checkSuccessRule(rule *field, completions int64) {
	indexes, count := rule.get("succeededIndexes"), rule.get("succeededCount")
	if !indexes.isSet() {
		count.requiredWhen(indexes)
	} else if indexes.isText() {
		listed, ok := countIndexes(indexes.text(), completions)
		if !ok {
			indexes.mustBe(`rising indexes below %d, such as "0,2-4"`, completions)
			return
		}
		completions = listed
	}
	count.between(0, completions)
}

// countIndexes counts the indexes in a list such as "0,2-4", and reports whether they rise and stay below limit.
func countIndexes(list string, limit int64) (int64, bool) {
	if list == "" {
		return 0, true
	}
	count, previous := int64(0), int64(-1)
	for interval := range strings.SplitSeq(list, ",") {
		firstText, lastText, isRange := strings.Cut(interval, "-")
		if !isRange {
			lastText = firstText
		}
		first, firstErr := strconv.ParseInt(firstText, 10, 32)
		last, lastErr := strconv.ParseInt(lastText, 10, 32)
		if firstErr != nil || lastErr != nil || first <= previous || isRange && last <= first || last >= limit {
			return 0, false
		}
		count, previous = count+last-first+1, last
	}
	return count, true
}

func checkFailureRule(rule, job *field, pod *pod) {
	if action := rule.get("action").requiredOneOf("FailJob", "FailIndex", "Ignore", "Count"); action.is("FailIndex") {
		job.get("backoffLimitPerIndex").requiredWhen(action)
	}
	codes, conditions := rule.get("onExitCodes"), rule.get("onPodConditions").atMostItems(20)
	if conditions.isEmpty() {
		codes.requiredWhen(conditions)
	} else {
		codes.excludedBy(conditions)
	}
	for _, condition := range conditions.items() {
		condition.get("type").requiredInForm(labelKey)
		if status := condition.get("status").oneOf("True", "False", "Unknown"); isJobTemplate(job) && !job.since(34) {
			status.required()
		}
	}
	codes.ifSet(func(codes *field) { checkExitCodes(codes, pod) })
}

func checkExitCodes(codes *field, pod *pod) {
	operator := codes.get("operator").requiredOneOf("In", "NotIn")
	if name := codes.get("containerName"); name.isText() && pod.container(name.text()) == nil {
		name.refuse("the pod has no container named %s", name.shown())
	}
	previous := int64(math.MinInt64)
	for _, value := range codes.get("values").required().atMostItems(255).items() {
		code, ok := value.integer()
		switch {
		case !ok:
			continue
		case code == 0 && operator.is("In"):
			value.refuse(`the exit code 0 is no failure, and cannot be used with the operator "In"`).because(operator)
		case code <= previous:
			value.refuse("exit codes must be listed in rising order, but %d follows %d", code, previous)
		}
		previous = code
	}
}
