package tests

import (
	"encoding/base64"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/rogpeppe/go-internal/txtar"

	"addgen.dev/addgen/internal/data"
	"addgen.dev/addgen/internal/diag"
	"addgen.dev/addgen/internal/layer"
	"addgen.dev/addgen/internal/output"
	"addgen.dev/addgen/internal/pipeline"
)

// A variant is a file of testdata/addons, whose README describes it.
type variant struct {
	addon, path string
	// project is the directory in which its instance counts as lying.
	project string
	*txtar.Archive
}

// shared lets the tests load each addon once.
var shared = pipeline.New(pipeline.Options{})

func variantsOf(t *testing.T, addon string) []variant {
	t.Helper()
	paths, _ := filepath.Glob(filepath.Join("testdata/addons", addon, "*.txtar"))
	if len(paths) == 0 {
		t.Fatalf("%s has no variant", addon)
	}
	variants := make([]variant, len(paths))
	for i, path := range paths {
		archive, err := txtar.ParseFile(path)
		if err != nil {
			t.Fatal(err)
		}
		variants[i] = variant{addon, path, ".", archive}
	}
	return variants
}

func eachAddon(t *testing.T, test func(t *testing.T, addon string)) {
	for _, addon := range shared.Catalog(".").Names() {
		t.Run(addon, func(t *testing.T) {
			t.Parallel()
			test(t, addon)
		})
	}
}

func (v variant) name() string { return strings.TrimSuffix(filepath.Base(v.path), ".txtar") }

// settings returns the --set arguments in a section's heading.
func (v variant) settings(heading string) []string {
	_, list, found := strings.Cut(heading, " ")
	if !found {
		return nil
	}
	settings := strings.Split(list, "; ")
	for i, setting := range settings {
		if !strings.HasPrefix(setting, "cluster.") && !strings.HasPrefix(setting, "ignore.") {
			settings[i] = "addons." + v.addon + "." + setting
		}
	}
	return settings
}

func (v variant) evaluate(t *testing.T, settings ...string) *pipeline.Cluster {
	t.Helper()
	var overrides []*layer.Layer
	for _, setting := range settings {
		override, err := layer.Set(setting)
		if err != nil {
			t.Fatal(err)
		}
		overrides = append(overrides, override)
	}
	loader := layer.NewLoader(layer.Options{ReadFile: func(string) ([]byte, error) { return v.Files[0].Data, nil }})
	cluster, err := shared.Cluster(pipeline.Input{Loader: loader, Overrides: overrides}, filepath.Join(v.project, v.Files[0].Name))
	if err != nil {
		t.Fatal(err)
	}
	return cluster
}

func TestVariants(t *testing.T) {
	eachAddon(t, func(t *testing.T, addon string) {
		for _, v := range variantsOf(t, addon) {
			t.Run(v.name(), v.check)
		}
	})
}

// A project's own addons are evaluated the plain way, with their types. A copy of a built-in one gives the same.
func TestCopiesOfAddonsAgree(t *testing.T) {
	if *update {
		t.Skip("TestVariants writes the files")
	}
	project := t.TempDir()
	if err := os.CopyFS(filepath.Join(project, "schemas"), os.DirFS("../schemas")); err != nil {
		t.Fatal(err)
	}
	eachAddon(t, func(t *testing.T, name string) {
		if addon, faults := shared.Catalog(project).Addon(name); addon == nil || !addon.Own {
			t.Fatal("the copy was not loaded", faults)
		}
		for _, v := range variantsOf(t, name) {
			v.project = project
			t.Run(v.name(), v.check)
		}
	})
}

func (v variant) check(t *testing.T) {
	base := v.evaluate(t)
	if diag.HasErrors(base.Diagnostics) {
		t.Fatalf("the instance is invalid:\n%s", findings(base, ""))
	}
	var settings []string
	previous := base
	for i := range v.Files[1:] {
		section := &v.Files[i+1]
		got := findings(base, "# ") + manifests(t, base)
		if section.Name != "manifests.yaml" {
			if !strings.HasPrefix(section.Name, "then ") {
				settings, previous = nil, base
			}
			settings = append(settings, v.settings(section.Name)...)
			cluster := v.evaluate(t, settings...)
			if got = findings(cluster, ""); !diag.HasErrors(cluster.Diagnostics) {
				got, previous = got+changes(facts(previous), facts(cluster)), cluster
			}
		}
		if difference := cmp.Diff(string(section.Data), got); difference != "" && !*update {
			t.Errorf("%s (-want +got):\n%s", section.Name, difference)
		}
		section.Data = []byte(got)
	}
	if *update {
		if err := os.WriteFile(v.path, txtar.Format(v.Archive), 0o644); err != nil {
			t.Fatal(err)
		}
	}
}

func findings(cluster *pipeline.Cluster, prefix string) string {
	var lines strings.Builder
	for _, d := range cluster.Diagnostics {
		fmt.Fprintf(&lines, "%s%s[%s] %s: %s\n", prefix, d.Severity, d.Code, d.Path, d.Message)
		if d.Hint != "" {
			fmt.Fprintf(&lines, "%s  %s\n", prefix, d.Hint)
		}
	}
	return lines.String()
}

func manifests(t *testing.T, cluster *pipeline.Cluster) string {
	t.Helper()
	var documents []output.Document
	for _, object := range cluster.Objects {
		document, err := object.YAML()
		if err != nil {
			t.Fatal(err)
		}
		documents = append(documents, document)
	}
	return string(output.AppendStream(nil, documents))
}

// facts lists each object's content, a line a value, so that a change reads without context.
func facts(cluster *pipeline.Cluster) map[string][]string {
	all := map[string][]string{}
	for _, object := range cluster.Objects {
		all[object.ID.String()] = flatten("", decoded(object.Data))
	}
	return all
}

// decoded gives the data of a Secret, and a ConfigMap's files, as lines of text, so that a change in them can be read.
func decoded(object data.Map) data.Map {
	files := data.Map{}
	for name := range data.Get[data.Map](object, "data") {
		text := data.Get[string](object, "data", name)
		if object["kind"] == "Secret" {
			plain, _ := base64.StdEncoding.DecodeString(text)
			text = string(plain)
		} else if !strings.Contains(text, "\n") {
			continue
		}
		var lines []any
		for line := range strings.Lines(text) {
			lines = append(lines, strings.Trim(line, " ,\r\n"))
		}
		files[name] = lines
	}
	if len(files) == 0 {
		return object
	}
	return data.Merge(object, data.Map{"data": files})
}

func flatten(path string, value any) []string {
	var lines []string
	switch value := value.(type) {
	case data.Map:
		for _, key := range data.SortedKeys(value) {
			lines = append(lines, flatten(strings.TrimPrefix(path+"."+key, "."), value[key])...)
		}
	case []any:
		for _, item := range value {
			if name := data.Get[string](item, "name"); name != "" {
				lines = append(lines, flatten(path+"["+name+"]", item)...)
			} else if path == "rules" {
				lines = append(lines, grants(item)...)
			} else {
				lines = append(lines, fmt.Sprintf("%s[]: %v", path, item))
			}
		}
	}
	if lines == nil {
		return []string{fmt.Sprintf("%s: %q", path, fmt.Sprint(value))}
	}
	return slices.DeleteFunc(lines, func(line string) bool {
		return len(lines) > 1 && strings.HasPrefix(line, path+".name: ") && strings.HasSuffix(path, "]")
	})
}

func grants(rule any) []string {
	var lines []string
	for _, resource := range data.Items[string](rule, "resources") {
		lines = append(lines, fmt.Sprintf("may %v %s in %q %v",
			data.Items[string](rule, "verbs"), resource, data.Items[string](rule, "apiGroups"), data.Items[string](rule, "resourceNames")))
	}
	return lines
}

func changes(before, after map[string][]string) string {
	var text strings.Builder
	both := maps.Clone(before)
	maps.Copy(both, after)
	for _, object := range data.SortedKeys(both) {
		var lines strings.Builder
		for _, side := range []struct {
			sign          string
			lines, others []string
		}{{"-", before[object], after[object]}, {"+", after[object], before[object]}} {
			for _, line := range side.lines {
				if !slices.Contains(side.others, line) {
					fmt.Fprintf(&lines, "  %s %s\n", side.sign, strings.TrimSuffix(strings.TrimPrefix(line, "spec.template.spec."), " []"))
				}
			}
		}
		if after[object] == nil {
			fmt.Fprintf(&text, "%s is gone\n", object)
		} else if lines.Len() > 0 {
			fmt.Fprintf(&text, "%s\n%s", object, &lines)
		}
	}
	return text.String()
}
