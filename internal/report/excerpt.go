package report

import (
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/width"

	"addgen.dev/addgen/internal/credential"
	"addgen.dev/addgen/internal/diag"
)

const mask = "***"

// An excerpt is the first line of a span, safe to print, and the columns of the span in it.
type excerpt struct {
	text          string
	indent, width int
}

func excerptOf(d diag.Diagnostic, span diag.Span) excerpt {
	source := span.Source
	line := source.Line(source.LineOf(span.Start))
	marked := diag.Range{Start: min(span.Start, line.End), End: min(span.End, line.End)}
	window, lead, trail := narrow(source.Text, line, marked)
	hidden := hiddenRanges(d, source, window)
	// What is marked inside a masked value is marked on the mask.
	for _, secret := range hidden {
		if secret.Start < marked.Start && marked.Start < secret.End && source.Parsed {
			marked.Start = max(secret.Start, window.Start)
		}
	}

	show := func(from, to int) string {
		var text strings.Builder
		for _, secret := range hidden {
			if secret.Overlaps(diag.Range{Start: from, End: to}) {
				text.Write(source.Text[from:max(from, secret.Start)])
				if secret.Start >= from || from == window.Start {
					text.WriteString(mask)
				}
				from = min(secret.End, to)
			}
		}
		text.Write(source.Text[from:to])
		return diag.Printable(strings.ReplaceAll(text.String(), "\t", "  "))
	}
	markedEnd := min(marked.End, window.End)
	before, inside := lead+show(window.Start, marked.Start), show(marked.Start, markedEnd)
	return excerpt{before + inside + show(markedEnd, window.End) + trail, columns(before), max(columns(inside), 1)}
}

// narrow cuts a long line, such as a whole JSON file, to the part around marked.
func narrow(text []byte, line, marked diag.Range) (window diag.Range, lead, trail string) {
	const longest, context = diag.LongestExcerpt, 60
	if line.End-line.Start <= longest {
		return line, "", ""
	}
	window = diag.Range{Start: max(line.Start, marked.Start-context), End: min(line.End, marked.End+context, marked.Start+longest)}
	for window.Start > line.Start && !utf8.RuneStart(text[window.Start]) {
		window.Start--
	}
	for window.End < line.End && !utf8.RuneStart(text[window.End]) {
		window.End++
	}
	if window.Start > line.Start {
		lead = "…"
	}
	if window.End < line.End {
		trail = "…"
	}
	return window, lead, trail
}

// trustedPrefix returns how much of a line can be shown from a file that does not
// parse: the keys that start it. Only CUE chains them; in YAML, what looks like
// a second key is an unquoted value with a colon in it.
func trustedPrefix(source *diag.Source, line []byte) int {
	const start, key = `^[\s\-{}\[\],]*`, `(?:"[\w./$-]+"|[\w./$-]+):(?:[\s{\[]+|$)`
	if filepath.Ext(source.Name) == ".cue" {
		return len(regexp.MustCompile(start + "(?:" + key + `(?:(?:"[a-z-]+"|[a-zA-Z]+):[\s{\[]+)*)?`).Find(line))
	}
	return len(regexp.MustCompile(start + "(?:" + key + ")?").Find(line))
}

// hiddenRanges returns, in order, the parts of a window that may be secrets.
func hiddenRanges(d diag.Diagnostic, source *diag.Source, window diag.Range) []diag.Range {
	if source.Secrets != nil {
		if hidden, known := source.Secrets(window); known {
			return hidden
		}
	}
	if !source.Parsed {
		line := source.Line(source.LineOf(window.Start))
		if end := line.Start + trustedPrefix(source, source.Text[line.Start:line.End]); end < line.End {
			return []diag.Range{{Start: end, End: line.End}}
		}
		return nil
	}
	var hidden []diag.Range
	rest := slices.Clone(source.Text[window.Start:window.End]) // becomes the keys and comments
	for _, literal := range source.Literals {
		if !literal.Overlaps(window) {
			continue
		}
		isHarmless := slices.ContainsFunc(d.Harmless, func(s diag.Span) bool { return s.Source == source && s.Contains(literal) })
		if !isHarmless || credential.Index(string(source.Text[literal.Start:literal.End])) >= 0 {
			hidden = append(hidden, literal)
		}
		clear(rest[max(literal.Start, window.Start)-window.Start : min(literal.End, window.End)-window.Start])
	}
	if index := credential.Index(string(rest)); index >= 0 {
		hidden = append(hidden, diag.Range{Start: window.Start + index, End: window.End})
	}
	for _, key := range d.Hidden {
		if key.Source == source {
			hidden = append(hidden, key.Range)
		}
	}
	slices.SortFunc(hidden, func(a, b diag.Range) int { return a.Start - b.Start })
	return hidden
}

// columns returns how wide text is in a terminal.
func columns(text string) int {
	total := 0
	for _, r := range text {
		total++
		if kind := width.LookupRune(r).Kind(); kind == width.EastAsianWide || kind == width.EastAsianFullwidth {
			total++
		}
	}
	return total
}
