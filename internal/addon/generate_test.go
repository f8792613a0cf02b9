package addon_test

import (
	"fmt"
	"math/rand/v2"
	"strings"

	"addgen.dev/addgen/internal/data"
)

// A generator makes addons and clusters at random, from few values, so that clusters often agree.
type generator struct {
	*rand.Rand
	// helpers are the top-level declarations that the templates need.
	helpers []string
}

func oneOf[T any](g *generator, choices ...T) T { return choices[g.IntN(len(choices))] }

// header starts each file of a generated addon.
const header = `@experiment(try)
package mine

import ("encoding/json", "list", "net", "strings", "struct")

_imports: [json.Valid, list.Sum, net.IP, strings.ToUpper, struct.MinFields]
`

// addon returns the declarations of a package, with two groups of objects and one of rules.
func (g *generator) addon() []string {
	g.helpers = nil
	declarations := []string{
		`Addon: {summary: "generated", releases: [{version: "v1.0.0", images: server: "example.com/server"}]}`,
		`#Pool: {weight: *1 | int, zone?: string}`,
		`_range: {min: *1 | int, max: *min | int & >=min}`,
		`#Few: [...string] & list.MaxItems(1)`,
		g.params(),
		g.template("Objects", "first", g.objects), g.template("Objects", "second", g.objects), g.template("Rules", "all", g.rules),
	}
	if g.IntN(8) == 0 {
		declarations = append(declarations, oneOf(g,
			`Objects: [string]: [_]: {params: {count: <7, ...}}`, `Objects: [=~"^f"]: [string]: {cluster: _, _name: cluster.name & !="b"}`,
			`Objects: first: [=~"."]: params: text: !="xyz"`, `for group in ["second"] {Objects: (group): [_]: version: <2_000_000}`))
	}
	return g.shuffled(append(declarations, g.helpers...))
}

func (g *generator) shuffled(declarations []string) []string {
	g.Shuffle(len(declarations), func(i, j int) { declarations[i], declarations[j] = declarations[j], declarations[i] })
	return declarations
}

func (g *generator) params() string {
	fields := []string{
		"text: " + oneOf(g, `*"ab" | string`, `*"ab" | string & strings.MaxRunes(3)`, `*"ab" | =~"^[a-z]+$"`),
		"count: " + oneOf(g, `*1 | int`, `*1 | int & >=1 & <=8`),
		"on: " + oneOf(g, "*true | bool", "*false | bool"),
		"extra?: " + oneOf(g, "string", `"ab" | "xyz" | net.IPv4`, `strings.HasPrefix("a") | net.IP`),
		"size?: int",
		"items: " + oneOf(g, `[...string]`, `*["ab"] | [...string]`, `*["ab"] | [...string] & list.MinItems(1)`, `list.UniqueItems() & [...string]`, `{#Few}`),
		"pools: " + oneOf(g, `[string]: #Pool`, `[string]: {weight: *1 | int, zone?: string}`, `struct.MaxFields(1) & {[string]: #Pool}`,
			`{[string]: {weight: *1 | int, zone?: string}, [=~"^b"]: {weight: <5}}`, `[Name=string]: {weight: *1 | int, zone: *Name | string}`, `[strings.HasPrefix("a")]: #Pool`),
		"store: " + oneOf(g, `*{s3: *"ab" | string} | {gcs: string}`, `{s3!: string} | {gcs!: string} | *{}`, `*{s3: "ab"} | {[string]: string}`,
			`{s3?: string} | *{gcs: *"ab" | string, size: *1 | int}`),
		"scale: " + oneOf(g, `_range`, `_range & {min: <3}`, `{min: *1 | int, max: *4 | int}`),
		"ratio: " + oneOf(g, `*100.0 | number`, `*0.5 | float`),
		"owner: " + oneOf(g, `*null | string`, `*"ab" | string`),
		"peers?: " + oneOf(g, `[...#Pool]`, `[...{weight: *1 | int}]`, `[...#Pool] & list.MinItems(1)`, `[...({weight!: int} | string)]`),
		"log: {level: *\"info\" | \"debug\", file?: string}",
	}
	cut := g.IntN(len(g.shuffled(fields)))
	some, others := "{"+strings.Join(fields[:cut], "\n")+"}", "{"+strings.Join(fields[cut:], "\n")+"}"
	switch g.IntN(6) {
	case 0:
		g.helpers = append(g.helpers, "#Params: "+some)
		return "#Params: " + others
	case 1:
		g.helpers = append(g.helpers, "#Common: "+some)
		return "#Params: {#Common, " + others + "}"
	case 2:
		g.helpers = append(g.helpers, "_common: "+some)
		return "#Params: _common & " + others
	}
	return "#Params: {" + strings.Join(fields, "\n") + "}"
}

// A scope spells the inputs, as the code that is being written reaches them.
type scope struct{ params, cluster, version, tags string }

// template declares a group in one of many ways, whose result is written by gives.
func (g *generator) template(top, group string, gives func(scope) string) string {
	named := scope{"params", "cluster", "version", "tags"}
	inputs := []string{
		"params: " + oneOf(g, "_", "_", "{...}", "#Params", "#Params", "{#Params}", "#Params & {count: <7}", `{text: !="xyz", ...}`),
		"cluster: " + oneOf(g, "_", "_", "{...}", "{...}", `{name: !="c", ...}`, `{region: *"ab" | string, ...}`),
		"version: " + oneOf(g, "_", "int", "<3_000_000"),
		"tags: " + oneOf(g, "_", "[string]: int"),
	}
	head, helper := fmt.Sprintf("%s: %s: [_]: ", top, group), fmt.Sprint("h", len(g.helpers))
	body := func(parts ...string) string {
		return "{" + strings.Join(g.shuffled(append(parts, inputs...)), "\n") + "\n}"
	}
	switch g.IntN(20) {
	case 0:
		g.helpers = append(g.helpers, head+body())
		return head + "{params: _, cluster: _, version: _, tags: _\n" + gives(named) + "}"
	case 1:
		g.helpers = append(g.helpers, "_"+helper+": [_]: "+body(gives(named)))
		return fmt.Sprintf("%s: %s: _%s", top, group, helper)
	case 2:
		g.helpers = append(g.helpers, "#"+helper+": "+body(gives(named)))
		return head + oneOf(g, "#"+helper, "{#"+helper+"}", "{params: _, #"+helper+"}", "{if true {#"+helper+"}}", "{if false {} else {#"+helper+"}}")
	case 3:
		return head + "T=" + body("_on: T.params.on", gives(scope{"T.params", "T.cluster", "T.version", "T.tags"}))
	case 4:
		return head + body("P=params: _", "_on: P.on", gives(scope{"P", "cluster", "version", "tags"}))
	case 5:
		return head + body("let p = params", "_c: cluster", "_p: p.text", gives(scope{"p", "_c", "version", "tags"}))
	case 6:
		return head + body(fmt.Sprintf("if %s {%s} else {%s}", g.condition(named), gives(named), gives(named)))
	case 7:
		return fmt.Sprintf("if false {} else {%s}", head+body(gives(named)))
	case 8:
		return head + body(oneOf(g, `[=~"^par"]: {count: <7, ...}`, `("params"): count: <7`, `_ok: params.count < 7 & true`,
			`if params.on {params: count: <7}`, `"cluster": name: !="b"`), gives(named))
	case 9:
		inner := gives(scope{"given", "facts", "number", "images"})
		g.helpers = append(g.helpers, fmt.Sprintf("#%s: {given: %s, facts: _, number: _, images: _, out: {%s}}", helper, oneOf(g, "_", "#Params"), inner))
		field := strings.ToLower(top)
		return head + body(fmt.Sprintf("%s: (#%s & {given: params, facts: cluster, number: version, images: tags}).out.%[1]s", field, helper))
	case 10:
		return head + body() + " & " + body(gives(named))
	case 11:
		g.helpers = append(g.helpers, fmt.Sprintf("_%s: %s: [_]: %s", helper, group, body(gives(named))))
		return top + ": " + oneOf(g, "_"+helper, "{_"+helper+"}")
	case 12:
		return fmt.Sprintf("for name in [%q] {%s: (name): [_]: %s}", group, top, body(gives(named)))
	case 13:
		return head + body("_in: {p: params, c: cluster}", "_p: _in.p.on", gives(scope{"_in.p", "_in.c", "version", "tags"}))
	case 14:
		return head + body("{"+gives(named)+"}")
	}
	return head + body(gives(named))
}

func (g *generator) objects(s scope) string {
	var objects []string
	for range 1 + g.IntN(2) {
		var entries []string
		for i := range 1 + g.IntN(3) {
			entries = append(entries, g.entry(s, fmt.Sprint("k", i)))
		}
		object := `{apiVersion: "v1", kind: "ConfigMap", metadata: name: "c", data: {` + strings.Join(entries, "\n") + "}}"
		if g.IntN(4) == 0 {
			object = fmt.Sprintf("if %s %s", g.condition(s), object)
		}
		objects = append(objects, object)
	}
	return "objects: [" + strings.Join(objects, ",\n") + "]"
}

func (g *generator) entry(s scope, key string) string {
	switch g.IntN(18) {
	case 8:
		return fmt.Sprintf("try {%s: %s.extra?} else {%[1]s: %[3]s}", key, s.params, g.text(s))
	case 9:
		return fmt.Sprintf(`for name, value in %s if (value & string) != _|_ {"%s-\(name)": value}`, oneOf(g, s.params, s.cluster, s.params+".log"), key)
	case 10:
		return fmt.Sprintf(`[=~"^%s$"]: *%s | string, %[1]s: %[3]s`, key, g.text(s), oneOf(g, "_", `"ab"`, g.text(s)))
	case 11:
		return fmt.Sprintf("let L%s = %s\n%[1]s: L%[1]s", key, g.text(s))
	case 12:
		return fmt.Sprintf(`%s: {params: text: "inner", out: params.text}.out + %s`, key, g.text(s))
	case 13:
		return fmt.Sprintf("%s: json.Marshal(%s.%s)", key, s.params, oneOf(g, "items", "count", "pools", "log", "store"))
	case 0:
		return fmt.Sprintf("if %s {%s: %s}", g.condition(s), key, g.text(s))
	case 1:
		return fmt.Sprintf("if %s {%s: %s} else {%[2]s: %[4]s}", g.condition(s), key, g.text(s), g.text(s))
	case 2:
		return fmt.Sprintf(`for i, item in %s.items {"%s-\(i)": item} otherwise {%[2]s: %s}`, s.params, key, g.text(s))
	case 3:
		return fmt.Sprintf(`for name, pool in %s.pools {"%s-\(name)": "\(pool.weight)"}`, s.params, key)
	case 4:
		return fmt.Sprintf(`%s: %s, %[1]s: !="xyz"`, key, g.text(s))
	case 5:
		return fmt.Sprintf(`"%s-\(%s)": '\(%s)'`, key, g.text(s), g.text(s))
	case 6:
		return fmt.Sprintf(`%s: *%s.%s | null`, key, s.params, oneOf(g, "peers", "log", "size", "extra"))
	case 7:
		return fmt.Sprintf(`%s: %s.%s`, key, s.params, oneOf(g, "pools & {spare: {}}", "log & {more: 1}", "log.file", "items[0]"))
	}
	return key + ": " + g.text(s)
}

func (g *generator) text(s scope) string {
	switch g.IntN(8) {
	case 0:
		return fmt.Sprintf(`"\(%s)-\(%s)"`, g.text(s), g.number(s))
	case 1:
		return fmt.Sprintf("strings.ToUpper(%s)", g.text(s))
	case 2:
		return fmt.Sprintf("[if %s {%s}, %s][0]", g.condition(s), g.text(s), g.text(s))
	}
	return oneOf(g, s.params+".text", s.params+`["text"]`, s.params+`["te" + "xt"]`, "("+s.params+").text", s.params+".log.level",
		s.params+".namespace", s.params+".version", s.cluster+".name", "(*"+s.params+`.extra | "none")`, "(*"+s.cluster+`.region | "here")`)
}

func (g *generator) number(s scope) string {
	return oneOf(g, s.params+".count", "len("+s.params+".items)", "len("+s.params+".text)", "len("+s.params+")", s.version, s.tags+".server",
		s.params+".scale.max", s.params+".ratio")
}

func (g *generator) condition(s scope) string {
	switch g.IntN(6) {
	case 0:
		return g.text(s) + ` == "ab"`
	case 1:
		return g.number(s) + oneOf(g, " > 1", " > 1_000_000")
	case 2:
		return fmt.Sprintf("(%s %s %s)", g.condition(s), oneOf(g, "&&", "||"), g.condition(s))
	}
	return oneOf(g, s.params+".on", s.params+".extra != _|_", s.params+".size == _|_", s.params+".log.file != _|_", s.params+".labels != _|_", s.cluster+".region != _|_",
		s.params+".store.s3 != _|_", s.params+".owner == null")
}

func (g *generator) rules(s scope) string {
	var rules []string
	for i := range 1 + g.IntN(3) {
		when := oneOf(g, g.condition(s), g.condition(s), s.params+".size > 2", fmt.Sprintf("%s.size > 2 && %s", s.params, g.condition(s)))
		rule := fmt.Sprintf(`r%d: {when: %s, code: "generated", blame: [], message: "rule: \(%s)"}`, i, when, g.text(s))
		if g.IntN(4) == 0 {
			rule = fmt.Sprintf("if %s {%s}", g.condition(s), rule)
		}
		rules = append(rules, rule)
	}
	return "rules: {" + strings.Join(rules, "\n") + "}"
}

// A cluster is an addon's entry as a user wrote it, and the other inputs.
type cluster struct{ entry, inputs data.Map }

// neighbour returns a cluster that differs from another in one or two values.
func (g *generator) neighbour(of cluster) cluster {
	next := cluster{data.Clone(of.entry), data.Clone(of.inputs)}
	for range 1 + g.IntN(2) {
		values, choices := next.entry, entryValues
		if g.IntN(3) == 0 {
			values, choices = next.inputs, inputValues
		}
		name := oneOf(g, data.SortedKeys(choices)...)
		if values[name] = oneOf(g, choices[name]...); values[name] == nil {
			delete(values, name)
		}
	}
	return next
}

// entryValues holds valid values, invalid ones, and nil for none.
var entryValues = map[string][]any{
	"text":      {nil, "ab", "xyz", "longer", "A"},
	"count":     {nil, int64(2), int64(7), int64(9)},
	"on":        {nil, true, false},
	"extra":     {nil, "ab", "xyz", "192.0.2.1", "192.0.2.256"},
	"size":      {nil, int64(1), int64(3)},
	"items":     {nil, []any{}, []any{"ab", "xyz"}, []any{"ab", "ab"}},
	"pools":     {nil, data.Map{"a": data.Map{}}, data.Map{"b": data.Map{"weight": int64(6)}}, data.Map{"a": data.Map{}, "b": data.Map{"zone": "z"}}, data.Map{"a": data.Map{"wait": true}}},
	"peers":     {nil, []any{}, []any{data.Map{}}, []any{data.Map{"weight": int64(2)}}, []any{data.Map{"weight": int64(2), "wait": true}}},
	"log":       {nil, data.Map{"level": "debug"}, data.Map{"file": "ab"}},
	"store":     {nil, data.Map{"s3": "xyz"}, data.Map{"gcs": "xyz"}, data.Map{"s3": "ab", "gcs": "ab"}},
	"scale":     {nil, data.Map{"min": int64(3)}, data.Map{"min": int64(2), "max": int64(1)}, data.Map{"max": int64(2)}},
	"ratio":     {nil, 0.25, 2.5},
	"owner":     {nil, "xyz"},
	"namespace": {nil, "ab"},
	"labels":    {nil, data.Map{"team": "ab"}},
}

var inputValues = map[string][]any{
	"cluster": {data.Map{"name": "ab"}, data.Map{"name": "b"}, data.Map{"name": "c"}, data.Map{"name": "ab", "region": "xyz"}},
	"version": {int64(1_000_000), int64(2_000_000), int64(3_000_000)},
	"tags":    {data.Map{"server": int64(1_000_000)}, data.Map{"server": int64(2_000_000)}},
}
