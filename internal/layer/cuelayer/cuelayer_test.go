package cuelayer

import (
	"encoding/json"
	"fmt"
	"os"
	"strings"
	"testing"

	"cuelang.org/go/cue/cuecontext"
	"github.com/google/go-cmp/cmp"

	"addgen.dev/addgen/internal/data"
	"addgen.dev/addgen/internal/diag"
	"addgen.dev/addgen/internal/tree"
)

func readText(t *testing.T, name, text string) File {
	t.Helper()
	file := Read(diag.NewSource(name, []byte(text)), NewImports(os.ReadFile))
	if file.Root == nil {
		t.Fatalf("%s: %s", text, file.Diagnostics[0].Message)
	}
	return file
}

func finalOf(values data.Map) *Final {
	return &Final{Root: tree.FromData(values), Complete: func(path data.Path) any { return data.At(values, path) }}
}

func TestALookUpAsksOnlyWhatTheEvaluationWould(t *testing.T) {
	program := readText(t, "a.cue", "addons: a: region: cluster.region").Program
	program.Start().Values(finalOf(data.Map{})) // the failure's hint asks for the whole instance
	final := finalOf(data.Map{"cluster": data.Map{"region": "r"}})
	complete := final.Complete
	final.Complete = func(path data.Path) any {
		if path.String() != "cluster.region" {
			t.Errorf("it asks for %q", path)
		}
		return complete(path)
	}
	if first, second := program.Start().Values(final), program.Start().Values(final); first != second {
		t.Error("the same answers give a second result")
	}
}

func jsonOf(node *tree.Node) string {
	text, _ := json.Marshal(node.Data())
	return string(text)
}

func TestPlainDataAndTheRest(t *testing.T) {
	for _, c := range []struct{ text, plain, evaluated string }{
		{`a: b: 1, a: c: [-2.5, null]`, `{"a":{"b":1,"c":[-2.5,null]}}`, ""},
		{`{"a": "x"}`, `{"a":"x"}`, ""},
		{`a: 1, b: 1 + 1`, `{"a":1}`, `{"b":2}`},
		{`a: 1, a: 1`, `{}`, `{"a":1}`},
		{`a: 'x', b: 1Ki`, `{}`, `{"a":"eA==","b":1024}`},
		{`_h: x: 1, a: _h, a: {y: 2}`, `{}`, `{"a":{"x":1,"y":2}}`},
		{`a: [{x: 1}, 1 + 1]`, `{}`, `{"a":[{"x":1},2]}`},
		{`a: {x: 1, [string]: int}`, `{}`, `{"a":{"x":1}}`},
		{`a: x: 1, if true {a: y: 2}`, `{"a":{"x":1}}`, `{"a":{"y":2}}`},
		{`addons: a: {x: 1, labels: {y: 2, z: 1 + 2}}`, `{"addons":{"a":{"x":1}}}`, `{"addons":{"a":{"labels":{"y":2,"z":3}}}}`},
	} {
		file, evaluated := readText(t, "a.cue", c.text), ""
		if file.Program != nil {
			evaluated = jsonOf(file.Program.Start().Values(finalOf(data.Map{})).Root)
		}
		if plain := jsonOf(file.Root); plain != c.plain || evaluated != c.evaluated {
			t.Errorf("%s: got %s and %s, want %s and %s", c.text, plain, evaluated, c.plain, c.evaluated)
		}
	}
}

func TestALargeMapIsNotEvaluated(t *testing.T) {
	var keys strings.Builder
	for i := range 5000 {
		fmt.Fprintf(&keys, "k%d: \"v\"\n", i)
	}
	file := readText(t, "a.cue", "extraObjects: c: {metadata: name: cluster.name, data: {"+keys.String()+"}}")
	if plain, left := len(file.Root.Get("extraObjects", "c", "data").Fields), len(file.Program.declarations); plain != 5000 || left != 4 {
		t.Errorf("%d keys are plain, and %d fields are left to evaluate", plain, left)
	}
}

func TestResultsAreSharedOnlyIfTheReadValuesAre(t *testing.T) {
	program := readText(t, "a.cue", `a: "in \(cluster.region)"`).Program
	valuesFor := func(name, region string) *Values {
		return program.Start().Values(finalOf(data.Map{"cluster": data.Map{"name": name, "region": region}}))
	}
	first := valuesFor("one", "eu")
	if valuesFor("two", "eu") != first {
		t.Error("a cluster that differs only in what is not read was evaluated again")
	}
	if got := jsonOf(valuesFor("one", "us").Root); got != `{"a":"in us"}` {
		t.Error(got)
	}
}

func TestFinalValuesReadBackAsCUE(t *testing.T) {
	value := data.Map{"_a": "\\(x)\n\"\x00é", "#b": []any{nil, int64(-7), 1e21, 2.0}, "": data.Map{}, "c": true}
	text := appendCUE(nil, value, nil)
	var got any
	if err := cuecontext.New().CompileBytes(text).Decode(&got); err != nil {
		t.Fatalf("%s: %v", text, err)
	}
	if diff := cmp.Diff(value, got); diff != "" {
		t.Errorf("%s\n%s", text, diff)
	}
}

func TestMentionsOfFieldsWithoutAValue(t *testing.T) {
	final := finalOf(data.Map{"cluster": data.Map{"name": "a"}})
	for text, want := range map[string]string{
		`name: string`:         "",
		`[=~"^n"]: string`:     "",
		`x?: int`:              "cluster.x",
		`x!: int`:              "cluster.x",
		`x: >1`:                "cluster.x",
		`x: *null | int`:       "cluster.x",
		`x: [string]: int`:     "cluster.x",
		`x: y?: int`:           "cluster.x cluster.x.y",
		`x: [...{y?: int}]`:    "cluster.x cluster.x[0].y(shared)",
		`{_h, _h: {x?: int}}`:  "cluster.x(shared)",
		`{_h, _h: {x: null}}`:  "cluster.x(shared)",
		`[=~"^other"]: string`: `cluster=~"^other"(shared)`,
	} {
		var got []string
		for _, mention := range readText(t, "a.cue", "cluster: "+text).Program.Start().Check(final).Unmatched {
			got = append(got, mention.Path.String()+mention.Pattern+map[bool]string{true: "(shared)"}[mention.Shared])
		}
		if strings.Join(got, " ") != want {
			t.Errorf("%s: got %q, want %q", text, got, want)
		}
	}
}

func TestFalseOverrides(t *testing.T) {
	earlier := readText(t, "base.cue", `_a: *1 | int, #B: 2, _idle: 3, x: _a + #B`).Program
	for text, want := range map[string]int{
		`_a: 2`:                 1,
		`_a: 2, #B: 3`:          2,
		`cluster: _a: 2`:        1,
		`if true {_a: 2}`:       1,
		`_a: 2, y: _a`:          0,
		`c: _a: 2, y: c._a`:     0,
		`_a: 2, y: "\(_a)"`:     0,
		`_idle: 4, _another: 1`: 0,
	} {
		if got := readText(t, "later.cue", text).Program.FalseOverrides(earlier); len(got) != want {
			t.Errorf("%s: got %d diagnostics, want %d", text, len(got), want)
		}
	}
}
