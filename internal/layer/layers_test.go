package layer_test

import (
	"encoding/json"
	"flag"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/rogpeppe/go-internal/txtar"

	"addgen.dev/addgen/internal/data"
	"addgen.dev/addgen/internal/diag"
	"addgen.dev/addgen/internal/layer"
	"addgen.dev/addgen/internal/tree"
)

var update = flag.Bool("update", false, "rewrite the expected results in testdata")

// schema has a few defaults, and one secret parameter.
type schema struct{}

func (schema) Complete(merged *tree.Node) func(data.Path) any {
	all := merged.Data()
	fill := func(value any, keys ...string) {
		if data.Get[any](all, keys...) == nil {
			all = data.With(all, data.Keys(keys...), value)
		}
	}
	if name := merged.Get("cluster", "name"); name != nil && name.Kind != tree.Scalar {
		all = data.With(all, data.Keys("cluster", "name"), nil)
	}
	fill(false, "cluster", "seLinux")
	for name := range data.Get[data.Map](all, "addons") {
		fill(int64(1), "addons", name, "replicas")
		fill("kube-system", "addons", name, "namespace")
		fill(true, "addons", name, "enabled")
	}
	if version := merged.Get("cluster", "kubernetesVersion"); version != nil && version.Unquoted {
		all = data.With(all, data.Keys("cluster", "kubernetesVersion"), version.Text)
	}
	return func(path data.Path) any { return data.At(all, path) }
}

func (schema) Secret(path data.Path) bool {
	return slices.Contains(path, data.Step{Key: "password"})
}

func (schema) KeepsNull(data.Path) bool { return false }

func (schema) ListRule(path data.Path) layer.ListRule {
	return map[string]layer.ListRule{"items": layer.AddItems, "flags": layer.AddFlags}[path[len(path)-1].Key]
}

// TestLayers runs each directory of each archive in testdata. It loads the file
// whose name starts with "main", with a --set for each line of the file "set",
// and compares with the file "want".
func TestLayers(t *testing.T) {
	archives, _ := filepath.Glob("testdata/*.txtar")
	for _, file := range archives {
		archive, err := txtar.ParseFile(file)
		if err != nil {
			t.Fatal(err)
		}
		root := t.TempDir()
		if err := txtar.Write(archive, root); err != nil {
			t.Fatal(err)
		}
		for i, want := range archive.Files {
			if name, isCase := strings.CutSuffix(want.Name, "/want"); isCase {
				t.Run(filepath.Base(file)+"/"+name, func(t *testing.T) {
					t.Chdir(filepath.Join(root, name))
					got := describe(t, loadCase(t))
					archive.Files[i].Data = []byte(got)
					if diff := cmp.Diff(string(want.Data), got); diff != "" && !*update {
						t.Error(diff)
					}
				})
			}
		}
		if *update {
			if err := os.WriteFile(file, txtar.Format(archive), 0o644); err != nil {
				t.Fatal(err)
			}
		}
	}
}

func loadCase(t *testing.T) *layer.Instance {
	var overrides []*layer.Layer
	arguments, _ := os.ReadFile("set")
	for argument := range strings.Lines(string(arguments)) {
		layer, err := layer.Set(strings.TrimSuffix(argument, "\n"))
		if err != nil {
			t.Fatal(err)
		}
		overrides = append(overrides, layer)
	}
	main, _ := filepath.Glob("main*")
	inst, err := layer.NewLoader(layer.Options{}).Load(main[0], overrides, schema{})
	if err != nil {
		t.Fatal(err)
	}
	return inst
}

func at(span diag.Span) string {
	position := span.Source.Position(span.Start)
	return fmt.Sprintf("%s:%d:%d", filepath.ToSlash(span.Source.Name), position.Line, position.Column)
}

// describe lists each value with its origin, and each diagnostic.
func describe(t *testing.T, inst *layer.Instance) string {
	var lines []string
	inst.Root.Walk(nil, func(path data.Path, node *tree.Node) bool {
		if len(path) > 0 && len(node.Fields) == 0 {
			text, _ := json.Marshal(node.Data())
			lines = append(lines, fmt.Sprintf("%s = %s  %s", path, text, at(node.Span)))
		}
		return node.Kind == tree.Map
	})
	slices.Sort(lines)
	forbidden := regexp.MustCompile(`HUSH|disjunction|incomplete value|conflicting values|out of bound|_\|_|\$final`)
	for _, d := range inst.Diagnostics {
		if forbidden.MatchString(d.Message + d.Hint) {
			t.Errorf("a secret or the evaluator shows in: %s (%s)", d.Message, d.Hint)
		}
		lines = append(lines, fmt.Sprintf("%s %s: %s", at(d.Span), d.Code, d.Message))
		if d.Hint != "" {
			lines = append(lines, "  hint: "+d.Hint)
		}
		for _, note := range d.Notes {
			lines = append(lines, fmt.Sprintf("  %s: %s", at(note.Span), note.Message))
		}
	}
	for _, path := range inst.Unsure {
		lines = append(lines, strings.TrimSpace("unsettled "+path.String()))
	}
	for _, mention := range inst.Unmatched {
		lines = append(lines, fmt.Sprintf("unmatched %s  %s", mention.Path, at(mention.Span)))
	}
	return strings.Join(lines, "\n") + "\n"
}
