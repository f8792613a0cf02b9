package chart

import (
	"archive/tar"
	"bytes"
	"compress/gzip"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/txtar"
	kyaml "k8s.io/apimachinery/pkg/util/yaml"

	"addgen.dev/addgen/internal/data"
	"addgen.dev/addgen/internal/kube"
)

const chartYAML = "apiVersion: v2\nname: demo\nversion: 1.0.0\n"

// write makes a chart's directory from a txtar archive, which need not have a Chart.yaml.
func write(t *testing.T, files string) string {
	t.Helper()
	dir := t.TempDir()
	if !strings.Contains(files, "-- Chart.yaml --") {
		files = "-- Chart.yaml --\n" + chartYAML + files
	}
	must(t, txtar.Write(txtar.Parse([]byte(files)), dir))
	return dir
}

func load(t *testing.T, files string) *Chart {
	t.Helper()
	c, err := Load(write(t, files))
	must(t, err)
	return c
}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func request(t *testing.T, values string) Request {
	t.Helper()
	r := Request{Release: "demo", Namespace: "apps", Kubernetes: kube.Version{Minor: 34}, Values: data.Map{}}
	must(t, kyaml.Unmarshal([]byte(values), &r.Values))
	return r
}

// configMap returns a template of a ConfigMap whose key out holds what some actions print.
func configMap(actions string) string {
	return "-- templates/a.yaml --\napiVersion: v1\nkind: ConfigMap\nmetadata: {name: a}\ndata:\n  out: |-\n    " + actions + "\n"
}

type member struct {
	tar.Header
	content string
}

func file(name, content string) member {
	return member{tar.Header{Name: name, Size: int64(len(content))}, content}
}

func pack(t *testing.T, members ...member) string {
	t.Helper()
	var packed bytes.Buffer
	zipped, _ := gzip.NewWriterLevel(&packed, gzip.BestSpeed)
	archive := tar.NewWriter(zipped)
	for _, m := range members {
		must(t, archive.WriteHeader(&m.Header))
		_, err := archive.Write([]byte(m.content))
		must(t, err)
	}
	must(t, archive.Close())
	must(t, zipped.Close())
	return packed.String()
}

func TestArchives(t *testing.T) {
	metadata := file("demo/Chart.yaml", chartYAML)
	sub := func(name string, size int) member {
		return file("demo/charts/"+name+".tgz", pack(t, file(name+"/Chart.yaml", "name: "+name+"\nversion: 1.0.0"), file(name+"/big", strings.Repeat("a", size))))
	}
	whole := pack(t, metadata, file("demo/values.yaml", "a: 1"))
	for name, test := range map[string]struct{ archive, want string }{
		"plain":            {whole, ""},
		"made by macOS":    {pack(t, file("._demo", "x"), file("./demo/Chart.yaml", "\ufeff"+chartYAML), file("demo/templates/._a.yaml", "{{")), ""},
		"with a subchart":  {pack(t, file("demo/Chart.yaml", chartYAML+"dependencies: [{name: a, version: 1.0.0}]"), sub("a", 1)), ""},
		"text":             {chartYAML, "not a gzipped tar archive"},
		"cut short":        {whole[:len(whole)-6], "damaged or cut short"},
		"without metadata": {pack(t, file("demo/values.yaml", "a: 1")), "Chart.yaml file is missing"},
		"escaping":         {pack(t, metadata, file("demo/../../a", "")), "outside the chart's directory"},
		"two charts":       {pack(t, metadata, file("other/Chart.yaml", chartYAML)), "outside the chart's directory"},
		"not pulled":       {"version https://git-lfs.github.com/spec/v1\n", "Git LFS"},
		"absolute":         {pack(t, metadata, file("/demo/a", "")), "outside the chart's directory"},
		"with a link":      {pack(t, metadata, member{Header: tar.Header{Name: "demo/a", Typeflag: tar.TypeSymlink, Linkname: "../b"}}), "not a regular file"},
		"large in sum":     {pack(t, metadata, sub("a", 33<<20), sub("b", 33<<20)), "more than 64 MiB"},
		"library":          {pack(t, file("demo/Chart.yaml", chartYAML+"type: library")), "library chart"},
		"lacking":          {pack(t, file("demo/Chart.yaml", chartYAML+"dependencies: [{name: redis}]")), "the subchart redis"},
	} {
		path := filepath.Join(t.TempDir(), "demo.tgz")
		must(t, os.WriteFile(path, []byte(test.archive), 0o666))
		c, err := Load(path)
		if err == nil {
			err = c.Verify()
		}
		if (err == nil) != (test.want == "") || !strings.Contains(fmt.Sprint(err), test.want) {
			t.Errorf("%s: got %v, want %q", name, err, test.want)
		}
		if metadata, err := Peek(path); test.want == "" && metadata.Version != "1.0.0" {
			t.Errorf("%s: Peek gives %+v, %v", name, metadata, err)
		}
	}
}

func TestGitsFilesAreNoPartOfAChart(t *testing.T) {
	if files := load(t, "-- .git/config --\nurl\n-- .gitignore --\n*.tgz\n-- files/.git --\ngitdir\n").Files; len(files) != 1 {
		t.Errorf("got %q", files)
	}
}

func TestLinksStayInside(t *testing.T) {
	outside := filepath.Join(t.TempDir(), "private")
	must(t, os.WriteFile(outside, []byte("private"), 0o666))
	for target, want := range map[string]string{"inner": "", outside: "leads to no file inside", "../private": "leads to no file inside", ".": "link"} {
		dir := write(t, "-- inner --\ntext\n-- .helmignore --\nignored\n"+configMap(`{{ .Files.Get "link" }}`))
		if os.Symlink(target, filepath.Join(dir, "link")) != nil || os.Symlink(outside, filepath.Join(dir, "ignored")) != nil {
			t.Skip("no symbolic links")
		}
		c, err := Load(dir)
		if (err == nil) != (want == "") || !strings.Contains(fmt.Sprint(err), want) {
			t.Errorf("%s: got %v, want %q", target, err, want)
		} else if err == nil && out(t, c, request(t, "")) != "text" {
			t.Errorf("%s was not followed", target)
		}
	}
}

func TestFaultsOfTheChartItself(t *testing.T) {
	for files, want := range map[string]string{
		configMap(`{{ env "HOME" }}`):                    `demo/templates/a.yaml:6: function "env" not defined`,
		configMap(`{{ if }}`):                            "missing value for if",
		"-- values.schema.json --\n{":                    "not valid JSON",
		"-- values.schema.json --\n{\"type\": \"text\"}": "not a valid schema",
	} {
		if err := load(t, files).Verify(); !strings.Contains(fmt.Sprint(err), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}

func out(t *testing.T, c *Chart, r Request) string {
	t.Helper()
	objects, complete := c.Objects(r)
	if !complete || len(objects) == 0 {
		t.Fatalf("%+v", c.Check(r, Secrets{}).Problems)
	}
	return data.Get[string](objects[0].Data, "data", "out")
}

func TestDocumentation(t *testing.T) {
	values := load(t, `-- values.yaml --
# The file's own title.

# How many.
count: 1
old: {}
  # commented: out
# stray: 1
# -- From helm-docs.
# @default -- none
marked: a
## @param inner From Bitnami's tool.
inner:
  size: 1 # Beside it.
-- values.schema.json --
{"properties": {"mode": {"$ref": "#/$defs/mode"}}, "$defs": {"mode": {"description": "From the schema.", "enum": ["a"], "type": "string"}}}
`+configMap("{{ .Values.hidden }}")).Values()
	for want, value := range map[string]*Value{
		"How many.": values.Fields["count"], "From helm-docs.": values.Fields["marked"], "Beside it.": values.Fields["inner"].Fields["size"],
		"From the schema.": values.Fields["mode"], "": values.Fields["hidden"], "From Bitnami's tool.": values.Fields["inner"],
	} {
		if value == nil || value.Doc != want {
			t.Errorf("got %+v, want %q", value, want)
		}
	}
}
