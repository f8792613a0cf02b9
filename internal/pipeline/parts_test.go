package pipeline

import (
	"fmt"
	"io/fs"
	"math/rand/v2"
	"path/filepath"
	"testing"

	"github.com/google/go-cmp/cmp"

	"addgen.dev/addgen/internal/data"
	"addgen.dev/addgen/internal/layer"
	"addgen.dev/addgen/internal/tree"
)

func inputOf(files map[string]string) Input {
	return Input{Loader: layer.NewLoader(layer.Options{ReadFile: func(path string) ([]byte, error) {
		if text, found := files[filepath.Base(path)]; found {
			return []byte(text), nil
		}
		return nil, fs.ErrNotExist
	}})}
}

func TestEachCompletedPartIsThatOfTheWhole(t *testing.T) {
	const text = `
cluster: {name: a, kubernetesVersion: 1.34}
addons:
  aws-ebs-csi-driver: {resources: {ebs-plugin: {limits: {cpu: 1}}}, patches: {CSIDriver/ebs.csi.aws.com: {spec: {fsGroupPolicy: null}}}}
  metrics-server: {replicas: 3, priorityClassName: [wrong]}
  coredns: {enabled: false}
  unknown: {replicas: 1}
`
	cluster, err := New(Options{}).Cluster(inputOf(map[string]string{"a.yaml": text}), "a.yaml")
	if err != nil {
		t.Fatal(err)
	}
	whole := cluster.evaluation.values()
	var paths []data.Path
	tree.FromData(whole).Walk(nil, func(path data.Path, _ *tree.Node) bool {
		paths = append(paths, path.Join(nil), path.Key("absent"))
		return true
	})
	for seed := range uint64(5) {
		at := cluster.evaluation.Complete(cluster.Written)
		for _, i := range rand.New(rand.NewPCG(seed, 0)).Perm(len(paths)) {
			if diff := cmp.Diff(data.At(whole, paths[i]), at(paths[i])); diff != "" {
				t.Fatalf("seed %d, %s: %s", seed, paths[i], diff)
			}
		}
	}
}

func TestSelectionSeesTheLabelsOfTheWhole(t *testing.T) {
	lines := []string{
		`cluster: labels: plain: "a"`,
		`cluster: labels: computed: cluster.name`,
		`cluster: labels: fallback: *"b" | string`,
		`cluster: vars: team: _x`,
		`cluster: {if cluster.name == "c" {labels: inner: _x}}`,
		`if cluster.name == "c" {cluster: labels: outer: "d"}`,
		`cluster: (_key): dynamic: "e"`,
		`cluster: [=~"^lab"]: pattern: "f"`,
		`cluster: _facts`,
		`{cluster: _facts}`,
		`_top`,
		`cluster?: labels?: optional: "g"`,
		`cluster: lables: slip: _x`,
		`labels: misplaced: _x`,
		`addons: coredns: labels: team: _x`,
	}
	const helpers = `_x: "x", _key: "labels", _facts: labels: helper: "h", _top: cluster: labels: embedded: "i"` + "\n"
	p := New(Options{})
	for seed := range uint64(200) {
		random := rand.New(rand.NewPCG(seed, 0))
		pick := func() string { return lines[random.IntN(len(lines))] + "\n" }
		files := map[string]string{
			"base.cue": helpers + pick() + pick(),
			"c.cue":    fmt.Sprintf("extends: [\"base.cue\"]\ncluster: {name: %s, kubernetesVersion: \"1.34\"}\n", []string{`"c"`, `"c" + ""`}[seed%2]),
		}
		want, _ := p.labelsOf(inputOf(files), "c.cue", "") // the files are there
		got, err := p.Select(inputOf(files), []string{"c.cue"}, func(map[string]string) bool { return true })
		if diff := cmp.Diff(want, got.Labels[0]); diff != "" || err != nil {
			t.Fatalf("seed %d: %v\n%s\n%s", seed, err, files["base.cue"], diff)
		}
	}
}
