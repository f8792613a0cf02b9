package jsonschema

import (
	"regexp"
	"testing"
)

func TestPatternsKeepTheirMeaning(t *testing.T) {
	texts := []string{"", "a", "A", "ab", "abab", "K", "a b", "a\u00a0b", "a\rb", "a\nb", "ä", "λ", "-", "]", "^", "a.b", "{1}", "/", "😀", "12"}
	for _, pattern := range []string{
		`(?i)^k|ab$`, `\A[[:alpha:]]+\z`, `^\S+$`, `^a.b$`, `(?s)^a.b$`, `(?m)^b$`, `^\p{Greek}$`, `^\PL$`, `^\Qa.b\E$`, `^(?P<x>ab){2,}$`,
		`^[\]^-]$`, `^[^\]^-]$`, `^\{1}$`, `^\x{1F600}$`, `^(?:ab)+?$`, `^(a|)$`, `\bb\b`, `^\d{2}$|^\/$`, `^(?:a|ab)(?:ab)?$`, `^[\w-]$`,
	} {
		translated := ecma(parsePattern(pattern))
		re, err := compileECMA(translated)
		if err != nil {
			t.Fatalf("%s became %s: %v", pattern, translated, err)
		}
		for _, text := range texts {
			if want := regexp.MustCompile(pattern).MatchString(text); re.MatchString(text) != want {
				t.Errorf("%s became %s, which should say %v of %q", pattern, translated, want, text)
			}
		}
	}
}
