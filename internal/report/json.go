// Package report encodes diagnostics for people and for machines.
package report

import (
	"addgen.dev/addgen/internal/credential"
	"addgen.dev/addgen/internal/data"
	"addgen.dev/addgen/internal/diag"
)

// An entry is a diagnostic in the JSON format.
type entry struct {
	Severity diag.Severity `json:"severity"`
	Code     diag.Code     `json:"code"`
	Message  string        `json:"message"`
	Hint     string        `json:"hint"`
	File     string        `json:"file"`
	Line     int           `json:"line"`
	Column   int           `json:"column"`
	Path     string        `json:"path"`
	Clusters []string      `json:"clusters"`
}

// JSON returns an array with an object for each diagnostic.
func JSON(diagnostics []diag.Diagnostic) []byte {
	entries := make([]entry, len(diagnostics))
	for i, d := range diagnostics {
		start, _ := d.Span.Positions()
		entries[i] = entry{
			d.Severity, d.Code, d.Message, d.Hint, d.Span.File(), start.Line, start.Column,
			credential.Mask(d.Path.String()), append([]string{}, d.Clusters...),
		}
	}
	return encode(entries)
}

func encode(value any) []byte {
	text, _ := data.JSON(value, "  ") // strings and integers always encode
	return text
}

// fullMessage is for the formats that have one field for all that there is to say.
func fullMessage(d diag.Diagnostic) string {
	message := d.Message
	if d.Hint != "" {
		message += "\n" + d.Hint
	}
	if len(d.Clusters) > 1 {
		message += "\n" + affected(d.Clusters)
	}
	return message
}
