package assist

import (
	"fmt"
	"strings"

	"addgen.dev/addgen/internal/lsp/outline"
	"addgen.dev/addgen/internal/lsp/protocol"
)

// Complete returns the keys and values that fit at a position, the likeliest first.
func Complete(doc Document, position protocol.Position) protocol.CompletionList {
	format, offset := outline.FormatOf(doc.Path), doc.Text.Offset(position)
	list := protocol.CompletionList{Items: []protocol.CompletionItem{}}
	found, word, ok := outline.Typing(format, doc.Text.Body(), offset)
	if !ok {
		return list
	}
	at := (&scene{doc, found.Root, word.Text}).find(word.Owner.Path())
	if at == nil {
		return list
	}
	c := completion{format: format, word: word, text: doc.Text, offset: offset}
	if word.Role&outline.Key != 0 {
		c.addKeys(at.keys())
	}
	if word.Role&outline.Value != 0 {
		for _, p := range at.values() {
			c.add(p, format.Spell(p.value, outline.Value, word))
		}
	}
	// The files on offer change with each directory that is typed.
	_, list.IsIncomplete = at.(layerFile)
	list.Items = append(list.Items, c.items...)
	return list
}

// A completion gathers the items that can replace a word.
type completion struct {
	format outline.Format
	text   *protocol.Text
	word   outline.Word
	offset int
	items  []protocol.CompletionItem
}

func (c *completion) addKeys(keys []proposal) {
	for _, p := range keys {
		// CUE may declare a map many times over.
		if c.word.Owner.Get(p.value.(string)) != nil && (c.format != outline.CUE || !p.nested) {
			continue
		}
		spelled := c.format.Spell(p.value, outline.Key, c.word)
		switch {
		case c.word.HasColon:
		case c.format == outline.YAML && p.nested && c.word.Role != outline.Key:
			spelled += ":" // its entries follow on lines of their own
		default:
			spelled += ": "
		}
		c.add(p, spelled)
	}
}

func (c *completion) add(p proposal, newText string) {
	label := fmt.Sprint(p.value)
	c.items = append(c.items, protocol.CompletionItem{
		Label: label, Kind: p.kind, Detail: p.detail, Documentation: p.doc,
		SortText: fmt.Sprintf("%04d", len(c.items)),
		// Editors match this against all that the edit replaces up to the cursor.
		FilterText: c.word.Quote + label,
		TextEdit:   protocol.TextEdit{Range: c.replaced(), NewText: newText},
	})
}

// replaced is the whole word, but not the rest of the line that an unclosed quote takes in.
func (c *completion) replaced() protocol.Range {
	replaced := c.word.Range
	if !strings.HasSuffix(c.text.Body()[c.offset:replaced.End], c.word.Quote) {
		replaced.End = c.offset
	}
	return c.text.Range(replaced)
}
