// Package outline tells which field each word of a CUE, YAML or JSON text
// belongs to. It is for text that is being typed: it accepts anything, judges
// nothing, and a mistake in one place does not spoil the rest.
package outline

import (
	"path/filepath"
	"slices"
	"strings"

	"addgen.dev/addgen/internal/data"
	"addgen.dev/addgen/internal/diag"
	"addgen.dev/addgen/internal/document"
)

// Format is the language of a text.
type Format uint8

// The formats.
const (
	YAML Format = iota
	JSON
	CUE
)

// FormatOf returns the format that a file's name implies.
func FormatOf(name string) Format {
	switch strings.ToLower(filepath.Ext(name)) {
	case ".cue":
		return CUE
	case ".json":
		return JSON
	default:
		return YAML
	}
}

// An Outline is the fields of a text, and its words in order.
type Outline struct {
	Root  *Node
	Words []Word
}

// A Node is the document, a field or a list item. Reading from a nil one gives nothing.
type Node struct {
	parent *Node
	step   data.Step
	depth  int
	fields map[string]*Node
	items  []*Node
	value  string
}

// Role is what a word can turn out to be. Where the text does not tell yet, it is both.
type Role uint8

// The roles.
const (
	Key Role = 1 << iota
	Value
)

// A Word is a key or a scalar.
type Word struct {
	// Range includes any quotes, and Text does not.
	diag.Range
	Text string
	// Quote is the opening quote, if any.
	Quote string
	Role  Role
	// HasColon is set for a key that is complete.
	HasColon bool
	// Owner is the map that the word is a key of, or the node that it is the value of.
	Owner *Node
}

// Scan outlines a text, or as much of it as an instance may hold.
func Scan(format Format, text string) *Outline {
	o := &Outline{Root: &Node{}}
	text = text[:min(len(text), document.MaxSize)]
	if format == YAML {
		scanYAML(o, text)
	} else {
		scanCUE(o, text, format)
	}
	return o
}

// At returns the word that holds an offset or ends there.
func (o *Outline) At(offset int) (Word, bool) {
	next, _ := slices.BinarySearchFunc(o.Words, offset+1, func(w Word, start int) int { return w.Start - start })
	if next == 0 || o.Words[next-1].End < offset {
		return Word{}, false
	}
	return o.Words[next-1], true
}

// Typing returns the outline of a text and the word that is being typed at an
// offset. That word may be empty, and its Text is only what precedes the offset.
func Typing(format Format, text string, offset int) (*Outline, Word, bool) {
	// A letter at the cursor makes a word where there is none yet.
	o := Scan(format, text[:offset]+"x"+text[offset:])
	word, found := o.At(offset)
	if !found || word.End == offset || offset < word.Start+len(word.Quote) {
		return o, Word{}, false
	}
	if word.Quote == "" && word.Start > 0 && text[word.Start-1] == '"' {
		return o, Word{}, false // the cursor is past a string's end
	}
	word.End--
	word.Text = text[word.Start+len(word.Quote) : offset]
	return o, word, !strings.ContainsAny(text[word.Start:word.End], "\r\n")
}

// add records a word and, for a complete key, returns its field.
func (o *Outline) add(word Word) *Node {
	o.Words = append(o.Words, word)
	if word.HasColon {
		return word.Owner.field(word.Text)
	}
	if word.Role&Value != 0 {
		word.Owner.value = word.Text
	}
	return word.Owner
}

// Path returns the place that the word names, or is the value of.
func (w Word) Path() data.Path {
	if w.Role == Key {
		return w.Owner.Path().Key(w.Text)
	}
	return w.Owner.Path()
}

// field returns the entry of a key, which CUE lets a text declare many times.
func (n *Node) field(key string) *Node {
	if n.fields[key] == nil {
		if n.fields == nil {
			n.fields = map[string]*Node{}
		}
		n.fields[key] = &Node{parent: n, step: data.Step{Key: key}, depth: n.depth + 1}
	}
	return n.fields[key]
}

func (n *Node) newItem() *Node {
	item := &Node{parent: n, step: data.Step{Index: len(n.items), InList: true}, depth: n.depth + 1}
	n.items = append(n.items, item)
	return item
}

// Path returns the way from the root to n.
func (n *Node) Path() data.Path {
	path := make(data.Path, n.depth)
	for ; n.depth > 0; n = n.parent {
		path[n.depth-1] = n.step
	}
	return path
}

// Get returns the node under keys, or nil.
func (n *Node) Get(keys ...string) *Node {
	for _, key := range keys {
		if n != nil {
			n = n.fields[key]
		}
	}
	return n
}

// Keys returns the keys of a map, in order.
func (n *Node) Keys() []string {
	if n == nil {
		return nil
	}
	return data.SortedKeys(n.fields)
}

// Value returns the text of a scalar.
func (n *Node) Value() string {
	if n == nil {
		return ""
	}
	return n.value
}

// Values returns the scalars of a list.
func (n *Node) Values() []string {
	if n == nil {
		return nil
	}
	var values []string
	for _, item := range n.items {
		if item.value != "" {
			values = append(values, item.value)
		}
	}
	return values
}
