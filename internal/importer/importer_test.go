package importer

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/txtar"

	"addgen.dev/addgen/internal/data"
	"addgen.dev/addgen/internal/diag"
	"addgen.dev/addgen/internal/layer"
	"addgen.dev/addgen/internal/pipeline"
)

// An outcome is an import, and what vet makes of its instance.
type outcome struct {
	Result
	*testing.T
	cluster *pipeline.Cluster
}

// inProject makes a new directory the current one, with the files of an archive.
func inProject(t *testing.T, archive string) {
	t.Helper()
	dir := t.TempDir()
	if err := txtar.Write(txtar.Parse([]byte(archive)), dir); err != nil {
		t.Fatal(err)
	}
	t.Chdir(dir)
}

// imported imports files of the current directory into a cluster with a name and a version.
func imported(t *testing.T, request Request) outcome {
	t.Helper()
	result, err := Import(request)
	if err != nil || result.Text == nil {
		t.Fatalf("no instance: %v, %v, %v", err, result.Diagnostics, result.Notes)
	}
	for name, text := range map[string]string{
		"imported.cue": string(result.Text),
		"prod.yaml":    "extends: [imported.cue]\ncluster: {name: prod, kubernetesVersion: '1.34'}\n",
	} {
		if err := os.WriteFile(filepath.Clean(name), []byte(text), 0o600); err != nil {
			t.Fatal(err)
		}
	}
	cluster, err := pipeline.New(pipeline.Options{}).Cluster(pipeline.Input{Loader: layer.NewLoader(layer.Options{})}, "prod.yaml")
	if err != nil {
		t.Fatal(err)
	}
	return outcome{result, t, cluster}
}

func (o outcome) errors() []string {
	var messages []string
	for _, d := range o.cluster.Diagnostics {
		if d.Severity == diag.Error {
			messages = append(messages, d.Message)
		}
	}
	return messages
}

func (o outcome) passes() outcome {
	o.Helper()
	if messages := o.errors(); messages != nil {
		o.Fatalf("vet refuses the instance: %q\n%s", messages, o.Text)
	}
	return o
}

// stopsAt checks that vet gives one error for each text, and no other.
func (o outcome) stopsAt(texts ...string) {
	o.Helper()
	messages := o.errors()
	if !slices.EqualFunc(messages, texts, strings.Contains) {
		o.Errorf("vet says %q, want %q\n%s", messages, texts, o.Text)
	}
}

func (o outcome) says(kind Kind, text string) bool {
	return slices.ContainsFunc(o.Notes, func(note Note) bool { return note.Kind == kind && strings.Contains(note.String(), text) })
}

// has checks the JSON at a path in an object, which is named "Kind/name", or else in the instance.
func (o outcome) has(object, path, want string) {
	o.Helper()
	var root any
	if object == "" {
		root = o.cluster.Written.Data()
	}
	for _, member := range o.cluster.Objects {
		if data.Get[string](member.Data, "kind")+"/"+member.ID.Name == object {
			root = member.Data
		}
	}
	place, err := data.ParsePath(path)
	if err != nil {
		o.Fatal(err)
	}
	if got, _ := data.JSON(data.At(root, place), ""); strings.TrimSpace(string(got)) != want {
		o.Errorf("%s %s is %s, want %s\n%s", object, path, got, want, o.Text)
	}
}

func TestCombineMergesNamedItems(t *testing.T) {
	item := func(name, key string) data.Map { return data.Map{"name": name, key: true} }
	base := data.Map{"named": []any{item("a", "x"), item("b", "x")}, "plain": []any{"a"}}
	got := combine(base, data.Map{"named": []any{item("b", "y"), item("c", "y")}, "plain": []any{"b"}})
	want := data.Map{"named": []any{item("a", "x"), data.Merge(item("b", "x"), item("b", "y")), item("c", "y")}, "plain": []any{"b"}}
	if !data.Equal(got, want) || len(data.Items[data.Map](base, "named")[1]) != 2 {
		t.Errorf("got %v, want %v and the base unchanged: %v", got, want, base)
	}
}
