package policy_test

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"cuelang.org/go/cue"
	"cuelang.org/go/cue/cuecontext"

	"addgen.dev/addgen/internal/cuepkg"
	"addgen.dev/addgen/internal/data"
	"addgen.dev/addgen/internal/diag"
	"addgen.dev/addgen/internal/policy"
)

func pick[T any](r *rand.Rand, choices ...T) T { return choices[r.IntN(len(choices))] }

// The generated policies have no defaults, alternatives of maps or empty maps, whose rules are addgen's own.
var (
	declarations = []string{
		"cluster: _", "cluster: {...}", "X=cluster: _, _copy: X", `cluster: vars: a: *"x" | string`, `cluster: vars: {a: *b | string, b: *"x" | string}`,
	}
	whens = []string{
		"true", `cluster.labels.env == "prod"`, "cluster.vars.a != _|_", `cluster["name"] != "b"`, "len(cluster) > 2",
	}
	matches = []string{
		`kind: "Pod"`, `kind: =~"^P" | "Service"`, `kind: !="Pod"`, `metadata: name: cluster.name`, `metadata: namespace?: "x"`,
		`{metadata: _, if metadata.namespace == _|_ {kind: "Pod"}}`,
	}
	constraints = []string{
		`metadata: namespace!: _`, `metadata: namespace: "x"`, `metadata: namespace?: !="y"`, `metadata: namespace?: _|_`,
		`metadata: name: cluster.name`, `metadata: name: =~"^[ab\(cluster.vars.a)]"`, `metadata: namespace?: _wanted`,
		`metadata: labels?: [string]: cluster.labels.env`, `metadata: finalizers?: [...=~"^a"]`, `metadata: finalizers: list.Contains("a")`,
		`metadata: {name: _, if name == "a" {namespace!: "x"}}`, `metadata: {for k in ["name", "namespace"] {(k)?: !="b"}}`,
		`metadata: {if cluster.vars.a != _|_ {labels!: _}}`, `metadata: matchN(1, [{namespace!: _}, {labels!: _}])`,
		// These see fields that they do not name.
		`metadata: struct.MinFields(3)`, `{metadata: {}, _count: len(metadata) & <4}`, `X=metadata: {_count: len(X) & >1}`,
		`metadata: M={_count: len(M) & <3}`, `metadata: [=~"^name"]: !="x"`, `metadata: close({name: _, namespace?: _, labels?: _})`,
		`{_keys: [for key, _ in object.metadata {key}] & list.MaxItems(2)}`, `metadata: _shape`,
	}
)

// TestPoliciesAgreeWithCUE judges a fleet with one package, which shares all that it can, and
// each object alone with the CUE library. There an object complies if unification gives it back unchanged.
func TestPoliciesAgreeWithCUE(t *testing.T) {
	r, outcomes := rand.New(rand.NewPCG(*seed, 0)), map[string]int{}
	for range *rounds {
		text := fmt.Sprintf("import (\"list\", \"struct\")\n_use: [list.Min, struct.MinFields]\n_shape: namespace?: \"y\"\nPolicies: p: {\n%s\n_wanted: %s\nmessage: \"m\"\nwhen: %s\nmatch: %s\nobject: %s\nobject: %s\n}\n",
			pick(r, declarations...), pick(r, `"x"`, "cluster.vars.a"), pick(r, whens...), pick(r, matches...), pick(r, constraints...), pick(r, constraints...))
		stock := cuecontext.New().CompileString(text)
		if stock.Validate() != nil || stock.Err() != nil {
			continue
		}
		loaded, objects := load(t, text), someObjects(r)
		for range 8 {
			facts := data.Map{"name": pick(r, "a", "b"), "labels": data.Map{"env": pick(r, "prod", "dev")}, "vars": data.Map{pick(r, "a", "a", "a", "b"): pick(r, "x", "y")}}
			breaches, mistakes := loaded.Check(policy.Cluster{Facts: facts, FactNames: cluster.FactNames}, objects)
			filled := stock.LookupPath(cue.ParsePath("Policies.p")).FillPath(cue.ParsePath("cluster"), facts)
			applies, _ := filled.LookupPath(cue.ParsePath("when")).Bool()
			if diag.HasErrors(mistakes) {
				if outcomes["mistake"]++; facts["vars"].(data.Map)["a"] != nil || !strings.Contains(mistakes[0].Message, "cluster.vars.a is not set") {
					t.Fatalf("with %v: %s\n%s", facts, mistakes[0].Message, text)
				}
				continue
			}
			for i, object := range objects {
				want := applies && holds(filled, "match", object.Data) && !holds(filled, "object", object.Data)
				got := slices.ContainsFunc(breaches, func(b policy.Breach) bool { return b.Object == i })
				if outcomes[fmt.Sprint(want)]++; got != want {
					t.Fatalf("with %v, is %v a breach? CUE says %v, and addgen %v\n%s", facts, object.Data, want, got, text)
				}
			}
		}
	}
	t.Logf("breaches, passes and mistakes: %v", outcomes)
	if outcomes["true"] < *rounds || outcomes["false"] < *rounds || outcomes["mistake"] == 0 {
		t.Errorf("the cases are too alike: %v", outcomes)
	}
}

func someObjects(r *rand.Rand) (objects []policy.Object) {
	for range 6 {
		metadata := data.Map{
			"name": pick(r, "a", "b", "x"), "namespace": pick[any](r, nil, "x", "y"),
			"labels": pick[any](r, nil, data.Map{"tier": "prod"}), "finalizers": pick[any](r, nil, []any{"a"}, []any{"ab", "b"}),
		}
		data.DropNulls(metadata)
		objects = append(objects, policy.Object{Data: data.Map{"apiVersion": "v1", "kind": pick(r, "Pod", "Service"), "metadata": metadata}, Verdicts: new(policy.Verdicts)})
	}
	return objects
}

func holds(filled cue.Value, part string, object data.Map) bool {
	unified := filled.FillPath(cue.ParsePath(part), object).LookupPath(cue.ParsePath(part))
	plain, err := cuepkg.Plain(unified)
	return unified.Validate(cue.Concrete(true)) == nil && err == nil && data.Equal(plain, object)
}
