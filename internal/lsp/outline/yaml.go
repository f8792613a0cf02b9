package outline

import (
	"strconv"
	"strings"

	"addgen.dev/addgen/internal/diag"
)

// A block is a key or a dash, which owns the lines that are indented further.
type block struct {
	column int
	node   *Node
	isItem bool
}

// A yamlScanner goes by indentation, a line at a time. A YAML parser gives
// nothing at all for a text with one mistake.
type yamlScanner struct {
	*Outline
	text          string
	at, lineStart int
	blocks        []block
}

func scanYAML(o *Outline, text string) {
	s := yamlScanner{Outline: o, text: text, blocks: []block{{column: -1, node: o.Root}}}
	for more := true; more; more = s.nextLine() {
		s.skipSpaces()
		if !s.atLineEnd() && !s.atDocumentMarker() {
			s.line()
		}
	}
}

func (s *yamlScanner) peek(ahead int) byte {
	if s.at+ahead >= len(s.text) {
		return '\n'
	}
	return s.text[s.at+ahead]
}

func isBlank(b byte) bool { return b == ' ' || b == '\t' || isBreak(b) }
func isBreak(b byte) bool { return b == '\n' || b == '\r' }

func (s *yamlScanner) column() int     { return s.at - s.lineStart }
func (s *yamlScanner) top() block      { return s.blocks[len(s.blocks)-1] }
func (s *yamlScanner) atLineEnd() bool { return isBreak(s.peek(0)) || s.peek(0) == '#' }

func (s *yamlScanner) atDocumentMarker() bool {
	return s.column() == 0 && strings.HasPrefix(s.text[s.at:], "---") && isBlank(s.peek(3))
}

func (s *yamlScanner) skipSpaces() {
	for s.peek(0) == ' ' || s.peek(0) == '\t' {
		s.at++
	}
}

// skipProperties passes over anchors and tags.
func (s *yamlScanner) skipProperties() {
	for s.skipSpaces(); s.peek(0) == '&' || s.peek(0) == '!'; s.skipSpaces() {
		for !isBlank(s.peek(0)) {
			s.at++
		}
	}
}

func (s *yamlScanner) nextLine() bool {
	length := strings.IndexAny(s.text[s.at:], "\r\n")
	if length >= 0 {
		s.at += length + 1
		s.lineStart = s.at
	}
	return length >= 0
}

// continueBlock moves to the next line with content, if that is indented under the innermost block.
func (s *yamlScanner) continueBlock() bool {
	ahead := *s
	for ahead.nextLine() {
		ahead.skipSpaces()
		if !ahead.atLineEnd() {
			if ahead.column() <= s.top().column {
				return false
			}
			s.at, s.lineStart = ahead.at, ahead.lineStart
			return true
		}
	}
	return false
}

// closeBlocks leaves the block that owns what starts here. A list may be as far left as its key.
func (s *yamlScanner) closeBlocks(isItem bool) {
	for top := s.top(); top.column > s.column() || top.column == s.column() && (top.isItem || !isItem); top = s.top() {
		s.blocks = s.blocks[:len(s.blocks)-1]
	}
}

func (s *yamlScanner) line() {
	for s.peek(0) == '-' && isBlank(s.peek(1)) {
		s.closeBlocks(true)
		s.blocks = append(s.blocks, block{s.column(), s.top().node.newItem(), true})
		s.at++
		s.skipSpaces()
	}
	s.closeBlocks(false)
	column := s.column()
	if field := s.node(Key | Value); field != nil {
		s.blocks = append(s.blocks, block{column: column, node: field})
		s.node(Value)
	}
}

// node reads what the innermost block holds from here on. If that is a key, it returns its field.
func (s *yamlScanner) node(role Role) *Node {
	s.skipProperties()
	switch first := s.peek(0); {
	case s.atLineEnd():
	case first == '|' || first == '>':
		for s.continueBlock() {
			// The lines of a block scalar hold no words.
		}
	case first == '{' || first == '[':
		s.flow()
	default:
		word := s.word(s.top().node, role, "")
		if field := s.add(word); word.HasColon {
			return field
		}
	}
	return nil
}

// A collection is an open bracket of flow style.
type collection struct {
	node   *Node
	isList bool
	// current is the entry being read; nil after a comma.
	current *Node
}

// flow reads a collection in brackets, up to its end or that of its block.
func (s *yamlScanner) flow() {
	open := []collection{{current: s.top().node}}
	for {
		s.skipProperties()
		if s.atLineEnd() && !s.continueBlock() {
			return
		}
		top, first := &open[len(open)-1], s.peek(0)
		if top.current == nil && top.isList && first != ']' {
			top.current = top.node.newItem()
		}
		switch {
		case first == '{' || first == '[':
			inner := collection{node: top.current, isList: first == '['}
			if inner.node == nil {
				inner.node = top.node.field(Unknown)
			}
			open = append(open, inner)
		case first == '}' || first == ']':
			if open = open[:len(open)-1]; len(open) == 1 {
				return
			}
		case first == ',':
			top.current = nil
		case top.current == nil:
			top.current = s.add(s.word(top.node, Key, ",[]{}"))
			continue
		default:
			top.current = s.add(s.word(top.current, Value, ",[]{}"))
			continue
		}
		s.at++
	}
}

// word reads a scalar, which any of stops ends, and the colon after it.
func (s *yamlScanner) word(owner *Node, role Role, stops string) Word {
	word := Word{Range: diag.Range{Start: s.at}, Role: role, Owner: owner}
	if first := s.peek(0); first == '"' || first == '\'' {
		word.Quote, word.Text = string(first), s.quoted(first)
		word.End = s.at
	} else {
		for s.at++; !s.endsPlain(stops); {
			s.at++
		}
		word.Text = strings.TrimRight(s.text[word.Start:s.at], " \t")
		word.End = word.Start + len(word.Text)
	}
	s.skipSpaces()
	if s.peek(0) == ':' {
		word.Role, word.HasColon = Key, true
		s.at++
	}
	return word
}

func (s *yamlScanner) endsPlain(stops string) bool {
	isStop := func(b byte) bool { return strings.IndexByte(stops, b) >= 0 }
	here, next := s.peek(0), s.peek(1)
	return isBreak(here) || isStop(here) || here == ':' && (isBlank(next) || isStop(next)) || here == '#' && isBlank(s.peek(-1))
}

// quoted reads up to the closing quote or the end of the line, and returns the text.
func (s *yamlScanner) quoted(quote byte) string {
	start := s.at
	for s.at++; !isBreak(s.peek(0)); s.at++ {
		switch here, next := s.peek(0), s.peek(1); {
		case quote == '"' && here == '\\' && !isBreak(next), quote == '\'' && here == quote && next == quote:
			s.at++
		case here == quote:
			s.at++
			if text, err := strconv.Unquote(s.text[start:s.at]); err == nil {
				return text
			}
			return strings.ReplaceAll(s.text[start+1:s.at-1], "''", "'")
		}
	}
	return s.text[start+1 : s.at]
}
