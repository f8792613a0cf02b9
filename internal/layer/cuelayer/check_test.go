package cuelayer

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"addgen.dev/addgen/internal/data"
	"addgen.dev/addgen/internal/diag"
)

func TestConstraintsJudgeTheFinalValue(t *testing.T) {
	final := finalOf(data.Map{"cluster": data.Map{
		"n": int64(1), "labels": data.Map{"a": "x", "b": "y"}, "items": []any{data.Map{"k": "a"}, data.Map{"k": int64(1)}},
	}})
	for text, want := range map[string]string{
		`n: 3`:                            "",
		`n: 3 & >=1`:                      "",
		`n: 3 & >=2`:                      "cluster.n",
		`n: *"a" | string`:                "cluster.n",
		`n?: 2`:                           "cluster.n",
		`n: >len(labels), labels: {}`:     "cluster.n",
		`absent?: int`:                    "",
		`absent!: int`:                    "cluster.absent",
		`labels: [string]: =~"x"`:         "cluster.labels.b",
		`labels: #L, #L: {a: string}`:     "",
		`labels: struct.MaxFields(1)`:     "cluster.labels",
		`items: [...{k: string}]`:         "cluster.items[1].k",
		`items: [...{k: _, v: *1 | int}]`: "cluster.items[0].v cluster.items[1].v",
		`items: [_]`:                      "cluster.items",
	} {
		file := "cluster: {" + text + "}"
		if strings.Contains(text, "struct.") {
			file = "import \"struct\"\n" + file
		}
		var got []string
		if program := readText(t, "a.cue", file).Program; program != nil {
			for _, breach := range program.Start().Check(final).Breaches {
				got = append(got, breach.Path.String())
			}
		}
		if strings.Join(got, " ") != want {
			t.Errorf("%s: got %q, want %q", text, got, want)
		}
	}
}

func TestADefaultIsKeptApartFromValues(t *testing.T) {
	values := readText(t, "a.cue", `cluster: {a: *1 | int, b: 1 + 1, c: int, d: *null | int}`).Program.Start().Values(finalOf(data.Map{}))
	if got := jsonOf(values.Root); got != `{"cluster":{"b":2}}` {
		t.Error("values:", got)
	}
	if len(values.Defaults) != 1 || jsonOf(values.Defaults[0].Root) != `{"cluster":{"a":1}}` {
		t.Error("defaults:", values.Defaults)
	}
}

func TestAMistakeInAnImportIsPlacedInItsFile(t *testing.T) {
	root := t.TempDir()
	files := map[string]string{
		filepath.Join(root, "cue.mod", "module.cue"): `module: "example.com/m@v0"`,
		filepath.Join(root, "shared", "shared.cue"):  "package shared\n\ngood: 1\nbad: {a: 1}.b\n",
	}
	for name, text := range files {
		if err := os.MkdirAll(filepath.Dir(name), 0o700); err != nil {
			t.Fatal(err)
		}
		if err := os.WriteFile(name, []byte(text), 0o600); err != nil {
			t.Fatal(err)
		}
	}
	source := diag.NewSource(filepath.Join("instances", "a.cue"), []byte("import \"example.com/m/shared\"\ncluster: {a: shared.good, b: shared.bad}"))
	source.Path = filepath.Join(root, source.Name)
	values := Read(source, NewImports(os.ReadFile)).Program.Start().Values(finalOf(data.Map{}))
	if got := jsonOf(values.Root); got != `{"cluster":{"a":1}}` {
		t.Error(got)
	}
	if len(values.Failures) != 1 || !values.Failures[0].InPackage || values.Failures[0].Span.File() != filepath.Join("shared", "shared.cue") {
		t.Error(values.Failures)
	}
}
