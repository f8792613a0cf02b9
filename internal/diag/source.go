package diag

import (
	"bytes"
	"sort"
	"sync"
	"unicode/utf8"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// A Source is the text of a file, or of a flag that stands for one.
type Source struct {
	// Name is the file as the user named it, or the flag.
	Name string
	// Path is the file's absolute path; empty for a flag, a pipe or a built-in file.
	Path string
	// Text is UTF-8 without a byte-order mark.
	Text []byte

	// Parsed is set once Literals is complete. Any part of a text that did not
	// parse may be a secret.
	Parsed bool
	// Literals holds the scalar values, not the keys. An excerpt masks those
	// that are not known to be harmless.
	Literals []Range
	// Secrets, if set, takes the place of Parsed and Literals in a text that is parsed on demand.
	// It returns, in order, what an excerpt of a part of a line must mask; known is false if that did not parse.
	Secrets func(Range) (hidden []Range, known bool)

	indexOnce  sync.Once
	lineStarts []int
	// isASCII spares counting characters, which is slow in a file of one long line.
	isASCII bool
}

// NewSource returns the source for a file's bytes: UTF-8 or, after a byte-order mark, UTF-16.
func NewSource(name string, raw []byte) *Source {
	text, _, _ := transform.Bytes(unicode.BOMOverride(transform.Nop), raw) // these decoders do not fail
	return &Source{Name: name, Text: text}
}

// LongestExcerpt is how many bytes of a line a message shows, at most, on either side of a span's start.
const LongestExcerpt = 200

// A Range is the bytes from Start up to End.
type Range struct{ Start, End int }

// Contains reports whether other lies inside r.
func (r Range) Contains(other Range) bool { return r.Start <= other.Start && other.End <= r.End }

// Overlaps reports whether the two ranges share a byte.
func (r Range) Overlaps(other Range) bool { return r.Start < other.End && other.Start < r.End }

// A Span is a range of a source. The zero Span is nowhere: a default, for example.
type Span struct {
	Source *Source
	Range
}

// File returns the name of the span's source, or "".
func (s Span) File() string {
	if s.Source == nil {
		return ""
	}
	return s.Source.Name
}

// Positions returns where the span starts and ends; zero if it is nowhere.
func (s Span) Positions() (start, end Position) {
	if s.Source == nil {
		return start, end
	}
	return s.Source.Position(s.Start), s.Source.Position(s.End)
}

// A Position counts lines and characters from 1.
type Position struct{ Line, Column int }

// Span returns the span of the bytes from start up to end.
func (s *Source) Span(start, end int) Span { return Span{s, Range{start, end}} }

// Position returns the position of a byte offset.
func (s *Source) Position(offset int) Position {
	offset = min(offset, len(s.Text))
	line := s.LineOf(offset)
	before := s.Text[s.lines()[line-1]:offset]
	if s.isASCII {
		return Position{line, 1 + len(before)}
	}
	return Position{line, 1 + utf8.RuneCount(before)}
}

// LineOf returns the number of the line that holds a byte offset.
func (s *Source) LineOf(offset int) int { return sort.SearchInts(s.lines(), offset+1) }

// Line returns the range of a line without its line ending; past the last, an empty one.
func (s *Source) Line(number int) Range {
	starts := s.lines()
	if number > len(starts) {
		return Range{len(s.Text), len(s.Text)}
	}
	number = max(number, 1)
	start, end := starts[number-1], len(s.Text)
	if number < len(starts) {
		end = starts[number] - len("\n")
	}
	return Range{start, start + len(bytes.TrimSuffix(s.Text[start:end], []byte("\r")))}
}

func (s *Source) lines() []int {
	s.indexOnce.Do(func() {
		s.lineStarts, s.isASCII = []int{0}, true
		for offset, b := range s.Text {
			s.isASCII = s.isASCII && b < utf8.RuneSelf
			if b == '\n' {
				s.lineStarts = append(s.lineStarts, offset+1)
			}
		}
	})
	return s.lineStarts
}
