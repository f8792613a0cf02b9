package layer

import (
	"bytes"
	"encoding/json"
	"path/filepath"
	"strings"

	"addgen.dev/addgen/internal/data"
	"addgen.dev/addgen/internal/diag"
	"addgen.dev/addgen/internal/document"
	"addgen.dev/addgen/internal/layer/cuelayer"
	"addgen.dev/addgen/internal/tree"
	"addgen.dev/addgen/internal/workspace"
)

// A Layer is one file or flag. It does not change, so clusters can share it.
type Layer struct {
	source *diag.Source
	// Document holds the plain data, without extends and $schema.
	document.Document
	// program is the part of a CUE file that needs evaluation, if any.
	program   *cuelayer.Program
	isLibrary bool
	extends   []Link
	// item is the list item that Root applies to; empty for the whole instance.
	item data.Path
}

// A Link is an entry of extends.
type Link struct {
	// Name is the extended file, relative to the same directory as the name of the extending one.
	Name string
	// Span is where the entry was written.
	Span diag.Span
}

// Source returns the layer's text.
func (l *Layer) Source() *diag.Source { return l.source }

func (l *Loader) newLayer(name, path string, raw []byte) *Layer {
	layer := &Layer{source: diag.NewSource(name, raw)}
	layer.source.Path = path
	if len(raw) > document.MaxSize {
		// The first lines are enough to tell an exported manifest.
		start := layer.source.Text[:min(len(layer.source.Text), 4096)]
		layer.source.Text = bytes.ToValidUTF8(start, nil)
		layer.Document = document.Refused(document.TooLarge(layer.source))
		return layer
	}
	// In CUE a carriage return ends no line, so a comment would swallow the rest of such a file.
	layer.source.Text = document.WithLineFeeds(layer.source.Text)
	switch extension := strings.ToLower(filepath.Ext(name)); {
	case extension == ".cue":
		l.readCUE(layer)
	case extension == ".json", !workspace.HasInstanceExtension(name) && json.Valid(layer.source.Text):
		layer.Document = document.JSON(layer.source)
	default:
		layer.Document = document.YAML(layer.source)
		if !workspace.HasInstanceExtension(name) && mayBeCUE(layer) {
			layer.source.Parsed, layer.source.Literals = false, nil
			l.readCUE(layer)
		}
	}
	layer.takeHeader()
	return layer
}

func (l *Loader) readCUE(layer *Layer) {
	defer l.track(layer.source.Name)()
	file := cuelayer.Read(layer.source, l.imports)
	layer.Document, layer.program, layer.isLibrary = file.Document, file.Program, file.IsLibrary
}

// mayBeCUE reports whether a text that was read as YAML should be read as CUE
// instead. Misindented YAML can be valid CUE with another meaning, so a text
// with a line that ends in a colon never is.
func mayBeCUE(layer *Layer) bool {
	if layer.Root != nil && (layer.Root.Kind != tree.Scalar || layer.Root.IsNull()) {
		return false
	}
	for line := range bytes.Lines(layer.source.Text) {
		if line = bytes.TrimSpace(line); bytes.HasSuffix(line, []byte(":")) && !bytes.Contains(line, []byte("//")) {
			return false
		}
	}
	return true
}

// takeHeader makes Root a map of settings alone, or nil.
func (l *Layer) takeHeader() {
	switch {
	case l.Root == nil:
	case l.Root.IsNull():
		l.Root = &tree.Node{Kind: tree.Map, Span: l.Root.Span}
	case l.Root.Kind != tree.Map:
		l.refuse(document.Error(diag.WrongType, l.Root.Span,
			"the file holds "+diag.TypeOf(l.Root.Data())+", not a map with fields such as cluster and addons", ""))
	default:
		extends := l.Root.Get("extends")
		l.Root = without(without(l.Root, data.Keys("extends")), data.Keys("$schema"))
		if extends != nil && !extends.IsNull() {
			l.takeExtends(extends)
		}
	}
}

func (l *Layer) takeExtends(list *tree.Node) {
	if list.Kind != tree.List {
		l.refuse(invalidExtends(list.KeySpan, "extends must be a list of files, not "+diag.TypeOf(list.Data()), `write extends: ["base.yaml"]`))
	}
	for _, item := range list.Items {
		name, _ := item.Value.(string)
		if item.Unquoted && !item.IsNull() {
			name = item.Text
		}
		if name == "" {
			l.refuse(invalidExtends(item.Span, "an entry of extends must be the path of a file", ""))
			continue
		}
		name = filepath.FromSlash(name)
		if l.source.Path != "" {
			name = Resolve(l.source.Name, name)
		}
		l.extends = append(l.extends, Link{name, item.Span})
	}
}

// Resolve returns the file that an entry in the extends of another file names.
func Resolve(file, entry string) string {
	if filepath.IsAbs(entry) {
		return filepath.Clean(entry)
	}
	return filepath.Join(filepath.Dir(file), entry)
}

func (l *Layer) refuse(why diag.Diagnostic) {
	l.Root = nil
	l.Diagnostics = append(l.Diagnostics, why)
}

func invalidExtends(span diag.Span, message, hint string) diag.Diagnostic {
	why := document.Error(diag.InvalidExtends, span, message, hint)
	why.Path = data.Keys("extends")
	return why
}
