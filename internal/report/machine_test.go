package report_test

import (
	"encoding/json"
	"strings"
	"testing"

	"addgen.dev/addgen/internal/data"
	"addgen.dev/addgen/internal/diag"
	"addgen.dev/addgen/internal/report"
)

func findingIn(file string, end int) []diag.Diagnostic {
	return []diag.Diagnostic{{
		Problem: diag.Problem{Severity: diag.Error, Code: "own-rule", Message: "{0} is 5%", Hint: "[a](b)"},
		Span:    diag.NewSource(file, []byte("é: b\nc: d\n")).Span(4, end),
	}}
}

func TestGitHub(t *testing.T) {
	const message = "title=own-rule::{0} is 5%25%0A[a](b)\n"
	for want, finding := range map[string][]diag.Diagnostic{
		"::error file=a%2Cb.yaml,line=1,endLine=1,col=4,endColumn=4,": findingIn("a,b.yaml", 5),
		"::error file=a.yaml,line=1,endLine=2,":                       findingIn("a.yaml", 7),
		"::error ":                                                    findingIn("--set", 5),
	} {
		if got := string(report.GitHub(finding, "")); got != want+message {
			t.Errorf("got %s want %s", got, want+message)
		}
	}
}

func TestSARIF(t *testing.T) {
	var log data.Map
	if err := json.Unmarshal(report.SARIF(findingIn(t.TempDir()+"/a b.yaml", 5), "", "v1"), &log); err != nil {
		t.Fatal(err)
	}
	run := data.Get[[]any](log, "runs")[0]
	rules, result := data.Get[[]any](run, "tool", "driver", "rules"), data.Get[[]any](run, "results")[0]
	if rule := rules[int(data.Get[float64](result, "ruleIndex"))]; len(rules) != len(diag.Codes())+1 || data.Get[string](rule, "id") != "own-rule" {
		t.Errorf("the result has the rule %v, of %d", rule, len(rules))
	}
	if text := data.Get[string](result, "message", "text"); text != "{{0}} is 5%\n\\[a\\](b)" {
		t.Errorf("the message is %q", text)
	}
	place := data.Get[data.Map](data.Get[[]any](result, "locations")[0], "physicalLocation")
	if uri := data.Get[string](place, "artifactLocation", "uri"); !strings.HasPrefix(uri, "file:///") || !strings.HasSuffix(uri, "/a%20b.yaml") {
		t.Errorf("a file outside the repository is %q", uri)
	}
	if region, _ := json.Marshal(place["region"]); string(region) != `{"endColumn":5,"endLine":1,"startColumn":4,"startLine":1}` {
		t.Errorf("the region is %s", region)
	}
}
