package crd

import (
	"cmp"
	"slices"
	"sort"
	"strings"

	celgo "github.com/google/cel-go/cel"
	"github.com/google/cel-go/common/types"
	"github.com/google/cel-go/common/types/ref"
	"k8s.io/apiextensions-apiserver/pkg/apiserver/schema/cel"
	celconfig "k8s.io/apiserver/pkg/apis/cel"
	apiservercel "k8s.io/apiserver/pkg/cel"

	"addgen.dev/addgen/internal/credential"
	"addgen.dev/addgen/internal/data"
	"addgen.dev/addgen/internal/diag"
	"addgen.dev/addgen/internal/kube"
	"addgen.dev/addgen/internal/memo"
)

// An evaluation runs the compiled rules on one resource. The library's own
// validator would compile them again, for its own release, and gives no exact paths.
type evaluation struct {
	// faulty holds, as text, the paths of the values with a known error in them.
	faulty   map[string]bool
	budget   int64
	problems []diag.Problem
}

// Check returns the rules that a new resource breaks. It takes the result of [Schema.Default] and
// the resource as it was written, and leaves out the rules on values that hold one of the known errors.
func (s *Schema) Check(resource, written kube.Object, known []diag.Problem) []diag.Problem {
	problems := evaluate(s.root, resource, nil, known)
	for i := range problems {
		// If only one of the fields that a rule reads is written, that is the one to change.
		p := &problems[i]
		p.Related = slices.DeleteFunc(p.Related, func(path data.Path) bool { return data.At(written, path) == nil })
		if len(p.Related) == 1 && p.Related[0].HasPrefix(p.Path) {
			p.Path, p.Related = p.Related[0], nil
		}
	}
	return problems
}

func evaluate(n *node, value any, path data.Path, known []diag.Problem) []diag.Problem {
	if n == nil {
		return nil
	}
	e := &evaluation{faulty: map[string]bool{}, budget: celconfig.RuntimeCELCostBudget}
	for _, problem := range known {
		if problem.Severity == diag.Error {
			e.markFaulty(problem.Path)
		}
	}
	e.walk(n, value, path)
	return e.problems
}

func (e *evaluation) markFaulty(path data.Path) {
	for length := range len(path) + 1 {
		e.faulty[path[:length].String()] = true
	}
}

func (e *evaluation) walk(n *node, value any, path data.Path) {
	if n == nil || value == nil {
		return
	}
	if n.compiled != nil && (len(e.faulty) == 0 || !e.faulty[path.String()]) {
		for _, r := range n.rules {
			// A rule about the old value waits for an update, unless it can do without one.
			if r.Program != nil && e.budget >= 0 && (!r.UsesOldSelf || r.OptionalOldSelf != nil && *r.OptionalOldSelf) {
				e.apply(n.compiled, r, value, path)
			}
		}
	}
	switch value := value.(type) {
	case data.Map:
		for _, key := range data.SortedKeys(value) {
			if child := cmp.Or(n.properties[key], n.values); child != nil {
				e.walk(child, value[key], path.Key(key))
			}
		}
	case []any:
		for i, item := range value {
			e.walk(n.items, item, path.Index(i))
		}
	}
}

func (c *compiled) run(program celgo.Program, value any) (result ref.Val, cost int64, err error) {
	result, details, err := program.Eval(map[string]any{cel.ScopedVarName: cel.UnstructuredToVal(value, c.schema), cel.OldScopedVarName: types.OptionalNone})
	if spent := details.ActualCost(); spent != nil {
		cost = int64(min(*spent, celconfig.RuntimeCELCostBudget+1))
	}
	return result, cost, err
}

func (e *evaluation) apply(c *compiled, r rule, value any, path data.Path) {
	result, cost, err := c.run(r.Program, value)
	if e.budget -= cost; result == types.True && e.budget >= 0 {
		return
	}
	subject, source := "the "+data.Get[string](value, "kind"), shorten(r.Rule)
	if len(path) > 0 {
		subject = kube.ShortName(path)
	}
	words, problem := c.message(r, value, path), kube.Errorf(diag.InvalidObject, path, "")
	switch {
	case e.budget < 0 || cost > celconfig.PerCallLimit:
		problem.Message, problem.Hint, e.budget = subject+" is too large for the server to check against the rules of its CRD", "split the object", -1
	case err != nil:
		problem.Message = subject + " makes a rule of its CRD fail with " + diag.Value(withoutCredentials(err.Error(), lastKey(path), value))
		if problem.Hint = "the rule is " + source; words != "" {
			problem.Message += ": " + words
		}
	case words == "":
		problem.Message = subject + " breaks this rule of its CRD: " + source
	default:
		problem.Message, problem.Hint = subject+" breaks a rule of its CRD: "+words, "the rule is "+source
	}
	if e.budget >= 0 {
		c.locate(&problem, r, value)
	}
	e.problems = append(e.problems, problem)
}

// message returns the CRD's own words for a broken rule, or "".
func (c *compiled) message(r rule, value any, path data.Path) string {
	words := r.Message
	if r.CompilationResult.MessageExpression != nil {
		if result, _, err := c.run(r.CompilationResult.MessageExpression, value); err == nil {
			words = cmp.Or(strings.TrimSpace(withoutCredentials(data.Get[string](result.Value()), lastKey(path), value)), words)
		}
	}
	return strings.TrimSuffix(shorten(words), ".")
}

// withoutCredentials hides those of a value in a text that a rule computed from it. name says what the value is for.
func withoutCredentials(text, name string, value any) string {
	switch value := value.(type) {
	case string:
		if strings.Contains(text, value) && credential.Possible(name, value) {
			return strings.ReplaceAll(text, value, "***")
		}
	case data.Map:
		for _, key := range data.SortedKeys(value) {
			text = withoutCredentials(text, cmp.Or(variableOf(value, key), key), value[key])
		}
	case []any:
		for _, item := range value {
			text = withoutCredentials(text, name, item)
		}
	}
	return text
}

// variableOf returns the name in a pair of name and value, if key is its value.
func variableOf(pair data.Map, key string) string {
	if key != "value" {
		return ""
	}
	return data.Get[string](pair, "name")
}

func lastKey(path data.Path) (key string) {
	for _, step := range path {
		key = cmp.Or(step.Key, key)
	}
	return key
}

// shorten puts text on one line of bounded length.
func shorten(text string) string {
	const longest = 300
	line := []rune(strings.Join(strings.Fields(text), " "))
	if len(line) > longest {
		line = append(line[:longest], '…')
	}
	return diag.Printable(string(line))
}

// selfFields matches what a rule reads, and pathSteps the steps of its fieldPath, such as .a['b.c'].
var (
	selfFields = memo.Regexp(`\bself((?:\.\??\w+)+)`)
	pathSteps  = memo.Regexp(`\.([^.\[]+)|\['(.*?)'\]`)
)

// locate narrows a problem to the field that the rule names or the entry that breaks it, and relates the fields that it reads.
func (c *compiled) locate(problem *diag.Problem, r rule, value any) {
	whole := problem.Path
	for _, match := range selfFields().FindAllStringSubmatch(r.Rule, -1) {
		var read data.Path
		for name := range strings.SplitSeq(strings.ReplaceAll(match[1][1:], "?", ""), ".") {
			if key, _ := apiservercel.Unescape(name); data.At(value, read.Key(key)) != nil {
				read = read.Key(key)
			} else {
				break
			}
		}
		if path := whole.Join(read); read != nil && !slices.ContainsFunc(problem.Related, path.Overlaps) {
			problem.Related = append(problem.Related, path)
		}
	}
	switch entry := c.firstBreach(r, value); {
	case r.NormalizedRuleFieldPath != "":
		for _, step := range pathSteps().FindAllStringSubmatch(r.FieldPath, -1) {
			problem.Path = problem.Path.Key(step[1] + step[2])
		}
	case entry != nil:
		problem.Path, problem.Related = whole.Join(entry), []data.Path{whole}
	}
}

// firstBreach returns the item of a list, or the entry of a map, up to which a rule holds. It is nil if the rule needs some.
func (c *compiled) firstBreach(r rule, value any) data.Path {
	var steps data.Path
	var first func(count int) any
	if items, isList := value.([]any); isList {
		for i := range items {
			steps = append(steps, data.Step{Index: i, InList: true})
		}
		first = func(count int) any { return items[:count] }
	} else if entries, isMap := value.(data.Map); isMap && c.schema.AdditionalProperties != nil {
		keys := data.SortedKeys(entries)
		steps, first = data.Keys(keys...), func(count int) any { return data.Without(entries, keys[count:]...) }
	}
	breaks := func(count int) bool {
		result, _, _ := c.run(r.Program, first(count))
		return result != types.True
	}
	if len(steps) == 0 || breaks(0) {
		return nil
	}
	i := sort.Search(len(steps)-1, func(i int) bool { return breaks(i + 1) })
	return steps[i : i+1]
}
