package crd

import (
	"fmt"
	"math"
	"slices"
	"strings"

	v1 "k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/v1"
	structural "k8s.io/apiextensions-apiserver/pkg/apiserver/schema"
	"k8s.io/apiextensions-apiserver/pkg/apiserver/schema/cel"
	"k8s.io/apiextensions-apiserver/pkg/apiserver/schema/cel/model"
	celconfig "k8s.io/apiserver/pkg/apis/cel"
	"k8s.io/apiserver/pkg/cel/environment"

	"addgen.dev/addgen/internal/data"
	"addgen.dev/addgen/internal/diag"
	"addgen.dev/addgen/internal/kube"
	"addgen.dev/addgen/internal/kube/api"
	"addgen.dev/addgen/internal/memo"
	"addgen.dev/addgen/internal/parallel"
)

const rulesKey = "x-kubernetes-validations"

// The server's limits on the estimated cost of a rule, and of all in a schema. The package that exports them would link gRPC.
const (
	ruleBudget   = 10_000_000
	schemaBudget = 100_000_000
)

// A node is a part of a schema that has rules, or leads to some.
type node struct {
	*compiled
	properties    map[string]*node
	items, values *node
}

// A site is a part of a schema that has rules or a default, with what its ancestors decide.
type site struct {
	node   *node
	schema data.Map
	path   data.Path
	// repeats is how often a resource can have the value, or +Inf.
	repeats float64
	// uncorrelated is set where the server cannot tell which old value a new one replaces.
	uncorrelated bool
	// inMap is set below additionalProperties, where the server does not check defaults.
	inMap bool
}

func (s site) hasRules() bool { return len(data.Get[[]any](s.schema, rulesKey)) > 0 }

// compiled holds the rules of one schema, wherever that is used.
type compiled struct {
	schema *structural.Structural
	rules  []rule
}

type rule struct {
	v1.ValidationRule
	cel.CompilationResult
}

// compilations serves all CRDs: their versions repeat each other, and many embed the same types.
var compilations memo.Cache[*compiled]

// compileAll fills in the sites' nodes, and returns the reasons for which the server would refuse their rules.
func compileAll(sites []site, cluster kube.Version) []diag.Problem {
	parallel.Do(len(sites), func(i int) {
		s := sites[i]
		text, isResource := withoutProse(s.schema), s.isResource()
		key := fmt.Append(slices.Clip(text), isResource, cluster.Minor)
		s.node.compiled = compilations.Get(key, func() *compiled { return compile(text, isResource, cluster) })
	})
	return judge(sites, cluster)
}

func (s site) isResource() bool {
	return len(s.path) == 0 || s.schema["x-kubernetes-embedded-resource"] == true
}

// findSites returns nil for a schema without rules. The path is a stack, so that such a schema costs no paths.
func findSites(s site, sites *[]site) *node {
	if s.schema == nil {
		return nil
	}
	below := func(schema any, most any, uncorrelated bool, keys ...string) *node {
		child := site{schema: data.Get[data.Map](schema), path: s.path, repeats: math.Inf(1), uncorrelated: s.uncorrelated || uncorrelated}
		child.inMap = s.inMap || keys[0] == "additionalProperties"
		for _, key := range keys {
			child.path = append(child.path, data.Step{Key: key})
		}
		if count, isBounded := most.(int64); isBounded && !math.IsInf(s.repeats, 1) {
			child.repeats = s.repeats * float64(count)
		}
		return findSites(child, sites)
	}
	var n node
	for name, property := range data.Get[data.Map](s.schema, "properties") {
		if child := below(property, int64(1), s.schema["x-kubernetes-map-type"] == "atomic", "properties", name); child != nil {
			if n.properties == nil {
				n.properties = map[string]*node{}
			}
			n.properties[name] = child
		}
	}
	n.items = below(s.schema["items"], s.schema["maxItems"], s.schema["x-kubernetes-list-type"] != "map", "items")
	n.values = below(s.schema["additionalProperties"], s.schema["maxProperties"], false, "additionalProperties")
	if s.hasRules() || n.properties != nil || n.items != nil || n.values != nil {
		s.node = new(n)
	}
	if s.hasRules() || s.schema["default"] != nil {
		s.path = slices.Clone(s.path)
		*sites = append(*sites, s)
	}
	return s.node
}

// compile returns nil for a malformed schema, and no rules for one whose type CEL cannot know.
func compile(text []byte, isResource bool, cluster kube.Version) *compiled {
	const optionalOldSelfOnByDefault = 30
	schema := convert(text)
	if schema == nil {
		return nil
	}
	if cluster.Minor < optionalOldSelfOnByDefault {
		for i := range schema.XValidations {
			schema.XValidations[i].OptionalOldSelf = nil
		}
	}
	c := &compiled{schema: schema}
	if isResource {
		c.schema = model.WithTypeAndObjectMeta(schema)
	}
	libraries := environment.MustBaseEnvSet(compatibility(cluster))
	results, _ := cel.Compile(schema, model.SchemaDeclType(schema, isResource), celconfig.PerCallLimit, libraries, cel.NewExpressionsEnvLoader())
	for i, result := range results {
		c.rules = append(c.rules, rule{schema.XValidations[i], result})
	}
	return c
}

func judge(sites []site, cluster kube.Version) []diag.Problem {
	var problems []diag.Problem
	var total, highest float64
	var costliest data.Path
	for _, s := range sites {
		if s.node.compiled == nil {
			continue
		}
		if len(s.node.rules) == 0 {
			problem := kube.Errorf(diag.InvalidObject, s.path.Key(rulesKey), "a value of no certain type cannot have rules")
			problem.Hint, problem.OnKey = "give it a type, or remove the rules", true
			problems = append(problems, problem)
		}
		for i, r := range s.node.rules {
			path, repeats := s.path.Key(rulesKey).Index(i), s.repeats
			if math.IsInf(repeats, 1) {
				repeats = float64(r.MaxCardinality)
			}
			cost := float64(r.MaxCost) * repeats
			if problem, refused := s.refusal(r, cost); refused {
				if problem.Path = path.Join(problem.Path); r.Error != nil {
					problem.Hint = s.needsNewer(i, cluster)
				}
				problems = append(problems, problem)
			} else if total += cost + float64(r.MessageExpressionMaxCost); cost > highest {
				highest, costliest = cost, path.Key("rule")
			}
		}
	}
	if total > schemaBudget {
		problems = append(problems, overBudget(costliest, "the schema's rules together, of which this is the costliest,", total/schemaBudget))
	}
	return problems
}

// needsNewer names the first release in which a rule compiles, or returns "".
func (s site) needsNewer(rule int, cluster kube.Version) string {
	text := withoutProse(s.schema)
	compiles := func(minor int) bool {
		return compile(text, s.isResource(), kube.Version{Minor: minor}).rules[rule].Error == nil
	}
	if cluster.Minor >= api.Newest.Minor || !compiles(api.Newest.Minor) {
		return ""
	}
	for !compiles(cluster.Minor) {
		cluster.Minor++
	}
	return fmt.Sprintf("it needs Kubernetes 1.%d", cluster.Minor)
}

// refusal returns a problem whose path is relative to the rule.
func (s site) refusal(r rule, cost float64) (problem diag.Problem, refused bool) {
	refuse := func(key, format string, args ...any) (diag.Problem, bool) {
		return kube.Errorf(diag.InvalidObject, data.Keys(key), format, args...), true
	}
	switch {
	case r.Error != nil:
		return refuse("rule", "the rule does not compile: %s", firstIssue(r.Error.Detail))
	case r.MessageExpressionError != nil:
		return refuse("messageExpression", "messageExpression does not compile: %s", firstIssue(r.MessageExpressionError.Detail))
	case r.Program == nil: // it is blank
	case cost > ruleBudget:
		return overBudget(data.Keys("rule"), "the rule", cost/ruleBudget), true
	case r.MessageExpressionMaxCost > ruleBudget:
		return overBudget(data.Keys("messageExpression"), "messageExpression", float64(r.MessageExpressionMaxCost)/ruleBudget), true
	case r.UsesOldSelf && s.uncorrelated:
		return refuse("rule", `a rule cannot use oldSelf within an atomic map, or a list whose x-kubernetes-list-type is not "map"`)
	case !r.UsesOldSelf && r.OptionalOldSelf != nil:
		return refuse("optionalOldSelf", "optionalOldSelf is only for a rule that uses oldSelf")
	case r.FieldPath != "" && r.NormalizedRuleFieldPath == "":
		return refuse("fieldPath", "fieldPath must lead to a field of the schema, and %q does not", r.FieldPath)
	}
	return problem, false
}

func overBudget(path data.Path, subject string, factor float64) diag.Problem {
	times := "over 100"
	if factor <= 100 {
		times = fmt.Sprintf("%.1f", math.Ceil(10*factor)/10)
	}
	problem := kube.Errorf(diag.InvalidObject, path, "%s could cost %s times as much as the server allows", subject, times)
	problem.Hint = "bound the lists, maps and strings in and around it with maxItems, maxProperties and maxLength"
	return problem
}

var issuePosition = memo.Regexp(`^.*ERROR: <input>:-?\d+:-?\d+: `)

// firstIssue leaves out the excerpts that CEL's compiler draws.
func firstIssue(detail string) string {
	line, _, _ := strings.Cut(detail, "\n")
	return diag.Printable(issuePosition().ReplaceAllString(line, ""))
}
