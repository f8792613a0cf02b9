package newaddon_test

import (
	"encoding/json"
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"cuelang.org/go/cue/format"
	"github.com/google/go-cmp/cmp"
	"golang.org/x/text/unicode/norm"
	"sigs.k8s.io/yaml"

	"addgen.dev/addgen/internal/data"
	"addgen.dev/addgen/internal/diag"
	"addgen.dev/addgen/internal/layer"
	"addgen.dev/addgen/internal/newaddon"
	"addgen.dev/addgen/internal/pipeline"
)

func convert(t testing.TB, manifests string) newaddon.Package {
	t.Helper()
	addon, mistakes, err := newaddon.Convert("demo", "", []*diag.Source{diag.NewSource("in.yaml", []byte(manifests))})
	if err != nil || mistakes != nil {
		t.Fatal(err, mistakes)
	}
	return addon
}

// install writes a project with the addon, and returns its cluster's file.
func install(t testing.TB, addon newaddon.Package, settings string) string {
	t.Helper()
	dir := t.TempDir()
	if err := addon.Write(filepath.Join(dir, "schemas", "demo")); err != nil {
		t.Fatal(err)
	}
	file := filepath.Join(dir, "cluster.yaml")
	text := "cluster: {name: a, kubernetesVersion: 1.34, installedAPIs: [example.com]}\naddons: {demo: {" + settings + "}}\nignore: {untested-version: tried}"
	if err := os.WriteFile(file, []byte(text), 0o644); err != nil {
		t.Fatal(err)
	}
	return file
}

func export(t testing.TB, file string) (documents []string) {
	t.Helper()
	cluster, err := pipeline.New(pipeline.Options{}).Cluster(pipeline.Input{Loader: layer.NewLoader(layer.Options{})}, file)
	if err != nil {
		t.Fatal(err)
	}
	for _, d := range cluster.Diagnostics {
		if d.Severity == diag.Error {
			start, _ := d.Span.Positions()
			t.Fatalf("%s:%d: %s: %s", d.Span.File(), start.Line, d.Message, d.Hint)
		}
	}
	for _, object := range cluster.Objects {
		document, err := object.YAML()
		if err != nil {
			t.Fatal(err)
		}
		documents = append(documents, string(document.AppendTo(nil)))
	}
	return documents
}

// read gives objects as kubectl's reader sees them, by kind and name.
func read(t *testing.T, documents []string) map[string]any {
	t.Helper()
	objects := map[string]any{}
	for _, document := range documents {
		var object data.Map
		if err := yaml.Unmarshal([]byte(document), &object); err != nil {
			t.Fatal(err)
		}
		objects[data.Get[string](object, "kind")+"/"+data.Get[string](object, "metadata", "name")] = object
	}
	return objects
}

func checkFormat(t *testing.T, addon newaddon.Package) {
	t.Helper()
	for name, text := range addon.Files {
		if formatted, err := format.Source([]byte(text)); filepath.Ext(name) == ".cue" && (err != nil || string(formatted) != text) {
			t.Errorf("%s is not formatted: %v\n%s", name, err, cmp.Diff(text, string(formatted)))
		}
	}
}

func TestStarter(t *testing.T) {
	for _, name := range []string{"demo", "a-long-name-that-might-move-a-column", "for"} {
		checkFormat(t, newaddon.Starter(name))
	}
	if got := len(export(t, install(t, newaddon.Starter("demo"), ""))); got != 3 {
		t.Errorf("got %d objects", got)
	}
}

// Each file of testdata is manifests in which «OLD|NEW» marks what the settings
// on the first line change. Nothing else may change.
func TestExportEqualsManifests(t *testing.T) {
	paths, _ := filepath.Glob("testdata/*.yaml")
	for _, path := range paths {
		t.Run(filepath.Base(path), func(t *testing.T) {
			text, err := os.ReadFile(path)
			if err != nil {
				t.Fatal(err)
			}
			heading, marked, _ := strings.Cut(string(text), "\n")
			addon := convert(t, choose(marked, 0))
			checkFormat(t, addon)
			for side := range 2 {
				want := read(t, strings.SplitAfter(choose(marked, side), "\n---\n"))
				got := read(t, export(t, install(t, addon, choose(strings.TrimPrefix(heading, "# "), side))))
				if difference := cmp.Diff(want, got); difference != "" {
					t.Errorf("side %d (-want +got):\n%s", side, difference)
				}
			}
			for name, text := range addon.Files {
				if strings.Contains(text, "hunter2") || strings.Contains(text, "aHVudGVyMg") {
					t.Errorf("%s holds a secret:\n%s", name, text)
				}
			}
		})
	}
}

func choose(marked string, side int) string {
	var text strings.Builder
	for i, part := range strings.Split(strings.ReplaceAll(marked, "»", "«"), "«") {
		if i%2 == 1 {
			part = strings.Split(part, "|")[side]
		}
		text.WriteString(part)
	}
	return text.String()
}

// Large objects take another way from the source than small ones, so sizes vary.
func TestAnyDataSurvives(t *testing.T) {
	words := []string{
		`\(params)`, `\#(x)`, `\`, `"`, `""`, `"""`, `"#`, `'`, "#", "_", "_#", "\n", "\n\n", "\r\n", "\r", "\t", " ", "  ", "//", "$", "@a()",
		"params", "version", "base64", "objects", "Objects", "_labels", "self", "if", "for", "let", "in", "null", "true", "package", "import", "try", "else",
		"string", "_|_", "HOLE", "HOLEn", "é", "e\u0301", "\u2028", "\ufeff", "\ufffd", "😀", "\x00", "\x7f", "1", "1.0", "a", "web.demo.svc",
	}
	random := rand.New(rand.NewPCG(1, 2))
	text := func() (joined string) {
		for range []int{0, 1, 1, 1, 2, 3, 8}[random.IntN(7)] {
			joined += words[random.IntN(len(words))]
		}
		return joined
	}
	var value func(depth int) any
	value = func(depth int) any {
		switch choice := random.IntN(6); {
		case depth > 0 && choice < 3:
			fields := data.Map{}
			for range random.IntN(5) {
				fields[norm.NFC.String(text())] = value(depth - 1)
			}
			return fields
		case depth > 0 && choice == 3:
			items := []any{}
			for range random.IntN(4) {
				items = append(items, value(depth-1))
			}
			return items
		}
		return []any{text(), text(), text(), true, -3, 0, 1.5, -2.5e-9, 1e21, int64(1) << 53}[random.IntN(10)]
	}
	for round := range 40 {
		documents := []string{`{"apiVersion": "v1", "kind": "Service", "metadata": {"name": "web", "namespace": "demo"}, "spec": {"ports": [{"port": 80}]}}`}
		for i := range 3 {
			spec := data.Map{}
			for j := range 1 + round*i {
				spec[norm.NFC.String(text())+strings.Repeat("k", j/4)] = value(3)
			}
			document, _ := json.Marshal(data.Map{
				"apiVersion": "example.com/v1", "kind": "Thing", "metadata": data.Map{"name": fmt.Sprint("t", i), "namespace": "demo"}, "spec": spec,
			})
			// YAML readers take these two only as escapes.
			documents = append(documents, strings.NewReplacer("\x7f", `\u007f`, "\ufeff", `\ufeff`).Replace(string(document)))
		}
		addon := convert(t, "["+strings.Join(documents, ",")+"]")
		checkFormat(t, addon)
		if difference := cmp.Diff(read(t, documents), read(t, export(t, install(t, addon, "")))); difference != "" {
			t.Fatalf("round %d (-want +got):\n%s", round, difference)
		}
	}
}

func TestFilesAsSaved(t *testing.T) {
	const (
		first  = "apiVersion: v1\nkind: ConfigMap\nmetadata: {name: a, namespace: demo}\ndata:\n  text: |\n    one\n    two\n"
		second = "apiVersion: v1\nkind: ConfigMap\nmetadata: {name: b, namespace: demo}\n"
		a      = `"metadata": {"name": "a", "namespace": "demo"}, "data": {"text": "one\ntwo\n"}}`
		b      = `"metadata": {"name": "b", "namespace": "demo"}}`
		head   = `{"apiVersion": "v1", "kind": "ConfigMap", `
		clean  = first + "---\n" + second
	)
	utf16 := "\xff\xfe" + strings.Join(strings.Split(clean, ""), "\x00") + "\x00"
	want := convert(t, clean).Files
	for name, text := range map[string]string{
		"BOM and CRLF":    "\ufeff" + strings.ReplaceAll(clean, "\n", "\r\n"),
		"UTF-16":          utf16,
		"empty documents": "---\n# Source: a.yaml\n---\n" + first + "---\n---\n{}\n--- # b\n" + second + "...\n",
		"nulls":           clean + "data: null\n",
		"List":            `{"apiVersion": "v1", "kind": "List", "items": [` + head + a + ",\n\t" + head + b + "]}",
		"typed List":      `{"apiVersion": "v1", "kind": "ConfigMapList", "items": [{` + a + ",{" + b + "]}",
		"JSON documents":  head + a + "\n---\n" + head + b,
		"kubectl get":     strings.Replace(clean, "name: b,", "name: b, uid: u, resourceVersion: '1', creationTimestamp: '2024-01-01T00:00:00Z',", 1),
	} {
		if difference := cmp.Diff(want, convert(t, text).Files); difference != "" {
			t.Errorf("%s (-want +got):\n%s", name, difference)
		}
	}
}

// definitions returns 2 MB of CRDs.
func definitions() string {
	var text strings.Builder
	for i := range 10 {
		fmt.Fprintf(&text, `---
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata: {name: thing%[1]ds.example.com}
spec:
  group: example.com
  scope: Namespaced
  names: {kind: Thing%[1]d, plural: thing%[1]ds}
  versions:
  - name: v1
    served: true
    storage: true
    schema:
      openAPIV3Schema:
        type: object
        properties:
`, i)
		for j := range 800 {
			fmt.Fprintf(&text, `          field%d:
            type: object
            description: |-
              What the field is for, at about the length
              that generated definitions have.
            properties:
              name:
                type: string
`, j)
		}
	}
	return text.String()
}

func TestLargeBundle(t *testing.T) {
	manifests := []byte(definitions())
	for i := range 50 {
		manifests = fmt.Appendf(manifests, "---\n{apiVersion: v1, kind: ConfigMap, metadata: {name: c%d, namespace: demo}, data: {a: %s}}\n", i, strings.Repeat("text", 25_000))
	}
	addon := convert(t, string(manifests))
	if count := strings.Count(addon.Files["crds.yaml"], "kind: CustomResourceDefinition"); count != 10 {
		t.Errorf("crds.yaml holds %d CRDs", count)
	}
	if !cmp.Equal(read(t, strings.Split(string(manifests), "---\n")[1:]), read(t, export(t, install(t, addon, "")))) {
		t.Error("the export differs from the manifests")
	}
}

func BenchmarkConvertDefinitions(b *testing.B) {
	manifests := definitions()
	for b.Loop() {
		convert(b, manifests)
	}
}

func BenchmarkExportDefinitions(b *testing.B) {
	file := install(b, convert(b, definitions()), "")
	for b.Loop() {
		export(b, file)
	}
}
