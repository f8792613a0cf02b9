package report

import (
	"fmt"
	"path/filepath"
	"strings"

	"addgen.dev/addgen/internal/diag"
)

// GitHub returns a workflow command for each diagnostic. Paths are relative to root, the repository's top.
func GitHub(diagnostics []diag.Diagnostic, root string) []byte {
	property := strings.NewReplacer(":", "%3A", ",", "%2C")
	var out []byte
	for _, d := range diagnostics {
		command := string(d.Severity)
		if d.Severity == diag.Waived {
			command = "notice"
		}
		out = fmt.Appendf(out, "::%s ", command)
		// A flag or standard input is no file to annotate.
		if name := d.Span.File(); name != "" && name[0] != '-' {
			start, end := d.Span.Positions()
			out = fmt.Appendf(out, "file=%s,line=%d,endLine=%d,", property.Replace(commandText(repositoryPath(d.Span, root))), start.Line, end.Line)
			// GitHub takes columns only within one line, and counts the last one in.
			if start.Line == end.Line {
				out = fmt.Appendf(out, "col=%d,endColumn=%d,", start.Column, max(start.Column, end.Column-1))
			}
		}
		out = fmt.Appendf(out, "title=%s::%s\n", property.Replace(commandText(string(d.Code))), commandText(fullMessage(d)))
	}
	return out
}

// commandText keeps text on the command's line, and its control characters out of the job's log.
func commandText(text string) string {
	lines := strings.Split(strings.ReplaceAll(text, "%", "%25"), "\n")
	for i, line := range lines {
		lines[i] = diag.Printable(line)
	}
	return strings.Join(lines, "%0A")
}

// repositoryPath returns a span's file relative to root, with links resolved,
// or as the user named it if it is not under root.
func repositoryPath(span diag.Span, root string) string {
	name := span.File()
	if absolute, err := filepath.Abs(name); err == nil {
		if resolved, err := filepath.EvalSymlinks(absolute); err == nil {
			if relative, err := filepath.Rel(root, resolved); err == nil && filepath.IsLocal(relative) {
				name = relative
			}
		}
	}
	return filepath.ToSlash(name)
}
