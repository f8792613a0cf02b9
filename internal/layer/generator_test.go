package layer_test

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
)

// A generator writes a random instance in CUE. It spreads each map over
// several declarations of many forms, and now and then makes a mistake.
//
// It stays clear of what the layer rules change in a single file: a reference
// sees a final value, so none leads to a null, or carries a default, a
// constraint or a definition into another field.
type generator struct {
	*rand.Rand
	// helpers are declarations for the top of the file.
	helpers []string
	// settled holds, by kind, references to the finished fields.
	settled map[string][]string
	// conditions read only finished top-level fields, since CUE finds a cycle in others.
	conditions []string
	names      int
}

func generate(random *rand.Rand) string {
	g := generator{Rand: random, settled: map[string][]string{}, conditions: []string{"true", "1 > 2"}}
	var decls []string
	for _, key := range []string{"cluster", "addons", "extraObjects"} {
		decls = append(append(decls, key+": {}"), g.mapField(key, key, 0)...)
		for _, reference := range g.settled["int"] {
			g.conditions = append(g.conditions, reference+" > 1", reference+" != _|_")
		}
		g.conditions = append(append(g.conditions, g.settled["bool"]...), key+".absent != _|_")
	}
	return withImports(strings.Join(g.shuffled(append(decls, g.helpers...)), "\n"))
}

// withImports makes a file of declarations.
func withImports(text string) string {
	for _, path := range []string{"encoding/json", "list", "math", "net", "strings", "struct", "time"} {
		if strings.Contains(text, strings.TrimPrefix(path, "encoding/")+".") {
			text = fmt.Sprintf("import %q\n%s", path, text)
		}
	}
	if strings.Contains(text, "} else {") || strings.Contains(text, "} otherwise {") {
		text = "@experiment(try)\n" + text
	}
	return text + "\n"
}

func (g *generator) oneIn(n int) bool { return g.IntN(n) == 0 }

func (g *generator) pick(choices ...string) string { return choices[g.IntN(len(choices))] }

func (g *generator) shuffled(decls []string) []string {
	decls = slices.Clone(decls)
	g.Shuffle(len(decls), func(i, j int) { decls[i], decls[j] = decls[j], decls[i] })
	return decls
}

func (g *generator) name(prefix string) string {
	g.names++
	return fmt.Sprint(prefix, g.names)
}

// helper declares expr at the top of the file, and returns its name.
func (g *generator) helper(expr string) string {
	if g.oneIn(3) {
		name := g.name("L")
		g.helpers = append(g.helpers, "let "+name+" = "+expr)
		return name
	}
	name := g.name("_h")
	g.helpers = append(g.helpers, name+": "+expr)
	return name
}

// mapField returns the declarations of a map that is under key, and that reference leads to.
func (g *generator) mapField(key, reference string, depth int) []string {
	var inner []string
	for range 1 + g.IntN(3) {
		switch child := g.name("f"); {
		case depth == 0 && key != "cluster", depth < 3 && g.oneIn(4):
			inner = append(inner, g.mapField(child, reference+g.pick("."+child, `["`+child+`"]`), depth+1)...)
		case g.oneIn(5):
			inner = append(inner, g.extra(child))
		default:
			inner = append(inner, g.leafField(child, reference+"."+child)...)
		}
	}
	inner = append(inner, "id: "+g.pick("{x: 1}", `{x: "y"}`))
	if depth > 1 {
		g.settled["map"] = append(g.settled["map"], reference)
	}
	var decls []string
	for inner = g.shuffled(inner); len(inner) > 0; {
		n := 1 + g.IntN(len(inner))
		decls, inner = append(decls, g.declare(key, g.structOf(inner[:n]))), inner[n:]
	}
	if depth > 0 && g.oneIn(8) {
		decls = append(decls, g.declare(key, g.pick("{}", "{...}", "_", "struct.MinFields(1)", "struct.MaxFields(99)", "{[string]: _}", "{id!: _}", "matchN(1, [{id!: _, ...}])")))
	}
	if depth > 0 && g.oneIn(80) {
		decls = append(decls, g.declare(key, g.pick("1", "null", "struct.MinFields(99)", "struct.MaxFields(0)", "{[string]: null}", "{z!: _}", "close({})", "cluster.absent")))
	}
	return decls
}

// structOf returns an expression for the struct of decls.
func (g *generator) structOf(decls []string) string {
	body := strings.Join(decls, "\n")
	switch half := len(decls) / 2; g.IntN(16) {
	case 0, 1:
		return g.helper("{" + body + "}")
	case 2:
		return g.structOf(decls[:half]) + " & " + g.structOf(decls[half:])
	case 3:
		return "{" + g.structOf(decls[:half]) + "\n" + strings.Join(decls[half:], "\n") + "}"
	case 4:
		if strings.Count(body, "{") > 1 && !g.oneIn(5) {
			break // a definition closes the maps in it, and other declarations mostly add to them
		}
		name := g.name(g.pick("#D", "_#D"))
		g.helpers = append(g.helpers, name+": {"+body+"\n"+g.pick("...", "...", "...", "...", "...", "...", "...", "")+"}")
		return name
	case 5:
		name := g.name("_n")
		return "{" + name + ": {" + body + "}\n" + name + "}"
	case 6:
		return "({" + body + "})"
	case 7:
		return "{if true {" + g.structOf(decls) + "}}"
	}
	return "{" + body + "}"
}

// declare returns one or more declarations that unify the field key with expr.
func (g *generator) declare(key, expr string) string {
	field := key + ": " + expr
	// CUE finds a cycle in a computed label at the top, if a condition there reads a field.
	form := g.IntN(24)
	if !strings.HasPrefix(key, "f") && form > 3 {
		return field
	}
	switch form {
	case 0:
		return "if true {" + field + "}"
	case 1:
		return "if " + g.pick(g.conditions...) + " {" + field + "} else {" + field + "}"
	case 2:
		return "{" + field + "}"
	case 3:
		return fmt.Sprintf("%q: %s", key, expr)
	case 4:
		return fmt.Sprintf("for k in [%q] {(k): %s}", key, expr)
	case 5:
		return fmt.Sprintf(`"f\(%s)": %s`, key[1:], expr)
	case 6:
		return fmt.Sprintf("[=~\"^%s$\"]: %s\n%s: _", key, expr, key)
	case 7:
		return fmt.Sprintf("%s%s: %s\n%s: _", key, g.pick("?", "!"), expr, key)
	case 8:
		return field + "\n" + field
	}
	return field
}

// leafField returns the declarations of a scalar or a list.
func (g *generator) leafField(key, reference string) []string {
	k := kinds[g.IntN(len(kinds))]
	expr, hasDefault := g.value(k, 0), false
	if g.oneIn(8) && k.name != "items" {
		expr, hasDefault = "*"+expr+" | "+k.rules[0], true
	}
	decls := []string{g.declare(key, expr)}
	for g.oneIn(3) {
		rule := g.pick(k.rules...)
		if g.oneIn(4) {
			rule = g.helper(rule)
		}
		rule = g.pick(rule, "("+rule+") & ("+expr+")")
		if g.oneIn(6) {
			rule = g.pick("{"+rule+"}", "{if true {"+rule+"}}")
		}
		decls = append(decls, g.declare(key, rule))
	}
	switch {
	case g.oneIn(30):
		return append(decls, g.declare(key, g.pick(k.wrong...)))
	case g.oneIn(100):
		decls = []string{g.declare(key, k.rules[0])}
		hasDefault = true
	case hasDefault && g.oneIn(2):
		decls = append(decls, g.declare(key, g.pick(k.literals...)))
		hasDefault = false
	}
	if hasDefault {
		reference = map[string]string{"int": "(" + reference + " + 0)", "string": `"\(` + reference + `)"`}[k.name]
	}
	if reference != "" && k.name != "items" {
		g.settled[k.name] = append(g.settled[k.name], reference)
	}
	return decls
}

func (g *generator) value(k kind, depth int) string {
	switch form := g.IntN(8); {
	case form < 2 && len(g.settled[k.name]) > 0:
		return g.pick(g.settled[k.name]...)
	case form < 4 && depth < 2 && len(k.expressions) > 0:
		expr := g.pick(k.expressions...)
		for _, operand := range kinds {
			for strings.Contains(expr, "$"+operand.name) {
				value := g.value(operand, depth+1)
				if strings.Contains(value, "\n") {
					value = g.helper(value) // a single-line string cannot interpolate it
				}
				expr = strings.Replace(expr, "$"+operand.name, "("+value+")", 1)
			}
		}
		return "(" + expr + ")"
	case form == 4:
		return g.helper(g.pick(k.literals...))
	}
	return g.pick(k.literals...)
}

// extra returns declarations that need each other's scope, and that no other field reads.
func (g *generator) extra(key string) string {
	form := g.pick(
		"KEY: INT\nKEYb: KEY + 1",
		"KEY: *2 | int\nKEYb: KEY * 2",
		"KEY: *2 | int\nKEY: INT\nKEYb: KEY * 2",
		"KEY: KEYb\nKEYb: KEY\nKEY: INT",
		"KEY: 'b'\nKEYb: KEY + 'c'",
		"KEY: 1.50\nKEYb: \"v\\(KEY)\"",
		"XKEY=\"KEY-x\": INT\nKEYb: XKEY",
		"KEY: V={a: INT, b: V.a + 1}",
		"KEY: {a: INT, if a > 1 {b: a}}",
		"KEY: {a: INT, if a > 1 {b: 1} else {c: 2}}",
		"KEY: {a?: int, b: *a | 5}",
		"KEY: {_a: INT, c: 1}\nKEYb: KEY._a",
		"KEY: {let A = INT\na: A, b: [A]}",
		"KEY: {[K=string]: {name: K, n: *0 | int, m: n + 1}, a: {}, b: n: INT}",
		"KEY: {for i, x in [INT, 2] if x > 1 let y = x * 2 {\"k\\(i)\": y}}",
		"KEY: {for k, v in {a: 1, b: INT} {(k): {w: v, z: w}}}",
		"KEY: {a: {x: 1, y: INT}, for k, v in a {b: (k): v}}",
		"KEY: *{a: INT} | {b: 2}",
		"KEY: *{a: 1} | {a: 2, b: 2}\nKEY: a: INT",
		"KEY: ({t: \"a\", x: INT} | {t: \"b\", y: 2}) & {t: \"b\"}",
		"KEY: close({a: int}) | close({b: int})\nKEY: b: INT",
		"KEY: close({a?: int, b: *1 | int}) & {a: INT}",
		"KEY: {#P: {in: int, out: in * 2}, a: (#P & {in: INT}).out, b: #P & {in: 3}}",
		"KEY: {a: *\"x\" | \"y\", b: *null | int, c: null, d: [], e: {}}",
		"KEY: and([{a: INT}, {b: 2}])",
		"if CONDITION {KEY: INT}",
		"if CONDITION {KEY: a: 1} else {KEY: b: 2}",
		"for x in [INT] if x > 1 {KEY: x} otherwise {KEY: 0}",
		"KEY: {_s: {a?: int, b: INT}, try {a: _s.a?} else {a: 0}, try {b: _s.b?}}",
		"KEY: [string]: {n: *1 | int, l: [...int]}\nKEY: a: l: [INT]\nKEY: b: n: 2",
		"KEY: {[string]: *INT | int, a: _, b: 5}",
		"KEY?: INT",
		"_KEY: int\n_KEYb: _KEY + 1",
		"KEY: MAP",
		"KEY: {let A = INT\na: A, if a > 1 {b: A}}",
		"KEY: list.MaxItems(2) & [...int]",
		"KEY: struct.MaxFields(2) & {[string]: int}",
		"KEY: {z: 1, a: INT, m: 2}\nKEYb: [for k, _ in KEY {k}]",
		"KEY: {z: 1, b: 2.0, a: 'x'}\nKEYb: json.Marshal(KEY)",
		"KEY: {for k, v in MAP {(k): v}}",
		"KEY: {z: *1 | int, a: INT, m: {y: *2 | int, b: 3}}\nKEYb: [for k, _ in KEY {k}]\nKEYc: json.Marshal(KEY)",
		"KEY: {matchN(1, [{a!: int}, {b!: int}]), a: INT}",
		"KEY: {struct.MaxFields(2), a: INT, b: *1 | int}",
		"KEY: [...{a: int, if a > 100_000 {b: error(\"large\")}}] & [{a: INT}]",
		"KEY: [...(*{k: \"a\"} | {k: \"b\"})] & [{}, {k: \"b\", n: INT}]",
	)
	if g.oneIn(20) {
		form = g.pick(
			"_KEY: 1 & 2", "#KEY: {a: 1 & 2}", "KEY?: 1 & 2", "KEY: 1 | 2", "KEY: {a: 1} | {b: 2}", "KEY: KEY", "let KEY = 1", "KEY: cluster.absent", "if cluster.absent {KEY: 1}", "KEY: {a: 1}.b",
			"KEY: struct.MinFields(1) & {[string]: int}", "KEY: list.MinItems(1) & [...int]", "KEY: net.IPCIDR",
			"KEY: {matchN(1, [{a!: int}, {b!: int}]), a: 1, b: 2}", "KEY: [...{a: int, if a > 1 {b: error(\"large\")}}] & [{a: 2}]")
	}
	copied := g.pick(append(slices.Clone(g.settled["map"]), "{m: 1}")...)
	if strings.Contains(form, "INT") {
		form = strings.ReplaceAll(form, "INT", g.value(kinds[0], 1))
	}
	return strings.NewReplacer("KEY", key, "CONDITION", g.pick(g.conditions...), "MAP", copied).Replace(form)
}
