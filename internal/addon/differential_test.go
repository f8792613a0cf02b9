package addon_test

import (
	"bytes"
	"encoding/json"
	"flag"
	"maps"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"cuelang.org/go/cue"
	"cuelang.org/go/cue/cuecontext"
	"github.com/google/go-cmp/cmp"

	"addgen.dev/addgen/internal/addon"
	"addgen.dev/addgen/internal/cuepkg"
	"addgen.dev/addgen/internal/data"
	"addgen.dev/addgen/internal/schema"
	"addgen.dev/addgen/internal/tree"
)

var (
	seed   = flag.Uint64("seed", 1, "the seed of the generated addons")
	inputs = flag.Int("inputs", 400, "how many pairs of an addon and a cluster to try")
)

const fleetSize = 8

// An outcome is what an addon makes of a cluster.
type outcome struct {
	// Refused names the part that fails, if one does.
	Refused string
	// Objects is in JSON, and Rules holds the messages of those that apply.
	Objects string
	Rules   []string
}

// TestAddonsMeanWhatTheyMeanInCUE gives each generated addon a fleet, whose clusters
// share evaluations, and holds each result against that of the CUE library alone.
func TestAddonsMeanWhatTheyMeanInCUE(t *testing.T) {
	builtIn, outcomes := addon.NewCatalog(addon.Options{}), map[string]int{}
	for round := range uint64(*inputs / fleetSize) {
		g := &generator{Rand: rand.New(rand.NewPCG(*seed, round))}
		declarations := g.addon()
		file := func(declarations []string) string { return header + strings.Join(declarations, "\n") }
		text, cut := file(declarations), g.IntN(len(declarations))
		loaded, faults := builtIn.With(&cuepkg.Module{FS: fstest.MapFS{
			"schemas/mine/a.cue": {Data: []byte(file(declarations[:cut]))},
			"schemas/mine/b.cue": {Data: []byte(file(declarations[cut:]))},
		}}).Addon("mine")
		if loaded == nil {
			t.Fatalf("round %d: %s\n%s", round, faults[0].Message, text)
		}
		stock := cuecontext.New().CompileString(strings.ReplaceAll(text, "\n#Params: ", "\n#Own: ") + settingsInCUE)
		if stock.Err() != nil {
			t.Fatalf("round %d: %v\n%s", round, stock.Err(), text)
		}
		valid := cluster{data.Map{}, data.Map{"cluster": inputValues["cluster"][0], "version": inputValues["version"][0], "tags": inputValues["tags"][0]}}
		for range fleetSize {
			c := g.neighbour(valid)
			want, got := byCUE(stock, c), byAddgen(loaded, c)
			if diff := cmp.Diff(want, got); diff != "" {
				t.Fatalf("round %d, with %v (-CUE +addgen):\n%s\n%s", round, c, diff, text)
			}
			if outcomes[want.Refused]++; want.Refused == "" {
				valid = c
			}
		}
	}
	t.Logf("%d gave objects; refused: %d for parameters, %d by rules, %d by objects", outcomes[""], outcomes["params"], outcomes["Rules"], outcomes["Objects"])
	if len(outcomes) < 4 || outcomes[""] < *inputs/4 {
		t.Errorf("the inputs are too alike: %v", outcomes)
	}
}

func byAddgen(a *addon.Addon, c cluster) outcome {
	var checker schema.Checker
	params := checker.Check(a.Params, tree.FromData(c.entry), data.Keys("addons", "mine"))
	if len(checker.Problems) > 0 {
		return outcome{Refused: "params"}
	}
	inputs := data.Merge(c.inputs, data.Map{"params": data.Merge(params.(data.Map), data.Map{"version": "v1.0.0"})})
	rules, faults := a.Rules(inputs)
	if faults != nil {
		return outcome{Refused: "Rules"}
	}
	given, faults := a.Objects(inputs)
	if faults != nil {
		return outcome{Refused: "Objects"}
	}
	var found outcome
	var objects []any
	for _, object := range given {
		objects = append(objects, object.Data)
	}
	for _, rule := range rules {
		found.Rules = append(found.Rules, rule.Message)
	}
	return found.with(objects)
}

// settingsInCUE adds, to the addon's own parameters, the common settings that the generated clusters have.
const settingsInCUE = `
#Params: {#Own, enabled: *true | bool, namespace: *"kube-system" | string, labels?: [string]: string, version: "v1.0.0"}`

func byCUE(root cue.Value, c cluster) outcome {
	text, err := root.LookupPath(cue.ParsePath("#Params")).FillPath(cue.Path{}, c.entry).MarshalJSON()
	if err != nil {
		return outcome{Refused: "params"}
	}
	// Templates get the parameters as JSON text, with the keys in order and the numbers as they are.
	var sorted any
	decoder := json.NewDecoder(bytes.NewReader(text))
	decoder.UseNumber()
	_ = decoder.Decode(&sorted) // CUE wrote it
	text, _ = json.Marshal(sorted)
	params := json.RawMessage(text)
	run := func(group string) cue.Value {
		path := cue.ParsePath("cluster")
		return root.LookupPath(cue.ParsePath(group)).FillPath(path, data.Merge(c.inputs, data.Map{"params": params})).LookupPath(path)
	}
	var found outcome
	template := run("Rules.all")
	if template.Validate() != nil {
		return outcome{Refused: "Rules"}
	}
	for rules, _ := template.LookupPath(cue.ParsePath("rules")).Fields(); rules.Next(); {
		if applies, _ := rules.Value().LookupPath(cue.ParsePath("when")).Bool(); applies {
			message, _ := rules.Value().LookupPath(cue.ParsePath("message")).String()
			found.Rules = append(found.Rules, message)
		}
	}
	var objects []any
	for _, group := range []string{"Objects.first", "Objects.second"} {
		var more []any
		template := run(group)
		text, err := template.LookupPath(cue.ParsePath("objects")).MarshalJSON()
		if template.Validate(cue.Concrete(true)) != nil || err != nil || json.Unmarshal(text, &more) != nil {
			return outcome{Refused: "Objects"}
		}
		for _, object := range more {
			// To Kubernetes, a null field is an absent one.
			maps.DeleteFunc(data.Get[data.Map](object, "data"), func(_ string, value any) bool { return value == nil })
		}
		objects = append(objects, more...)
	}
	return found.with(objects)
}

// with completes an outcome. Order is left out, also in JSON text, since CUE promises none for fields.
func (o outcome) with(objects []any) outcome {
	texts := make([]string, len(objects))
	for i, object := range objects {
		object = data.MapScalars(object, func(scalar any) any {
			var marshalled data.Map
			if json.Unmarshal([]byte(data.Get[string](scalar)), &marshalled) == nil && marshalled != nil {
				return []any{"JSON", marshalled}
			}
			return scalar
		})
		text, _ := json.Marshal(object) // plain values always encode
		texts[i] = string(text)
	}
	slices.Sort(texts)
	slices.Sort(o.Rules)
	o.Objects = strings.Join(texts, "\n")
	return o
}
