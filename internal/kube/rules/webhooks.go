package rules

import (
	"net/url"
	"slices"
	"strings"

	"addgen.dev/addgen/internal/data"
)

func checkWebhooks(object *field) {
	names := distinct{}
	object.each("webhooks", func(webhook *field) {
		name := webhook.get("name").requiredInForm(dnsSubdomain)
		if name.text() != "" && strings.Count(name.text(), ".") < 2 {
			name.mustBe(`a domain of at least three parts, such as "pods.example.com"`)
		}
		names.add(name)
		webhook.get("sideEffects").requiredOneOf("None", "NoneOnDryRun")
		webhook.get("failurePolicy").exactlyOneOf("Fail", "Ignore")
		webhook.get("matchPolicy").exactlyOneOf("Equivalent", "Exact")
		webhook.get("reinvocationPolicy").exactlyOneOf("Never", "IfNeeded")
		webhook.get("timeoutSeconds").between(1, 30)
		webhook.with("namespaceSelector", checkLabelSelector)
		webhook.with("objectSelector", checkLabelSelector)
		webhook.each("rules", checkWebhookRule)
		checkReviewVersions(webhook.get("admissionReviewVersions"))
		checkClientConfig(webhook.get("clientConfig"))
		for _, condition := range webhook.gated("matchConditions", 28).atMostItems(64).items() {
			condition.get("name").requiredInForm(labelKey)
			condition.require("expression")
		}
	})
}

func checkReviewVersions(versions *field) {
	versions.required().withoutRepeats().eachInForm(letterLabel)
	if listed := data.Items[string](versions.value); len(listed) > 0 && !slices.Contains(listed, "v1") && !slices.Contains(listed, "v1beta1") {
		versions.refuse(`%s must include "v1" or "v1beta1"`, versions.name())
	}
}

func checkClientConfig(config *field) {
	config.required().ifSet(func(config *field) { config.exactlyOneKey("url", "service") })
	config.with("url", checkWebhookURL)
	config.with("service", func(service *field) {
		checkServiceReference(service)
		path := service.get("path")
		checkAbsolutePath(path)
		if path.text() == "" || path.is("/") {
			return
		}
		for segment := range strings.SplitSeq(strings.TrimSuffix(path.text()[1:], "/"), "/") {
			if !dnsSubdomain.accepts(segment) {
				path.mustBe(`a path whose parts are %s`, dnsSubdomain.allowed)
			}
		}
	})
}

func checkServiceReference(service *field) {
	service.require("namespace", "name")
	service.get("port").between(1, maxPort)
}

// checkWebhookURL does not show the address, which may hold credentials.
func checkWebhookURL(address *field) {
	switch parsed, err := url.Parse(address.text()); {
	case !address.isText():
	case err != nil || parsed.Scheme != "https" || parsed.Host == "":
		address.refuse(`url must start with "https://" and a host`)
	case parsed.User != nil || parsed.RawQuery != "" || parsed.Fragment != "":
		address.refuse("url cannot have a user, a query or a fragment")
	}
}

func checkWebhookRule(rule *field) {
	rule.get("scope").exactlyOneOf("*", "Cluster", "Namespaced")
	rule.get("operations").eachOneOf("*", "CREATE", "UPDATE", "DELETE", "CONNECT")
	rule.each("apiVersions", func(version *field) { version.required() })
	for _, key := range []string{"operations", "apiGroups", "apiVersions"} {
		list := rule.get(key).required()
		for _, item := range list.items() {
			if item.is("*") && list.size() > 1 {
				item.refuse(`%s cannot have other entries beside "*"`, key)
			}
		}
	}
	checkWebhookResources(rule.get("resources").required())
}

// checkWebhookResources refuses entries that a wildcard already covers. The
// server sees a wildcard for subresources only in the entries after it, and "*" only beside the last plain entry.
func checkWebhookResources(resources *field) {
	wildcards := distinct{}
	var lastPlain *field
	for _, item := range resources.items() {
		resource, subresource, hasSubresource := strings.Cut(item.required().text(), "/")
		if item.is("*/*") && resources.size() > 1 {
			item.refuse(`resources cannot have other entries beside "*/*"`)
		}
		if !hasSubresource {
			lastPlain = item
		}
		for _, wildcard := range []string{resource + "/*", "*/" + subresource} {
			if first := wildcards[wildcard]; first != nil && hasSubresource {
				item.refuse("%s is already covered by %q", item.shown(), wildcard).because(first)
			}
		}
		wildcards[item.text()] = item
	}
	if all := wildcards["*"]; all != nil && lastPlain.text() != "" && !lastPlain.is("*") {
		lastPlain.refuse(`%s is already covered by "*"`, lastPlain.shown()).because(all)
	}
}

func checkAPIService(object *field) {
	spec := object.get("spec")
	group, version := spec.get("group").inForm(dnsSubdomain), spec.get("version").requiredInForm(letterLabel)
	if version.text() != "" && !version.is("v1") {
		group.requiredWhen(version)
	}
	checkNameIs(object, version, group)
	spec.get("groupPriorityMinimum").requiredBetween(1, 20000)
	spec.get("versionPriority").requiredBetween(1, 1000)
	service, bundle, insecure := spec.get("service"), spec.get("caBundle"), spec.get("insecureSkipTLSVerify")
	if service.isSet() {
		checkServiceReference(service)
	} else {
		bundle.forbiddenWhen(service)
	}
	if insecure.isTrue() && !service.isSet() {
		insecure.needs(service, "set")
	} else if insecure.isTrue() {
		bundle.forbiddenWhen(insecure)
	}
}

// checkNameIs refuses an object whose name is not the two fields, joined by a dot.
func checkNameIs(object, first, second *field) {
	name, want := object.get("metadata").get("name"), first.text()+"."+second.text()
	if name.text() != "" && first.text() != "" && (second.text() != "" || first.is("v1")) && !name.is(want) {
		name.mustBe("%q, which is %s and %s", want, first.fullName(), second.fullName()).suggest(want).because(first, second)
	}
}
