package addon

import (
	"bytes"
	"io/fs"
	"path/filepath"
	"slices"
	"strings"

	"cuelang.org/go/cue/ast"
	"cuelang.org/go/cue/parser"

	"addgen.dev/addgen/internal/cuetext"
	"addgen.dev/addgen/internal/diag"
	"addgen.dev/addgen/internal/document"
)

// A boundedFS reads as much of a file as it takes to parse it or to refuse it as too large.
type boundedFS struct{ fs.FS }

func (b boundedFS) ReadFile(name string) ([]byte, error) {
	file, err := b.Open(name)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	return document.Read(file, document.MaxSize)
}

// parseOwn reads a file of the project with the limits and the messages of a layer.
// Unlike a layer it holds no user's values, so excerpts hide only what it says is a secret.
func parseOwn(source *diag.Source, options ...parser.Option) (*ast.File, error) {
	source.Path, _ = filepath.Abs(source.Name) // it stays empty without a working directory
	file, why := cuetext.Parse(source, options...)
	var secrets []diag.Range
	if !slices.ContainsFunc([]string{`"Secret"`, "stringData", "@secret"}, func(sign string) bool { return bytes.Contains(source.Text, []byte(sign)) }) {
		source.Parsed = why.Code != diag.LimitExceeded
	} else if file != nil {
		secrets = secretsIn(file)
	}
	source.Literals = slices.DeleteFunc(source.Literals, func(literal diag.Range) bool { return !slices.ContainsFunc(secrets, literal.Overlaps) })
	if file == nil {
		return nil, cuetext.UnreadableError{Why: why}
	}
	return file, nil
}

// secretsIn returns the ranges of Secrets' data, and of the defaults of secret parameters.
func secretsIn(file *ast.File) []diag.Range {
	var ranges []diag.Range
	add := func(node ast.Node) {
		ranges = append(ranges, diag.Range{Start: node.Pos().Offset(), End: node.End().Offset()})
	}
	ast.Walk(file, nil, func(node ast.Node) {
		switch node := node.(type) {
		case *ast.StructLit:
			if kind, _ := cuetext.TextOf(cuetext.ValueOf(node, "kind")); kind == "Secret" {
				ast.Walk(node, nil, func(inner ast.Node) {
					if field, ok := inner.(*ast.Field); ok && cuetext.LabelOf(field) == "data" {
						add(field.Value)
					}
				})
			}
		case *ast.Field:
			isSecret := slices.ContainsFunc(node.Attrs, func(a *ast.Attribute) bool { return strings.HasPrefix(a.Text, "@secret(") })
			if isSecret || cuetext.LabelOf(node) == "stringData" {
				add(node.Value)
			}
		}
	})
	return ranges
}
