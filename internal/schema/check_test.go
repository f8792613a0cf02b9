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
		{`x?: [...int], x?: list.UniqueItems()`, `{x: [1, 1]}`, `p.x must be a list without duplicates`},

		{`x?: [string]: {y: *1 | int}`, `{x: {a: {z: 1}}}`, `p.x.a has no field "z"`},
		{`x?: [string]: {y?: {a?: int}}`, `{x: {a: {y: {b: 1}}}}`, `p.x.a.y has no field "b"`},
		{`x?: [...{y?: int}]`, `{x: [{z: 1}]}`, `p.x[0] has no field "z"`},
		{`x?: [...{y?: int}] & list.MinItems(1)`, `{x: [{z: 1}]}`, `p.x[0] has no field "z"`},
		{`x?: [...({y!: int} | {w!: int})]`, `{x: [{y: 1, z: 1}]}`, `p.x[0] must be a map`},
		{`x?: [...{y?: int, ...}]`, `{x: [{z: 1}]}`, `{"x":[{"z":1}]}`},
		{`x?: {[string]: int, [=~"^a"]: <5, [=~"b$"]: >2}`, `{x: {ab: 1}}`, `p.x.ab must be an integer below 5 and above 2, not 1`},
		{`x: *null | string`, `{}`, `{"x":null}`},

		{`x?: [...net.IPCIDR] & list.MinItems(1)`, `{x: [10.0.0.0/24]}`, `{"x":["10.0.0.0/24"]}`},
		{`x?: [...net.IP]`, `{x: [10.0.0]}`, `p.x[0] must be an IP address, not "10.0.0"`},
		{`x?: net.IPv4 | net.FQDN`, `{x: "-"}`, `p.x must be an IPv4 address or a domain name, not "-"`},
		{`x: *"::1" | net.IP`, `{x: [1, 2, 3, 4]}`, `p.x must be an IP address, not a list`},
		{`x: *"1s" | time.Duration`, `{x: 5}`, `p.x must be a duration such as 90s or 1h30m, not "5"`},
		{`x?: strings.MinRunes(1) & strings.HasPrefix("a")`, `{x: b}`, `p.x must be a string of at least 1 character and that starts with "a", not "b"`},
		{`x: [...int] & list.MinItems(2)`, `{}`, `p needs x`},
		{`x: [...int] & list.MinItems(2)`, `{x: [1]}`, `p.x must be a list of at least 2 items`},
		{`x: *[1, 2] | [...int] & list.MinItems(2)`, `{}`, `{"x":[1,2]}`},
		{`x: *[1, 2] | [...int] & list.MinItems(2)`, `{x: [3, 4]}`, `{"x":[3,4]}`},
		{`x: *[1, 2] | [...int] & list.MinItems(2)`, `{x: [3]}`, `p.x must be a list of at least 2 items`},
		{`x?: string | [...int] & list.MinItems(1)`, `{x: [3]}`, `{"x":[3]}`},
		{`x?: list.Contains(1) & [...int]`, `{x: [3]}`, `p.x must be a list that contains 1`},
		{`x: struct.MinFields(1) & {[string]: int}`, `{}`, `p needs x`},
		{`x?: {struct.MaxFields(1), a?: int, b?: int}`, `{x: {a: 1, b: 1}}`, `p.x must be a map of at most 1 entry`},
		{`x?: {a?: int, b?: int, matchN(1, [{a!: int}, {b!: int}])}`, `{x: {a: 1}}`, `{"x":{"a":1}}`},
		{`x?: {a?: int, b?: int, matchN(1, [{a!: int}, {b!: int}])}`, `{x: {a: 1, b: 1}}`, `p.x must be a map that satisfies matchN(1, [{a!: int}, {b!: int}])`},
	} {
		root := cuecontext.New().CompileString(`import ("list", "net", "strings", "struct", "time")
			_used: [list.Sum, net.IP, strings.ToUpper, struct.MinFields, time.Time]
			#P: {` + test.fields + "}")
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
