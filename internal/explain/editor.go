package explain

import "addgen.dev/addgen/internal/schema"

// Facts returns sentences on what a field takes, for an editor to show. Backquotes mark code in them.
func Facts(field schema.Field) []string { return factsOf(field) }

// Paragraph returns a fact, or a paragraph of a comment, as Markdown or as plain text.
func Paragraph(text string, markdown bool) string {
	if markdown {
		return escape(text)
	}
	return plain(text)
}
