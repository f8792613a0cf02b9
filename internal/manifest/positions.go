package manifest

import (
	"bytes"
	"slices"
	"strings"
	"sync"

	"addgen.dev/addgen/internal/data"
	"addgen.dev/addgen/internal/diag"
	"addgen.dev/addgen/internal/document"
)

// A doc is one document of a source. Few ever have a finding, so it is parsed
// again for its positions only when they are asked for.
type doc struct {
	source *diag.Source
	diag.Range
	isJSON  bool
	objects []data.Path

	// The positions in parsed count from Start.
	parsed  func() document.Document
	scalars func() []scalar
}

func newDoc(source *diag.Source, where diag.Range, isJSON bool) *doc {
	d := &doc{source: source, Range: where, isJSON: isJSON}
	own := &diag.Source{Name: source.Name, Text: bytes.TrimRight(d.text(), "\r\n")}
	d.parsed = sync.OnceValue(func() document.Document { return document.Manifest(own, isJSON) })
	d.scalars = sync.OnceValue(func() []scalar { return d.findScalars(own.Literals) })
	return d
}

func (d *doc) text() []byte { return d.source.Text[d.Start:d.End] }

func (d *doc) span(r diag.Range) diag.Span { return d.source.Span(d.Start+r.Start, d.Start+r.End) }

func (d *doc) looksLikeJSON() bool {
	inside := bytes.TrimLeft(d.text(), " \t\r\n[{")
	isOpened := bytes.ContainsAny(d.text()[:len(d.text())-len(inside)], "[{")
	// A slash is the start of a comment, which YAML would write with "#".
	return strings.HasSuffix(d.source.Name, ".json") || isOpened && bytes.IndexAny(inside, `"/`) == 0
}

// syntaxError says why kubectl cannot read the document.
func (d *doc) syntaxError() diag.Diagnostic {
	parsed := d.parsed()
	if d.looksLikeJSON() {
		parsed = document.Manifest(&diag.Source{Name: d.source.Name, Text: d.text()}, true)
	}
	if parsed.Root != nil {
		return document.Error(diag.Syntax, d.span(parsed.Root.Span.Range), "this document holds a key or a value that JSON cannot", "put it in quotes if it is text")
	}
	why := parsed.Diagnostics[0]
	why.Span = d.span(why.Span.Range)
	return why
}

// repeatedKeys returns a warning for each, or one error if they show that two objects were joined and the first is lost.
func (d *doc) repeatedKeys() []diag.Diagnostic {
	warnings := slices.DeleteFunc(slices.Clone(d.parsed().Diagnostics), func(why diag.Diagnostic) bool { return why.Code != diag.DuplicateKey })
	var heads []diag.Diagnostic
	for i, why := range warnings {
		warnings[i].Span, warnings[i].Notes = d.span(why.Span.Range), []diag.Note{{Message: why.Notes[0].Message, Span: d.span(why.Notes[0].Span.Range)}}
		if len(why.Path) == 1 && slices.Contains([]string{"apiVersion", "kind", "metadata"}, why.Path[0].Key) {
			heads = append(heads, warnings[i])
		}
	}
	if !slices.ContainsFunc(heads, repeats("kind")) || !slices.ContainsFunc(heads, repeats("metadata")) {
		return warnings
	}
	return []diag.Diagnostic{document.Error(diag.DuplicateKey, heads[0].Span,
		"a second object starts here, in the same document, so the one before it would be lost", `put a line "---" between the two`)}
}

func repeats(key string) func(diag.Diagnostic) bool {
	return func(why diag.Diagnostic) bool { return why.Path[0].Key == key }
}

// An origin is the place of an object in its document.
type origin struct {
	doc  *doc
	path data.Path
}

func (o origin) Locate(path data.Path, onKey bool) (span diag.Span, exact bool) {
	root := o.doc.parsed().Root.At(o.path)
	if root == nil {
		return o.doc.span(diag.Range{}), false
	}
	return o.doc.span(root.Place(diag.Problem{Path: path, OnKey: onKey}).Span.Range), root.Has(path)
}
