package diff_test

import (
	"bytes"
	"cmp"
	"encoding/json"
	"flag"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	gocmp "github.com/google/go-cmp/cmp"
	"github.com/rogpeppe/go-internal/txtar"
	"k8s.io/apimachinery/pkg/util/yaml"

	"addgen.dev/addgen/internal/data"
	"addgen.dev/addgen/internal/diff"
	"addgen.dev/addgen/internal/diff/difftest"
	"addgen.dev/addgen/internal/kube"
	"addgen.dev/addgen/internal/output"
)

var update = flag.Bool("update", false, "rewrite the expected reports")

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func expect[T any](t *testing.T, want, got T) {
	t.Helper()
	if difference := gocmp.Diff(want, got); difference != "" {
		t.Error(difference)
	}
}

func newCluster(name string, objects ...kube.Object) diff.Cluster {
	cluster := diff.Cluster{Name: name, Version: kube.Version{Minor: 34}}
	for _, object := range objects {
		cluster.Objects = append(cluster.Objects, diff.Object{ID: kube.Identify(object), Addon: "demo", Content: object, YAML: must(output.YAML(object))})
	}
	return cluster
}

func parseCluster(name, manifests string) diff.Cluster {
	var objects []kube.Object
	for document := range strings.SplitSeq(manifests, "\n---\n") {
		var object kube.Object
		must(0, yaml.Unmarshal([]byte(document), &object))
		objects = append(objects, object)
	}
	return newCluster(name, objects...)
}

func compare(before string, after diff.Cluster) (*diff.Report, error) {
	baseline, err := diff.Read("old.yaml", strings.NewReader(before))
	if err != nil {
		return nil, err
	}
	comparison := baseline.Compare(diff.Options{})
	comparison.Add(after)
	return comparison.Report()
}

func writeFiles(t testing.TB, files map[string]string) string {
	t.Helper()
	dir := t.TempDir()
	for name, content := range files {
		path := filepath.Join(dir, name)
		if err := cmp.Or(os.MkdirAll(filepath.Dir(path), 0o777), os.WriteFile(path, []byte(content), 0o666)); err != nil {
			t.Fatal(err)
		}
	}
	return dir
}

func actionOf(before kube.Object, after diff.Cluster) string {
	if report := must(compare(string(must(output.YAML(before))), after)); len(report.Groups) > 0 {
		return string(report.Groups[0].Action)
	}
	return "none"
}

func TestActions(t *testing.T) {
	for _, u := range difftest.Updates(t) {
		if got := actionOf(u.Before, newCluster("", u.After)); got != u.Want {
			t.Errorf("%s: got %s, want %s", u.Name, got, u.Want)
		}
	}
}

func TestResizingASuspendedJob(t *testing.T) {
	job := func(cpu string) kube.Object {
		pod := data.Map{"containers": []any{data.Map{"name": "a", "resources": data.Map{"limits": data.Map{"cpu": cpu}}}}}
		return kube.Object{"apiVersion": "batch/v1", "kind": "Job", "metadata": data.Map{"name": "a"}, "spec": data.Map{"suspend": true, "template": data.Map{"spec": pod}}}
	}
	after := newCluster("", job("2"))
	for minor, want := range map[int]string{35: "recreate", 36: "update"} {
		if after.Version.Minor = minor; actionOf(job("1"), after) != want {
			t.Errorf("on 1.%d: want %s", minor, want)
		}
	}
}

func TestFieldsThatBecameMutable(t *testing.T) {
	for _, test := range []struct {
		apiVersion, kind, field string
		value                   any
		since                   int
	}{
		{"policy/v1beta1", "PodDisruptionBudget", "minAvailable", int64(1), 15},
		{"storage.k8s.io/v1", "CSIDriver", "storageCapacity", true, 23},
		{"v1", "PersistentVolumeClaim", "storageClassName", "a", 26},
		{"storage.k8s.io/v1", "CSIDriver", "podInfoOnMount", true, 30},
		{"apps/v1", "StatefulSet", "revisionHistoryLimit", int64(1), 33},
	} {
		before := kube.Object{"apiVersion": test.apiVersion, "kind": test.kind, "metadata": data.Map{"name": "a"}}
		after := newCluster("", data.With(before, data.Keys("spec", test.field), test.value).(kube.Object))
		for minor, want := range map[int]string{test.since - 1: "recreate", test.since: "update"} {
			after.Version.Minor = minor
			if actionOf(before, after) != want {
				t.Errorf("%s on 1.%d: want %s", test.field, minor, want)
			}
		}
	}
}

// Each file holds old.yaml, new.yaml and the report in one or more formats.
func TestReports(t *testing.T) {
	for _, path := range must(filepath.Glob("testdata/*.txtar")) {
		t.Run(filepath.Base(path), func(t *testing.T) {
			archive := must(txtar.ParseFile(path))
			report := must(compare(string(archive.Files[0].Data), parseCluster("prod", string(archive.Files[1].Data))))
			formats := map[string][]byte{"text": report.Text(false), "markdown": report.Markdown(), "json": must(report.JSON())}
			for name, text := range formats {
				if bytes.Contains(text, []byte("hunter2")) || bytes.Contains(text, []byte("aHVudGVyM")) {
					t.Errorf("%s shows a secret:\n%s", name, text)
				}
			}
			for i, want := range archive.Files[2:] {
				archive.Files[2+i].Data = formats[want.Name]
				if !*update {
					expect(t, string(want.Data), string(formats[want.Name]))
				}
			}
			if *update {
				must(0, os.WriteFile(path, txtar.Format(archive), 0o666))
			}
		})
	}
}

func TestMarkdownIsBoundedAndInert(t *testing.T) {
	const hostile = "@everyone <img> ` \r\n```\n\x1b[2J\u202e"
	var before []any
	var after []kube.Object
	for i := range 300 {
		object := kube.Object{"apiVersion": "v1", "kind": "ConfigMap", "metadata": data.Map{"name": hostile + strings.Repeat("x", i)}}
		before = append(before, data.With(object, data.Keys("data", hostile), hostile+strings.Repeat("old\n", 100)))
		after = append(after, data.With(object, data.Keys("data", hostile), hostile+strings.Repeat("new", 1000)).(kube.Object))
	}
	report := must(compare(string(must(json.Marshal(before))), newCluster("", after...)))
	markdown := string(report.Markdown())
	if len(markdown) > 65536 || !strings.Contains(markdown, "Not shown: ") {
		t.Errorf("%d bytes", len(markdown))
	}
	prose := regexp.MustCompile("(?ms)^```diff\n.*?^ {0,3}```|`[^`\n]+`").ReplaceAllString(markdown, "")
	if strings.ContainsAny(prose, "@<`") || strings.ContainsAny(markdown+string(report.Text(false)), "\r\x1b\u202e") {
		t.Errorf("text escapes:\n%.2000s", prose)
	}
}
