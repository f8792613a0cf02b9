package output_test

import (
	"encoding/json"
	"fmt"
	"math/rand/v2"
	"regexp"
	"strings"
	"testing"

	"cuelang.org/go/cue/cuecontext"
	cueyaml "cuelang.org/go/encoding/yaml"
	"github.com/google/go-cmp/cmp"
	"go.yaml.in/yaml/v3"
	kubectlyaml "sigs.k8s.io/yaml"

	"addgen.dev/addgen/internal/data"
	"addgen.dev/addgen/internal/kube"
	"addgen.dev/addgen/internal/output"
)

func encode(t testing.TB, object kube.Object) []byte {
	t.Helper()
	document, err := output.YAML(object)
	if err != nil {
		t.Fatal(err)
	}
	return document
}

func TestYAMLLayout(t *testing.T) {
	long := strings.TrimSpace(strings.Repeat("word ", 30))
	first := encode(t, kube.Object{
		"spec": data.Map{
			"args":    []any{"--v=2", "100m", "64Mi", "1.30", long},
			"empty":   data.Map{},
			"none":    []any{},
			"numbers": []any{int64(420), 0.5, 1e-7, true},
			"script":  "set -e\n---\nrun\n",
		},
		"kind": "Demo",
	})
	want := `kind: Demo
spec:
  args:
  - --v=2
  - 100m
  - 64Mi
  - "1.30"
  - ` + long + `
  empty: {}
  none: []
  numbers:
  - 420
  - 0.5
  - 0.0000001
  - true
  script: |
    set -e
    ---
    run
---
kind: Other
`
	got := output.AppendStream(nil, []output.Document{{string(first)}, {string(encode(t, kube.Object{"kind": "Other"}))}})
	if diff := cmp.Diff(want, string(got)); diff != "" {
		t.Error(diff)
	}
}

func TestJSONIsAList(t *testing.T) {
	got, err := output.JSON([]kube.Object{{"b": "<&>", "a": int64(1)}})
	want := "{\n  \"apiVersion\": \"v1\",\n  \"kind\": \"List\",\n  \"items\": [\n    {\n      \"a\": 1,\n      \"b\": \"<&>\"\n    }\n  ]\n}\n"
	if err != nil || string(got) != want {
		t.Errorf("got %s, %v", got, err)
	}
}

// hardStrings returns every awkward piece alone, then random runs of them.
func hardStrings() []string {
	pieces := append(strings.Fields(`yes No ON off y N true FALSE null Null ~ = << .inf -.INF .NaN 1e3 1E+3 0o7 0O7 017 08 0x1F 0b11
		1_000 _ 1:20 190:20:30.15 2001-12-14 2001-12-14t21:59:43.10-05:00 2001-1-2T3:4:5Z 1. .5 1,000 0 1 - + . : ? # & * ! !!str | > % @
		' " \ , [ ] { } --- ... a key é 世界 😀 ${x} 99999999999999999999`),
		"", " ", "  ", "\t", "\n", "\n\n", "\r\n", "\r", "\x00", "\x1b", "\x7f", "\u0085", "\u00a0", "\u2028", "\u2029", "\ufeff", "\ufffe",
		"\u202e", ": ", " #", "- ", "2001-12-14 21:59:43.10 -5", "`", strings.Repeat("long ", 40))
	texts := append([]string{}, pieces...)
	random := rand.New(rand.NewPCG(1, 2))
	for range 4000 {
		var text strings.Builder
		for range 2 + random.IntN(4) {
			text.WriteString(pieces[random.IntN(len(pieces))])
		}
		texts = append(texts, text.String())
	}
	return texts
}

func TestStringsReadBack(t *testing.T) {
	cue := cuecontext.New()
	readers := map[string]func([]byte, any) error{
		"kubectl":  func(document []byte, into any) error { return kubectlyaml.Unmarshal(document, into) },
		"YAML 1.2": yaml.Unmarshal,
		"CUE": func(document []byte, into any) error {
			file, err := cueyaml.Extract("", document)
			if err != nil {
				return err
			}
			return cue.BuildFile(file).Decode(into)
		},
	}
	for _, text := range hardStrings() {
		object := kube.Object{"key": data.Map{text: "x"}, "list": []any{text, []any{text}, data.Map{"a": text}}, "value": text}
		document := encode(t, object)
		for name, read := range readers {
			var got kube.Object
			if err := read(document, &got); err != nil || !cmp.Equal(object, got) {
				t.Errorf("%s reads %q as %q, %v, from\n%s", name, text, got, err, document)
			}
		}
		var list struct{ Items []kube.Object }
		encoded, _ := output.JSON([]kube.Object{object})
		if err := json.Unmarshal(encoded, &list); err != nil || !cmp.Equal(object, list.Items[0]) {
			t.Errorf("JSON changes %q: %v", text, err)
		}
	}
}

// The Go readers are lenient, so this holds the output to the types of both specifications.
func TestNoUnquotedStringHasAnotherType(t *testing.T) {
	typed := regexp.MustCompile(`^(?:|~|=|<<|(?i:null|true|false|y|n|yes|no|on|off|\.nan|[-+]?\.inf)` +
		`|[-+]?(?:0b[01_]+|0o[0-7]+|0x[0-9a-fA-F_]+|[0-9][0-9_]*(?::[0-5]?[0-9])*(?:\.[0-9_]*)?(?:[eE][-+]?[0-9]+)?|\.[0-9_]+(?:[eE][-+]?[0-9]+)?)` +
		`|\d{4}-\d\d?-\d\d?(?:[Tt \t]+\d\d?:\d\d:\d\d(?:\.\d*)?[ \t]*(?:Z|[-+]\d\d?(?::\d\d)?)?)?)$`)
	for _, text := range hardStrings() {
		document := string(encode(t, kube.Object{"v": text}))
		if typed.MatchString(text) && !strings.HasPrefix(document, `v: "`) {
			t.Errorf("%q is not quoted", text)
		}
		if strings.ContainsAny(document, "\r\u0085\u2028\u2029\ufeff\x1b") || strings.Contains(document, "\n...") {
			t.Errorf("%q is not escaped: %q", text, document)
		}
	}
}

func BenchmarkYAML(b *testing.B) {
	var containers []any
	for i := range 6 {
		containers = append(containers, data.Map{
			"name": fmt.Sprint("sidecar-", i), "image": "registry.example/sidecar:v1.2.3",
			"args":         []any{"--csi-address=$(ADDRESS)", "--v=2", "--timeout=60s", "--leader-election=true"},
			"env":          []any{data.Map{"name": "ADDRESS", "value": "/csi/csi.sock"}},
			"resources":    data.Map{"requests": data.Map{"cpu": "10m", "memory": "40Mi"}},
			"volumeMounts": []any{data.Map{"name": "socket", "mountPath": "/csi"}},
		})
	}
	object := kube.Object{"kind": "Deployment", "spec": data.Map{"template": data.Map{"spec": data.Map{"containers": containers}}}}
	b.ReportAllocs()
	for b.Loop() {
		encode(b, object)
	}
}
