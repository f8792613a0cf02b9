package pipeline_test

import (
	"fmt"
	"io/fs"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"addgen.dev/addgen/internal/diag"
	"addgen.dev/addgen/internal/layer"
	"addgen.dev/addgen/internal/pipeline"
)

type files map[string]string

func (f files) input() pipeline.Input {
	return pipeline.Input{Loader: layer.NewLoader(layer.Options{ReadFile: func(path string) ([]byte, error) {
		if text, found := f[filepath.Base(path)]; found {
			return []byte(text), nil
		}
		return nil, fs.ErrNotExist
	}})}
}

func cluster(name string) string {
	return "cluster: {name: " + name + ", kubernetesVersion: '1.34'}\n"
}

func evaluate(t *testing.T, p *pipeline.Pipeline, f files, file string) *pipeline.Cluster {
	t.Helper()
	result, err := p.Cluster(f.input(), file)
	if err != nil {
		t.Fatal(err)
	}
	return result
}

// summary gives each diagnostic as its code, place and clusters.
func summary(diagnostics []diag.Diagnostic) (lines []string) {
	for _, d := range diagnostics {
		lines = append(lines, fmt.Sprintf("%s %s:%d %s", d.Code, d.Span.File(), d.Span.Source.LineOf(d.Span.Start), strings.Join(d.Clusters, ",")))
	}
	slices.Sort(lines)
	return lines
}

func TestEachMistakeGetsOneMessage(t *testing.T) {
	const addon = "addons:\n  metrics-server:\n"
	for name, test := range map[string]struct {
		text string
		want []string
	}{
		"none": {text: addon + "    replicas: 1\n"},
		"at three stages in one run": {
			text: addon + "    replcas: 1\n    priorityClassName: [high]\n    patches: {Deployment/metrics-server: {spec: {minReadySeconds: -1}}}\n",
			want: []string{"invalid-object a.yaml:6 a", "unknown-field a.yaml:4 a", "wrong-type a.yaml:5 a"},
		},
		"a label, though it reaches every object": {
			text: addon + "    labels: {team: not valid}\n",
			want: []string{"invalid-value a.yaml:4 a"},
		},
		"a limit, and not the request that then exceeds the default": {
			text: addon + "    resources:\n      metrics-server:\n        requests: {memory: 64Gi}\n        limits: {memory: 128 gigs}\n",
			want: []string{"invalid-value a.yaml:7 a"},
		},
		"an addon's name, and not the lack of objects": {
			text: "addons:\n  metric-server: {}\n",
			want: []string{"unknown-addon a.yaml:3 a"},
		},
	} {
		t.Run(name, func(t *testing.T) {
			result := evaluate(t, pipeline.New(pipeline.Options{}), files{"a.yaml": cluster("a") + test.text}, "a.yaml")
			if difference := cmp.Diff(test.want, summary(result.Diagnostics)); difference != "" {
				t.Error(difference)
			}
		})
	}
}

func TestFleetReportsASharedMistakeOnceAndVisitsTheRest(t *testing.T) {
	f := files{
		"base.yaml": "addons: {metrics-server: {replcas: 1}}\n",
		"a.yaml":    cluster("a") + "extends: [base.yaml]\n",
		"b.yaml":    cluster("b") + "extends: [base.yaml]\n",
		"c.yaml":    cluster("c") + "addons: {metrics-server: {}}\n",
	}
	visited := make([]string, 3)
	diagnostics, err := pipeline.New(pipeline.Options{}).Fleet(f.input(), []string{"a.yaml", "b.yaml", "c.yaml"}, func(i int, c *pipeline.Cluster) error {
		visited[i] = c.Name
		return nil
	})
	if err != nil {
		t.Fatal(err)
	}
	if difference := cmp.Diff([]string{"unknown-field base.yaml:1 a,b"}, summary(diagnostics)); difference != "" {
		t.Error(difference)
	}
	if !slices.Equal(visited, []string{"", "", "c"}) {
		t.Errorf("visited %q", visited)
	}
}

func TestClustersShareEqualObjects(t *testing.T) {
	f := files{
		"a.yaml": cluster("a") + "addons: {metrics-server: {}}\n",
		"b.yaml": cluster("b") + "addons: {metrics-server: {podAnnotations: {team: b}}}\n",
	}
	p := pipeline.New(pipeline.Options{})
	a, b := evaluate(t, p, f, "a.yaml"), evaluate(t, p, f, "b.yaml")
	if len(a.Objects) == 0 || len(a.Objects) != len(b.Objects) {
		t.Fatalf("got %d and %d objects", len(a.Objects), len(b.Objects))
	}
	for i, object := range a.Objects {
		if isShared := object.Object == b.Objects[i].Object; isShared == (object.ID.Kind == "Deployment") {
			t.Errorf("%s: shared is %v", object.ID, isShared)
		}
	}
}

func TestAddonsThatAreNotWantedAreStillChecked(t *testing.T) {
	f := files{"a.yaml": cluster("a") + "addons:\n  metrics-server: {}\n  calico-kube-controllers: {datastore: kdd, replcas: 1}\n"}
	result := evaluate(t, pipeline.New(pipeline.Options{Only: []string{"metrics-server"}}), f, "a.yaml")
	if difference := cmp.Diff([]string{"unknown-field a.yaml:4 a"}, summary(result.Diagnostics)); difference != "" {
		t.Error(difference)
	}
	if len(result.Objects) == 0 || slices.ContainsFunc(result.Objects, func(m pipeline.Member) bool { return m.Addon != "metrics-server" }) {
		t.Errorf("got %v", result.Objects)
	}
}

func TestReferenceSeesAFinalDefault(t *testing.T) {
	f := files{"a.cue": `cluster: {name: "a", kubernetesVersion: "1.34"}
addons: "metrics-server": podAnnotations: home: addons["metrics-server"].namespace
`}
	result := evaluate(t, pipeline.New(pipeline.Options{}), f, "a.cue")
	home := result.Written.Get("addons", "metrics-server", "podAnnotations", "home")
	if len(result.Diagnostics) > 0 || home == nil || home.Value != "kube-system" {
		t.Errorf("got %v, with %v", home, summary(result.Diagnostics))
	}
}
