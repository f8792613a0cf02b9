package assist

import (
	"slices"
	"strings"

	"addgen.dev/addgen/internal/explain"
	"addgen.dev/addgen/internal/lsp/outline"
	"addgen.dev/addgen/internal/lsp/protocol"
)

// A description is what hovering says of a place.
type description struct {
	// kind is the type in a word or two.
	kind, doc string
	// facts are sentences on what the place takes.
	facts []string
}

// Hover describes the field whose key or value is at a position, or returns nil.
func Hover(doc Document, position protocol.Position, markup protocol.MarkupKind) *protocol.Hover {
	found := outline.Scan(outline.FormatOf(doc.Path), doc.Text.Body())
	word, ok := found.At(doc.Text.Offset(position))
	if !ok {
		return nil
	}
	path := word.Path()
	for len(path) > 0 && path[len(path)-1].InList {
		path = path.Parent() // a list's comment is on its field
	}
	at := (&scene{Document: doc, root: found.Root}).find(path)
	if at == nil || len(path) == 0 {
		return nil
	}
	return &protocol.Hover{
		Contents: protocol.Markup{Kind: markup, Value: at.describe().text(path.LastKey(), markup)},
		Range:    doc.Text.Range(word.Range),
	}
}

func (d description) text(name string, markup protocol.MarkupKind) string {
	var paragraphs []string
	for _, text := range slices.Concat([]string{"`" + name + "`: " + d.kind}, strings.Split(d.doc, "\n\n"), d.facts) {
		if text != "" {
			paragraphs = append(paragraphs, explain.Paragraph(text, markup == protocol.Markdown))
		}
	}
	return strings.Join(paragraphs, "\n\n")
}
