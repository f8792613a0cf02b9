package tests

import (
	"encoding/json"
	"maps"
	"slices"
	"strings"
	"testing"

	"cuelang.org/go/cue"

	"addgen.dev/addgen/internal/data"
	"addgen.dev/addgen/internal/diag"
	"addgen.dev/addgen/internal/schema"
	"addgen.dev/addgen/internal/tree"
)

// TestEveryParameterCounts proves that no parameter is ignored in silence: in
// every variant, two valid values give different objects or warnings, or one is refused.
func TestEveryParameterCounts(t *testing.T) {
	eachAddon(t, func(t *testing.T, name string) {
		addon, faults := shared.Catalog(".").Addon(name)
		if addon == nil {
			t.Fatal(faults)
		}
		variants := variantsOf(t, name)
		pool := samplesFrom(t, variants)
		for path, parameter := range leaves(addon.Params, data.Keys("addons", name)) {
			if strings.HasSuffix(path, name+".ignore") {
				continue // it changes what is reported, and no object
			}
			values := twoValid(parameter, slices.Concat(parameter.Choices(), pool[path], commonSamples[path[strings.LastIndex(path, ".")+1:]], anySamples))
			if len(values) == 0 {
				t.Errorf("%s: no variant has a value for it", path)
				continue
			}
			for _, v := range variants {
				first, second := v.evaluate(t, path+"="+values[0]), v.evaluate(t, path+"="+values[len(values)-1])
				if len(values) == 1 {
					second = v.evaluate(t, path+"=null")
				}
				if !diag.HasErrors(first.Diagnostics) && !diag.HasErrors(second.Diagnostics) && findings(first, "")+manifests(t, first) == findings(second, "")+manifests(t, second) {
					t.Errorf("%s: in %s, the values %s give the same objects", path, v.name(), values)
				}
			}
		}
	})
}

// leaves returns the parameters that are not maps of further named parameters, by path.
func leaves(t *schema.Type, path data.Path) map[string]*schema.Type {
	found := map[string]*schema.Type{}
	for _, field := range t.Fields() {
		if field.Kinds() == cue.StructKind && len(field.Fields()) > 0 {
			maps.Copy(found, leaves(field.Type, path.Key(field.Name)))
		} else {
			found[path.Key(field.Name).String()] = field.Type
		}
	}
	return found
}

var anySamples = []any{
	true, false, int64(3), int64(40), int64(100), int64(200), 1.5, "alpha", "beta", "/alpha", "/beta",
	"https://alpha.example.com", "https://beta.example.com", []any{"alpha"}, []any{"beta"},
	data.Map{"alpha": "one"}, data.Map{"alpha": "two"}, data.Map{"alpha": data.Map{"a": "one"}},
}

// commonSamples suit the common settings, by the last key of their paths.
var commonSamples = map[string][]any{
	"workloads":       {data.Map{"alpha": data.Map{"replicas": int64(3)}}},
	"serviceAccounts": {data.Map{"alpha": data.Map{"name": "beta"}}},
	"digest":          {"sha256:" + strings.Repeat("a", 64)},
	"tolerations":     {[]any{data.Map{"key": "alpha", "operator": "Exists"}}},
}

// samplesFrom returns the values that the variants give to each path.
func samplesFrom(t *testing.T, variants []variant) map[string][]any {
	pool := map[string][]any{}
	for _, v := range variants {
		for _, section := range v.Files {
			v.evaluate(t, v.settings(section.Name)...).Written.Walk(nil, func(path data.Path, node *tree.Node) bool {
				pool[path.String()] = append(pool[path.String()], node.Data())
				return true
			})
		}
	}
	return pool
}

// twoValid returns, as JSON, up to two distinct candidates that a parameter takes.
func twoValid(parameter *schema.Type, candidates []any) []string {
	var valid []string
	for _, candidate := range candidates {
		var checker schema.Checker
		checked := checker.Check(parameter, tree.FromData(candidate), data.Keys("parameter"))
		text, _ := json.Marshal(checked)
		if len(checker.Problems) == 0 && checked != schema.Unresolved && !slices.Contains(valid, string(text)) {
			if valid = append(valid, string(text)); len(valid) == 2 {
				break
			}
		}
	}
	return valid
}
