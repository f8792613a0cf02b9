package outline

import (
	"strings"

	"cuelang.org/go/cue/literal"
	"cuelang.org/go/cue/scanner"
	"cuelang.org/go/cue/token"

	"addgen.dev/addgen/internal/diag"
)

// Unknown is the key of a field whose name is computed or is a pattern.
const Unknown = "\x00"

// A lexeme is a token of CUE, of which JSON is a subset. Its kind is IDENT for any bare word.
type lexeme struct {
	diag.Range
	kind token.Token
	// closer is the index of the lexeme that closes this bracket, or 0.
	closer int
}

func lex(text string) []lexeme {
	var s scanner.Scanner
	s.Init(token.NewFile("", -1, len(text)), []byte(text), func(token.Pos, string, []any) {}, 0)
	var lexemes []lexeme
	var open []int
	for {
		pos, kind, lit := s.Scan()
		if kind == token.INTERPOLATION && !skipInterpolation(&s) {
			kind = token.COMMA // what is left of the line ends its field
		}
		next := lexeme{Range: diag.Range{Start: pos.Offset(), End: s.Offset()}, kind: kind}
		last := len(lexemes) - 1
		switch {
		case kind == token.EOF:
			return append(lexemes, next, next) // so that looking ahead needs no check
		case isBare(kind, lit) && last >= 0 && lexemes[last].kind == token.IDENT && lexemes[last].End == next.Start:
			lexemes[last].End = next.End
			continue
		case isBare(kind, lit):
			next.kind = token.IDENT
		case kind == token.LBRACE, kind == token.LBRACK, kind == token.LPAREN:
			open = append(open, len(lexemes))
		case isCloser(kind) && len(open) > 0:
			lexemes[open[len(open)-1]].closer, open = len(lexemes), open[:len(open)-1]
		}
		lexemes = append(lexemes, next)
	}
}

// isBare includes the punctuation of a name that still lacks its quotes, such as aws-ebs or v1.2.
func isBare(kind token.Token, lit string) bool {
	switch kind {
	case token.IDENT, token.INT, token.FLOAT, token.SUB, token.PERIOD, token.QUO:
		return true
	}
	return kind.IsKeyword() && lit != ""
}

func isCloser(kind token.Token) bool {
	return kind == token.RBRACE || kind == token.RBRACK || kind == token.RPAREN
}

// skipInterpolation reads to the end of the string, or reports false at the end of a line that leaves an expression open.
func skipInterpolation(s *scanner.Scanner) bool {
	for depths := []int{0}; len(depths) > 0; {
		_, kind, lit := s.Scan()
		top := len(depths) - 1
		switch {
		case kind == token.EOF, kind == token.COMMA && lit == "\n":
			return false
		case kind == token.INTERPOLATION:
			depths = append(depths, 0)
		case kind == token.LPAREN:
			depths[top]++
		case kind == token.RPAREN:
			depths[top]--
			if depths[top] == 0 && !strings.HasSuffix(s.ResumeInterpolation(), "(") {
				depths = depths[:top]
			}
		}
	}
	return true
}

// A bracket is an open struct, list or parenthesis.
type bracket struct {
	kind token.Token
	node *Node
	// current is what the labels since the last comma lead to; nil before a list's item.
	current *Node
}

type cueScanner struct {
	*Outline
	text    string
	format  Format
	lexemes []lexeme
	open    []bracket
}

func scanCUE(o *Outline, text string, format Format) {
	s := cueScanner{o, text, format, lex(text), []bracket{{token.LBRACE, o.Root, o.Root}}}
	for i := 0; s.lexemes[i].kind != token.EOF; i++ {
		top := &s.open[len(s.open)-1]
		switch kind := s.lexemes[i].kind; {
		case isCloser(kind):
			s.open = s.open[:max(len(s.open)-1, 1)]
		case kind == token.COMMA && top.kind == token.LBRACK:
			top.current = nil
		case kind == token.COMMA:
			top.current = top.node
		default:
			if top.current == nil {
				top.current = top.node.newItem()
			}
			i = s.operand(i, top)
		}
	}
}

// operand takes the lexeme at i, and returns the index of the last that it used.
func (s *cueScanner) operand(i int, top *bracket) int {
	switch at := s.lexemes[i]; at.kind {
	case token.LBRACE, token.LBRACK, token.LPAREN:
		if at.kind != token.LBRACE && at.closer > 0 && s.colonFollows(at.closer) {
			top.current = top.current.field(Unknown)
			return at.closer
		}
		inner := bracket{at.kind, top.current, top.current}
		if at.kind == token.LBRACK {
			inner.current = nil
		}
		s.open = append(s.open, inner)
	case token.INTERPOLATION:
		if s.colonFollows(i) {
			top.current = top.current.field(Unknown)
		} else if top.current.value == "" {
			top.current.value = Unknown
		}
	case token.IDENT, token.STRING:
		if i > 0 && s.spelling(i-1) == "let" {
			top.current = top.current.field(Unknown)
		} else if role := s.roleOf(i, top); role != 0 {
			top.current = s.add(s.word(i, role, top.current))
		}
	}
	return i
}

func (s *cueScanner) spelling(i int) string { return s.text[s.lexemes[i].Start:s.lexemes[i].End] }

func (s *cueScanner) colonFollows(i int) bool {
	if next := s.lexemes[i+1].kind; next == token.OPTION || next == token.NOT {
		i++
	}
	return s.lexemes[i+1].kind == token.COLON
}

// roleOf returns 0 for a word inside an expression or a clause.
func (s *cueScanner) roleOf(i int, top *bracket) Role {
	previous := token.COMMA
	if i > 0 {
		previous = s.lexemes[i-1].kind
	}
	startsEntry := previous == token.COMMA || previous == top.kind
	switch {
	case s.colonFollows(i), startsEntry && top.kind == token.LBRACE:
		return Key
	case previous == token.COLON && s.format == CUE:
		return Key | Value // a: b can become a: b: c
	case previous == token.COLON, startsEntry, previous == token.OR, previous == token.MUL, previous == token.AND:
		return Value
	}
	return 0
}

func (s *cueScanner) word(i int, role Role, owner *Node) Word {
	word := Word{Range: s.lexemes[i].Range, Text: s.spelling(i), Role: role, HasColon: s.colonFollows(i), Owner: owner}
	if s.lexemes[i].kind != token.STRING {
		return word
	}
	// A string that is not closed runs to the end of its line.
	spelling := strings.TrimRight(word.Text, "\r\n")
	word.End = word.Start + len(spelling)
	word.Quote = spelling[:min(len(spelling)-len(strings.TrimLeft(spelling, "#"))+1, len(spelling))]
	var err error
	if word.Text, err = literal.Unquote(spelling); err != nil {
		word.Text = spelling[len(word.Quote):]
	}
	return word
}
