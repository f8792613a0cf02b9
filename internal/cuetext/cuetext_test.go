package cuetext_test

import (
	"strings"
	"testing"

	"cuelang.org/go/cue"
	"cuelang.org/go/cue/cuecontext"
	"cuelang.org/go/cue/errors"

	"addgen.dev/addgen/internal/cuetext"
	"addgen.dev/addgen/internal/diag"
)

// Explain goes by the formats of CUE's messages, so this notices a release of CUE that rewords one.
func TestExplainNamesTheCauseAndQuotesNoValue(t *testing.T) {
	for text, want := range map[string]string{
		`a: "hunter2" & "other"`:     "has to equal another value",
		`a: "hunter2" & 1`:           "cannot be both string and int",
		`a: "hunter2" & =~"^x"`:      "breaks a constraint",
		`a: "hunter2" + 1`:           "the operator + cannot take string and int",
		`a: ["hunter2"][3]`:          "outside its list",
		`a: {b: "hunter2"}.c`:        "refers to c, which is not set",
		`a: hunter2`:                 "not declared",
		`a: "hunter2" =~ "("`:        "not a valid regular expression",
		`a: div(1, 0)`:               "divides by zero",
		`a: "\(_b)", _b: string`:     "a type or a constraint but no value",
		`a: [for x in "hunter2" {}]`: "wrong type",
		`a: _|_`:                     "this rule fails",
		`a: a + 1`:                   "depends on itself",
		`let b = "hunter2", a: 1`:    "b is declared and never used",
	} {
		err := cuecontext.New().CompileString(text).Validate(cue.Concrete(true))
		if message, hint := cuetext.Explain(errors.Errors(err)[0]); !strings.Contains(message, want) || strings.Contains(message+hint, "hunter2") {
			t.Errorf("%s: got %q, want %q", text, message, want)
		}
	}
}

func TestParseRefusesWithTheCause(t *testing.T) {
	for text, want := range map[string]string{
		"a: 1\nb = 2\nc: 3":                   `a field is set with ":"`,
		"a: \"hunter2\nb: 1":                  "no closing quote",
		"# note\na: 1":                        "not a CUE comment",
		"cpu: 100m":                           "not a CUE number",
		"a: {\n":                              "before the end of the file",
		"a: " + strings.Repeat("1+", 30_000):  "nested",
		strings.Repeat("a: ", 30_000) + "1\n": "nested",
	} {
		if file, why := cuetext.Parse(diag.NewSource("a.cue", []byte(text))); file != nil || !strings.Contains(why.Message, want) {
			t.Errorf("%.30q: got %q, want %q", text, why.Message, want)
		}
	}
}

func TestParseFindsTheLiteralsThatCouldBeSecrets(t *testing.T) {
	source := diag.NewSource("a.cue", []byte(`import "list"`+"\n"+`"key": ["x", 12, true, null, "y\(b."c")"]`))
	if file, why := cuetext.Parse(source); file == nil {
		t.Fatal(why.Message)
	}
	var got []string
	for _, literal := range source.Literals {
		got = append(got, string(source.Text[literal.Start:literal.End]))
	}
	if want := `"x" 12 "y\(b."c")"`; strings.Join(got, " ") != want {
		t.Errorf("got %s, want %s", got, want)
	}
}
