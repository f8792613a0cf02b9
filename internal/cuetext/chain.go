package cuetext

import (
	"cuelang.org/go/cue/scanner"
	"cuelang.org/go/cue/token"
)

// longestChain is in tokens. No file within the limit of nesting comes near it.
const longestChain = 50_000

// overlongChain finds where a chain such as a: b: c: or 1+1+1 grows too long. Each
// link is a level of syntax that the parser does not count, and recurses on until memory runs out.
func overlongChain(text []byte) (at token.Pos, found bool) {
	if len(text) < longestChain {
		return at, false
	}
	type bracket struct {
		lengthBefore int
		interpolates bool
	}
	var tokens scanner.Scanner
	tokens.Init(token.NewFile("", -1, len(text)), text, nil, 0)
	open, length, interpolates := []bracket{{}}, 0, false
	for length < longestChain {
		var next token.Token
		at, next, _ = tokens.Scan()
		length++
		innermost, isClosing := open[len(open)-1], next == token.RPAREN || next == token.RBRACK || next == token.RBRACE
		switch {
		case next == token.EOF, tokens.ErrorCount > 0: // the parser reports the error
			return at, false
		case next == token.COMMA:
			length = innermost.lengthBefore
		case next == token.INTERPOLATION:
			interpolates = true
		case next == token.LPAREN, next == token.LBRACK, next == token.LBRACE:
			open = append(open, bracket{length, interpolates})
			interpolates = false
		case isClosing && len(open) > 1:
			open, length = open[:len(open)-1], innermost.lengthBefore
			if innermost.interpolates {
				rest := tokens.ResumeInterpolation()
				interpolates = rest != "" && rest[len(rest)-1] == '('
			}
		}
	}
	return at, true
}
