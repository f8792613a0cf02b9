package policy_test

import (
	"flag"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/rogpeppe/go-internal/txtar"

	"addgen.dev/addgen/internal/addon"
	"addgen.dev/addgen/internal/data"
	"addgen.dev/addgen/internal/diag"
	"addgen.dev/addgen/internal/manifest"
	"addgen.dev/addgen/internal/policy"
)

var (
	update = flag.Bool("update", false, "rewrite the expected findings")
	seed   = flag.Uint64("seed", 1, "the seed of the generated policies")
	rounds = flag.Int("policies", 100, "how many policies to generate")
)

var cluster = policy.Cluster{
	Facts:     data.Map{"name": "one", "labels": data.Map{"env": "prod"}, "vars": data.Map{"mirror": "mirror.example.com"}},
	FactNames: []string{"name", "labels", "vars", "region"},
}

func load(t *testing.T, text string) *policy.Package {
	dir := t.TempDir()
	if err := os.Mkdir(filepath.Join(dir, "policies"), 0o755); err != nil {
		t.Fatal(err)
	}
	if err := os.WriteFile(filepath.Join(dir, "policies", "p.cue"), []byte("package policies\n"+text), 0o644); err != nil {
		t.Fatal(err)
	}
	return policy.Load(*addon.Project(dir), addon.Library(), func(string) func() { return func() {} })
}

// TestCases holds each section of testdata/*.txtar against the objects in testdata/objects.yaml.
// A section is a file of policies, followed by a line for each finding, which starts with "> ".
func TestCases(t *testing.T) {
	source, err := manifest.Open("testdata/objects.yaml", nil)
	if err != nil {
		t.Fatal(err)
	}
	var objects []policy.Object
	for _, object := range manifest.Read(source).Objects {
		objects = append(objects, policy.Object{Data: object.Data})
	}
	names, _ := filepath.Glob("testdata/*.txtar")
	for _, name := range names {
		archive, err := txtar.ParseFile(name)
		if err != nil {
			t.Fatal(err)
		}
		for i, section := range archive.Files {
			t.Run(section.Name, func(t *testing.T) {
				text, _, _ := strings.Cut(string(section.Data), "\n> ")
				got := strings.TrimSuffix(text, "\n") + "\n" + findings(load(t, text).Check(cluster, objects))
				if diff := cmp.Diff(string(section.Data), got); diff != "" && !*update {
					t.Errorf("(-want +got):\n%s", diff)
				}
				archive.Files[i].Data = []byte(got)
			})
		}
		if *update {
			if err := os.WriteFile(name, txtar.Format(archive), 0o644); err != nil {
				t.Fatal(err)
			}
		}
	}
}

func findings(breaches []policy.Breach, mistakes []diag.Diagnostic) string {
	var lines strings.Builder
	add := func(problem diag.Problem, span diag.Span) {
		start, _ := span.Positions()
		fmt.Fprintf(&lines, "> %s[%s] %d `%s`: %s", problem.Severity, problem.Code, start.Line-1, span.Source.Text[span.Start:span.End], problem.Message)
		lines.WriteString(strings.TrimSuffix(" | "+problem.Hint, " | ") + "\n")
	}
	for _, breach := range breaches {
		add(breach.Problem, breach.Constraint)
	}
	for _, mistake := range mistakes {
		add(mistake.Problem, mistake.Span)
	}
	if lines.Len() == 0 {
		return "> passes\n"
	}
	return lines.String()
}

// The object changes behind the back of its verdicts, so a breach shows that it was judged anew.
func TestClustersShareVerdicts(t *testing.T) {
	loaded := load(t, `Policies: p: {cluster: _, when: cluster.name != "", message: cluster.name, object: metadata: name: cluster.vars.name}`)
	metadata := data.Map{"name": "a"}
	objects := []policy.Object{{Data: data.Map{"apiVersion": "v1", "kind": "Service", "metadata": metadata}, Verdicts: new(policy.Verdicts)}}
	for i, step := range []struct {
		cluster, wanted string
		breaches        int
	}{{"one", "a", 0}, {"two", "a", 0}, {"three", "b", 1}} {
		facts := data.Map{"name": step.cluster, "vars": data.Map{"name": step.wanted}}
		breaches, mistakes := loaded.Check(policy.Cluster{Facts: facts, FactNames: cluster.FactNames}, objects)
		if len(breaches) != step.breaches || mistakes != nil {
			t.Errorf("cluster %d has %v and %v; want %d breaches", i, breaches, mistakes, step.breaches)
		}
		metadata["name"] = "changed"
	}
}

// Each object differs in what the policy sees, so that goroutines evaluate side by side.
func TestManyObjects(t *testing.T) {
	loaded := load(t, `import "strings"
		Policies: p: {cluster: _, message: "m", object: metadata: name: strings.HasPrefix(cluster.name)}`)
	var objects []policy.Object
	var want, got []int
	for i := range 1000 {
		name := fmt.Sprint("one", i)
		if i%7 == 0 {
			name, want = fmt.Sprint("other", i), append(want, i)
		}
		objects = append(objects, policy.Object{Data: data.Map{"apiVersion": "v1", "kind": "Service", "metadata": data.Map{"name": name}}})
	}
	breaches, mistakes := loaded.Check(cluster, objects)
	for _, breach := range breaches {
		got = append(got, breach.Object)
	}
	if diff := cmp.Diff(want, got); diff != "" || mistakes != nil {
		t.Errorf("mistakes %v, and breaches (-want +got):\n%s", mistakes, diff)
	}
}
