package rules

import (
	"regexp/syntax"
	"slices"
	"strings"

	"addgen.dev/addgen/internal/data"
)

const (
	intOrString   = "x-kubernetes-int-or-string"
	keepsUnknown  = "x-kubernetes-preserve-unknown-fields"
	listType      = "x-kubernetes-list-type"
	listKeys      = "x-kubernetes-list-map-keys"
	embedsObjects = "x-kubernetes-embedded-resource"
)

// checkRootSchema checks that a custom resource's schema is structural: that it gives each field one type.
func checkRootSchema(schema *field) {
	schema.get("type").oneOf("object")
	if nullable := schema.get("nullable"); nullable.isTrue() {
		nullable.mustBe("false at the top of a schema")
	}
	schema.with("additionalProperties", func(rest *field) {
		rest.refuse("the top of a schema cannot have additionalProperties").hint("use %s", keepsUnknown).onKey()
	})
	properties := schema.get("properties")
	properties.get("apiVersion").get("type").oneOf("string")
	properties.get("kind").get("type").oneOf("string")
	properties.get("metadata").get("type").oneOf("object")
	for name, property := range properties.get("metadata").get("properties").entries() {
		if name != "name" && name != "generateName" {
			property.refuse("a schema can restrict only the name and generateName of metadata").onKey()
		}
	}
	checkSchema(schema)
}

func checkSchema(schema *field) {
	if !schema.isMap() {
		return
	}
	checkSchemaType(schema)
	for key, value := range schema.entries() {
		checkSchemaKeyword(key, value)
	}
}

func checkSchemaType(schema *field) {
	kind := schema.get("type").oneOf("object", "array", "string", "integer", "number", "boolean")
	if kind.isEmpty() && !schema.get(intOrString).isTrue() && !schema.get(keepsUnknown).isTrue() {
		kind.refuse("the schema of %s needs a type", schema.name()).hint("for a value of any type, set %s to true", keepsUnknown)
	}
	if kind.is("array") {
		schema.get("items").requiredWhen(kind)
	}
}

func checkSchemaKeyword(keyword string, value *field) {
	schema := value.parent
	switch keyword {
	case "properties":
		for _, property := range value.entries() {
			checkSchema(property)
		}
	case "items":
		if value.isSet() && !value.isMap() && (value.size() > 0 || schema.get("type").is("array")) {
			value.mustBe("one schema")
		}
		checkSchema(value)
	case "additionalProperties":
		if !value.isMap() && !value.isTrue() && !value.isOff() {
			value.mustBe("a schema, true or false")
		}
		if properties := schema.get("properties"); properties.size() > 0 && !value.isTrue() {
			value.excludedBy(properties)
		}
		checkSchema(value)
	case "$ref", "id", "definitions", "dependencies", "patternProperties", "additionalItems":
		if !value.isBlank() {
			value.refuse("the schema of a custom resource cannot use %s", keyword).onKey()
		}
	case "allOf", "anyOf", "oneOf", "not":
		checkAlternatives(value)
	case "uniqueItems":
		if value.isTrue() {
			value.mustBe("false").hint(`set %s to "set"`, listType)
		}
	case "pattern":
		if _, err := syntax.Parse(value.text(), syntax.Perl); err != nil {
			value.mustBe("a regular expression in Go's syntax")
		}
	case keepsUnknown:
		if value.isFalse() {
			value.refuse("%s can only be true", keyword).hint("remove it")
		}
	case embedsObjects:
		if value.isTrue() {
			schema.get("type").requiredOneOf("object")
			if schema.get("properties").size() == 0 && !schema.get(keepsUnknown).isTrue() {
				value.refuse("an embedded resource needs properties, or %s", keepsUnknown).onKey()
			}
		}
	case "x-kubernetes-map-type":
		value.exactlyOneOf("granular", "atomic")
		schema.get("type").requiredOneOf("object")
	case listType, listKeys:
		checkListType(schema)
	case "x-kubernetes-validations":
		for _, validation := range value.items() {
			validation.refusedOnlyIf(validation.since(25), func() { checkValidation(validation) })
		}
	}
}

// checkValidation checks what can be known of a CEL rule without compiling it.
func checkValidation(validation *field) {
	rule, message := validation.get("rule").required(), validation.get("message")
	for _, text := range []*field{rule, message, validation.get("messageExpression")} {
		if text.text() != "" && strings.TrimSpace(text.text()) == "" {
			text.refuse("%s cannot be blank", text.name())
		}
	}
	hasLines := func(text *field) bool { return strings.ContainsAny(strings.TrimSpace(text.text()), "\r\n") }
	if hasLines(message) {
		message.refuse("message must be one line")
	} else if hasLines(rule) && message.isEmpty() {
		message.refuse("a rule of several lines needs a message").because(rule)
	}
	validation.get("reason").exactlyOneOf("FieldValueInvalid", "FieldValueForbidden", "FieldValueRequired", "FieldValueDuplicate")
}

// checkAlternatives checks schemas that add conditions to a field, and so may not define it.
func checkAlternatives(alternatives *field) {
	schemas := alternatives.items()
	if alternatives.isMap() {
		schemas = []*field{alternatives}
	}
	if alternatives.step.Key == "anyOf" && len(schemas) == 2 && schemas[0].get("type").is("integer") && schemas[1].get("type").is("string") {
		return // the one way to spell out an integer or string
	}
	for _, schema := range schemas {
		for keyword, value := range schema.entries() {
			switch keyword {
			case "type", "description", "title", "default", "additionalProperties", "nullable", "x-kubernetes-validations":
				if !value.isEmpty() && (keyword != "nullable" || value.isTrue()) {
					value.refuse("%s cannot be set within allOf, anyOf, oneOf or not", keyword).hint("set it in the schema around them").onKey()
				}
			case "allOf", "anyOf", "oneOf", "not", "items":
				checkAlternatives(value)
			case "properties":
				for _, property := range value.entries() {
					checkAlternatives(property)
				}
			}
		}
	}
}

func checkListType(schema *field) {
	kind, keys, item := schema.get(listType).exactlyOneOf("atomic", "set", "map"), schema.get(listKeys), schema.get("items")
	if kind.isSet() {
		schema.get("type").requiredOneOf("array")
	}
	if !kind.is("map") {
		keys.forbiddenWhen(kind)
		if kind.is("set") && item.get("type").is("object") {
			item.get("x-kubernetes-map-type").requiredOneOf("atomic")
		}
		return
	}
	item.get("type").oneOf("object")
	for _, key := range keys.requiredWhen(kind).withoutRepeats().items() {
		switch property := item.get("properties").get(key.text()); {
		case !key.isText():
		case !property.isSet() || property.get("type").is("object", "array"):
			key.refuse("the key %s must be a scalar property of the items", key.shown())
		case !property.has("default") && !slices.Contains(data.Items[string](item.value, "required"), key.text()) && key.since(18):
			key.refuse("the key %s must be required in the items, or have a default", key.shown())
		}
	}
}
