// Package crd applies the defaults and CEL rules in a CustomResourceDefinition's schema, with the API server's own code.
package crd

import (
	"encoding/json"
	"slices"
	"sync"

	"k8s.io/apiextensions-apiserver/pkg/apis/apiextensions"
	v1 "k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/v1"
	structural "k8s.io/apiextensions-apiserver/pkg/apiserver/schema"
	"k8s.io/apiextensions-apiserver/pkg/apiserver/schema/defaulting"
	"k8s.io/apiextensions-apiserver/pkg/apiserver/validation"
	kjson "k8s.io/apimachinery/pkg/util/json"
	"k8s.io/apimachinery/pkg/util/version"
	"k8s.io/kube-openapi/pkg/validation/spec"
	"k8s.io/kube-openapi/pkg/validation/strfmt"

	"addgen.dev/addgen/internal/data"
	"addgen.dev/addgen/internal/diag"
	"addgen.dev/addgen/internal/kube"
)

// A Schema is the openAPIV3Schema of one version of a CRD. It is safe for concurrent use.
type Schema struct {
	// Problems are those of the rules, with paths relative to the schema.
	Problems []diag.Problem

	// root is nil if there are no rules.
	root *node
	// defaults are those that the server checks.
	defaults []site
	// whole is converted when the first resource needs its defaults. It is nil if the schema is malformed.
	whole func() *structural.Structural
}

// New compiles a schema's rules as a cluster of the given version does.
func New(schema data.Map, cluster kube.Version) *Schema {
	const rulesOnByDefault = 25
	s := &Schema{whole: sync.OnceValue(func() *structural.Structural { return convert(withoutProse(schema)) })}
	var sites []site
	root := findSites(site{schema: schema, path: make(data.Path, 0, 64), repeats: 1}, &sites)
	slices.SortFunc(sites, func(a, b site) int { return a.path.Compare(b.path) })
	s.defaults = slices.DeleteFunc(slices.Clone(sites), func(s site) bool { return s.inMap || s.schema["default"] == nil })
	if cluster.Minor >= rulesOnByDefault {
		s.root, s.Problems = root, compileAll(slices.DeleteFunc(sites, func(s site) bool { return !s.hasRules() }), cluster)
	}
	return s
}

// CheckDefaults returns the problems of the schema's own defaults: those that conform finds in
// a part's default, which is at the path, and then the rules that it breaks.
func (s *Schema) CheckDefaults(conform func(part data.Map, path data.Path) []diag.Problem) []diag.Problem {
	var problems []diag.Problem
	for _, site := range s.defaults {
		path := site.path.Key("default")
		known := conform(site.schema, path)
		problems = slices.Concat(problems, known, evaluate(site.node, site.schema["default"], path, known))
	}
	return problems
}

// Default returns a copy of a resource as the server validates it: with its defaults, and without the nulls that it drops.
func (s *Schema) Default(resource kube.Object) kube.Object {
	// The trip through JSON also makes 1.0 the integer that kubectl would send.
	var sent kube.Object
	if text, err := json.Marshal(resource); err != nil || kjson.Unmarshal(text, &sent) != nil {
		return resource
	}
	defaulting.PruneNonNullableNullsWithoutDefaults(sent, s.whole())
	defaulting.Default(sent, s.whole())
	return sent
}

// HasFormat reports whether text is in a format such as date-time. The server passes any text for a format that it does not know.
func HasFormat(text, format string, cluster kube.Version) bool {
	schema := spec.StringProperty()
	schema.Format = format
	return format == "" || len(validation.GetUnrecognizedFormats(schema, compatibility(cluster))) > 0 ||
		!strfmt.Default.ContainsName(format) || strfmt.Default.Validates(format, text)
}

// compatibility returns the release whose features a server allows in a new schema: the one before its own, so that it can be rolled back.
func compatibility(cluster kube.Version) *version.Version {
	return version.MajorMinor(1, uint(max(cluster.Minor-1, 0)))
}

// withoutProse returns a schema as JSON, less the descriptions that make up most of a CRD and often are all that two schemas differ in.
func withoutProse(schema data.Map) []byte {
	var strip func(schema any) any
	strip = func(schema any) any {
		fields, isMap := schema.(data.Map)
		if !isMap {
			return schema
		}
		stripped := make(data.Map, len(fields))
		for key, value := range fields {
			switch key {
			case "description":
			case "items", "additionalProperties":
				stripped[key] = strip(value)
			case "properties":
				properties := data.Map{}
				for name, property := range data.Get[data.Map](value) {
					properties[name] = strip(property)
				}
				stripped[key] = properties
			default:
				stripped[key] = value
			}
		}
		return stripped
	}
	text, _ := json.Marshal(strip(schema)) // without text, convert finds the schema malformed
	return text
}

// convert returns nil for a malformed schema, which is the rules' to report.
func convert(text []byte) *structural.Structural {
	var written v1.JSONSchemaProps
	var internal apiextensions.JSONSchemaProps
	if kjson.Unmarshal(text, &written) != nil || v1.Convert_v1_JSONSchemaProps_To_apiextensions_JSONSchemaProps(&written, &internal, nil) != nil {
		return nil
	}
	schema, err := structural.NewStructural(&internal)
	if err != nil || !isComplete(schema) {
		return nil
	}
	return schema
}

// isComplete reports whether each list has a schema for its items, which Kubernetes' code takes for granted.
func isComplete(schema *structural.Structural) bool {
	ok := true
	(&structural.Visitor{Structural: func(s *structural.Structural) bool {
		ok = ok && (s.Type != "array" || s.Items != nil)
		return false
	}}).Visit(schema)
	return ok
}
