package jsonschema

import (
	"fmt"
	"regexp/syntax"
	"slices"
	"strings"
	"unicode"

	"cuelang.org/go/cue"

	"addgen.dev/addgen/internal/schema"
)

// parsePatternOf returns a limit's regular expression, or nil if it has no valid one.
func parsePatternOf(limit schema.Limit) *syntax.Regexp {
	if pattern, ok := limit.Operand.(string); ok && (limit.Op == cue.RegexMatchOp || limit.Op == cue.NotRegexMatchOp) {
		return parsePattern(pattern)
	}
	return nil
}

func parsePattern(pattern string) *syntax.Regexp {
	re, _ := syntax.Parse(pattern, syntax.Perl) // addgen reports an invalid one when it is used
	return re
}

// ecma writes an expression of CUE's dialect, RE2, in that of JSON Schema: ECMA 262
// with the u flag. They differ in flags, class names, and even in what . and \s match.
func ecma(re *syntax.Regexp) string {
	switch re.Op {
	case syntax.OpLiteral:
		return literal(re)
	case syntax.OpCharClass:
		return class(re.Rune)
	case syntax.OpAnyCharNotNL:
		return `[^\n]`
	case syntax.OpAnyChar:
		return `[\s\S]`
	case syntax.OpNoMatch:
		return `[^\s\S]`
	case syntax.OpBeginText:
		return `^`
	case syntax.OpEndText:
		return `$`
	case syntax.OpBeginLine:
		return `(?<![^\n])`
	case syntax.OpEndLine:
		return `(?![^\n])`
	case syntax.OpWordBoundary:
		return `\b`
	case syntax.OpNoWordBoundary:
		return `\B`
	case syntax.OpCapture:
		return "(" + ecma(re.Sub[0]) + ")"
	case syntax.OpStar, syntax.OpPlus, syntax.OpQuest, syntax.OpRepeat:
		return atom(re.Sub[0]) + quantifier(re)
	case syntax.OpConcat, syntax.OpAlternate:
		return sequence(re)
	}
	return "(?:)"
}

func sequence(re *syntax.Regexp) string {
	parts := make([]string, len(re.Sub))
	for i, sub := range re.Sub {
		parts[i] = ecma(sub)
		if sub.Op == syntax.OpAlternate {
			parts[i] = atom(sub)
		}
	}
	if re.Op == syntax.OpAlternate {
		return strings.Join(parts, "|")
	}
	return strings.Join(parts, "")
}

// atom writes re so that a quantifier applies to all of it.
func atom(re *syntax.Regexp) string {
	switch {
	case re.Op == syntax.OpCapture, re.Op == syntax.OpCharClass, re.Op == syntax.OpAnyChar, re.Op == syntax.OpAnyCharNotNL,
		re.Op == syntax.OpLiteral && len(re.Rune) == 1:
		return ecma(re)
	}
	return "(?:" + ecma(re) + ")"
}

// quantifier leaves out laziness, which changes what is matched but not whether.
func quantifier(re *syntax.Regexp) string {
	switch {
	case re.Op == syntax.OpStar:
		return "*"
	case re.Op == syntax.OpPlus:
		return "+"
	case re.Op == syntax.OpQuest:
		return "?"
	case re.Max == re.Min:
		return fmt.Sprintf("{%d}", re.Min)
	case re.Max < 0:
		return fmt.Sprintf("{%d,}", re.Min)
	}
	return fmt.Sprintf("{%d,%d}", re.Min, re.Max)
}

func literal(re *syntax.Regexp) string {
	var text strings.Builder
	for _, r := range re.Rune {
		if cases := casesOf(r, re.Flags); len(cases) > 1 {
			text.WriteString("[" + string(cases) + "]")
		} else {
			text.WriteString(escape(r, `\^$.*+?()[]{}|`))
		}
	}
	return text.String()
}

// casesOf returns the letters that r stands for in a literal.
func casesOf(r rune, flags syntax.Flags) []rune {
	cases := []rune{r}
	for other := unicode.SimpleFold(r); flags&syntax.FoldCase != 0 && other != r; other = unicode.SimpleFold(other) {
		cases = append(cases, other)
	}
	return cases
}

// class writes sorted ranges, each a first and a last rune.
func class(ranges []rune) string {
	var text strings.Builder
	text.WriteByte('[')
	if last := len(ranges) - 1; last > 1 && ranges[0] == 0 && ranges[last] == unicode.MaxRune {
		text.WriteByte('^')
		ranges = slices.Clone(ranges[1:last])
		for i := 0; i < len(ranges); i += 2 {
			ranges[i], ranges[i+1] = ranges[i]+1, ranges[i+1]-1
		}
	}
	const special = `\^-[]`
	for bounds := range slices.Chunk(ranges, 2) {
		text.WriteString(escape(bounds[0], special))
		if bounds[1] > bounds[0] {
			text.WriteString("-" + escape(bounds[1], special))
		}
	}
	return text.String() + "]"
}

func escape(r rune, special string) string {
	switch {
	case strings.ContainsRune(special, r):
		return `\` + string(r)
	case r == '\n':
		return `\n`
	case unicode.IsPrint(r) || r > 0xFFFF:
		return string(r)
	case r <= 0xFF:
		return fmt.Sprintf(`\x%02X`, r)
	}
	return fmt.Sprintf(`\u%04X`, r)
}

// canMatchWith reports false only if every match of re needs a rune that is not in letters.
func canMatchWith(re *syntax.Regexp, letters string) bool {
	if re == nil {
		return true
	}
	can := func(sub *syntax.Regexp) bool { return canMatchWith(sub, letters) }
	switch re.Op {
	case syntax.OpLiteral:
		return !slices.ContainsFunc(re.Rune, func(r rune) bool { return !strings.ContainsAny(letters, string(casesOf(r, re.Flags))) })
	case syntax.OpCharClass:
		for bounds := range slices.Chunk(re.Rune, 2) {
			if strings.ContainsFunc(letters, func(r rune) bool { return bounds[0] <= r && r <= bounds[1] }) {
				return true
			}
		}
		return false
	case syntax.OpAlternate:
		return slices.ContainsFunc(re.Sub, can)
	case syntax.OpConcat, syntax.OpCapture, syntax.OpPlus:
		return !slices.ContainsFunc(re.Sub, func(sub *syntax.Regexp) bool { return !can(sub) })
	case syntax.OpRepeat:
		return re.Min == 0 || can(re.Sub[0])
	}
	return true
}
