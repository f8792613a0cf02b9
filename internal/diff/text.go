package diff

import (
	"strings"

	textdiff "github.com/rogpeppe/go-internal/diff"

	"addgen.dev/addgen/internal/data"
	"addgen.dev/addgen/internal/diag"
)

// ANSI styles.
const (
	bold   = "1"
	red    = "31"
	green  = "32"
	yellow = "33"
)

// Text writes the report for a terminal, with the summary last.
func (r *Report) Text(color bool) []byte {
	paint := func(code, line string) string {
		if !color || code == "" {
			return line + "\n"
		}
		return "\x1b[" + code + "m" + line + "\x1b[0m\n"
	}
	var text strings.Builder
	for _, group := range r.entries() {
		text.WriteString(paint(bold, string(group.Action)+" "+r.subject(group, diag.Printable)))
		for _, line := range group.lines() {
			text.WriteString(paint(colorOf(line), "  "+line))
		}
		for _, step := range group.Steps {
			text.WriteString("  note: " + diag.Printable(step) + "\n")
		}
		text.WriteByte('\n')
	}
	text.WriteString(paint(bold, r.summary(diag.Printable)))
	return []byte(text.String())
}

func colorOf(line string) string {
	switch line[0] {
	case '+':
		return green
	case '-':
		return red
	case '!':
		return yellow
	}
	return ""
}

// lines shows a change. Each line starts with +, -, ~, a space, or ! for an immutable field.
func (c *Change) lines() []string {
	var lines []string
	for _, field := range c.Fields {
		if !field.isPermissions() {
			lines = append(lines, field.lines()...)
		}
	}
	for _, permission := range c.Gained {
		lines = append(lines, "+ gains: "+permission)
	}
	for _, permission := range c.Lost {
		lines = append(lines, "- loses: "+permission)
	}
	for i, line := range lines {
		lines[i] = diag.Printable(strings.ReplaceAll(line, "\t", "    "))
	}
	return lines
}

func (f Field) lines() []string {
	show := inline
	if f.Hidden {
		show = func(any) string { return placeholder }
	}
	before, after := data.Get[string](f.Before), data.Get[string](f.After)
	var lines []string
	switch {
	case f.Before == nil:
		lines = []string{"+ " + f.Path + ": " + show(f.After)}
	case f.After == nil:
		lines = []string{"- " + f.Path + ": " + show(f.Before)}
	case f.Hidden:
		lines = []string{"~ " + f.Path + ": " + placeholder}
	case f.Reordered:
		lines = []string{"~ " + f.Path + " is reordered: " + show(f.Before) + " -> " + show(f.After)}
	case strings.Contains(before, "\n") && strings.Contains(after, "\n"):
		lines = append([]string{"~ " + f.Path + ":"}, changedLines(before, after)...)
	default:
		lines = []string{"~ " + f.Path + ": " + show(f.Before) + " -> " + show(f.After)}
	}
	if f.Immutable {
		lines[0] = "! immutable: " + lines[0]
	}
	return lines
}

// changedLines is a unified diff without its file names, indented behind its marks.
func changedLines(before, after string) []string {
	const headerLines = 3
	unified := textdiff.Diff("", []byte(before), "", []byte(after))
	lines := strings.Split(strings.TrimSuffix(string(unified), "\n"), "\n")[headerLines:]
	for i, line := range lines {
		if line[0] == '+' || line[0] == '-' || line[0] == ' ' {
			lines[i] = line[:1] + "   " + line[1:]
		} else {
			lines[i] = "    " + line
		}
	}
	return lines
}

// inline writes a value as JSON with spaces, which is also valid YAML and CUE.
func inline(value any) string {
	text, _ := data.JSON(value, " ") // a plain value always encodes
	var line strings.Builder
	for part := range strings.Lines(string(text)) {
		line.WriteString(strings.TrimSpace(part))
		if strings.HasSuffix(part, ",\n") {
			line.WriteByte(' ')
		}
	}
	return line.String()
}
