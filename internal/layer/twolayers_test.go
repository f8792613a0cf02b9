package layer_test

import (
	"fmt"
	"math/rand/v2"
	"strings"
	"sync/atomic"
	"testing"

	"addgen.dev/addgen/internal/parallel"
)

// TestTwoLayersAgreeWithCUE splits a map between a layer that leaves it open and one that fills it in, and holds
// them against the two texts as one file. Where CUE refuses that, one may override the other, unless it has only rules.
func TestTwoLayersAgreeWithCUE(t *testing.T) {
	var accepted, refused, faults atomic.Int64
	parallel.Do(*instances, func(i int) {
		g := generator{Rand: rand.New(rand.NewPCG(*seed, uint64(i)))}
		onlyRules := g.oneIn(3)
		texts := g.shuffled([]string{g.openMap(onlyRules), g.filling()})
		whole := withImports(strings.Join(texts, "\n"))
		switch _, err := export(whole); {
		case err == nil:
			accepted.Add(1)
		case onlyRules:
			refused.Add(1)
		default:
			return
		}
		files := map[string]string{"base.cue": withImports(texts[0]), "main.cue": withImports(texts[1]) + `extends: ["base.cue"]`}
		inst, err := inMemory(files).Load("main.cue", nil, schema{})
		if err != nil {
			t.Error(err)
		} else if found, detail := compare(t, inst, whole); found >= onlyCUERefuses && faults.Add(1) <= 10 {
			t.Errorf("pair %d is %s: %s\n%s", i, found, detail, strings.Join(texts, "\n// under\n"))
		}
	})
	t.Logf("CUE accepts %d pairs and refuses %d for a rule; addgen differs on %d", accepted.Load(), refused.Load(), faults.Load())
	if *instances >= 100 && int(min(accepted.Load(), refused.Load())) < *instances/20 {
		t.Error("the generator should make many pairs of either verdict")
	}
}

// openMap declares cluster.p by a rule, a choice between maps, or a helper that reads its own fields.
func (g *generator) openMap(onlyRules bool) string {
	var expr string
	switch {
	case onlyRules:
		expr = g.pick(
			"struct.MaxFields(2)", "struct.MinFields(3)", "matchN(1, [{x!: _, ...}, {y!: _, ...}])", `matchIf({k!: "a", ...}, {s!: _, ...}, _)`,
			"{x?: >1}", `{[=~"^[xy]$"]: int}`, "{x!: _}", `{k!: "a", x?: int} | {k!: "b", s!: string}`, `{k: string, if k == "a" {s!: _}}`,
		)
	case g.oneIn(4):
		expr = g.pick(
			"{k: string, x: *1 | int, n: x + 1}",
			`{k: string, x: *1 | int, if x > 1 {big: true, if k == "a" {first: x}}}`,
			`{k: *"a" | string, x: *1 | int, y: *x | int, h: "\(k)-\(y)"}`,
			"{k: string, x: *1 | int, let twice = x * 2, n: {m: twice}}",
		)
	default:
		expr = g.choice()
	}
	for range g.IntN(3) {
		if expr = fmt.Sprintf(g.pick("%s", "%s", "{%s}", "{if true {%s}}", "{for _ in [1] {%s}}", "{e: %s}.e", "[%s][0]"), expr); g.oneIn(2) {
			expr = g.helper(expr)
		}
	}
	beside := g.pick("", "", "o: 1", "o: *1 | int", "o: {m: 1}")
	form := g.pick("cluster: p: {%s, %s}", "cluster: p: (%s) & {%s}", "cluster: p: %s\ncluster: p: {%s}")
	return strings.Join(append(g.helpers, fmt.Sprintf(form, expr, beside)), "\n")
}

func (g *generator) choice() string {
	var alternatives []string
	for _, tag := range []string{"a", "b", "c"}[:2+g.IntN(2)] {
		fields := []string{fmt.Sprintf("k: %q", tag)}
		if g.oneIn(10) {
			fields[0] = "k: string"
		}
		for _, key := range g.shuffled([]string{"x", "y", "z"})[:g.IntN(3)] {
			fields = append(fields, key+g.pick(": 1", ": 2", ": int", ": *1 | int", ": *2 | int", "?: >1", "?: int", "!: int", ": {u: 1}", ": {u: *2 | int}", ": [1]"))
		}
		if g.oneIn(5) {
			fields = append(fields, "s: string", `h: "\(s)`+tag+`"`)
		}
		alternatives = append(alternatives, "{"+strings.Join(fields, ", ")+"}")
	}
	if g.oneIn(7) {
		alternatives = append(alternatives, "null")
	}
	return g.pick("", "*") + strings.Join(g.shuffled(alternatives), " | ")
}

// filling sets some fields of cluster.p.
func (g *generator) filling() string {
	var fields []string
	if !g.oneIn(7) {
		fields = append(fields, "k: "+g.pick(`"a"`, `"a"`, `"b"`, `"b"`, `"c"`))
	}
	for _, key := range g.shuffled([]string{"x", "y", "z", "w"})[:g.IntN(3)] {
		fields = append(fields, key+": "+g.pick("1", "2", "2", "1 + 1", "{u: 1}"))
	}
	if g.oneIn(2) {
		fields = append(fields, `s: "q"`)
	}
	return "cluster: p: {" + strings.Join(fields, ", ") + "}"
}
