package jsonschema

import (
	"bytes"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"testing"

	"cuelang.org/go/cue"
	"github.com/dlclark/regexp2"
	"github.com/rogpeppe/go-internal/txtar"
	validator "github.com/santhosh-tekuri/jsonschema/v6"
	"go.yaml.in/yaml/v3"

	"addgen.dev/addgen/internal/addon"
	"addgen.dev/addgen/internal/data"
	"addgen.dev/addgen/internal/diag"
	"addgen.dev/addgen/internal/layer"
	"addgen.dev/addgen/internal/schema"
)

// ecmaRegexp makes the validator read patterns as JavaScript does.
type ecmaRegexp struct{ *regexp2.Regexp }

func (re ecmaRegexp) MatchString(text string) bool {
	matches, _ := re.Regexp.MatchString(text) // it has no time limit to exceed
	return matches
}

func compileECMA(pattern string) (validator.Regexp, error) {
	re, err := regexp2.Compile(pattern, regexp2.ECMAScript|regexp2.Unicode)
	return ecmaRegexp{re}, err
}

var addons = addon.NewCatalog(addon.Options{Comments: true}).With(addon.Project("testdata"))

var compiled = sync.OnceValues(func() (*validator.Schema, error) {
	if _, faults := addons.Addon("odd"); faults != nil {
		return nil, fmt.Errorf("%v", faults[0].Message)
	}
	text, err := Generate(addons)
	if err != nil {
		return nil, err
	}
	document, err := validator.UnmarshalJSON(bytes.NewReader(text))
	if err != nil {
		return nil, err
	}
	compiler := validator.NewCompiler()
	compiler.UseRegexpEngine(compileECMA)
	if err := compiler.AddResource("addgen.schema.json", document); err != nil {
		return nil, err
	}
	return compiler.Compile("addgen.schema.json")
})

// flagged returns what a validator makes of a file.
func flagged(t *testing.T, text string) error {
	t.Helper()
	s, err := compiled()
	if err != nil {
		t.Fatal(err)
	}
	var value any
	if err := yaml.Unmarshal([]byte(text), &value); err != nil {
		t.Fatal(err)
	}
	return s.Validate(value)
}

// examples returns the repository's YAML and JSON instances.
func examples(t *testing.T) map[string]string {
	files := map[string]string{}
	for _, dir := range []string{"../../instances", "../../tests/testdata/addons"} {
		err := filepath.WalkDir(dir, func(name string, _ fs.DirEntry, err error) error {
			switch text, _ := os.ReadFile(name); filepath.Ext(name) {
			case ".yaml", ".json":
				files[name] = string(text)
			case ".txtar":
				files[name] = string(txtar.Parse(text).Files[0].Data)
			}
			return err
		})
		if err != nil {
			t.Fatal(err)
		}
	}
	return files
}

func TestExamplesPassUntilAKeyIsMisspelled(t *testing.T) {
	for name, text := range examples(t) {
		if err := flagged(t, text); err != nil {
			t.Errorf("%s: %v", name, err)
		}
		var document data.Map
		if err := yaml.Unmarshal([]byte(text), &document); err != nil {
			t.Fatal(err)
		}
		for addon := range data.Get[data.Map](document, "addons") {
			for key, value := range data.Get[data.Map](document, "addons", addon) {
				slip, _ := yaml.Marshal(data.With(document, data.Keys("addons", addon, key+"x"), value))
				if flagged(t, string(slip)) == nil {
					t.Errorf("%s: %sx is not flagged", name, key)
				}
			}
		}
	}
}

func TestLayers(t *testing.T) {
	const ebs, oci = "addons:\n aws-ebs-csi-driver:\n  ", "addons:\n oci-cloud-controller-manager:\n  "
	for text, valid := range map[string]bool{
		"":                                   true,
		"{$schema: x, extends: [a.yaml]}":    true,
		"cluster: {kubernetesVersion: 1.30}": true,
		"addons:\n ceph-csi-rbd:":            true,
		"addons: {ceph-csi: {}}":             false,
		"ignore: {my-own-code: why}":         true,
		"ignore: {removed-api: ''}":          false,
		"extraObjects: {a: null, b: {x: 1}}": true,

		ebs + "{tolerations: [&a {key: a}, {<<: *a, effect: NoSchedule, value: null}]}": true,
		ebs + "patches: {Deployment/x: {spec: {replicas: null}}}":                       true,
		ebs + "tolerations: [{$patch: replace}, {key: a}]":                              true,
		ebs + "extraArgs: {ebs-plugin: [{$patch: replace}, --v=1]}":                     true,
		ebs + "tolerations: [{$patch: delete}]":                                         false,
		ebs + "tolerations: [null]":                                                     false,
		ebs + "roleARN: 123456789012":                                                   false,
		ebs + "resources: {ebs-plugin: {limits: {example.com/gpu: 1}}}":                 true,
		ebs + "resources: {ebs-plugin: {limits: {gpu: 1}}}":                             false,
		ebs + "resources: {ebs: {}}":                                                    false,
		oci + "config: {auth: {key: {fromEnv: null, fromFile: key.pem}}}":               true,
		oci + "config: {auth: {key: {fromVault: a}}}":                                   false,
		oci + "config: {metrics: {prefix: a}}":                                          true,

		"addons: {calico-kube-controllers: {replicas: 2}}":                  false,
		"addons: {odd: {pairs: [{name: a, size: 1, token: {fromEnv: A}}]}}": true,
		"addons: {odd: {pairs: [{name: a}]}}":                               false,
		"addons: {odd: {pairs: [{size: 1}]}}":                               false,
		"addons: {odd: {either: {b: x}, keyed: {ab: 1}}}":                   true,
		"addons: {odd: {keyed: {b: 1}}}":                                    false,
		"addons: {odd: {tree: {children: [{children: [{name: a}]}]}}}":      true,
	} {
		if err := flagged(t, text); (err == nil) != valid {
			t.Errorf("%q: valid is %v, but the validator says %v", text, valid, err)
		}
	}
}

// TestAgreesWithVet puts each of many values in every field of every addon.
func TestAgreesWithVet(t *testing.T) {
	quoted := []string{
		`""`, `a`, `abc`, `ABC`, `auto`, `"42"`, `a b`, `"a\u00a0b"`, `"a\rb"`, `äöü`, `/var/lib`, `/a/../b`, `100m`, `25%`, `ext4`, `queue`,
		`NoSchedule`, `https://example.com/a`, `eu-west-1`, `arn:aws:iam::123456789012:role/a`, `v1.2.3`, strings.Repeat("a", 300),
		`[]`, `[a]`, `[1, 2]`, `["A B"]`, `["10.0.0.1:6789"]`, `[{}]`, `{}`, `{a: b}`, `{fromEnv: A}`,
	}
	// The validator cannot know how these were typed.
	loose := []string{`0`, `1`, `2`, `7`, `-1`, `100`, `65536`, `3000000000`, `1.30`, `-0.75`, `1e3`, `0x10`, `1_000`, `true`, `False`, `yes`, `off`, `on`}
	loader := layer.NewLoader(layer.Options{})
	compared := 0
	for _, entry := range addons.Survey() {
		eachField(entry.Addon.Params, data.Keys("addons", entry.Name), func(path data.Path, field *schema.Type) {
			for _, value := range slices.Concat(quoted, loose) {
				var checker schema.Checker
				checker.Check(field, loader.Parse("value.yaml", []byte("value: "+value)).Root.Get("value"), path)
				// Another layer can supply what is missing, except in a list.
				refused := slices.ContainsFunc(checker.Problems, func(p diag.Problem) bool {
					return p.Code != diag.MissingField || field.Item() != nil
				})
				text := value
				for _, step := range slices.Backward(path) {
					text = fmt.Sprintf("{%q: %s}", step.Key, text)
				}
				isText := field.Kinds()&cue.StringKind != 0
				unknowable := isText && slices.Contains(loose, value) || value == "1_000" || strings.HasPrefix(value, "[1") ||
					slices.Contains([]string{"either", "children"}, path[len(path)-1].Key) || field.Secret() && value == "{}"
				if err := flagged(t, text); !refused && err != nil || refused && err == nil && !unknowable {
					t.Errorf("%s: vet says %v, and the validator %v", text, checker.Problems, err)
				}
				compared++
			}
		})
	}
	t.Logf("compared %d values", compared)
}

// eachField visits the first container alone, since all have one type.
func eachField(t *schema.Type, path data.Path, visit func(data.Path, *schema.Type)) {
	for i, field := range t.Fields() {
		if i == 0 || t.PerContainer() == nil {
			visit(path.Key(field.Name), field.Type)
			eachField(field.Type, path.Key(field.Name), visit)
		}
	}
}

func BenchmarkGenerate(b *testing.B) {
	for b.Loop() {
		if _, err := Generate(addon.NewCatalog(addon.Options{Comments: true})); err != nil {
			b.Fatal(err)
		}
	}
}
