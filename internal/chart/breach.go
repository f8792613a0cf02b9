package chart

import (
	"encoding/json"
	"fmt"
	"math/big"
	"slices"
	"strconv"

	"github.com/santhosh-tekuri/jsonschema/v6"
	"github.com/santhosh-tekuri/jsonschema/v6/kind"
	"helm.sh/helm/v4/pkg/chart/common"

	"addgen.dev/addgen/internal/data"
	"addgen.dev/addgen/internal/diag"
)

// breaches words what a schema refuses. It never quotes a string, which may be a secret.
type breaches struct {
	chart *Chart
	// given holds the request's values, and final those over the chart's.
	given, final data.Map
	// at is the place of the values that the schema is for.
	at data.Path
}

func (b breaches) problems(breach *jsonschema.ValidationError) []diag.Problem {
	path := b.pathOf(breach)
	var problems []diag.Problem
	switch reason := breach.ErrorKind.(type) {
	case *kind.Schema, *kind.Group, *kind.Reference, *kind.AllOf:
		for _, cause := range breach.Causes {
			problems = append(problems, b.problems(cause)...)
		}
	case *kind.AnyOf, *kind.OneOf:
		return b.alternatives(path, breach.Causes)
	case *kind.Required:
		return missingValues(path, reason.Missing)
	case *kind.DependentRequired:
		return missingValues(path, reason.Missing)
	case *kind.Dependency:
		return missingValues(path, reason.Missing)
	case *kind.AdditionalProperties:
		known := candidates{b.chart.outline()}.at(path).fieldNames()
		for _, key := range reason.Properties {
			others := slices.DeleteFunc(slices.Clone(known), func(name string) bool { return name == key })
			problem := b.chart.unknownValue(b.givenAs(path.Key(key)), diag.Nearest(key, others))
			problem.Message = fmt.Sprintf("the schema of %s %s allows no %s", b.chart.Name, b.chart.Version, nameOf(problem.Path))
			problem.Unwaivable = true
			problems = append(problems, problem)
		}
	case *kind.Type:
		return []diag.Problem{b.wrongType(path, reason.Want)}
	case *kind.Enum:
		problem := b.invalid(path, "be "+diag.Choices(plainItems(reason.Want)))
		problem.Suggest(diag.Nearest(data.Get[string](reason.Got), data.Items[string](reason.Want)))
		return []diag.Problem{problem}
	default:
		return []diag.Problem{b.invalid(path, demandOf(reason))}
	}
	return problems
}

// alternatives reports a value that fits none of several schemas by the only one that takes its type.
func (b breaches) alternatives(path data.Path, causes []*jsonschema.ValidationError) []diag.Problem {
	var types []string
	var others [][]diag.Problem
	for _, cause := range causes {
		for len(cause.Causes) == 1 {
			cause = cause.Causes[0]
		}
		if reason, isType := cause.ErrorKind.(*kind.Type); isType && len(b.pathOf(cause)) == len(path) {
			types = data.AppendNew(types, reason.Want...)
		} else {
			others = append(others, b.problems(cause))
		}
	}
	if len(others) == 1 {
		return others[0]
	} else if len(others) == 0 && len(types) > 0 {
		return []diag.Problem{b.wrongType(path, types)}
	}
	problem := b.invalid(path, "fit one of the forms that the chart's schema allows")
	var ways []string
	for _, problems := range others {
		if len(problems) > 0 {
			ways = data.AppendNew(ways, problems[0].Message)
		}
	}
	if len(ways) > 0 {
		problem.Hint = "either " + diag.OneOf(ways)
	}
	return []diag.Problem{problem}
}

func (b breaches) pathOf(breach *jsonschema.ValidationError) data.Path {
	path := b.at
	for _, token := range breach.InstanceLocation {
		if _, inList := data.At(b.final, path).([]any); inList {
			index, _ := strconv.Atoi(token)
			path = path.Index(index)
		} else {
			path = path.Key(token)
		}
	}
	return path
}

// givenAs returns where a final value was set: a subchart gets its globals from the charts above it.
func (b breaches) givenAs(path data.Path) data.Path {
	inner := path[len(b.at):]
	for depth := 0; depth < len(b.at) && inner.HasPrefix(data.Keys(common.GlobalKey)); depth++ {
		if above := b.at[:depth].Join(inner); data.Has(b.given, above) {
			return above
		}
	}
	return path
}

func (b breaches) invalid(path data.Path, demand string) diag.Problem {
	path = b.givenAs(path)
	return diag.Problem{Severity: diag.Error, Code: diag.InvalidValue, Path: path, Message: nameOf(path) + " must " + demand}
}

func (b breaches) wrongType(path data.Path, types []string) diag.Problem {
	wanted := make([]string, len(types))
	for i, name := range types {
		wanted[i] = typeName(name)
	}
	found := data.At(b.final, path)
	problem := b.invalid(path, fmt.Sprintf("be %s, not %s", diag.OneOf(wanted), diag.TypeOf(found)))
	problem.Code = diag.WrongType
	if found != nil && shapeOf(found) == "" && slices.Contains(types, "string") {
		problem.Hint = "put it in quotes"
	}
	return problem
}

// typeName says in words what JSON Schema calls a type.
func typeName(name string) string {
	switch name {
	case "object":
		return "a map"
	case "array":
		return "a list"
	case "integer":
		return "a whole number"
	case "null":
		return name
	}
	return "a " + name
}

func missingValues(parent data.Path, keys []string) []diag.Problem {
	problems := make([]diag.Problem, len(keys))
	for i, key := range keys {
		problems[i] = diag.Problem{Severity: diag.Error, Code: diag.MissingField, Path: parent.Key(key), Message: "the chart needs " + nameOf(parent.Key(key))}
	}
	return problems
}

// demandOf ends a sentence that starts with "the value must".
func demandOf(reason jsonschema.ErrorKind) string {
	bound := func(relation string, want, got *big.Rat) string {
		wanted, _ := want.Float64()
		found, _ := got.Float64()
		return fmt.Sprintf("be %s %s, not %s", relation, strconv.FormatFloat(wanted, 'f', -1, 64), strconv.FormatFloat(found, 'f', -1, 64))
	}
	switch r := reason.(type) {
	case *kind.Const:
		return "be " + diag.Choices(plainItems([]any{r.Want}))
	case *kind.Minimum:
		return bound("at least", r.Want, r.Got)
	case *kind.Maximum:
		return bound("at most", r.Want, r.Got)
	case *kind.ExclusiveMinimum:
		return bound("more than", r.Want, r.Got)
	case *kind.ExclusiveMaximum:
		return bound("less than", r.Want, r.Got)
	case *kind.MultipleOf:
		return bound("a multiple of", r.Want, r.Got)
	case *kind.Pattern:
		return "match " + r.Want
	case *kind.Format:
		return "have the format " + r.Want
	case *kind.MinLength:
		return "have at least " + diag.Count(r.Want, "character")
	case *kind.MaxLength:
		return "have at most " + diag.Count(r.Want, "character")
	case *kind.MinItems:
		return "have at least " + diag.Count(r.Want, "item")
	case *kind.MaxItems:
		return "have at most " + diag.Count(r.Want, "item")
	case *kind.MinProperties:
		return "have at least " + diag.Count(r.Want, "key")
	case *kind.MaxProperties:
		return "have at most " + diag.Count(r.Want, "key")
	case *kind.UniqueItems:
		return "hold no item twice"
	case *kind.FalseSchema:
		return "not be set"
	}
	if keywords := reason.KeywordPath(); len(keywords) > 0 {
		return fmt.Sprintf("meet the rule %q of the chart's schema", keywords[0])
	}
	return "be something else, by the chart's schema"
}

// plainItems returns a schema's values with ordinary numbers.
func plainItems(values []any) []any {
	plain := slices.Clone(values)
	for i, value := range plain {
		if number, isNumber := value.(json.Number); isNumber {
			plain[i], _ = number.Float64()
		}
	}
	return plain
}
