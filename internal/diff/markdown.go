package diff

import (
	"fmt"
	"strings"

	"addgen.dev/addgen/internal/diag"
)

// These bounds keep a report within GitHub's 65,536 characters for a comment, whatever the input.
const (
	markdownSize = 60_000
	shownLines   = 40
	shownWidth   = 400
)

// Markdown writes the report for a pull-request comment. Users' text appears
// only as code, so it can neither format the comment nor mention anyone.
func (r *Report) Markdown() []byte {
	var text strings.Builder
	text.WriteString("### addgen diff: " + r.summary(codeSpan) + "\n")
	entries := r.entries()
	for i, group := range entries {
		section := r.section(group)
		if text.Len()+len(section) > markdownSize {
			fmt.Fprintf(&text, "\nNot shown: %s, none more disruptive than `%s`. Run `addgen diff` to see all.\n",
				diag.Count(len(entries)-i, "more change"), group.Action)
			break
		}
		text.WriteString(section)
	}
	return []byte(text.String())
}

func (r *Report) section(group entry) string {
	heading := "\n**" + string(group.Action) + "** " + r.subject(group, codeSpan) + "\n"
	lines := group.lines()
	if more := len(lines) - shownLines; more > 0 {
		lines = append(lines[:shownLines], "    and "+diag.Count(more, "more line"))
	}
	for i, line := range lines {
		lines[i] = shorten(line)
	}
	for _, step := range group.Steps {
		lines = append(lines, "# "+diag.Printable(step))
	}
	if len(lines) == 0 {
		return heading
	}
	// No line can close the fence, because each starts with a mark or with four spaces.
	return heading + "\n```diff\n" + strings.Join(lines, "\n") + "\n```\n"
}

func codeSpan(text string) string {
	return "`" + strings.ReplaceAll(shorten(diag.Printable(text)), "`", `\x60`) + "`"
}

func shorten(line string) string {
	if len(line) <= shownWidth {
		return line
	}
	return strings.ToValidUTF8(line[:shownWidth], "") + "…"
}
