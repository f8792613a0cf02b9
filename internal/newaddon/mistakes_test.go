package newaddon_test

import (
	"math/rand/v2"
	"regexp"
	"strings"
	"testing"

	"addgen.dev/addgen/internal/data"
	"addgen.dev/addgen/internal/diag"
	"addgen.dev/addgen/internal/layer"
	"addgen.dev/addgen/internal/newaddon"
	"addgen.dev/addgen/internal/pipeline"
)

// Whatever an author types over a word of the starter, addgen exports objects or points at a line.
func TestSlipsInTheStarterHaveAPlace(t *testing.T) {
	slips := []string{
		"", "_", "_|_", "1", "-1", "1.5", "null", "true", `"x"`, `""`, "'x'", "{}", "[]", "[1]", "[...]", "{...}", "string", "int", "params", "params.port",
		"#Params", "Objects", "Rules", "Addon", "_name", "_labels", "x", "(_name)", "[string]", `error("no")`, "1/0", "*1 | 2", "1 | 2", "{if _ {}}", "_x", "#x",
	}
	word := regexp.MustCompile(`//.*|"[^"]*"|[#\w.]+|\{[^{}]*\}|\[[^\[\]]*\]`)
	random := rand.New(rand.NewPCG(3, 4))
	for range 200 {
		addon := newaddon.Starter("demo")
		name := data.SortedKeys(addon.Files)[random.IntN(len(addon.Files))]
		text := addon.Files[name]
		start := random.IntN(len(text))
		at := word.FindStringIndex(text[start:])
		if at == nil {
			continue
		}
		slip := slips[random.IntN(len(slips))]
		addon.Files[name] = text[:start+at[0]] + slip + text[start+at[1]:]
		cluster, err := pipeline.New(pipeline.Options{}).Cluster(pipeline.Input{Loader: layer.NewLoader(layer.Options{})}, install(t, addon, ""))
		if err != nil {
			t.Fatal(err)
		}
		if len(cluster.Objects) == 0 && !diag.HasErrors(cluster.Diagnostics) {
			t.Errorf("no objects and no error:\n%s", addon.Files[name])
		}
		for _, d := range cluster.Diagnostics {
			position, _ := d.Span.Positions()
			if d.Span.Source == nil || d.Code == diag.BrokenAddon && !strings.Contains(d.Span.File(), "schemas") {
				t.Errorf("%q is at %s:%d, for:\n%s", d.Message, d.Span.File(), position.Line, addon.Files[name])
			}
		}
	}
}
