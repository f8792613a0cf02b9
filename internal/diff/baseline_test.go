package diff_test

import (
	"fmt"
	"path/filepath"
	"strings"
	"testing"

	"golang.org/x/text/encoding/unicode"

	"addgen.dev/addgen/internal/diff"
	"addgen.dev/addgen/internal/output"
)

func configMap(name, value string) string {
	return fmt.Sprintf("apiVersion: v1\ndata:\n  key: %s\nkind: ConfigMap\nmetadata:\n  name: %s\n", value, name)
}

func TestFilesAsPeopleSaveThem(t *testing.T) {
	a, b := configMap("a", "é"), configMap("b", "|\n    one\n    two")
	aJSON := `{"apiVersion": "v1", "kind": "ConfigMap", "metadata": {"name": "a"}, "data": {"key": "\u00e9"}}`
	bJSON := "{\n\t" + `"apiVersion": "v1", "kind": "ConfigMap", "metadata": {"name": "b"}, "data": {"key": "one\ntwo\n"}}`
	clean := a + "---\n" + b
	windows := strings.ReplaceAll(clean, "\n", "\r\n")
	for name, text := range map[string]string{
		"clean":            clean,
		"Windows":          "\uFEFF" + windows,
		"PowerShell":       must(unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(windows)),
		"no final newline": strings.TrimSpace(clean),
		"empty documents":  "---\n---\n# Source: a\n\n---\n" + a + "---\n---\nnull\n--- # b\n" + b + "...\n---\n",
		"repeated":         clean + "---\n# again\n" + a,
		"duplicate key":    "kind: Other\n" + clean,
		"JSON stream":      aJSON + "\n" + bJSON,
		"JSON array":       "[" + aJSON + "," + bJSON + "]",
		"JSON List":        `{"apiVersion": "v1", "kind": "List", "items": [` + aJSON + "," + bJSON + "]}",
		"typed List":       "apiVersion: v1\nkind: ConfigMapList\nitems:\n- {metadata: {name: a}, data: {key: é}}\n---\n" + b,
	} {
		if report, err := compare(text, parseCluster("", clean)); err != nil || len(report.Groups) > 0 {
			t.Errorf("%s: %v, %+v", name, err, report)
		}
	}
}

func TestUnreadableManifestsAreNamedButNeverQuoted(t *testing.T) {
	const secret = "apiVersion: v1\nkind: Secret\nmetadata: {name: s}\nstringData:\n  key: "
	for text, want := range map[string]string{
		secret + "*hunter2":              `old.yaml:12: this alias names no anchor above it; put the value in quotes if it starts with "*"`,
		secret + "{{ .Values.hunter2 }}": "old.yaml:12: this is a template, not a manifest; render it first, as with `helm template`",
		secret + "hunter2\xe9 ":          "old.yaml:12: the file is not UTF-8 text; save it with the encoding UTF-8",
		"hunter2":                        "old.yaml:8: this is not a Kubernetes object: it needs apiVersion, kind and metadata",
		"{apiVersion: v1, kind: Secret}": "old.yaml:8: this object has no metadata.name",
		configMap("a", "hunter2"):        "old.yaml holds a second, different ConfigMap a (the first is in old.yaml); keep the one that is applied",
	} {
		_, err := compare(configMap("a", "a")+"---\n"+text, parseCluster("", configMap("a", "a")))
		expect(t, want, fmt.Sprint(err))
	}
}

func TestDirectories(t *testing.T) {
	exported := func(value string) string { return output.Header + configMap("a", value) }
	dir := writeFiles(t, map[string]string{
		"out/p/demo.yaml": exported("new"), "out/p/kustomization.yaml": output.Header + "resources: []",
		"out/p/mine.yaml": configMap("mine", "x"), "out/p/notes.yaml": "owner: me",
		"out/q/demo.yaml": exported("old"),
		"out/r/demo.yaml": strings.ReplaceAll(exported("old"), "\n", "\r\n"), "out/r/other.yaml": output.Header + configMap("b", "x"),
		"out/gone/demo.yaml": exported("old"), "out/docs/a.yaml": "a: b",
		"chart/templates/a.yml": configMap("a", "old"), "chart/README.md": "text", "chart/.git/a.yaml": "{",
		"empty/.keep": "",
	})
	for _, test := range []struct {
		against, clusters string
		options           diff.Options
		want              string
	}{
		{"out", "s r q p", diff.Options{Gone: allGone}, `delete ConfigMap a of demo in gone

delete ConfigMap b of other in r

update ConfigMap a of demo in q, r
  ~ data.key: "old" -> "new"

create ConfigMap a of demo in s

1 cluster unchanged; 1 added (s); 1 gone (gone); 1 deletes b; 2 update a
`},
		{"out", "p", diff.Options{}, "no changes\n"},
		{"out", "s", diff.Options{}, "1 to create\n"},
		{"out", "r", diff.Options{Addons: []string{"demo"}}, "\n1 to update\n"},
		{"out/r", "p", diff.Options{Gone: allGone}, "\n1 to delete, 1 to update\n"},
		{"chart", "p", diff.Options{Gone: allGone}, "\n1 to update\n"},
		{"empty", "p q", diff.Options{Gone: allGone}, "\n0 clusters unchanged; 2 added (p, q)\n"},
		{"out/p", "p q", diff.Options{}, "a subdirectory for each"},
	} {
		comparison := must(diff.Open(filepath.Join(dir, test.against))).Compare(test.options)
		for name := range strings.FieldsSeq(test.clusters) {
			comparison.Add(parseCluster(name, configMap("a", "new")))
		}
		report, err := comparison.Report()
		got := fmt.Sprint(err)
		if err == nil {
			got = string(report.Text(false))
		}
		if !strings.HasSuffix(got, test.want) {
			t.Errorf("%s against %s:\n%s", test.clusters, test.against, got)
		}
	}
}

func FuzzBaseline(f *testing.F) {
	const deployment = "{apiVersion: apps/v1, kind: Deployment, metadata: {name: a}, spec: {template: {spec: {containers: [{name: c, args: [--a=1], env: [{name: A, valueFrom: {secretKeyRef: {key: k}}}]}]}}}}"
	f.Add(deployment)
	f.Add("{apiVersion: apps/v1, kind: Deployment, metadata: {name: a, uid: u}, spec: {selector: 1, template: {spec: {containers: {a: [null]}, serviceAccount: []}}}}")
	after := parseCluster("", deployment)
	f.Fuzz(func(t *testing.T, before string) {
		if report, err := compare(before, after); err == nil {
			if _, err := report.JSON(); err != nil || len(report.Text(true)) == 0 || len(report.Markdown()) > 65536 {
				t.Errorf("no usable report: %v", err)
			}
		}
	})
}

func allGone(unread []string) ([]string, error) { return unread, nil }
