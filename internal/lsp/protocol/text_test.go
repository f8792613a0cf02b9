package protocol

import (
	"regexp"
	"strings"
	"testing"
	"unicode/utf16"
	"unicode/utf8"

	"addgen.dev/addgen/internal/diag"
)

// positionAfter is the specification's definition, written the slow way.
func positionAfter(prefix string) Position {
	lines := regexp.MustCompile(`\r\n|\r|\n`).Split(prefix, -1)
	return Position{len(lines) - 1, len(utf16.Encode([]rune(lines[len(lines)-1])))}
}

func FuzzText(f *testing.F) {
	for _, text := range []string{"", "a\n", "é😀: 𝒳\r\nb", "\uFEFFa: 1\r\n\r\n", "\uFEFF\uFEFF", "a\rb\r\r\n", "e\u0301\u2028x"} {
		f.Add(text, 0, 2, "😀\r\n")
		f.Add(text, 1, 99, "")
		f.Add(text, -1, -1, "\uFEFF")
	}
	f.Fuzz(func(t *testing.T, content string, line, character int, inserted string) {
		if !utf8.ValidString(content) || len(content) > 200 {
			t.Skip("JSON carries only Unicode, and the check is quadratic")
		}
		text := NewText(content)
		body := text.Body()
		if source := diag.NewSource("", []byte(content)); string(source.Text) != body {
			t.Fatalf("offsets index %q, but those of diagnostics %q", body, source.Text)
		}
		for offset := range body + "." {
			if offset > 0 && strings.HasPrefix(body[offset-1:], "\r\n") {
				continue
			}
			got, want := text.Position(offset), positionAfter(content[:len(content)-len(body)+offset])
			if got != want || text.Offset(got) != offset {
				t.Fatalf("offset %d is at %v, want %v; and that at %d", offset, got, want, text.Offset(got))
			}
		}

		// Any position, however wrong, lies between two characters.
		anywhere := Position{line, character}
		offset := text.Offset(anywhere)
		if !utf8.ValidString(body[:offset]) || offset > 0 && strings.HasPrefix(body[offset-1:], "\r\n") {
			t.Fatalf("%v is at offset %d", anywhere, offset)
		}
		at := text.Position(offset)
		got := text.Apply(Change{&Range{at, at}, inserted}).Content()
		if want := strings.TrimSuffix(content, body[offset:]) + inserted + body[offset:]; got != want {
			t.Fatalf("inserting at %v gives %q, want %q", at, got, want)
		}
		if got := text.Apply(Change{&Range{End: Position{Line: len(content) + 1}}, inserted}).Content(); got != inserted {
			t.Fatalf("replacing everything gives %q", got)
		}
		text.Apply(Change{&Range{anywhere, Position{character, line}}, inserted})
	})
}

func TestURIs(t *testing.T) {
	for uri, want := range map[URI]string{
		"file:///a%20b/%C3%A9%23.cue": "/a b/é#.cue", "file://localhost/a/../b": "/b", "file:/a+b%3A": "/a+b:",
		"untitled:Untitled-1": "", "git:/a.cue?ref=HEAD": "", "file:a": "", "%": "",
	} {
		if got := uri.Path(); got != want || want != "" && FileURI(want).Path() != want {
			t.Errorf("%s is %q, want %q, whose URI is %s", uri, got, want, FileURI(want))
		}
	}
}
