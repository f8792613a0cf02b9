package check_test

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"addgen.dev/addgen/internal/check"
	"addgen.dev/addgen/internal/data"
	"addgen.dev/addgen/internal/diag"
	"addgen.dev/addgen/internal/document"
	"addgen.dev/addgen/internal/kube"
	"addgen.dev/addgen/internal/kube/validate"
)

var cluster = validate.Cluster{Version: kube.Version{Minor: 34}}

// oneCause is the tracer of objects that one setting spoils. It drops the problems of the codes in followOns.
type oneCause struct{ followOns map[diag.Code]bool }

func (oneCause) Start() diag.Span { return diag.Span{} }

func (o oneCause) Trace(problem diag.Problem) (check.Trace, bool) {
	return check.Trace{Diagnostic: diag.Diagnostic{Problem: problem}, Cause: "the setting"}, !o.followOns[problem.Code]
}

func mislabelled(name string, tracer check.Tracer) check.Object {
	object := kube.Object{
		"apiVersion": "v1", "kind": "ConfigMap",
		"metadata": data.Map{"name": name, "namespace": "default", "labels": data.Map{"team": "not valid"}},
	}
	return check.Object{Data: object, Member: validate.Member{Report: validate.Object(object, cluster.Version), Owner: "web"}, Tracer: tracer}
}

func subjects(diagnostics []diag.Diagnostic) (objects []string) {
	for _, d := range diagnostics {
		objects = append(objects, d.Subject.Object)
	}
	return objects
}

func TestOneCauseIsReportedOnce(t *testing.T) {
	for name, test := range map[string]struct {
		tracer  oneCause
		waivers check.Waivers
		want    []string
	}{
		"for the first object": {want: []string{"ConfigMap/a"}},
		"and again where a waiver hides the first": {
			waivers: check.Waivers{{Code: diag.InvalidObject, Subject: diag.Subject{Object: "ConfigMap/a"}}},
			want:    []string{"ConfigMap/a", "ConfigMap/b"},
		},
		"or not at all if it follows from another mistake": {tracer: oneCause{map[diag.Code]bool{diag.InvalidObject: true}}},
	} {
		t.Run(name, func(t *testing.T) {
			set := check.Set{Cluster: cluster, Waivers: test.waivers}
			for _, object := range []string{"a", "b", "c"} {
				set.Objects = append(set.Objects, mislabelled(object, test.tracer))
			}
			if difference := cmp.Diff(test.want, subjects(set.Check())); difference != "" {
				t.Error(difference)
			}
		})
	}
}

func TestWaiverCoversOnlyItsSubject(t *testing.T) {
	ignore := document.YAML(diag.NewSource("ignore", []byte("blocks-drain: {PodDisruptionBudget/a: by design}\nunschedulable: soon\n"))).Root
	waivers := check.ReadWaivers(ignore, "web")
	for _, test := range []struct {
		code          diag.Code
		addon, object string
		want          bool
	}{
		{diag.BlocksDrain, "web", "PodDisruptionBudget/a", true},
		{diag.BlocksDrain, "web", "PodDisruptionBudget/b", false},
		{diag.BlocksDrain, "dns", "PodDisruptionBudget/a", false},
		{diag.Unschedulable, "web", "Deployment/any", true},
		{diag.Unschedulable, "", "Deployment/any", false},
		{diag.PodSecurity, "web", "PodDisruptionBudget/a", false},
	} {
		if got := waivers.Cover(diag.Problem{Code: test.code}, diag.Subject{Addon: test.addon, Object: test.object}); got != test.want {
			t.Errorf("%+v: got %v", test, got)
		}
	}
}

func TestManifests(t *testing.T) {
	const account = "apiVersion: v1\nkind: ServiceAccount\nmetadata:\n  name: web\n"
	for name, test := range map[string]struct {
		files   map[string]string
		want    []string
		skipped int
	}{
		"a fault at its own line": {
			files: map[string]string{"a.yaml": account + "  lables: {}\n"},
			want:  []string{"unknown-object-field a.yaml:5"},
		},
		"an object twice in a directory": {
			files: map[string]string{"a.yaml": account, "b.yaml": account},
			want:  []string{"duplicate-object b.yaml:4"},
		},
		"an object once in each overlay": {
			files: map[string]string{"prod/a.yaml": account, "test/a.yaml": account},
		},
		"values, a kustomization and its patch": {
			files: map[string]string{
				"a.yaml": account, "values.yaml": "replicas: 2\n", "patch.yaml": account,
				"kustomization.yaml": "resources: [a.yaml]\npatches: [{path: patch.yaml}]\n",
			},
			skipped: 3,
		},
		"no object": {
			files: map[string]string{"values.yaml": "replicas: 2\n"},
			want:  []string{"no-objects"}, skipped: 1,
		},
	} {
		t.Run(name, func(t *testing.T) {
			t.Chdir(t.TempDir())
			for name, text := range test.files {
				if err := os.MkdirAll(filepath.Dir(name), 0o700); err != nil {
					t.Fatal(err)
				}
				if err := os.WriteFile(name, []byte(text), 0o600); err != nil {
					t.Fatal(err)
				}
			}
			files, err := check.ReadFiles([]string{"."}, strings.NewReader(""))
			if err != nil {
				t.Fatal(err)
			}
			var got []string
			for _, d := range (check.Set{Cluster: cluster}).Manifests(files, check.Files{}).Diagnostics {
				line := string(d.Code)
				if d.Span.Source != nil {
					line += fmt.Sprintf(" %s:%d", d.Span.File(), d.Span.Source.LineOf(d.Span.Start))
				}
				got = append(got, line)
			}
			if difference := cmp.Diff(test.want, got); difference != "" || files.Skipped != test.skipped {
				t.Errorf("skipped %d, want %d\n%s", files.Skipped, test.skipped, difference)
			}
		})
	}
}
