package chart

import (
	"bytes"
	"errors"
	"fmt"
	"net/url"
	"slices"
	"strings"

	"github.com/santhosh-tekuri/jsonschema/v6"
	helm "helm.sh/helm/v4/pkg/chart/v2"

	"addgen.dev/addgen/internal/data"
	"addgen.dev/addgen/internal/diag"
)

const (
	schemaFile     = "values.schema.json"
	schemaLocation = "file:///" + schemaFile
)

// A valuesSchema is a chart's values.schema.json.
type valuesSchema struct {
	*jsonschema.Schema
	// external lists the references to other files and hosts, which count as allowing anything.
	external []string
}

// compileSchema returns nil for a chart that has none.
func compileSchema(text []byte) (*valuesSchema, error) {
	if text == nil {
		return nil, nil
	}
	document, err := jsonschema.UnmarshalJSON(bytes.NewReader(text))
	if err != nil {
		return nil, fmt.Errorf("%s is not valid JSON: %w", schemaFile, err)
	}
	schema := &valuesSchema{external: dropExternalReferences(document)}
	compiler := jsonschema.NewCompiler()
	compiler.UseLoader(jsonschema.SchemeURLLoader{}) // it knows no scheme, so it loads nothing
	if err = compiler.AddResource(schemaLocation, document); err == nil {
		schema.Schema, err = compiler.Compile(schemaLocation)
	}
	if err != nil {
		return nil, fmt.Errorf("%s is not a valid schema: %s", schemaFile, strings.Join(strings.Fields(err.Error()), " "))
	}
	return schema, nil
}

func dropExternalReferences(document any) (dropped []string) {
	// An address may be relative to the schema's own.
	base := resolve(schemaLocation, data.Get[string](document, "$id"))
	own := []string{base}
	var referrers []data.Map
	var visit func(value any)
	visit = func(value any) {
		for _, item := range data.Get[[]any](value) {
			visit(item)
		}
		for key, field := range data.Get[data.Map](value) {
			switch text, isText := field.(string); {
			case isText && key == "$id":
				own = append(own, resolve(base, text))
			case isText && key == "$ref":
				referrers = append(referrers, value.(data.Map))
			default:
				visit(field)
			}
		}
	}
	visit(document)
	for _, referrer := range referrers {
		if file, _, _ := strings.Cut(data.Get[string](referrer, "$ref"), "#"); !slices.Contains(own, resolve(base, file)) {
			dropped = data.AppendNew(dropped, file)
			delete(referrer, "$ref")
		}
	}
	slices.Sort(dropped)
	return dropped
}

// resolve returns the file that an address names. One that is no URL stays as it is.
func resolve(base, address string) string {
	address, _, _ = strings.Cut(address, "#")
	if from, err := url.Parse(base); err == nil {
		if to, err := from.Parse(address); err == nil {
			return to.String()
		}
	}
	return address
}

// ExternalSchemas returns the files and addresses that the chart's schemas refer to, and that are never read.
func (c *Chart) ExternalSchemas() (external []string) {
	c.root.each(nil, func(p *part, _ data.Path) {
		if schema, _ := p.schema(); schema != nil {
			external = data.AppendNew(external, schema.external...)
		}
	})
	return external
}

// checkSchemas checks the final values of the chart and of each subchart that is on.
func (c *Chart) checkSchemas(r Request) []diag.Problem {
	hasSchema := false
	c.root.each(nil, func(p *part, _ data.Path) { hasSchema = hasSchema || p.Schema != nil })
	if !hasSchema {
		return nil
	}
	settled, top, err := c.prepare(r)
	if err != nil {
		return nil // rendering reports it
	}
	var problems []diag.Problem
	final, _ := top.Table("Values")
	c.root.each(nil, func(p *part, at data.Path) {
		if p.Schema == nil || !isOn(settled, at) {
			return
		}
		schema, err := p.schema()
		if err == nil {
			err = schema.Validate(data.At(final.AsMap(), at))
		}
		if breach, isBreach := errors.AsType[*jsonschema.ValidationError](err); isBreach {
			problems = append(problems, breaches{c, r.Values, final.AsMap(), at}.problems(breach)...)
		} else if err != nil {
			problems = append(problems, diag.Problem{Severity: diag.Error, Code: diag.BrokenAddon, Message: fmt.Sprintf("the chart %s fails: %v", p.Name(), err)})
		}
	})
	slices.SortStableFunc(problems, func(a, b diag.Problem) int {
		return strings.Compare(a.Path.String()+"\x00"+a.Message, b.Path.String()+"\x00"+b.Message)
	})
	return slices.CompactFunc(problems, func(a, b diag.Problem) bool { return slices.Equal(a.Path, b.Path) })
}

func isOn(settled *helm.Chart, at data.Path) bool {
	return len(at) == 0 || slices.ContainsFunc(settled.Dependencies(), func(sub *helm.Chart) bool {
		return sub.Name() == at[0].Key && isOn(sub, at[1:])
	})
}

// declare adds the schema's fields to an outline.
func (s *valuesSchema) declare(outline *Value) {
	// Definitions that refer to each other can describe far more places than they have bytes.
	left := 100_000
	var add func(v *Value, schema *jsonschema.Schema, outer []*jsonschema.Schema, applies bool)
	add = func(v *Value, schema *jsonschema.Schema, outer []*jsonschema.Schema, applies bool) {
		if schema == nil {
			return
		}
		if left--; left < 0 || slices.Contains(outer, schema) {
			v.Open = true
			return
		}
		outer = append(slices.Clip(outer), schema)
		if v.Doc == "" {
			v.Doc = schema.Description
		}
		if applies && schema.Types != nil {
			v.Types = schema.Types.ToStrings()
		}
		if applies && schema.Enum != nil {
			v.Choices = plainItems(schema.Enum.Values)
		}
		for _, same := range append([]*jsonschema.Schema{schema.Ref}, schema.AllOf...) {
			add(v, same, outer, applies)
		}
		for _, branch := range slices.Concat(schema.AnyOf, schema.OneOf, []*jsonschema.Schema{schema.Then, schema.Else}) {
			add(v, branch, outer, false)
		}
		for _, name := range data.SortedKeys(schema.Properties) {
			add(v.entry(name), schema.Properties[name], outer, applies)
		}
		for _, patterned := range schema.PatternProperties {
			add(v.entry(anyKey), patterned, outer, false)
		}
		for _, entries := range []any{schema.AdditionalProperties, schema.Items, schema.Items2020} {
			if entries, _ := entries.(*jsonschema.Schema); entries != nil {
				add(v.entry(anyKey), entries, outer, applies)
			}
		}
	}
	add(outline, s.Schema, nil, true)
}
