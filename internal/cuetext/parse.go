// Package cuetext parses the CUE that users write, within the limits on input, and
// words CUE's errors without the values that they quote. Layers and addons share it.
package cuetext

import (
	"fmt"
	"regexp"
	"strings"
	"unicode"

	"cuelang.org/go/cue/ast"
	"cuelang.org/go/cue/errors"
	"cuelang.org/go/cue/parser"
	"cuelang.org/go/cue/token"

	"addgen.dev/addgen/internal/diag"
	"addgen.dev/addgen/internal/document"
)

// Parse returns the file's syntax and fills in the source's literals, or else why it cannot.
func Parse(source *diag.Source, options ...parser.Option) (*ast.File, diag.Diagnostic) {
	if why, ok := document.CheckText(source); !ok {
		return nil, why
	}
	if at, found := overlongChain(source.Text); found {
		return nil, document.TooDeep(PointAt(source, at))
	}
	file, err := parser.ParseFile(source.Name, source.Text, options...)
	if err != nil {
		// What the parser says after its first error follows from that one.
		return nil, syntaxError(source, errors.Errors(err)[0])
	}
	s := literalFinder{source: source}
	ast.Walk(file, s.enter, s.leave)
	if s.tooDeep != nil {
		return nil, document.TooDeep(PointAt(source, s.tooDeep.Pos()))
	}
	source.Parsed = true
	return file, diag.Diagnostic{}
}

// A literalFinder collects a file's literals and measures its nesting.
type literalFinder struct {
	source  *diag.Source
	label   ast.Node // of the field being visited
	depth   int
	tooDeep ast.Node
}

func (s *literalFinder) enter(node ast.Node) bool {
	switch node := node.(type) {
	case *ast.Field:
		s.label = node.Label
	case *ast.ImportDecl:
		return false
	case *ast.SelectorExpr:
		ast.Walk(node.X, s.enter, s.leave)
		return false
	case *ast.StructLit, *ast.ListLit:
		if s.depth+1 >= document.MaxDepth && s.tooDeep == nil {
			s.tooDeep = node
		}
		s.depth++
	case *ast.BasicLit:
		if node != s.label && node.Kind != token.NULL && node.Kind != token.TRUE && node.Kind != token.FALSE {
			s.source.Literals = append(s.source.Literals, SpanOf(s.source, node).Range)
		}
	case *ast.Interpolation:
		if node != s.label {
			s.source.Literals = append(s.source.Literals, SpanOf(s.source, node).Range)
		}
		return false
	}
	return true
}

func (s *literalFinder) leave(node ast.Node) {
	switch node.(type) {
	case *ast.StructLit, *ast.ListLit:
		s.depth--
	}
}

// An UnreadableError is a file that does not parse, or exceeds a limit.
type UnreadableError struct{ Why diag.Diagnostic }

func (e UnreadableError) Error() string { return e.Why.Message }

// SpanOf returns the bytes of a node; for a struct or list, only its first
// token, so that no value's span covers the literals of others.
func SpanOf(source *diag.Source, node ast.Node) diag.Span {
	start, end := node.Pos().Offset(), node.End().Offset()
	switch node := node.(type) {
	case *ast.StructLit, *ast.ListLit:
		return PointAt(source, node.Pos())
	case *ast.BasicLit:
		end = afterLiteral(source.Text, node)
	case *ast.Interpolation:
		if last, ok := node.Elts[len(node.Elts)-1].(*ast.BasicLit); ok {
			end = afterLiteral(source.Text, last)
		}
	}
	return source.Span(start, min(max(start, end), len(source.Text)))
}

// afterLiteral allows for the carriage returns that the parser drops from multi-line strings.
func afterLiteral(text []byte, lit *ast.BasicLit) int {
	end := lit.Pos().Offset()
	for i := 0; i < len(lit.Value) && end < len(text); end++ {
		if text[end] != '\r' || lit.Value[i] == '\r' {
			i++
		}
	}
	return end
}

// PointAt returns the one byte at pos.
func PointAt(source *diag.Source, pos token.Pos) diag.Span {
	start := min(max(pos.Offset(), 0), len(source.Text))
	return source.Span(start, min(start+1, len(source.Text)))
}

// syntaxError words the parser's error without the text that it quotes.
func syntaxError(source *diag.Source, err errors.Error) diag.Diagnostic {
	span := PointAt(source, err.Position())
	if message, hint, found := diag.Pasted(source.Text[span.Start:]); found {
		return document.Error(diag.Syntax, span, message, hint)
	}
	format, args := err.Msg()
	line := source.Line(source.Position(span.Start).Line)
	text := strings.TrimSpace(string(source.Text[line.Start:line.End]))
	message, hint := fmt.Sprintf(format, args...), ""
	switch {
	case strings.Contains(format, "nesting depth"):
		return document.TooDeep(span)
	case strings.HasPrefix(text, "<<<<<<<"):
		message, hint = "this line is the marker of a merge conflict", "resolve the conflict"
	case strings.HasPrefix(text, "# "), strings.HasPrefix(text, "/*"):
		message, hint = "this is not a CUE comment", "start a comment with //"
	case strings.Contains(format, "string literal not terminated"):
		message = "this string has no closing quote"
	case strings.Contains(format, "escape"):
		message, hint = "this string has an invalid escape", `write a backslash as \\`
	case strings.HasPrefix(format, "illegal"), strings.HasPrefix(format, "invalid import"):
		message, hint = "this is not valid CUE", `put text in straight double quotes: "text"`
	case strings.HasSuffix(message, "found 'EOF'"):
		message = strings.TrimSuffix(message, ", found 'EOF'") + " before the end of the file"
		span.End = len(strings.TrimRight(string(source.Text), " \t\r\n"))
		span.Start = max(span.End-1, 0)
	case strings.HasPrefix(message, "expected label or ':'") && lastAssignment(source.Text[:span.Start]) >= 0:
		at := lastAssignment(source.Text[:span.Start])
		span, message, hint = source.Span(at, at+1), `a field is set with ":", not with "="`, "write key: value"
	case strings.HasPrefix(format, "missing ','") && span.Start > 0 && unicode.IsDigit(rune(source.Text[span.Start-1])):
		message, hint = "this is not a CUE number", `put a quantity or a version in double quotes, as in "100m"`
	case strings.HasSuffix(format, "found '%s' %s"):
		message = fmt.Sprintf("expected %s here", args[0])
	}
	if key, _, found := strings.Cut(text, ":"); found && hint == "" && strings.ContainsAny(key, "-./") && !strings.ContainsAny(key, `"( `) {
		hint = `put a key that holds "-", "." or "/" in double quotes`
	}
	return document.Error(diag.Syntax, span, message, hint)
}

// lastAssignment returns the offset of the sign in a `key = value` that ends text, or -1.
// The parser takes that for an alias, and objects only to what follows it.
func lastAssignment(text []byte) int {
	match := regexp.MustCompile(`(?m)^[ \t]*[\w"-]+[ \t]*(=)[^=~].*\s*\z`).FindSubmatchIndex(text)
	if match == nil {
		return -1
	}
	return match[2]
}

// IsHelperName reports whether an identifier names a hidden field or a definition.
func IsHelperName(name string) bool {
	return strings.HasPrefix(name, "_") || strings.HasPrefix(name, "#")
}
