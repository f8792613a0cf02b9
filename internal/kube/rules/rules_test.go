package rules_test

import (
	"flag"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"addgen.dev/addgen/internal/data"
	"addgen.dev/addgen/internal/diag"
	"addgen.dev/addgen/internal/kube"
	"addgen.dev/addgen/internal/kube/kubetest"
	"addgen.dev/addgen/internal/kube/rules"
)

var update = flag.Bool("update", false, "rewrite the comments in testdata")

var current, older = kube.Version{Minor: 34}, kube.Version{Minor: 29}

// TestCases compares each object's problems with the comments under it. The
// end-to-end tests send the same objects to real servers, to confirm each verdict.
func TestCases(t *testing.T) {
	for _, path := range caseFiles(t) {
		t.Run(filepath.Base(path), func(t *testing.T) {
			want := documents(t, path)
			var got []string
			for _, document := range want {
				source, _, _ := strings.Cut(strings.TrimSuffix(document, "\n"), "\n#")
				got = append(got, source+"\n"+verdicts(kubetest.Parse(t, source)))
			}
			if *update {
				if err := os.WriteFile(path, []byte(strings.Join(got, "---\n")), 0o644); err != nil {
					t.Fatal(err)
				}
			} else if diff := cmp.Diff(want, got); diff != "" {
				t.Errorf("(-want +got; -update accepts the change)\n%s", diff)
			}
		})
	}
}

// TestWrongTypes puts a value of each type at each place in each case. That must
// not panic, and a value that is no map must not be reported for the fields it lacks.
func TestWrongTypes(t *testing.T) {
	for _, path := range caseFiles(t) {
		for _, document := range documents(t, path) {
			object := kubetest.Parse(t, document)
			for _, place := range places(object, nil) {
				for _, value := range []any{"text", int64(-1), 1.5, true, []any{nil}, data.Map{"": nil}} {
					for _, problem := range rules.Check(data.With(object, place, value).(kube.Object), current) {
						if _, isText := value.(string); isText && len(problem.Path) > len(place) && problem.Path.HasPrefix(place) {
							t.Errorf("%s, with a string at %s: %s", kube.Identify(object), place, problem.Message)
						}
					}
				}
			}
		}
	}
}

func TestSizeLimits(t *testing.T) {
	for _, test := range []struct {
		kind  string
		path  data.Path
		bytes int
	}{
		{"ConfigMap", data.Keys("data", "a"), 1 << 20},
		{"Secret", data.Keys("stringData", "a"), 1 << 20},
		{"ConfigMap", data.Keys("metadata", "annotations", "a"), 256<<10 - len("a")},
	} {
		for excess := range 2 {
			object := kubetest.Parse(t, "apiVersion: v1\nmetadata: {name: a}\nkind: "+test.kind)
			object = data.With(object, test.path, strings.Repeat("x", test.bytes+excess)).(kube.Object)
			if problems := rules.Check(object, current); len(problems) != excess {
				t.Errorf("%s %s, %d bytes over the limit: %v", test.kind, test.path, excess, problems)
			}
		}
	}
}

// These inputs would stall or crash the libraries that read them.
func TestHostileValues(t *testing.T) {
	quota := kubetest.Parse(t, `{apiVersion: v1, kind: ResourceQuota, metadata: {name: a}, spec: {hard: {cpu: "1e-999999999"}}}`)
	if problems := rules.Check(quota, current); len(problems) > 0 {
		t.Errorf("an unreadable amount is not for the rules to report: %v", problems)
	}
	job := kubetest.Parse(t, `{apiVersion: batch/v1, kind: CronJob, metadata: {name: a}, spec: {schedule: TZ=UTC}}`)
	if problems := rules.Check(job, kube.Version{Minor: 25}); problems[0].Path.String() != "spec.schedule" {
		t.Errorf("a schedule with only a time zone: %v", problems)
	}
}

func BenchmarkDeployment(b *testing.B) {
	object := kubetest.Parse(b, `
apiVersion: apps/v1
kind: Deployment
metadata: {name: web, namespace: default, labels: {app.kubernetes.io/name: web}}
spec:
  selector: {matchLabels: {app: web}}
  template:
    metadata: {labels: {app: web, app.kubernetes.io/name: web}}
    spec:
      serviceAccountName: web
      nodeSelector: {kubernetes.io/os: linux}
      tolerations: [{key: CriticalAddonsOnly, operator: Exists}]
      volumes: [{name: settings, configMap: {name: web}}]
      containers:
        - name: web
          image: example.com/web:1
          env: [{name: NODE, valueFrom: {fieldRef: {fieldPath: spec.nodeName}}}, {name: MODE, value: fast}]
          ports: [{name: http, containerPort: 8080}]
          livenessProbe: {httpGet: {port: http}}
          resources: {requests: {cpu: 10m, memory: 40Mi}, limits: {memory: 256Mi}}
          securityContext: {allowPrivilegeEscalation: false, seccompProfile: {type: RuntimeDefault}}
          volumeMounts: [{name: settings, mountPath: /etc/web}]
`)
	b.ReportAllocs()
	for b.Loop() {
		if problems := rules.Check(object, current); len(problems) > 0 {
			b.Fatal(problems)
		}
	}
}

func caseFiles(t *testing.T) []string {
	paths, _ := filepath.Glob("testdata/*.yaml")
	if len(paths) == 0 {
		t.Fatal("no cases")
	}
	return paths
}

func documents(t *testing.T, path string) []string {
	content, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	return strings.Split(string(content), "---\n")
}

// verdicts writes the problems on the current release as comments, and those on the older one if they differ.
func verdicts(object kube.Object) string {
	text, olderText := comments(rules.Check(object, current)), comments(rules.Check(object, older))
	if olderText != text {
		text += fmt.Sprintf("# On %s:\n%s", older, olderText)
	}
	return text
}

func comments(problems []diag.Problem) string {
	if len(problems) == 0 {
		return "# valid\n"
	}
	var text strings.Builder
	for _, problem := range problems {
		fmt.Fprintf(&text, "# %s at %s: %s\n", problem.Code, problem.Path, problem.Message)
		if problem.Hint != "" {
			fmt.Fprintf(&text, "#   hint: %s\n", problem.Hint)
		}
		for _, related := range problem.Related {
			fmt.Fprintf(&text, "#   related: %s\n", related)
		}
	}
	return text.String()
}

// places lists the paths of all that is within value.
func places(value any, path data.Path) []data.Path {
	var below []data.Path
	for key := range data.Get[data.Map](value) {
		below = append(below, path.Key(key))
	}
	for i := range data.Get[[]any](value) {
		below = append(below, path.Index(i))
	}
	for _, place := range slices.Clone(below) {
		below = append(below, places(data.At(value, place[len(path):]), place)...)
	}
	return below
}
