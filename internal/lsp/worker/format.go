package worker

import (
	"context"
	"strings"

	"cuelang.org/go/cue/format"

	"addgen.dev/addgen/internal/diag"
	"addgen.dev/addgen/internal/lsp/protocol"
)

// format does what cue fmt does, but keeps the document's line endings. It is
// a worker's job because deep nesting can overflow the formatter's stack.
func (w *worker) format(_ context.Context, q Question) ([]protocol.TextEdit, error) {
	defer w.track(q.File)()
	text := w.files.buffers[q.File]
	before := text.Body()
	formatted, err := format.Source([]byte(strings.ReplaceAll(before, "\r\n", "\n")))
	after := string(formatted)
	if strings.Contains(before, "\r\n") {
		after = strings.ReplaceAll(after, "\n", "\r\n")
	}
	edits := []protocol.TextEdit{}
	// A syntax error is a diagnostic already.
	if err == nil && after != before {
		edits = append(edits, protocol.TextEdit{Range: text.Range(diag.Range{End: len(before)}), NewText: after})
	}
	return edits, nil
}
