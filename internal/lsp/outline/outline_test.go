package outline

import (
	"strings"
	"testing"
	"unicode/utf8"
)

var samples = []struct {
	format     Format
	text, want string // the path of the word X
}{
	{YAML, "---\na:\n  - b: 1\n  - - c: &anchor !tag X # note\n", "a[1][0].c"},
	{YAML, "a:\n- b\n- c\nd: X\n", "d"},
	{YAML, "a: |\n  b: {\n\n  c:\n'it''s': {e: [1, {\"f\":X}]}\n", "it's.e[1].f"},
	{YAML, "a:\r\n  b: [1,\r\n    2\r\n  c: \"open\r\n  d: X\r\n", "a.d"},
	{YAML, "{\na: http://b:1#c,\nd: [X]\n}\n", "d[0]"},
	{CUE, "package p\nimport \"list\"\na: b?: [1, {c!: X}]\n", "a.b[1].c"},
	{CUE, "a: \"\\(f(\"\\(1)\")) } \\(2)\"\nfor k, v in l if k != \"\" {b: #T & {X: 1}}\n", "b.X"},
	{CUE, "a: \"\"\"\n\tb: {\n\t\"\"\"\n}}\nif: #\"c\"#: X @note(}\n", "if.c"},
	{CUE, "a: \"open\nb: \"\\(open\nc: X", "c"},
	{CUE, "a: [string]: (k): X", `a."\x00"."\x00"`},
	{JSON, "{\"a\": {\"b\": 1\n\"c\": [\n1,\nX", "a.c[1]"},
}

func TestPaths(t *testing.T) {
	for _, sample := range samples {
		word, found := Scan(sample.format, sample.text).At(strings.Index(sample.text, "X"))
		if !found || word.Text != "X" || word.Path().String() != sample.want {
			t.Errorf("in %q, found %+v; want the path %s", sample.text, word, sample.want)
		}
	}
}

func TestSpell(t *testing.T) {
	for _, test := range []struct {
		format Format
		value  any
		role   Role
		want   string
	}{
		{YAML, "a/b", Key, "a/b"}, {YAML, "no", Value, `"no"`}, {YAML, "1.30", Value, `"1.30"`}, {YAML, "a,b", Value, `"a,b"`},
		{YAML, "", Value, `""`}, {YAML, true, Value, "true"}, {JSON, "a", Key, `"a"`},
		{CUE, "a", Key, "a"}, {CUE, "_a", Key, `"_a"`}, {CUE, "a", Value, `"a"`}, {CUE, `\(a)`, Value, `"\\(a)"`},
	} {
		if got := test.format.Spell(test.value, test.role, Word{}); got != test.want {
			t.Errorf("%+v is spelled %s", test, got)
		}
	}
}

// The server itself outlines what is typed, so no text may make it panic or hang.
func FuzzOutline(f *testing.F) {
	for i, sample := range samples {
		f.Add(sample.text, uint8(sample.format), uint(3*i))
	}
	f.Fuzz(func(t *testing.T, text string, formatNumber uint8, cursor uint) {
		format, offset := Format(formatNumber%3), int(cursor%uint(len(text)+1))
		if !utf8.ValidString(text[:offset]) || !utf8.ValidString(text[offset:]) {
			t.Skip("a cursor is between two characters")
		}
		end := 0
		for _, word := range Scan(format, text).Words {
			if word.Start < end || word.End < word.Start || word.End > len(text) {
				t.Fatalf("after %d comes %+v", end, word)
			}
			end, _ = word.End, word.Path()
		}
		if _, word, found := Typing(format, text, offset); found && (word.Start > offset || word.End < offset || word.End > len(text)) {
			t.Fatalf("at %d, found %+v", offset, word)
		}
	})
}
