package document

import (
	"bytes"
	"fmt"
	"slices"
	"sort"
	"strings"

	"addgen.dev/addgen/internal/diag"
)

// A brokenYAML finds the line of a syntax error. The library names the line
// where the enclosing map starts, or none, so the line at fault is taken to be
// the first that the text cannot be parsed through.
type brokenYAML struct {
	source *diag.Source
	offset int
}

func yamlSyntaxError(source *diag.Source, offset int) diag.Diagnostic {
	b := brokenYAML{source, offset}
	lines := source.Position(len(source.Text)).Line
	failure := b.failureThrough(lines, "")
	line := b.firstLineWith(failure, lines, "")
	if strings.Contains(failure, "expected ',' or") {
		// Any text that stops inside brackets fails in this way, unless it stops after a comma.
		if later := b.firstLineWith(failure, lines, "\n,"); len(b.indentation(later)) > len(b.indentation(line)) {
			line = later
		}
	}
	// A quote that is left open ends at the next one, and the text fails only there.
	if earlier := b.failureThrough(line-1, ""); strings.Contains(earlier, "unexpected end of stream") {
		failure, line = earlier, b.firstLineWith(earlier, line-1, "")
	}
	// With a no-break space after its colon, a key is text that runs on into the next line.
	if above := source.Line(line - 1); bytes.Contains(source.Text[above.Start:above.End], []byte(":\u00a0")) {
		line = max(line-1, 1)
	}
	where, indentation := source.Line(line), b.indentation(line)
	span := source.Span(where.Start+len(indentation), where.End)
	if strings.Contains(failure, "max depth") {
		return TooDeep(source.Span(span.Start, span.Start))
	}
	if tab := bytes.IndexByte(indentation, '\t'); tab >= 0 {
		return Error(diag.Syntax, source.Span(where.Start+tab, where.Start+tab+1), "this line is indented with a tab, which YAML does not allow", "indent with spaces")
	}
	message, hint, found := diag.Pasted(source.Text[span.Start:span.End])
	if !found {
		message, hint = explainYAML(failure, source.Text[span.Start:span.End])
	}
	return Error(diag.Syntax, span, message, hint)
}

// failureThrough returns the library's error for the text up to the end of a line, or "".
func (b brokenYAML) failureThrough(line int, suffix string) string {
	if line < 1 {
		return ""
	}
	// On the first line the library would name where it stopped, which differs for each prefix.
	text := slices.Concat([]byte("\n"), b.source.Text[b.offset:max(b.offset, b.source.Line(line).End)], []byte(suffix+"\n"))
	if _, err := parseYAML(text); err != nil {
		return err.Error()
	}
	return ""
}

func (b brokenYAML) firstLineWith(failure string, last int, suffix string) int {
	var named int
	_, _ = fmt.Sscanf(failure, "yaml: line %d:", &named) // some errors name none
	first := min(max(named-1, 1), last)
	return first + sort.Search(last-first, func(i int) bool { return b.failureThrough(first+i, suffix) == failure })
}

func (b brokenYAML) indentation(line int) []byte {
	where := b.source.Line(line)
	text := b.source.Text[where.Start:where.End]
	return text[:len(text)-len(bytes.TrimLeft(text, " \t"))]
}

// explainYAML words the library's error anew, since that speaks of its parser and may quote the text.
func explainYAML(failure string, line []byte) (message, hint string) {
	says := func(words string) bool { return strings.Contains(failure, words) }
	switch {
	case bytes.HasPrefix(line, []byte("<<<<<<<")) || bytes.HasPrefix(line, []byte("=======")):
		return "this line is the marker of a merge conflict", "resolve the conflict"
	case bytes.ContainsRune(line, '\u00a0'):
		return "this line has a no-break space, which YAML takes for text", "replace it with an ordinary space"
	case says("unknown anchor"):
		return "this alias names no anchor above it", `put the value in quotes if it starts with "*"`
	case says("unexpected end of stream"), says("unexpected document indicator"):
		return "this string has no closing quote", ""
	case says("escape"), says("hexdecimal"):
		return "this string has an invalid escape", `use single quotes, or write a backslash as \\`
	case says("expected ',' or ']'"):
		return `a comma or the closing "]" is missing in this list`, ""
	case says("expected ',' or '}'"):
		return `a comma or the closing "}" is missing in this map`, ""
	case says("expected node content"):
		return "a value or a closing bracket is missing here", "put the value in quotes if it starts with punctuation"
	case says("expected ':'"):
		return "this line is not a key followed by a colon and a space", `write "key: value"`
	case says("mapping values are not allowed"):
		return "a key cannot start here", `check the indentation and the colon of the line above, or put a value that holds ": " in quotes`
	case says("expected key"), says("expected '-'"), says("document start"), says("sequence entries are not allowed"):
		return "this line does not fit the map or list above it", "check its indentation, and that nothing follows a closing quote or bracket"
	case says("control characters"):
		return "this line holds a control character", "remove it, or write it as an escape in double quotes"
	case says("incompatible YAML"), says("directive"):
		return "this YAML directive is not supported", "remove it"
	}
	return "this line is not valid YAML", "put a value in quotes if it starts with one of @ ` % & * ! | >"
}
