package manifest_test

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"golang.org/x/text/encoding/unicode"
	kyaml "k8s.io/apimachinery/pkg/util/yaml"

	"addgen.dev/addgen/internal/data"
	"addgen.dev/addgen/internal/diag"
	"addgen.dev/addgen/internal/manifest"
)

const head = "apiVersion: v1\nkind: ConfigMap\nmetadata: {name: a}\n"

func read(t *testing.T, text string) (*diag.Source, manifest.File) {
	t.Helper()
	source, err := manifest.Open("-", strings.NewReader(text))
	if err != nil {
		t.Fatal(err)
	}
	return source, manifest.Read(source)
}

func dataOf(file manifest.File) (objects []data.Map) {
	for _, object := range file.Objects {
		objects = append(objects, object.Data)
	}
	return objects
}

func TestValuesAreKubectls(t *testing.T) {
	for _, value := range []string{
		"yes", "Off", "y", "~", "", "010", "0o10", "0x1f", "0b11", "1_000", "1e3", "2.0", "1.50", "-.5", "1:30", "18446744073709551615",
		"2001-12-14", "2001-12-14T21:59:43Z", "=", "!!str 1", "!!binary aGk=", "!!binary /w==", "!own text", `"\x41\u00e9"`, "|+\n    a\n\n", ">-\n    a\n    b",
		"{on: 1, 010: 2, 1.5: 3}", "{a:1}", "[&a {b: 1}, *a, {<<: *a, b: 2}, {b: 2, <<: *a}]", "{a: 1, a: 2}",
	} {
		text := head + "data:\n  key: " + value + "\n"
		var want data.Map
		if err := kyaml.Unmarshal([]byte(text), &want); err != nil {
			t.Fatal(value, err)
		}
		_, file := read(t, text)
		if difference := cmp.Diff([]data.Map{want}, dataOf(file)); difference != "" {
			t.Fatalf("%s (-want +got):\n%s", value, difference)
		}
		if span, exact := file.Objects[0].Origin.Locate(data.Keys("data", "key"), true); !exact || span.Source.LineOf(span.Start) != 5 {
			t.Errorf("%s has no place", value)
		}
	}
}

func TestFilesAsPeopleSaveThem(t *testing.T) {
	const (
		a     = "apiVersion: v1\nkind: ConfigMap\nmetadata: {name: a}\ndata: {key: é}\n"
		b     = "apiVersion: v1\nkind: ConfigMap\nmetadata: {name: b}\ndata:\n  key: |\n    --- one\n"
		kind  = `{"apiVersion": "v1", "kind": "ConfigMap", `
		aJSON = `"metadata": {"name": "a"}, "data": {"key": "\u00e9"}}`
		bJSON = "\n\t" + `"metadata": {"name": "b"}, "data": {"key": "--- one\n"}}`
		clean = a + "---\n" + b
	)
	windows := strings.ReplaceAll(clean, "\n", "\r\n")
	utf16, _ := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(windows)
	_, want := read(t, clean)
	for name, text := range map[string]string{
		"Windows":          "\ufeff" + windows,
		"carriage returns": strings.ReplaceAll(clean, "\n", "\r"),
		"PowerShell":       utf16,
		"joined":           "\ufeff" + a + "\ufeff---\n\ufeff" + b,
		"no final newline": strings.TrimSpace(clean),
		"markers":          "%YAML 1.2\n---\n---\n# Source: a\n\n---\n" + a + "...\n---\nnull\n--- {}\n---# b\n" + b + "...\n---",
		"JSON stream":      kind + aJSON + kind + bJSON,
		"JSON documents":   kind + aJSON + "\n---\n" + kind + bJSON,
		"JSON array":       "[" + kind + aJSON + "," + kind + bJSON + "]",
		"typed List":       `{"apiVersion": "v1", "kind": "ConfigMapList", "metadata": {"name": "all"}, "items": [{` + aJSON + ",{" + bJSON + "]}",
		"nested Lists":     `{"kind": "List", "items": [{"kind": "List"}, {"kind": "List", "items": [` + kind + aJSON + "]}," + kind + bJSON + "]}",
	} {
		source, got := read(t, text)
		if difference := cmp.Diff(dataOf(want), dataOf(got)); difference != "" || got.Diagnostics != nil || got.IsOther {
			t.Fatalf("%s: %+v (-want +got):\n%s", name, got.Diagnostics, difference)
		}
		span, exact := got.Objects[1].Origin.Locate(data.Keys("metadata", "name"), false)
		if found := strings.Trim(string(source.Text[span.Start:span.End]), `"`); !exact || found != "b" {
			t.Errorf("%s: the second name is at %q", name, found)
		}
	}
}

func TestWhatIsNoObject(t *testing.T) {
	for _, test := range []struct{ text, want string }{
		{"# nothing\n", "0"},
		{"replicas: 2\nkind: Deployment\n", "0 other 1:invalid-object"},
		{"apiVersion: v2\nname: chart\n", "0 other 1:invalid-object"},
		{"apiVersion: kind.x-k8s.io/v1alpha4\nkind: Cluster\n", "0 other 1:invalid-object"},
		{"apiVersion: kustomize.config.k8s.io/v1beta1\nkind: Kustomization\n", "0 other 1:invalid-object"},
		{"- op: add\n", "0 other 1:invalid-object"},
		{"a: [\n", "0 other 1:syntax"},
		{head + "data:\n  a: {{ .Values.a }}\n", "0 other 5:syntax"},
		{"{{- if .Values.on }}\n" + head + "{{- end }}\n", "0 other 1:syntax"},
		{head + "data:\n  a: '{{ .text }}'\n  b: c\n  d: e\n   f: g\n", "0 8:syntax"},
		{"{{/* a comment */}}\n" + head, "0 other 1:syntax"},
		{head + "data:\n  summary: {{ $labels.node }} is down\n", "0 5:syntax"},
		{head + "data:\n  a: |\n    {{- if .firing }}\n  b: c\n   d: e\n", "0 8:syntax"},
		{"kind: Deployment\nmetadata: {labels: {a: b}}\nspec: {}\n", "0 other 1:invalid-object"},
		{"apiVersion: v1\nkind: Config\nclusters: []\n", "0 other 1:invalid-object"},
		{"apiversion: v1\nKind: Service\nmetadata: {name: a}\n", "0 1:invalid-object"},
		{"apiVersion: apps/v1\nkind: Deploymnt\nmetdata: {name: a}\n", "1"},
		{"kind: Service\nmetadata: {name: a}\n", "0 1:invalid-object"},
		{"apiVersion: v1\nkind: Service\n", "1"},
		{"apiVersion: a.io/v1\nkind: AllowList\nmetadata: {name: a}\n", "1"},
		{head + "---\ndata: {}\n", "1 5:invalid-object"},
		{head + "---\n" + head + "\tdata: {}\n---\n" + head, "2 8:syntax"},
		{"  " + strings.ReplaceAll(head, "\n", "\n  ") + "\ndata: {}\n", "0 5:syntax"},
		{head + "---\n" + head + "data:\n  a: b\n  a: c\n", "2 10:duplicate-key"},
		{"{\"apiVersion\": \"v1\",\n\"kind\": \"A\",\n\"kind\": \"Secret\"}", "1 3:duplicate-key"},
		{"{\"apiVersion\": \"v1\",\n\"kind\": \"Secret\"\n\"data\": {}}", "0 2:syntax"},
		{head + "data:\n\u00a0\u00a0a: b\n", "0 5:syntax"},
		{"{\"apiVersion\": \"v1\", \"kind\": \"Secret\"}\n{\n\"a\" 1}", "1 3:syntax"},
		{head + "a: .nan\n", "0 4:syntax"},
		{head + "a: \xff\n", "0 4:syntax"},
		{head + "a: " + strings.Repeat("[", 300) + strings.Repeat("]", 300), "0 4:limit-exceeded"},
		{head + "a: &a " + strings.Repeat("a", 1<<20) + "\nb: [" + strings.Repeat("*a,", 70) + "]", "0 5:limit-exceeded"},
	} {
		source, file := read(t, test.text)
		words := []string{fmt.Sprint(len(file.Objects))}
		if file.IsOther {
			words = append(words, "other")
		}
		for _, d := range file.Diagnostics {
			words = append(words, fmt.Sprintf("%d:%s", source.LineOf(d.Span.Start), d.Code))
			if (d.Severity == diag.Warning) != (d.Code == diag.DuplicateKey) {
				t.Errorf("%s is a %s", d.Code, d.Severity)
			}
		}
		if got := strings.Join(words, " "); got != test.want {
			t.Errorf("%.200q: got %s, want %s", test.text, got, test.want)
		}
	}
}

func TestSecretsAreHidden(t *testing.T) {
	const secret = "apiVersion: v1\nkind: Secret\nmetadata: {name: shown}\n"
	for _, text := range []string{
		secret + "data:\n  a: hunter2 # hunter2\n  a: [hunter2]\nstringData:\n  b: |\n    hunter2\n",
		secret + "data: {a: hunter2}\n" + head,
		strings.Replace(secret, "Secret", "secrt", 1) + "data: {a: hunter2}\n",
		secret + "data: {a: hunter2\n",
		secret + "---\ndata: {a: hunter2}\n",
		"kind: List\nitems:\n- {apiVersion: v1, kind: ConfigMap, data: {a: &a hunter2, b: shown}}\n- {apiVersion: v1, kind: Secret, data: {a: *a}}\n",
		"apiVersion: v1\nkind: Pod\nspec: {args: [shown, --api-token, hunter2, --password=hunter2], env: [{name: DB_PASSWORD, value: hunter2}]}\n",
	} {
		source, file := read(t, text)
		var shown []byte
		for line := 1; line <= strings.Count(text, "\n"); line++ {
			window := source.Line(line)
			if hidden, known := source.Secrets(window); known {
				for _, secret := range hidden {
					shown = append(shown, source.Text[window.Start:max(window.Start, secret.Start)]...)
					window.Start = min(secret.End, window.End)
				}
				shown = append(shown, source.Text[window.Start:window.End]...)
			}
		}
		if strings.Contains(string(shown), "hunter2") || file.Diagnostics == nil && !strings.Contains(string(shown), "shown") {
			t.Errorf("%q shows %q", text, shown)
		}
	}
}

func TestFind(t *testing.T) {
	dir := t.TempDir()
	for _, name := range []string{"a.yaml", "b/c.JSON", "b/d.yml", "b/e.md", ".git/f.yaml", ".g.yaml"} {
		if err := os.MkdirAll(filepath.Dir(filepath.Join(dir, name)), 0o777); err != nil {
			t.Fatal(err)
		}
		if err := os.WriteFile(filepath.Join(dir, name), nil, 0o666); err != nil {
			t.Fatal(err)
		}
	}
	t.Chdir(dir)
	for link, target := range map[string]string{"again": "b", "circle": ".", "linked": ".git"} {
		if err := os.Symlink(target, link); err != nil {
			t.Skip(err)
		}
	}
	for path, want := range map[string]string{".": "a.yaml b/c.JSON b/d.yml linked/f.yaml", "b/": "b/c.JSON b/d.yml", "b/e.md": "b/e.md", ".git": ".git/f.yaml", "-": "-"} {
		if files, err := manifest.Find(path); err != nil || filepath.ToSlash(strings.Join(files, " ")) != want {
			t.Errorf("%s: got %q, %v", path, files, err)
		}
	}
}

func TestSizeLimit(t *testing.T) {
	if _, err := manifest.Load("big.yaml", strings.NewReader(strings.Repeat(" ", 64<<20+1))); err == nil || !strings.Contains(err.Error(), "64 MiB") {
		t.Errorf("got %v", err)
	}
}

// Whatever the text, each finding and each object has a place, and each line can be shown.
func FuzzRead(f *testing.F) {
	f.Add(head + "data: &a\n  a: |\n    b\n  a: {<<: [{c: 1}], ? d : !!str e}\n--- # f\n" + head + "...\n")
	f.Add(`{"kind": "List", "items": [{"apiVersion": "v1", "kind": "Secret", "data": {"a": 1, "a": "b"}}]} []`)
	f.Fuzz(func(t *testing.T, text string) {
		source, file := read(t, text)
		spans := make([]diag.Span, 0, len(file.Objects))
		for _, object := range file.Objects {
			span, _ := object.Origin.Locate(data.Keys("kind"), false)
			spans = append(spans, span)
		}
		for _, d := range file.Diagnostics {
			spans = append(spans, d.Span)
		}
		for _, span := range spans {
			if span.Source != source || span.Start > span.End || span.End > len(source.Text) {
				t.Fatalf("%v is no place in the text", span.Range)
			}
			source.Secrets(source.Line(source.LineOf(span.Start)))
		}
	})
}
