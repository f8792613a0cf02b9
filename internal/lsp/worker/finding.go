package worker

import (
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"addgen.dev/addgen/internal/diag"
	"addgen.dev/addgen/internal/lsp/outline"
	"addgen.dev/addgen/internal/lsp/protocol"
)

// A Finding is a diagnostic in an editor's terms.
type Finding struct {
	Diagnostic protocol.Diagnostic
	// Fix, if not nil, writes what was probably meant.
	Fix *protocol.TextEdit
}

// A translator indexes each file of a check once.
type translator struct {
	request  Check
	buffers  Buffers
	texts    map[*diag.Source]*protocol.Text
	outlines map[*diag.Source]*outline.Outline
}

func (w *worker) findings(request Check, diagnostics []diag.Diagnostic) map[string][]Finding {
	t := translator{request, w.files.buffers, map[*diag.Source]*protocol.Text{}, map[*diag.Source]*outline.Outline{}}
	findings := map[string][]Finding{}
	for _, d := range diagnostics {
		file, finding := request.File, request.finding(d.Problem)
		if isInFile(d.Span) {
			file, finding.Diagnostic.Range, finding.Fix = d.Span.File(), t.rangeOf(d.Span), t.fix(d)
		}
		if !slices.Contains(request.Clusters, file) || len(d.Clusters) > 1 {
			finding.Diagnostic.Message += affected(d.Clusters, request.Partial)
		}
		for _, note := range d.Notes {
			if isInFile(note.Span) {
				finding.Diagnostic.Related = append(finding.Diagnostic.Related, t.related(note.Span, note.Message))
			}
		}
		findings[file] = append(findings[file], finding)
	}
	if notice, isBlocked := t.blockedBy(diagnostics); isBlocked {
		findings[request.File] = append(findings[request.File], notice)
	}
	return findings
}

// blockedBy keeps a cluster from looking clean when a mistake in another file stopped its checks.
func (t *translator) blockedBy(diagnostics []diag.Diagnostic) (Finding, bool) {
	blocking := []diag.Code{diag.Syntax, diag.InvalidExtends, diag.LimitExceeded, diag.BrokenAddon, diag.BrokenPolicy}
	i := slices.IndexFunc(diagnostics, func(d diag.Diagnostic) bool {
		return isInFile(d.Span) && d.Span.File() != t.request.File && slices.Contains(blocking, d.Code)
	})
	if i < 0 || !slices.Equal(t.request.Clusters, []string{t.request.File}) {
		return Finding{}, false
	}
	cause := diagnostics[i]
	notice := t.request.finding(diag.Problem{Code: cause.Code, Message: "a mistake in " + cause.Span.File() + " keeps this file from being checked in full"})
	notice.Diagnostic.Severity = protocol.Information
	notice.Diagnostic.Related = []protocol.Related{t.related(cause.Span, cause.Message)}
	return notice, true
}

func (t *translator) related(span diag.Span, message string) protocol.Related {
	return protocol.Related{Location: protocol.Location{URI: protocol.FileURI(span.File()), Range: t.rangeOf(span)}, Message: message}
}

// isInFile is false for a default, and for a place in a built-in addon.
func isInFile(span diag.Span) bool { return filepath.IsAbs(span.File()) }

// finding returns a problem with no place, which is then the top of the file.
func (c Check) finding(problem diag.Problem) Finding {
	message := problem.Message
	if problem.Hint != "" {
		message += "\n" + problem.Hint
	}
	if c.Root != filepath.Dir(c.Root) {
		message = strings.ReplaceAll(message, " "+c.Root+string(filepath.Separator), " ")
		message = strings.TrimPrefix(message, c.Root+string(filepath.Separator))
	}
	severity := protocol.Error
	if problem.Severity == diag.Warning {
		severity = protocol.Warning
	}
	return Finding{Diagnostic: protocol.Diagnostic{Severity: severity, Code: string(problem.Code), Source: "addgen", Message: message}}
}

// affected names the clusters that inherit a mistake.
func affected(clusters []string, partial bool) string {
	const mostNamed = 3
	if len(clusters) == 0 || partial {
		return ""
	}
	if len(clusters) > mostNamed {
		clusters = append(clusters[:mostNamed:mostNamed], fmt.Sprint(len(clusters)-mostNamed, " more"))
	}
	return "\naffects " + diag.AllOf(clusters)
}

func (t *translator) text(source *diag.Source) *protocol.Text {
	if buffer := t.buffers[source.Name]; buffer != nil {
		return buffer
	}
	if t.texts[source] == nil {
		t.texts[source] = protocol.NewText(string(source.Text))
	}
	return t.texts[source]
}

func (t *translator) rangeOf(span diag.Span) protocol.Range {
	return t.text(span.Source).Range(span.Range)
}

// fix returns nil unless the diagnostic is on the very key or literal that its replacement is for.
func (t *translator) fix(d diag.Diagnostic) *protocol.TextEdit {
	if d.Replacement == "" {
		return nil
	}
	source, format := d.Span.Source, outline.FormatOf(d.Span.File())
	if t.outlines[source] == nil {
		t.outlines[source] = outline.Scan(format, t.text(source).Body())
	}
	word, found := t.outlines[source].At(max(d.Span.End-1, 0))
	role := outline.Value
	if d.OnKey {
		role = outline.Key
	}
	if !found || word.HasColon != d.OnKey || !d.Span.Contains(word.Range) {
		return nil
	}
	return &protocol.TextEdit{Range: t.text(source).Range(word.Range), NewText: format.Spell(d.Replacement, role, word)}
}
