package document_test

import (
	"encoding/json"
	"fmt"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	kubectlyaml "sigs.k8s.io/yaml"

	"addgen.dev/addgen/internal/diag"
	"addgen.dev/addgen/internal/document"
)

func source(text string) *diag.Source { return diag.NewSource("f", []byte(text)) }

func asJSON(t *testing.T, doc document.Document) string {
	t.Helper()
	if len(doc.Diagnostics) > 0 {
		t.Fatal(doc.Diagnostics[0].Message)
	}
	text, err := json.Marshal(doc.Root.Data())
	if err != nil {
		t.Fatal(err)
	}
	return string(text)
}

func TestYAMLMeansWhatItDoesToKubectl(t *testing.T) {
	texts := []string{
		"a: &a {k: 1, l: 2}\nb: &b {l: 3, m: 4}\nc: {<<: [*a, *b], m: 5}\nd: *a",
		"---\n# only a comment\na: 1\n...\n---\n",
		"a: |\n  one\n   two\nb: >-\n  one\n  two\n",
	}
	for scalar := range strings.FieldsSeq(`yes No ON off y n true ~ null 0644 0o17 0x1F 1_000 08 1.30 2.0 1e3 .5 -0 +1 1:30
		2024-01-02 2024-01-02T03:04:05Z 1.2.3 "yes" '0644' << = "\t\u00e9"`) {
		texts = append(texts, "a: "+scalar)
	}
	texts = append(texts, "a: !!str 1", "a: !!int '1'", "a: !!binary aGk=")
	for _, text := range texts {
		want, err := kubectlyaml.YAMLToJSON([]byte(text))
		if got := asJSON(t, document.YAML(source(text))); err != nil || got != string(want) {
			t.Errorf("%q: got %s, want %s (%v)", text, got, want, err)
		}
	}
}

func TestJSON(t *testing.T) {
	got := asJSON(t, document.JSON(source("{\n\t\"a\":\t\"\\/\\ud83d\\ude00\",\"b\":[9007199254740993,1e2,null,true]}")))
	if want := `{"a":"/😀","b":[9007199254740993,100,null,true]}`; got != want {
		t.Errorf("got %s, want %s", got, want)
	}
}

func TestLiteralsCoverExactlyTheValues(t *testing.T) {
	for _, literals := range [][]string{
		{"é: %s # note\nb: [%s, %s]\nc: {d: %s}", "ü x", `"q\" r"`, `'it''s'`, "1.30"},
		{"a: %s\n\nb: &x !!str %s\nc: *x\nd:\ne: null", "|- # header\n  one\n\n    # two", "three"},
		{"a: %s\r\nb: %s\r\nc: %s\r\n", "one\r\n  two", ">\r\n  three", "\"four\r\n  five\""},
		{"a: &anchor # note\n  %s\nb: %s\nc: %s", "value", "\"x\u2028 y\"", "z"},
		{`{"é" : %s, "b":[%s,%s]}`, `"\"ü"`, "-1.5e3", `""`},
	} {
		want, arguments := literals[1:], []any{}
		for _, literal := range want {
			arguments = append(arguments, literal)
		}
		s, read := source(fmt.Sprintf(literals[0], arguments...)), document.YAML
		if s.Text[0] == '{' {
			read = document.JSON
		}
		read(s)
		var got []string
		for _, literal := range s.Literals {
			got = append(got, string(s.Text[literal.Start:literal.End]))
		}
		if diff := cmp.Diff(want, got); diff != "" || !s.Parsed {
			t.Errorf("%q, parsed %v: %s", s.Text, s.Parsed, diff)
		}
	}
}

func TestForeignYAML(t *testing.T) {
	docs := document.ForeignYAML(source("---\n---\na: 1\n---\n# nothing\n---\nb: 2\nb: 3\n"))
	if len(docs) != 2 || len(docs[1].Diagnostics) != 0 || docs[1].Root.Get("b").Value != int64(3) {
		t.Errorf("got %+v, want two documents, the second with the last of two keys", docs)
	}
}

type refusal struct {
	text string
	line int
	says string
}

func checkRefusals(t *testing.T, read func(*diag.Source) document.Document, refusals []refusal) {
	for _, want := range refusals {
		s := source(want.text)
		doc := read(s)
		if doc.Root != nil || len(doc.Diagnostics) != 1 {
			t.Errorf("%.60q: got %v, want one refusal", want.text, doc.Diagnostics)
			continue
		}
		got := doc.Diagnostics[0]
		if line := s.Position(got.Span.Start).Line; line != want.line || !strings.Contains(got.Message, want.says) || strings.Contains(got.Message+got.Hint, "HUSH") {
			t.Errorf("%.60q: got line %d: %s; want line %d: %s", want.text, line, got.Message, want.line, want.says)
		}
	}
}

func TestYAMLRefusals(t *testing.T) {
	bomb := []byte("a0: &a0 [x, x, x, x, x, x, x, x, x, x]\n")
	for i := 1; i < 9; i++ {
		bomb = fmt.Appendf(bomb, "a%d: &a%d [%s]\n", i, i, strings.Repeat(fmt.Sprintf("*a%d,", i-1), 10))
	}
	nested := func(levels int, inner string) string {
		return strings.Repeat("[", levels) + inner + strings.Repeat("]", levels)
	}
	checkRefusals(t, document.YAML, []refusal{
		{"a:\n\tb: 1", 2, "tab"},
		{"a:\n  b: 1\n\tc: 2\nd: 3", 3, "tab"},
		{"a:\n  b: 1\n  c:\n    d: 1\n   e: 2\nf: 1", 5, "does not fit"},
		{"a: 1\nb:\n  c: 1\n  d: 1\n e: 2\nf: 1", 5, "does not fit"},
		{"a:\n  b: 1\n    c: 2", 3, "key cannot start"},
		{"a: b: HUSH", 1, "key cannot start"},
		{"a: 1\nb\nc: 2", 2, "colon"},
		{"a: 1\nb:HUSH\nc: 2", 2, "colon"},
		{"a: \"HUSH\nb: 1\nc: 2", 1, "closing quote"},
		{"a: 1\nb: \"HUSH\nc: 1\nd: \"x\"\ne: 1", 2, "closing quote"},
		{"a: 1\nb: [x, y\nc: 2\nd: 3", 2, `"]"`},
		{"a: {\n  b: 1,\n  c: \"x\" d,\n  e: 1\n}", 3, `"}"`},
		{"a: 1\nb: *HUSH\nc: 1", 2, "anchor"},
		{"a: 1\nb: !HUSH\n", 2, "tag"},
		{"a: !!int HUSH", 1, "tag"},
		{"a: 1\nb: @HUSH", 2, "not valid YAML"},
		{"a: 1\nb: \"\\HUSH\"", 2, "escape"},
		{"a: 1\nb: \x01\nc: 1", 2, "control character"},
		{"a: 1\nb: caf\xe9", 2, "UTF-8"},
		{"a: 1\n<<<<<<< HEAD\nb: 1", 2, "merge conflict"},
		{"a: {{ name }}", 1, "key must be text"},
		{"a: 1\n---\nb: 2", 3, "second"},
		{"a: &a\n  b: *a", 2, "inside the value"},
		{"a:\n  <<: 1", 2, "takes a map"},
		{string(bomb), 7, "once its aliases are expanded"},
		{"a: " + nested(200, ""), 1, "200 levels"},
		{"a: " + nested(20000, ""), 1, "200 levels"},
		{"a: &a " + nested(150, "") + "\nb: " + nested(150, "*a"), 2, "200 levels"},
		{strings.Repeat("#", document.MaxSize+1), 1, "4 MiB"},
	})
	asJSON(t, document.YAML(source("%YAML 1.2\n---\na: "+nested(199, ""))))
}

func TestJSONRefusals(t *testing.T) {
	checkRefusals(t, document.JSON, []refusal{
		{"", 1, "empty"},
		{"{\n\"a\": 1,\n}", 2, "no comma after"},
		{"{\n\"a\": 1\n\"b\": 2}", 2, "comma"},
		{"{\n// note\n}", 2, "comments"},
		{"{\n'a': 1}", 2, "double quotes"},
		{"{\n\"a\": HUSH}", 2, "not a JSON value"},
		{"{\n\"a\": \"HUSH\n}", 2, "closing quote"},
		{"{\n\"a\": \"\\HUSH\"}", 2, "escape"},
		{"{\n\"a\": 1\n\n", 2, "too early"},
		{"{}\n{}", 2, "follows the end"},
		{"[1e999]", 1, "too large"},
		{strings.Repeat("[", 201) + strings.Repeat("]", 201), 1, "200 levels"},
		{strings.Repeat("[", 20000), 1, "200 levels"},
	})
}
