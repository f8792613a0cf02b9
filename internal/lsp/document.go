package lsp

import (
	"context"
	"os"
	"slices"

	"github.com/sourcegraph/jsonrpc2"

	"addgen.dev/addgen/internal/layer"
	"addgen.dev/addgen/internal/lsp/outline"
	"addgen.dev/addgen/internal/lsp/protocol"
	"addgen.dev/addgen/internal/lsp/worker"
)

// documentHandler returns nil for a method that the server lacks. A document that is not open gets null.
func (s *server) documentHandler(method string) func(protocol.DocumentParams) any {
	var handle func(*document, protocol.DocumentParams) any
	switch method {
	case "textDocument/didOpen":
		return s.open
	case "textDocument/didChange":
		handle = s.change
	case "textDocument/didClose":
		handle = s.close
	case "textDocument/completion":
		handle = s.complete
	case "textDocument/hover":
		handle = s.hover
	case "textDocument/codeAction":
		handle = s.quickFixes
	case "textDocument/definition":
		handle = s.definition
	case "textDocument/formatting":
		handle = s.format
	default:
		return nil
	}
	return func(params protocol.DocumentParams) any {
		if doc := s.openFiles.snapshot().documents[params.TextDocument.URI.Path()]; doc != nil {
			return handle(doc, params)
		}
		return nil
	}
}

func (s *server) open(params protocol.DocumentParams) any {
	s.openFiles.put(params.TextDocument, protocol.NewText(params.TextDocument.Text))
	return nil
}

func (s *server) change(doc *document, params protocol.DocumentParams) any {
	text := doc.text
	for _, change := range params.ContentChanges {
		text = text.Apply(change)
	}
	s.openFiles.put(params.TextDocument, text)
	return nil
}

func (s *server) close(doc *document, _ protocol.DocumentParams) any {
	s.openFiles.close(doc.path)
	return nil
}

func (s *server) complete(doc *document, params protocol.DocumentParams) any {
	return advise(s, doc, params, s.advisor.Complete)
}

func (s *server) hover(doc *document, params protocol.DocumentParams) any {
	return advise(s, doc, params, s.advisor.Hover)
}

func (s *server) format(doc *document, params protocol.DocumentParams) any {
	if outline.FormatOf(doc.path) != outline.CUE {
		return nil
	}
	return advise(s, doc, params, s.advisor.Format)
}

// advise asks the advisor about the document as it is now. The worker's own limits end a file that runs away.
func advise[R any](s *server, doc *document, params protocol.DocumentParams, ask func(context.Context, worker.Buffers, worker.Question) (R, error)) later {
	buffers, known := s.openFiles.snapshot().buffers(), s.checker.board.about(doc.path)
	question := worker.Question{File: doc.path, Position: params.Position, Markup: s.markup, Facts: known.facts, Judged: known.judged}
	return func(request context.Context) (any, error) {
		answer, err := ask(request, buffers, question)
		if request.Err() != nil {
			return nil, &jsonrpc2.Error{Code: protocol.CodeCancelled, Message: "the request was cancelled"}
		}
		if err != nil {
			s.options.Log.Printf("no answer for %s: %v", doc.path, err)
		}
		return answer, nil
	}
}

func (s *server) quickFixes(doc *document, params protocol.DocumentParams) any {
	actions := []protocol.CodeAction{}
	shown := s.checker.board.about(doc.path)
	// The ranges of an earlier version would edit the wrong text.
	if only := params.Context.Only; shown.document != doc || len(only) > 0 && !slices.Contains(only, protocol.QuickFix) && !slices.Contains(only, "") {
		return actions
	}
	for _, finding := range shown.findings {
		if finding.Fix != nil && finding.Diagnostic.Range.Touches(params.Range) {
			actions = append(actions, protocol.CodeAction{
				Title: "Change to " + finding.Fix.NewText, Kind: protocol.QuickFix, IsPreferred: true,
				Diagnostics: []protocol.Diagnostic{finding.Diagnostic},
				Edit:        protocol.WorkspaceEdit{Changes: map[protocol.URI][]protocol.TextEdit{doc.uri: {*finding.Fix}}},
			})
		}
	}
	return actions
}

// definition leads from an entry of extends to its file.
func (s *server) definition(doc *document, params protocol.DocumentParams) any {
	word, found := outline.Scan(outline.FormatOf(doc.path), doc.text.Body()).At(doc.text.Offset(params.Position))
	if !found {
		return nil
	}
	if path := word.Path(); len(path) != 2 || path[0].Key != "extends" || !path[1].InList {
		return nil
	}
	target := layer.Resolve(doc.path, word.Text)
	if open := s.openFiles.snapshot().documents[target]; open != nil {
		return []protocol.Location{{URI: open.uri}}
	}
	if info, err := os.Stat(target); err == nil && info.Mode().IsRegular() {
		return []protocol.Location{{URI: protocol.FileURI(target)}}
	}
	return nil
}
