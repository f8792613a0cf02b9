package tests

import (
	"encoding/json"
	"fmt"
	"strings"
	"testing"

	"addgen.dev/addgen/internal/cuetext"
	"addgen.dev/addgen/internal/data"
	"addgen.dev/addgen/internal/diag"
	"addgen.dev/addgen/internal/diff"
	"addgen.dev/addgen/internal/layer"
	"addgen.dev/addgen/internal/pipeline"
	"addgen.dev/addgen/internal/report"
)

// TestFilesAsPeopleSaveThem wants the clean file's objects, or one message that names the cause.
func TestFilesAsPeopleSaveThem(t *testing.T) {
	clean := map[string]string{
		"a.YAML": "cluster:\n  name: \"a\"\n  kubernetesVersion: \"1.34\"\naddons:\n  aws-ebs-csi-driver: {}\n",
		"a.CUE":  "// A comment.\ncluster: {\n  name: \"a\"\n  kubernetesVersion: \"1.34\"\n}\naddons: \"aws-ebs-csi-driver\": {}\n",
		"a.JSON": "{\"cluster\": {\n  \"name\": \"a\", \"kubernetesVersion\": \"1.34\"},\n\"addons\": {\"aws-ebs-csi-driver\": {}}}\n",
	}
	evaluate := func(name, text string) *pipeline.Cluster {
		loader := layer.NewLoader(layer.Options{ReadFile: func(string) ([]byte, error) { return []byte(text), nil }})
		cluster, err := shared.Cluster(pipeline.Input{Loader: loader}, name)
		if err != nil {
			t.Fatal(err)
		}
		return cluster
	}
	replace := func(pairs ...string) func(string) string { return strings.NewReplacer(pairs...).Replace }
	for _, test := range []struct {
		change       func(string) string
		cause, files string
	}{
		{replace("\n", "\r"), "", "a.YAML a.CUE a.JSON"},
		{replace("  ", "\t"), "", "a.CUE a.JSON"},
		{replace("  ", "\u00a0\u00a0"), "no-break space", "a.YAML a.CUE a.JSON"},
		{replace(`: "a"`, ":\u00a0\"a\""), "no-break space", "a.YAML a.CUE a.JSON"},
		{replace(`"a"`, "“a”"), "typographic quote", "a.CUE a.JSON"},
		{replace(`"a"`, "\u200b\"a\""), "invisible", "a.CUE a.JSON"},
		{replace(`"a"`, "\"\xe9\""), "not UTF-8", "a.YAML a.CUE a.JSON"},
		{func(text string) string { return "```\n" + text + "```\n" }, "Markdown", "a.YAML a.CUE a.JSON"},
		{func(string) string { return "\n" }, "is empty", "a.YAML a.CUE a.JSON"},
	} {
		for name := range strings.FieldsSeq(test.files) {
			text := test.change(clean[name])
			cluster := evaluate(name, text)
			if test.cause == "" && manifests(t, cluster) != manifests(t, evaluate(name, clean[name])) ||
				test.cause != "" && (len(cluster.Diagnostics) != 1 || !strings.Contains(cluster.Diagnostics[0].Message, test.cause)) {
				t.Errorf("%s with %q, want %q:\n%s", name, text, test.cause, findings(cluster, ""))
			}
		}
	}
}

func TestLongChainsAreRefusedUnparsed(t *testing.T) {
	const links = 60_000
	for text, tooDeep := range map[string]bool{
		strings.Repeat("a: ", links) + "1":                    true,
		"a: 1" + strings.Repeat("+1", links):                  true,
		`a: "\(1)'\(2)" + b` + strings.Repeat(".b", links):    true,
		"a: [" + strings.Repeat("1, ", links) + "]":           false,
		`a: "\(1)\((2))` + strings.Repeat(" b.", links) + `"`: false,
	} {
		file, why := cuetext.Parse(diag.NewSource("a.cue", []byte(text)))
		if (file == nil) != tooDeep || tooDeep && why.Code != diag.LimitExceeded {
			t.Errorf("%.30s: %s", text, why.Message)
		}
	}
}

func TestUnclosedInterpolationInALongFile(t *testing.T) {
	text := `a: "\(1)(` + "\n(b)" + strings.Repeat(" ", 60_000)
	if file, why := cuetext.Parse(diag.NewSource("a.cue", []byte(text))); file != nil || why.Code != diag.Syntax {
		t.Errorf("got %s", why.Message)
	}
}

func TestManifestsAsPeopleSaveThem(t *testing.T) {
	for text, want := range map[string]string{
		"```yaml\nkind: A\n```\n":         "old:1: this is the fence",
		"a: b\nkind:\u00a0A\nc: d\n":      "old:2: this line has a no-break space",
		"{\n// A note.\n\"kind\": \"A\"}": "old:2: JSON has no comments",
		strings.Repeat("[", 20_000):       "old:1: old is nested deeper than the limit",
	} {
		baseline, err := diff.Read("old", strings.NewReader(text))
		if err != nil {
			t.Fatal(err)
		}
		comparison := baseline.Compare(diff.Options{})
		comparison.Add(diff.Cluster{Name: "a"})
		if _, err := comparison.Report(); err == nil || !strings.HasPrefix(err.Error(), want) {
			t.Errorf("got %v, want %s", err, want)
		}
	}
}

func TestAnExcerptOfMinifiedJSON(t *testing.T) {
	objects := data.Map{}
	for i := range 200 {
		objects[fmt.Sprint("a", i)] = data.Map{"apiVersion": "v1", "kind": "Namespace", "metadata": data.Map{"name": fmt.Sprint("n", i)}}
	}
	objects["z"] = data.Map{"apiVersion": "v1", "kind": "Secret", "metadata": data.Map{"name": "shown"}, "oops": 1, "stringData": data.Map{"a": "hidden"}}
	text, _ := json.Marshal(data.Map{"cluster": data.Map{"name": "prod", "kubernetesVersion": "1.34"}, "extraObjects": objects})
	printed := report.Text(evaluateText(t, "prod.json", string(text)).Diagnostics, report.TextOptions{})
	if want := `{"name":"shown"},"oops":***,"stringData":{"a":***}`; !strings.Contains(string(printed), want) {
		t.Errorf("want %s in\n%s", want, printed)
	}
}
