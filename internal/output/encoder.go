package output

import (
	"bytes"
	"cmp"
	"slices"
	"strings"

	"addgen.dev/addgen/internal/data"
	"addgen.dev/addgen/internal/kube"
	"addgen.dev/addgen/internal/memo"
)

// A Document is an object's YAML, in pieces that it shares with other documents.
type Document []string

// AppendTo appends the document's text.
func (d Document) AppendTo(text []byte) []byte {
	size := 0
	for _, piece := range d {
		size += len(piece)
	}
	text = slices.Grow(text, size)
	for _, piece := range d {
		text = append(text, piece...)
	}
	return text
}

// An Encoder gives the same text as [YAML]. The objects of a fleet mostly differ in
// a field or two, so it encodes and keeps each distinct field once. It is safe for concurrent use.
type Encoder struct{ pieces memo.Cache[piece] }

type piece struct {
	text string
	err  error
}

// NewEncoder returns an encoder that has seen nothing yet.
func NewEncoder() *Encoder {
	const piecesOfManyClusters = 4096
	e := new(Encoder)
	e.pieces.Reserve(piecesOfManyClusters)
	return e
}

// Encode encodes an object, which has at least one field, as one document.
func (e *Encoder) Encode(object kube.Object) (Document, error) {
	s := splitter{Encoder: e, key: make([]byte, 0, 1024), document: make(Document, 0, 128)}
	s.addFields(object, "")
	if s.err != nil {
		return nil, encodingError(object, s.err)
	}
	return slices.Clone(s.document), nil // a fleet keeps it, so it gets no spare room
}

// A splitter gathers the pieces of one document.
type splitter struct {
	*Encoder
	key      []byte
	document Document
	err      error
}

// addFields adds the pieces of a map whose first line starts with lead. It enters
// only the fields on the way to a container's variables, whose names need no quotes.
func (s *splitter) addFields(fields data.Map, lead string) {
	indent := strings.Repeat(" ", len(lead))
	for _, name := range data.SortedKeys(fields) {
		inner, items := data.Get[data.Map](fields, name), data.Get[[]any](fields, name)
		switch {
		case len(inner) > 0 && (name == "spec" || name == "template" || name == "jobTemplate"):
			s.document = append(s.document, lead+name+":\n")
			s.addFields(inner, indent+"  ")
		case len(items) > 0 && (name == "containers" || name == "env"):
			s.document = append(s.document, lead+name+":\n")
			for _, item := range items {
				if container, _ := item.(data.Map); name == "containers" && len(container) > 0 {
					s.addFields(container, indent+"- ")
				} else {
					s.addItem(indent, item)
				}
			}
		default:
			s.addField(lead, name, fields[name])
		}
		lead = indent
	}
}

func (s *splitter) addField(lead, name string, value any) {
	s.key = data.AppendKey(data.AppendKey(append(s.key[:0], lead...), name), value)
	s.add(s.pieces.Get(s.key, func() piece { return newPiece(lead, data.Map{name: value}) }))
}

func (s *splitter) addItem(lead string, item any) {
	s.key = data.AppendKey(append(s.key[:0], lead...), item)
	s.add(s.pieces.Get(s.key, func() piece { return newPiece(lead, []any{item}) }))
}

func (s *splitter) add(p piece) {
	s.document, s.err = append(s.document, p.text), cmp.Or(s.err, p.err)
}

func newPiece(lead string, value any) piece {
	text, err := encode(value)
	var indented []byte
	for line := range bytes.Lines(text) {
		if len(line) > len("\n") {
			indented = append(indented, lead...)
		}
		indented, lead = append(indented, line...), strings.Repeat(" ", len(lead))
	}
	return piece{string(indented), err}
}
