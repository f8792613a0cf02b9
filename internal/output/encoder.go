package output

import (
	"bytes"
	"cmp"
	"slices"
	"strconv"
	"strings"
	"sync"
	"unicode"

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

// An Encoder gives the same text as [YAML], several times as fast. It indents maps, lists and plain words itself,
// and leaves each value that needs quotes or a block to the library, once. It is safe for concurrent use.
type Encoder struct {
	quoted memo.Cache[quoted]
	// The objects of a fleet mostly differ in a field or two, so it keeps the text of each distinct field once.
	pieces memo.Cache[string]
}

type quoted struct {
	text []byte
	err  error
}

// NewEncoder returns an encoder that has seen nothing yet.
func NewEncoder() *Encoder {
	const piecesOfManyClusters = 4096
	e := new(Encoder)
	e.pieces.Reserve(piecesOfManyClusters)
	e.quoted.Reserve(piecesOfManyClusters)
	return e
}

var writers = sync.Pool{New: func() any { return new(writer) }}

// Encode encodes an object, which has at least one field, as one document.
func (e *Encoder) Encode(object kube.Object) (Document, error) {
	w := writers.Get().(*writer)
	defer writers.Put(w)
	*w = writer{Encoder: e, text: w.text[:0], key: w.key, document: w.document[:0]}
	w.fields(object, 0, true)
	if w.err != nil {
		return nil, encodingError(object, w.err)
	}
	return slices.Clone(w.document), nil
}

// A writer lays out one document.
type writer struct {
	*Encoder
	// text is the piece that is being written, and document has those before it.
	text     []byte
	document Document
	// afterDash is set while a list's item has only its "- ".
	afterDash bool
	key       []byte
	err       error
}

// fields writes a map that is not empty. If inPieces, each field ends a piece.
func (w *writer) fields(fields data.Map, column int, inPieces bool) {
	for _, name := range data.SortedKeys(fields) {
		w.field(name, fields[name], column, inPieces && leadsToVariables(name))
		w.endPiece(inPieces)
	}
}

// leadsToVariables tells the fields whose parts differ most between clusters.
func leadsToVariables(name string) bool {
	return name == "spec" || name == "template" || name == "jobTemplate" || name == "containers" || name == "env"
}

func (w *writer) field(name string, value any, column int, inPieces bool) {
	const longestSimpleKey = 128
	inner, _ := value.(data.Map)
	items, _ := value.([]any)
	word, isWord := plainText(value)
	switch {
	case len(name) > longestSimpleKey || !isPlain(name) || !isWord && len(inner)+len(items) == 0:
		w.byLibrary(data.Map{name: value}, column)
	case isWord:
		w.line(column, name, ": ", word, "\n")
	case len(inner) > 0:
		w.line(column, name, ":\n")
		w.fields(inner, column+2, inPieces)
	default:
		w.line(column, name, ":\n")
		w.items(items, column, inPieces, name == "containers")
	}
}

func (w *writer) items(items []any, column int, inPieces, fieldsInPieces bool) {
	for _, item := range items {
		if word, isWord := plainText(item); isWord {
			w.line(column, "- ", word, "\n")
		} else if inner, _ := item.(data.Map); len(inner) > 0 {
			w.line(column, "- ")
			w.afterDash = true
			w.fields(inner, column+2, inPieces && fieldsInPieces)
		} else {
			w.byLibrary([]any{item}, column)
		}
		w.endPiece(inPieces)
	}
}

func (w *writer) byLibrary(value any, column int) {
	w.key = data.AppendKey(w.key[:0], value)
	encoded := w.quoted.Get(w.key, func() (q quoted) {
		q.text, q.err = encode(value)
		return q
	})
	w.err = cmp.Or(w.err, encoded.err)
	for line := range bytes.Lines(encoded.text) {
		if len(line) > len("\n") {
			w.line(column)
		}
		w.text = append(w.text, line...)
	}
}

// line starts a line at a column.
func (w *writer) line(column int, parts ...string) {
	for i := 0; i < column && !w.afterDash; i += 2 {
		w.text = append(w.text, "  "...)
	}
	w.afterDash = false
	for _, part := range parts {
		w.text = append(w.text, part...)
	}
}

func (w *writer) endPiece(isDue bool) {
	if isDue && len(w.text) > 0 {
		w.document = append(w.document, w.pieces.Get(w.text, func() string { return string(w.text) }))
		w.text = w.text[:0]
	}
}

// plainText returns the text of a value that surely needs no quotes.
func plainText(value any) (string, bool) {
	switch value := value.(type) {
	case string:
		return value, isPlain(value)
	case int64:
		return strconv.FormatInt(value, 10), true
	case bool:
		return strconv.FormatBool(value), true
	}
	return "", false
}

// isPlain reports whether text is printable ASCII in which nothing means more to YAML than itself.
func isPlain(text string) bool {
	start := strings.TrimPrefix(text, "--") // as in a flag
	if start == "" || !unicode.IsLetter(rune(start[0])) && !unicode.IsDigit(rune(start[0])) && start[0] != '/' {
		return false
	}
	for i := range len(text) {
		last := i == len(text)-1
		if c := text[i]; c < ' ' || c > '~' || c == ':' && (last || text[i+1] == ' ') || c == ' ' && (last || text[i+1] == '#') {
			return false
		}
	}
	return !looksTyped(text)
}
