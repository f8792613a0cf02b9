package report

import (
	"bytes"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"addgen.dev/addgen/internal/diag"
)

// TextOptions say how to write for a terminal.
type TextOptions struct {
	Color bool
	// NameClusters adds the clusters that each diagnostic affects.
	NameClusters bool
}

// ANSI styles.
const (
	bold   = "1"
	red    = "1;31"
	yellow = "1;33"
	blue   = "1;34"
)

type textWriter struct {
	bytes.Buffer
	TextOptions
}

// Text returns the diagnostics with excerpts of the user's files, and a count of them.
func Text(diagnostics []diag.Diagnostic, options TextOptions) []byte {
	w := textWriter{TextOptions: options}
	counts := map[diag.Severity]int{}
	for i, d := range diagnostics {
		if i > 0 {
			w.WriteByte('\n')
		}
		w.diagnostic(d)
		counts[d.Severity]++
	}
	if len(diagnostics) > 1 {
		var parts []string
		for _, severity := range []diag.Severity{diag.Error, diag.Warning} {
			if counts[severity] > 0 {
				parts = append(parts, diag.Count(counts[severity], string(severity)))
			}
		}
		if counts[diag.Waived] > 0 {
			parts = append(parts, fmt.Sprint(counts[diag.Waived], " waived"))
		}
		fmt.Fprintf(&w, "\n%s\n", w.styled(bold, diag.AllOf(parts)))
	}
	return w.Bytes()
}

func (w *textWriter) styled(style, text string) string {
	if !w.Color {
		return text
	}
	return "\x1b[" + style + "m" + text + "\x1b[0m"
}

func (w *textWriter) diagnostic(d diag.Diagnostic) {
	style := map[diag.Severity]string{diag.Error: red, diag.Warning: yellow, diag.Waived: blue}[d.Severity]
	fmt.Fprintf(w, "%s%s\n", w.styled(style, fmt.Sprintf("%s[%s]", d.Severity, diag.Printable(string(d.Code)))), w.styled(bold, ": "+diag.Printable(d.Message)))

	start, _ := d.Span.Positions()
	gutter := len(strconv.Itoa(start.Line))
	for _, note := range d.Notes {
		start, _ := note.Span.Positions()
		gutter = max(gutter, len(strconv.Itoa(start.Line)))
	}
	margin := strings.Repeat(" ", gutter+1)
	w.place(margin, d, d.Span, style, "^", d.Hint)
	for _, note := range d.Notes {
		w.place(margin, d, note.Span, blue, "-", note.Message)
	}
	if w.NameClusters && len(d.Clusters) > 0 {
		fmt.Fprintf(w, "%s %s %s\n", margin, w.styled(blue, "="), affected(d.Clusters))
	}
}

func (w *textWriter) place(margin string, d diag.Diagnostic, span diag.Span, style, mark, label string) {
	if span.Source == nil || len(span.Source.Text) == 0 {
		if span.Source != nil {
			fmt.Fprintf(w, "%s%s %s\n", margin, w.styled(blue, "-->"), diag.Printable(span.File()))
		}
		if label != "" {
			fmt.Fprintf(w, "%s %s %s\n", margin, w.styled(blue, "="), diag.Printable(label))
		}
		return
	}
	start, _ := span.Positions()
	excerpt := excerptOf(d, span)
	bar := w.styled(blue, "|")
	fmt.Fprintf(w, "%s%s %s:%d:%d\n", margin, w.styled(blue, "-->"), diag.Printable(span.File()), start.Line, start.Column)
	fmt.Fprintf(w, "%s %s\n", margin, bar)
	fmt.Fprintf(w, "%s %s\n", w.styled(blue, fmt.Sprintf("%*d", len(margin), start.Line)), strings.TrimRight(bar+" "+excerpt.text, " "))
	underline := strings.TrimSpace(strings.Repeat(mark, excerpt.width) + " " + diag.Printable(label))
	fmt.Fprintf(w, "%s %s %s%s\n", margin, bar, strings.Repeat(" ", excerpt.indent), w.styled(style, underline))
}

func affected(clusters []string) string {
	const mostNamed = 5
	if len(clusters) == 1 {
		return "affects " + clusters[0]
	}
	names := clusters
	if len(clusters) > mostNamed {
		names = append(slices.Clone(clusters[:mostNamed-1]), fmt.Sprint(len(clusters)-mostNamed+1, " more"))
	}
	return fmt.Sprintf("affects %d clusters: %s", len(clusters), diag.AllOf(names))
}
