package protocol

import (
	"slices"
	"strings"
	"unicode/utf16"

	"addgen.dev/addgen/internal/diag"
)

const byteOrderMark = "\uFEFF"

// A Text converts between positions and byte offsets. Like a [diag.Source], it
// counts offsets from after a byte-order mark. Most editors hide the mark; for
// one that sends it, it is the first character of the first line.
type Text struct {
	body       string
	mark       string
	lineStarts []int
}

// NewText returns the text of a document, as the editor holds it.
func NewText(content string) *Text {
	t := &Text{body: strings.TrimPrefix(content, byteOrderMark), lineStarts: []int{0}}
	t.mark = content[:len(content)-len(t.body)]
	for i := range len(t.body) {
		if t.body[i] == '\n' || t.body[i] == '\r' && !strings.HasPrefix(t.body[i:], "\r\n") {
			t.lineStarts = append(t.lineStarts, i+1)
		}
	}
	return t
}

// Body returns the text that offsets index.
func (t *Text) Body() string { return t.body }

// Content returns the text as the editor holds it.
func (t *Text) Content() string { return t.mark + t.body }

// line returns where a line starts, its text without the line ending, and the column of that text.
func (t *Text) line(number int) (start int, text string, column int) {
	start, end := t.lineStarts[number], len(t.body)
	if number+1 < len(t.lineStarts) {
		end = t.lineStarts[number+1]
	}
	if number == 0 && t.mark != "" {
		column = 1
	}
	return start, strings.TrimRight(t.body[start:end], "\r\n"), column
}

// Offset returns the offset of a position. One past the end of its line or of
// the text means that end, and one inside a character means its start.
func (t *Text) Offset(p Position) int {
	if p.Line >= len(t.lineStarts) {
		return len(t.body)
	}
	start, text, column := t.line(max(p.Line, 0))
	for i, r := range text {
		column += utf16.RuneLen(r)
		if column > p.Character {
			return start + i
		}
	}
	return start + len(text)
}

// Position returns the position of an offset. One inside a character means its end.
func (t *Text) Position(offset int) Position {
	number, _ := slices.BinarySearch(t.lineStarts, max(offset, 0)+1)
	start, text, column := t.line(number - 1)
	for i, r := range text {
		if start+i >= offset {
			break
		}
		column += utf16.RuneLen(r)
	}
	return Position{number - 1, column}
}

// Range returns the positions of a range of bytes.
func (t *Text) Range(r diag.Range) Range { return Range{t.Position(r.Start), t.Position(r.End)} }

// Apply returns the text after a change.
func (t *Text) Apply(change Change) *Text {
	if change.Range == nil {
		return NewText(change.Text)
	}
	start, end := t.contentOffset(change.Range.Start), t.contentOffset(change.Range.End)
	content := t.Content()
	return NewText(content[:start] + change.Text + content[max(start, end):])
}

func (t *Text) contentOffset(p Position) int {
	if p == (Position{}) {
		return 0
	}
	return len(t.mark) + t.Offset(p)
}
