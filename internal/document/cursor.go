package document

import (
	"bytes"
	"unicode"
	"unicode/utf8"

	"go.yaml.in/yaml/v3"

	"addgen.dev/addgen/internal/diag"
)

// A cursor finds the bytes of YAML nodes, of which the library gives only the
// first line and column. It moves forward, so a whole text takes linear time.
type cursor struct {
	text                 []byte
	offset, line, column int
}

func newCursor(text []byte, offset int) cursor { return cursor{text, offset, 1, 1} }

// locate returns the range of a scalar or alias, or the first character of a map or list.
func (c *cursor) locate(n *yaml.Node) diag.Range {
	c.advance(n.Line, n.Column)
	start := c.offset
	const quotedOrBlock = yaml.DoubleQuotedStyle | yaml.SingleQuotedStyle | yaml.LiteralStyle | yaml.FoldedStyle
	if n.Kind == yaml.ScalarNode && n.Value == "" && n.Style&quotedOrBlock == 0 {
		return diag.Range{Start: start, End: start}
	}
	start = c.skipProperties(start)
	var end int
	switch {
	case n.Kind == yaml.AliasNode:
		end = start + len("*") + len(n.Value)
	case n.Kind != yaml.ScalarNode:
		end = c.afterVisible(start, "x")
	case n.Style&(yaml.DoubleQuotedStyle|yaml.SingleQuotedStyle) != 0:
		end = c.afterQuoted(start)
	case n.Style&(yaml.LiteralStyle|yaml.FoldedStyle) != 0:
		end = c.afterVisible(c.until(start, isLineBreak), n.Value)
	default:
		end = c.afterVisible(start, n.Value)
	}
	return diag.Range{Start: start, End: min(end, len(c.text))}
}

func (c *cursor) advance(line, column int) {
	for c.offset < len(c.text) && (c.line < line || c.line == line && c.column < column) {
		r, size := utf8.DecodeRune(c.text[c.offset:])
		c.offset += size
		c.column++
		if isLineBreak(r) && (r != '\r' || !bytes.HasPrefix(c.text[c.offset:], []byte("\n"))) {
			c.line, c.column = c.line+1, 1
		}
	}
}

func isLineBreak(r rune) bool {
	return r == '\n' || r == '\r' || r == '\u0085' || r == '\u2028' || r == '\u2029'
}

func isBlank(r rune) bool { return r == ' ' || r == '\t' || isLineBreak(r) }

// until returns the offset of the next character that stop accepts, or the end.
func (c *cursor) until(offset int, stop func(rune) bool) int {
	if length := bytes.IndexFunc(c.text[offset:], stop); length >= 0 {
		return offset + length
	}
	return len(c.text)
}

// skipProperties passes the anchor and tag of a node, and the comments after them.
func (c *cursor) skipProperties(offset int) int {
	for offset < len(c.text) {
		switch c.text[offset] {
		case '&':
			offset = c.until(offset+1, func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsDigit(r) && r != '-' && r != '_' })
		case '!':
			offset = c.until(offset, isBlank)
		case '#':
			offset = c.until(offset, isLineBreak)
		default:
			return offset
		}
		offset = c.until(offset, func(r rune) bool { return !isBlank(r) })
	}
	return offset
}

func (c *cursor) afterQuoted(start int) int {
	for i := start + 1; i < len(c.text); i++ {
		switch quote := c.text[start]; {
		case quote == '"' && c.text[i] == '\\', quote == '\'' && bytes.HasPrefix(c.text[i:], []byte("''")):
			i++
		case c.text[i] == quote:
			return i + 1
		}
	}
	return len(c.text)
}

// afterVisible passes as many visible characters as value has. Without quotes
// there are no escapes, so text and value differ only in their blanks.
func (c *cursor) afterVisible(offset int, value string) int {
	for _, r := range value {
		if !isBlank(r) {
			offset = c.until(offset, func(r rune) bool { return !isBlank(r) })
			_, size := utf8.DecodeRune(c.text[offset:])
			offset += size
		}
	}
	return offset
}
