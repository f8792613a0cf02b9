// Package kubetest has what the tests of the checks on objects share.
package kubetest

import (
	"fmt"
	"regexp"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"k8s.io/apimachinery/pkg/util/yaml"

	"addgen.dev/addgen/internal/diag"
	"addgen.dev/addgen/internal/kube"
	"addgen.dev/addgen/internal/kube/workload"
)

// Parse reads a map from YAML.
func Parse(t testing.TB, text string) (object kube.Object) {
	t.Helper()
	if err := yaml.Unmarshal([]byte(text), &object); err != nil {
		t.Fatalf("%v in\n%s", err, text)
	}
	return object
}

// Workload returns YAML for a workload such as "Deployment/web", whose pods have the label app: web, with more fields in its spec and in theirs.
func Workload(id, spec, pod string) string {
	kind, name, _ := strings.Cut(id, "/")
	if !strings.Contains(pod, "containers:") {
		pod = "containers: [{name: main, image: main}], " + pod
	}
	return fmt.Sprintf(`{apiVersion: apps/v1, kind: %s, metadata: {name: %s, namespace: apps},
		spec: {selector: {matchLabels: {app: %[2]s}}, template: {metadata: {labels: {app: %[2]s}}, spec: {%[4]s}}, %[3]s}}`, kind, name, spec, pod)
}

// Index holds the workloads that some YAML texts describe.
func Index(t testing.TB, texts ...string) *workload.Index {
	t.Helper()
	index := &workload.Index{}
	for i, text := range texts {
		object := Parse(t, text)
		index.All = append(index.All, workload.Of(i, kube.Identify(object), object))
	}
	return index
}

// Format writes a problem on one line.
func Format(problem diag.Problem) string {
	text := fmt.Sprintf("%s[%s] %s: %s", problem.Severity, problem.Code, problem.Path, problem.Message)
	if problem.Hint != "" {
		text += "; " + problem.Hint
	}
	return text
}

// ExpectFindings is [ExpectLines] for findings.
func ExpectFindings(t testing.TB, findings []kube.Finding, want string) {
	t.Helper()
	var lines []string
	for _, finding := range findings {
		lines = append(lines, Format(finding.Problem))
	}
	ExpectLines(t, lines, want)
}

// ExpectProblems is [ExpectLines] for problems.
func ExpectProblems(t testing.TB, problems []diag.Problem, want string) {
	t.Helper()
	var lines []string
	for _, problem := range problems {
		lines = append(lines, Format(problem))
	}
	ExpectLines(t, lines, want)
}

// ExpectLines compares lines with those of want, in which "..." stands for any text.
func ExpectLines(t testing.TB, got []string, want string) {
	t.Helper()
	var lines []string
	for line := range strings.Lines(strings.TrimSpace(want)) {
		line = strings.TrimSpace(line)
		pattern := "^" + strings.ReplaceAll(regexp.QuoteMeta(line), `\.\.\.`, ".*") + "$"
		if i := len(lines); i < len(got) && regexp.MustCompile(pattern).MatchString(got[i]) {
			line = got[i]
		}
		lines = append(lines, line)
	}
	if diff := cmp.Diff(lines, got); diff != "" {
		t.Errorf("(-want +got):\n%s", diff)
	}
}
