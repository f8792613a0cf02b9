package diag

import (
	"bytes"
	"unicode"
	"unicode/utf8"
)

// Pasted explains a syntax error at the start of text, if that is something
// which comes along when text is copied from a web page, a terminal or a word processor.
func Pasted(text []byte) (message, hint string, found bool) {
	switch r, _ := utf8.DecodeRune(text); {
	case bytes.HasPrefix(text, []byte("```")):
		return "this is the fence of a Markdown code block", "remove it and the closing one", true
	case r == '\x1b':
		return "this is a terminal's control character, as in a colour code", "remove it", true
	case r < utf8.RuneSelf:
	case unicode.Is(unicode.Zs, r):
		return "this is a no-break space or one like it, not an ordinary space", "replace it with an ordinary space", true
	case unicode.Is(unicode.Cf, r):
		return "there is an invisible character here, such as a zero-width space", "type this part again", true
	case unicode.Is(unicode.Quotation_Mark, r):
		return "this is a typographic quote", `use straight double quotes: "text"`, true
	}
	return "", "", false
}
