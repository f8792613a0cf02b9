package schema_test

import (
	"encoding/json"
	"sync"
	"testing"

	"cuelang.org/go/cue"
	"cuelang.org/go/cue/cuecontext"

	"addgen.dev/addgen/internal/data"
	"addgen.dev/addgen/internal/diag"
	"addgen.dev/addgen/internal/document"
	"addgen.dev/addgen/internal/schema"
)

func TestCheck(t *testing.T) {
	for _, test := range []struct{ fields, yaml, want string }{
		{`x: *1 | int`, `{}`, `{"x":1}`},
		{`x?: {y: *1 | int}`, `{}`, `{}`},
		{`x: {y: *1 | int}`, `{}`, `{"x":{"y":1}}`},
		{`x: [...string]`, `{}`, `{"x":[]}`},
		{`x: *{a: "b"} | {[string]: string}`, `{}`, `{"x":{"a":"b"}}`},
		{`x: *{a: "b"} | {[string]: string}`, `{x: {c: 1.30}}`, `{"x":{"c":"1.30"}}`},
		{`x: *["a"] | [...string]`, `{x: [yes]}`, `{"x":["yes"]}`},
		{`x?: [...{y: *1 | int}]`, `{x: [{}]}`, `{"x":[{"y":1}]}`},
		{`x?: struct.MinFields(1) & {[string]: int}`, `{x: {a: 1}}`, `{"x":{"a":1}}`},
		{`x?: bool`, `{x: off}`, `{"x":false}`},
		{`x?: string | {y: *1 | int}`, `{x: {}}`, `{"x":{"y":1}}`},
		{`x?: {y?: int, ...}`, `{x: {z: on}}`, `{"x":{"z":true}}`},

		{`x: int`, `{}`, `p needs x`},
		{`x?: int & >=1 & <=3`, `{x: 4}`, `p.x must be an integer from 1 to 3, not 4`},
		{`x: *"a" | "b"`, `{x: c}`, `p.x must be "a" or "b", not "c"`},
		{`x?: =~"^a" @expect("a word with a")`, `{x: b}`, `p.x must be a word with a, not "b"`},
		{`x?: =~"^a" @secret()`, `{x: b}`, `p.x must be a string that matches ^a`},
		{`x?: {[=~"^a"]: int}`, `{x: {b: 1}}`, `a key of p.x must be a string that matches ^a, not "b"`},
		{`x?: [string, ...string]`, `{x: []}`, `p.x must not be empty`},
		{`x?: struct.MinFields(1) & {[string]: int}`, `{x: {}}`, `p.x must not be empty`},
		{`x?: [...int], x?: list.UniqueItems()`, `{x: [1, 1]}`, `p.x must be a list that satisfies list.UniqueItems()`},
	} {
		root := cuecontext.New().CompileString("import (\"list\"\n\"struct\")\n_used: [list.Sum, struct.MinFields]\n#P: {" + test.fields + "}")
		definition := schema.New(root.LookupPath(cue.ParsePath("#P")), new(sync.Mutex))
		var checker schema.Checker
		value := checker.Check(definition, document.YAML(diag.NewSource("test", []byte(test.yaml))).Root, data.Keys("p"))
		got, _ := json.Marshal(value)
		if len(checker.Problems) > 0 {
			got = []byte(checker.Problems[0].Message)
		}
		if string(got) != test.want || len(checker.Problems) > 1 {
			t.Errorf("%s with %s gives %s and %d problems, want %s", test.fields, test.yaml, got, len(checker.Problems), test.want)
		}
	}
}
