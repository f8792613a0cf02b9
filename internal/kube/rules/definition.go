package rules

import (
	"strings"

	"addgen.dev/addgen/internal/diag"
)

// checkDefinition checks a CustomResourceDefinition.
func checkDefinition(object *field) {
	spec := object.get("spec").required()
	if !spec.isSet() {
		return
	}
	checkDefinitionGroup(object, spec.get("group"))
	spec.get("names").required().ifSet(checkDefinitionNames)
	checkNameIs(object, spec.get("names").get("plural"), spec.get("group"))
	spec.get("scope").requiredOneOf("Namespaced", "Cluster")
	if preserve := spec.get("preserveUnknownFields"); preserve.isTrue() {
		preserve.mustBe("false").hint("set x-kubernetes-preserve-unknown-fields in the schema")
	}
	checkDefinitionVersions(spec.get("versions").required())
	spec.with("conversion", checkConversion)
}

func checkDefinitionGroup(object, group *field) {
	name := group.requiredInForm(dnsSubdomain).text()
	if name != "" && !strings.Contains(name, ".") {
		group.mustBe(`a domain with a dot, such as "example.com"`)
	}
	if !isKubernetesDomain(name) {
		return
	}
	approval := object.get("metadata").get("annotations").get("api-approved.kubernetes.io").requiredWhen(group)
	if text := approval.text(); text != "" && !strings.HasPrefix(text, "unapproved") && !strings.Contains(text, "://") {
		approval.mustBe(`the address of the API's approval, or a reason that starts with "unapproved"`)
	}
}

func checkDefinitionNames(names *field) {
	kindName := form{func(text string) []string { return letterLabel.faults(strings.ToLower(text)) }, "letters and digits, starting with a letter", 63}
	names.get("plural").requiredInForm(letterLabel)
	names.get("singular").inForm(letterLabel)
	names.get("shortNames").eachInForm(letterLabel)
	names.get("categories").eachInForm(letterLabel)
	kind, list := names.get("kind").requiredInForm(kindName), names.get("listKind").inForm(kindName)
	if list.isEmpty() {
		kind.atMostBytes(kindName.longest - len("List"))
	} else if list.is(kind.text()) {
		list.mustBe("another name than kind").because(kind)
	}
}

func checkDefinitionVersions(versions *field) {
	names := distinct{}
	var stored *field
	for _, version := range versions.items() {
		names.add(version.get("name").requiredInForm(letterLabel))
		if storage := version.get("storage"); storage.isTrue() && stored != nil {
			storage.refuse("only one version can be the storage version").because(stored)
		} else if !storage.isOff() {
			stored = storage
		}
		if deprecated := version.get("deprecated"); deprecated.isOff() {
			version.get("deprecationWarning").needs(deprecated, "true")
		}
		version.get("deprecationWarning").atMostBytes(256)
		version.get("schema").get("openAPIV3Schema").required().ifSet(checkRootSchema)
		version.each("additionalPrinterColumns", checkPrinterColumn)
		version.get("subresources").with("scale", checkScaleSubresource)
	}
	if stored == nil && versions.size() > 0 {
		versions.refuse("one version must have storage set to true").onKey()
	}
}

func checkPrinterColumn(column *field) {
	column.require("name")
	column.get("type").requiredOneOf("string", "integer", "number", "boolean", "date")
	column.get("format").oneOf("int32", "int64", "float", "double", "byte", "date", "date-time", "password")
	checkJSONPath(column.get("jsonPath").required(), ".")
}

func checkScaleSubresource(scale *field) {
	checkJSONPath(scale.get("specReplicasPath").required(), ".spec.")
	checkJSONPath(scale.get("statusReplicasPath").required(), ".status.")
	checkJSONPath(scale.get("labelSelectorPath"), ".spec.", ".status.")
}

func checkJSONPath(path *field, prefixes ...string) {
	for _, prefix := range prefixes {
		if path.text() == "" || strings.HasPrefix(path.text(), prefix) {
			return
		}
	}
	path.mustBe("a path that starts with %s", diag.Choices(prefixes))
}

func checkConversion(conversion *field) {
	strategy, webhook := conversion.get("strategy").requiredOneOf("None", "Webhook"), conversion.get("webhook")
	if strategy.is("None") {
		webhook.get("clientConfig").excludedBy(strategy)
		webhook.get("conversionReviewVersions").forbiddenWhen(strategy)
	} else if strategy.is("Webhook") && webhook.requiredWhen(strategy).isSet() {
		checkClientConfig(webhook.get("clientConfig"))
		checkReviewVersions(webhook.get("conversionReviewVersions"))
	}
}
