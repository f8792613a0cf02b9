// Package document reads YAML and JSON into trees in which every value knows its bytes.
//
// No message quotes a value, because any value may be a secret.
package document

import (
	"fmt"
	"unicode/utf8"

	"addgen.dev/addgen/internal/data"
	"addgen.dev/addgen/internal/diag"
	"addgen.dev/addgen/internal/tree"
)

// The limits of one file.
const (
	// MaxSize is in bytes, and also holds once YAML aliases are expanded.
	MaxSize = 4 << 20
	// MaxManifestSize takes its place for manifests, since one listing can hold a whole cluster.
	MaxManifestSize = 64 << 20
	// MaxDepth is in levels of maps and lists.
	MaxDepth = 200
)

// A Document is what could be read of a text.
type Document struct {
	// Root is nil if the text could not be read. An empty text is a null.
	Root        *tree.Node
	Diagnostics []diag.Diagnostic
	// Unsure lists the values that Root lacks because of a diagnostic.
	Unsure diag.Unsure
}

// Refused returns the document of a text that cannot be read.
func Refused(why diag.Diagnostic) Document { return Document{Diagnostics: []diag.Diagnostic{why}} }

// Error returns an error at a span.
func Error(code diag.Code, span diag.Span, message, hint string) diag.Diagnostic {
	return diag.Diagnostic{Problem: diag.Problem{Severity: diag.Error, Code: code, Message: message, Hint: hint}, Span: span}
}

// CheckText refuses, in any format, a text that is too large or not Unicode.
func CheckText(source *diag.Source) (why diag.Diagnostic, ok bool) {
	if len(source.Text) > MaxSize {
		return TooLarge(source), false
	}
	return checkEncoding(source)
}

func checkEncoding(source *diag.Source) (why diag.Diagnostic, ok bool) {
	for offset := 0; offset < len(source.Text); {
		r, size := utf8.DecodeRune(source.Text[offset:])
		if r == 0 || r == utf8.RuneError && size == 1 {
			return Error(diag.Syntax, source.Span(offset, offset+1), "the file is not UTF-8 text", "save it with the encoding UTF-8"), false
		}
		offset += size
	}
	return why, true
}

// TooLarge is the refusal of a text above [MaxSize].
func TooLarge(source *diag.Source) diag.Diagnostic {
	return Error(diag.LimitExceeded, source.Span(0, 0),
		fmt.Sprintf("%s is larger than the limit of %d MiB", source.Name, MaxSize>>20), "split it into several files")
}

// TooDeep is the refusal of a value below [MaxDepth].
func TooDeep(span diag.Span) diag.Diagnostic {
	return Error(diag.LimitExceeded, span,
		fmt.Sprintf("%s is nested deeper than the limit of %d levels", span.Source.Name, MaxDepth), "")
}

// Manifest reads one document, of any size, and accepts all that kubectl does. It fills in the source's literals.
func Manifest(source *diag.Source, isJSON bool) Document {
	if why, ok := checkEncoding(source); !ok {
		return Refused(why)
	} else if isJSON {
		return readJSON(source, kubectl)
	}
	return single(source, 0, kubectl)
}

// A dialect says whose habits a reader allows.
type dialect int

const (
	strict  dialect = iota
	foreign         // see [ForeignYAML]
	kubectl         // the last of two equal keys wins, with a warning; keys are resolved as values are
)

// A builder holds what the YAML and JSON readers share.
type builder struct {
	source  *diag.Source
	dialect dialect
	path    data.Path // of the value being read; changed in place
	Document
	refusal *diag.Diagnostic
}

func (b *builder) enter(step data.Step) { b.path = append(b.path, step) }
func (b *builder) leave()               { b.path = b.path.Parent() }

// refuse gives up on the text. The first reason is the one reported.
func (b *builder) refuse(why diag.Diagnostic) {
	if b.refusal == nil {
		b.refusal = &why
	}
}

// addField adds value to a map under the current key. seen holds the index of each key that the map has.
func (b *builder) addField(to *tree.Node, seen map[string]int, keySpan diag.Span, value *tree.Node) {
	key := b.path.LastKey()
	value.KeySpan = keySpan
	index, taken := seen[key]
	if !taken {
		seen[key] = len(to.Fields)
		to.Fields = append(to.Fields, tree.Field{Key: key, Node: value})
		return
	}
	why := Error(diag.DuplicateKey, keySpan, fmt.Sprintf("the key %s appears twice in this map", diag.Value(key)), "keep one, or join their contents")
	why.Path, why.OnKey = b.path.Key(), true
	why.Notes = []diag.Note{{Message: "it first appears here", Span: to.Fields[index].Node.KeySpan}}
	if b.dialect == strict {
		b.Unsure.Add(why.Path)
	} else {
		to.Fields[index].Node = value
		why.Severity, why.Message = diag.Warning, why.Message+", and only the last counts"
	}
	if b.dialect != foreign {
		b.Diagnostics = append(b.Diagnostics, why)
	}
}

// finish returns the document with the given root, and makes b ready for the next.
func (b *builder) finish(root *tree.Node) Document {
	if b.refusal != nil {
		return Refused(*b.refusal)
	}
	doc := b.Document
	doc.Root, b.Document = root, Document{}
	return doc
}
