package addon

import (
	"bytes"
	"slices"
	"strings"

	"cuelang.org/go/cue"
	"cuelang.org/go/cue/ast"
	"cuelang.org/go/cue/build"
	"cuelang.org/go/cue/token"

	"addgen.dev/addgen/internal/cuepkg"
	"addgen.dev/addgen/internal/cuetext"
	"addgen.dev/addgen/internal/data"
	"addgen.dev/addgen/internal/diag"
)

// spanOf returns the word at the first position in the addon's own files, or else
// in the project's, or else the start of the addon's first file.
func (a *Addon) spanOf(positions ...token.Pos) diag.Span {
	var fallback diag.Span
	for _, pos := range positions {
		source := a.loader.Source(pos.Filename())
		if source == nil || a.Own && source.Path == "" {
			continue
		}
		if a.syntax == nil || a.declaredIn(source.Name) {
			return cuetext.WordAt(source, pos.Offset())
		}
		if fallback.Source == nil {
			fallback = cuetext.WordAt(source, pos.Offset())
		}
	}
	if fallback.Source == nil && a.syntax != nil {
		first := a.syntax.Files[0]
		return cuetext.WordAt(a.loader.Source(first.Filename), first.Pos().Offset())
	}
	return fallback
}

// withoutImport leaves out of an error's positions the addon's only one, if that merely names a project's package that has others.
func (a *Addon) withoutImport(positions []token.Pos) []token.Pos {
	if a.syntax == nil {
		return positions
	}
	others := slices.DeleteFunc(slices.Clone(positions), func(pos token.Pos) bool { return a.declaredIn(pos.Filename()) })
	if len(others) == 0 || len(others) != len(positions)-1 || a.declaredIn(a.spanOf(others...).File()) {
		return positions
	}
	own := a.spanOf(positions...)
	if slices.ContainsFunc(a.syntax.Imports, func(imported *build.Instance) bool {
		return bytes.HasPrefix(own.Source.Text[own.Start:], []byte(imported.PkgName+"."))
	}) {
		return others
	}
	return positions
}

// spanOfNode returns the whole of a name or an expression.
func (a *Addon) spanOfNode(node ast.Node) diag.Span {
	span := a.spanOf(node.Pos())
	if span.File() == node.Pos().Filename() {
		span.End = min(node.End().Offset(), len(span.Source.Text))
	}
	return span
}

func (a *Addon) declaredIn(filename string) bool {
	return slices.ContainsFunc(a.syntax.Files, func(file *ast.File) bool { return file.Filename == filename })
}

// locate returns the place of the value at path, or of its key. If that is not
// written out in the addon's files, it returns the closest that is, and false.
func (a *Addon) locate(value cue.Value, path data.Path, onKey bool) (span diag.Span, exact bool) {
	positions := []token.Pos{value.Pos()}
	for _, step := range path {
		if value = cuepkg.At(value, data.Path{step}); !value.Exists() {
			break
		}
		positions = append(positions, value.Pos())
	}
	if field, isField := value.Source().(*ast.Field); isField {
		// What an imported package computes may come from the addon, so only what it writes out is its own.
		file := a.loader.Source(field.Pos().Filename())
		isOwn, isImported := a.declaredIn(field.Pos().Filename()), file != nil && file.Path != ""
		if _, isLiteral := field.Value.(*ast.BasicLit); isLiteral && !onKey && (isOwn || isImported) {
			return a.spanOfNode(field.Value), true
		} else if isOwn || isImported && onKey && cuetext.LabelOf(field) != "" {
			return a.spanOfNode(field.Label), onKey
		}
	}
	slices.Reverse(positions)
	return a.spanOf(positions...), false
}

// positionOf returns the field whose labels agree best with the end of a value's path.
func (a *Addon) positionOf(path []string) (best token.Pos) {
	var labels []string
	longest := 0
	for _, file := range a.syntax.Files {
		ast.Walk(file, func(node ast.Node) bool {
			if field, ok := node.(*ast.Field); ok {
				labels = append(labels, cuetext.LabelOf(field))
				shared := 0
				for shared < min(len(labels), len(path)) && labels[len(labels)-1-shared] == strings.Trim(path[len(path)-1-shared], `"`) {
					shared++
				}
				if shared > longest {
					best, longest = field.Pos(), shared
				}
			}
			return true
		}, func(node ast.Node) {
			if _, ok := node.(*ast.Field); ok {
				labels = labels[:len(labels)-1]
			}
		})
	}
	return best
}
