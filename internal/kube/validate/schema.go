package validate

import (
	"fmt"
	"slices"

	"addgen.dev/addgen/internal/data"
	"addgen.dev/addgen/internal/diag"
	"addgen.dev/addgen/internal/kube"
	"addgen.dev/addgen/internal/kube/api"
)

// A validator compares a custom resource, which has its defaults, with the OpenAPI schema of its CRD.
type validator struct {
	cursor
	*definition
	version kube.Version
	// written is the resource without its defaults.
	written kube.Object
	// prunes is set where the schema names every field, which it does not inside anyOf and the like.
	prunes bool
	// tolerant is set under x-kubernetes-preserve-unknown-fields, where the server refuses no unknown field.
	tolerant bool
	// dropsStatus is set if the server checks only the structure of status, and then drops it.
	dropsStatus bool
}

func schemaForm(schema data.Map) api.Form {
	if data.Get[bool](schema, "x-kubernetes-int-or-string") {
		return api.IntOrString
	}
	switch schema["type"] {
	case "string":
		return api.String
	case "boolean":
		return api.Bool
	case "integer":
		return api.Int64
	case "number":
		return api.Float
	case "array":
		return api.List
	case "object":
		return api.Map
	}
	return api.Any
}

func (v *validator) validate(value any, schema data.Map) {
	form := schemaForm(schema)
	if value == nil {
		if form != api.Any && len(v.path) > 0 && v.path[len(v.path)-1].InList && !data.Get[bool](schema, "nullable") {
			v.mustBe(describe(form), value)
		}
		return
	}
	if !fits(value, form) {
		v.wrongType(value, form)
		return
	}
	before := len(v.problems)
	switch typed := value.(type) {
	case data.Map:
		v.validateMap(typed, schema)
	case []any:
		v.validateList(typed, schema)
	}
	if v.checksValues() {
		v.checkBounds(value, schema)
		if !hasErrors(v.problems[before:]) {
			v.checkAlternatives(value, schema)
		}
	}
}

func (v *validator) checksValues() bool {
	return !v.dropsStatus || len(v.path) == 0 || v.path[0].Key != "status"
}

func (v *validator) validateMap(fields, schema data.Map) {
	properties := data.Get[data.Map](schema, "properties")
	isResource := len(v.path) == 0 || data.Get[bool](schema, "x-kubernetes-embedded-resource")
	preserves := data.Get[bool](schema, "x-kubernetes-preserve-unknown-fields")
	open := !v.prunes || preserves || schema["additionalProperties"] == true
	wasTolerant := v.tolerant
	v.tolerant = wasTolerant || preserves
	var meant []string
	for key, value := range fields {
		v.enterKey(key)
		property, declared := properties[key].(data.Map)
		others, takesOthers := schema["additionalProperties"].(data.Map)
		switch {
		case isResource && key == "metadata":
			v.validateMetadata(value, property)
		case declared:
			v.validate(value, property)
		case isResource && (key == "apiVersion" || key == "kind"):
			v.validate(value, data.Map{"type": "string"})
		case takesOthers:
			v.validate(value, others)
		case !open:
			meant = append(meant, v.unknownProperty(properties)...)
		}
		v.leave()
	}
	v.tolerant = wasTolerant
	if !v.checksValues() {
		return
	}
	v.checkRequired(fields, schema, meant)
	if isResource {
		v.checkRequired(fields, data.Map{"required": []any{"apiVersion", "kind"}}, nil)
	}
}

// validateMetadata leaves the fields of metadata to their built-in type. A schema can only restrict the name.
func (v *validator) validateMetadata(metadata any, schema data.Map) {
	if embedded := len(v.path) > 1; embedded {
		w := walker{cursor: v.cursor, version: v.version, object: data.Map{"kind": v.kind}}
		w.walk(metadata, api.Metadata())
		v.cursor = w.cursor
	}
	if name := data.Get[string](metadata, "name"); name != "" {
		v.enterKey("name")
		v.validate(name, data.Get[data.Map](schema, "properties", "name"))
		v.leave()
	}
}

// unknownProperty reports the key at the cursor, and returns the fields that it probably stands for.
func (v *validator) unknownProperty(properties data.Map) []string {
	fields := data.Get[data.Map](data.At(v.written, v.path.Parent()))
	key, names := v.path.LastKey(), data.SortedKeys(properties)
	problem := v.reportUnknownKey(v.kind)
	if v.tolerant || len(properties) == 0 {
		problem.Severity = diag.Warning
		problem.Message += ", so the server drops it"
	}
	listFields(problem, names)
	problem.Suggest(diag.Nearest(key, slices.DeleteFunc(slices.Clone(names), func(name string) bool { return fields[name] != nil })))
	if problem.Replacement != "" {
		return []string{problem.Replacement}
	}
	for _, name := range names {
		if data.Get[data.Map](properties, name, "properties", key) != nil && name != "status" {
			problem.Hint = fmt.Sprintf("%s belongs under %s", key, kube.WithoutIndexes(v.path.Parent().Key(name)))
			return []string{name}
		}
	}
	return nil
}

func (v *validator) checkRequired(fields, schema data.Map, meant []string) {
	for _, name := range data.Items[string](schema, "required") {
		property := data.Get[data.Map](schema, "properties", name)
		value, present := fields[name]
		if value != nil || present && data.Get[bool](property, "nullable") || slices.Contains(meant, name) {
			continue
		}
		v.enterKey(name)
		v.report(diag.InvalidObject, "%s is required", kube.ShortName(v.path))
		v.leave()
	}
}

func (v *validator) validateList(items []any, schema data.Map) {
	itemSchema, faulty := data.Get[data.Map](schema, "items"), map[int]bool{}
	for i, item := range items {
		before := len(v.problems)
		v.enterIndex(i)
		v.validate(item, itemSchema)
		v.leave()
		faulty[i] = len(v.problems) > before
	}
	if listType := schema["x-kubernetes-list-type"]; listType == "set" || listType == "map" {
		var keys []listKey
		for _, name := range data.Items[string](schema, "x-kubernetes-list-map-keys") {
			keys = append(keys, listKey{name: name})
		}
		v.checkUnique(items, keys, faulty)
	}
}

// checkAlternatives applies allOf, anyOf, oneOf and not.
func (v *validator) checkAlternatives(value any, schema data.Map) {
	for _, part := range data.Items[data.Map](schema, "allOf") {
		v.problems = append(v.problems, v.try(value, part)...)
	}
	for _, keyword := range []string{"anyOf", "oneOf"} {
		alternatives := data.Items[data.Map](schema, keyword)
		var failures []string
		for _, alternative := range alternatives {
			if problems := v.try(value, alternative); len(problems) > 0 {
				failures = append(failures, problems[0].Message)
			}
		}
		switch matched := len(alternatives) - len(failures); {
		case len(alternatives) > 0 && matched == 0:
			v.report(diag.InvalidObject, "%s has none of the forms that its CRD allows", v.subject()).Hint = "either " + diag.OneOf(failures)
		case keyword == "oneOf" && matched > 1:
			v.report(diag.InvalidObject, "%s has %d of the forms that its CRD allows, and must have exactly one", v.subject(), matched)
		}
	}
	if ruledOut, ok := schema["not"].(data.Map); ok && len(v.try(value, ruledOut)) == 0 {
		v.report(diag.InvalidObject, "%s has a form that its CRD rules out", v.subject())
	}
}

func (v *validator) subject() string {
	if len(v.path) == 0 {
		return "the " + v.kind
	}
	return kube.ShortName(v.path)
}

// try returns the problems that a value has with a partial schema, without reporting them.
func (v *validator) try(value any, schema data.Map) []diag.Problem {
	trial := *v
	trial.path, trial.problems, trial.prunes = slices.Clone(v.path), nil, false
	trial.validate(value, schema)
	sortProblems(trial.problems)
	return trial.problems
}
