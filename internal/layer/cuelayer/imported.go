package cuelayer

import (
	"path/filepath"
	"slices"
	"strings"
	"sync"

	"cuelang.org/go/cue/ast"
	"cuelang.org/go/cue/build"
	"cuelang.org/go/cue/cuecontext"
	"cuelang.org/go/cue/errors"
	"cuelang.org/go/cue/token"

	"addgen.dev/addgen"
	"addgen.dev/addgen/internal/cuepkg"
	"addgen.dev/addgen/internal/cuetext"
	"addgen.dev/addgen/internal/diag"
)

// importedFiles are the user's own packages that a layer imports, directly or
// not. What is known of them is worked out when a diagnostic needs it.
type importedFiles struct {
	sources    map[string]func() (*diag.Source, *diag.Diagnostic) // by name
	syntax     map[string]*ast.File
	hasChoices bool
	// mistakes returns the errors that the packages have whoever imports them.
	mistakes func() []errors.Error
	// usedHelpers returns the names of the definitions that they refer to, and that a layer can therefore fill in.
	usedHelpers func() map[string]bool
}

func (im *Imports) filesOf(layer *build.Instance, loader *cuepkg.Loader) *importedFiles {
	files := &importedFiles{sources: map[string]func() (*diag.Source, *diag.Diagnostic){}, syntax: map[string]*ast.File{}}
	files.hasChoices = slices.ContainsFunc(layer.Dependencies(), func(inst *build.Instance) bool { return im.chooses[inst] })
	packages := slices.DeleteFunc(layer.Dependencies(), func(inst *build.Instance) bool {
		return strings.HasPrefix(inst.ImportPath, addgen.ModulePath+"/")
	})
	for _, inst := range packages {
		for _, file := range inst.Files {
			files.sources[file.Filename] = im.sourceOf(loader.Source(file.Filename))
			files.syntax[file.Filename] = file
		}
	}
	files.mistakes = sync.OnceValue(func() (all []errors.Error) {
		for _, shared := range packages {
			inst := *shared
			all = append(all, errors.Errors(cuecontext.New().BuildInstance(&inst).Validate())...)
		}
		return all
	})
	files.usedHelpers = sync.OnceValue(func() map[string]bool {
		used := map[string]bool{}
		for _, inst := range packages {
			for _, file := range inst.Files {
				addUsedHelpers(used, file)
			}
		}
		for name := range used {
			used[name] = strings.HasPrefix(name, "#")
		}
		return used
	})
	return files
}

// sourceOf returns a function that gives an imported file as diagnostics show
// it, and its syntax error if any. All layers get the same, so that a mistake is reported once.
func (im *Imports) sourceOf(imported *diag.Source) func() (*diag.Source, *diag.Diagnostic) {
	if im.sources[imported] == nil {
		im.sources[imported] = sync.OnceValues(func() (*diag.Source, *diag.Diagnostic) {
			source := &diag.Source{Name: imported.Name, Text: imported.Text}
			source.Path, _ = filepath.Abs(source.Name) // it stays empty without a working directory
			if parsed, why := cuetext.Parse(source); parsed == nil {
				return source, &why
			}
			return source, nil
		})
	}
	return im.sources[imported]
}

// spanAt returns the place of pos, if that is in an imported file.
func (f *importedFiles) spanAt(pos token.Pos) (span diag.Span, ok bool) {
	read, ok := f.sources[pos.Filename()]
	if !ok {
		return span, false
	}
	source, _ := read()
	return cuetext.PointAt(source, pos), true
}

// hasMistake reports whether any part of err is a package's own mistake.
func (f *importedFiles) hasMistake(err error) bool {
	return slices.ContainsFunc(errors.Errors(err), func(one errors.Error) bool {
		_, ok := f.ownMistake(one)
		return ok
	})
}

// ownMistake returns where a package has err, if it is wrong whatever the layer gives it.
func (f *importedFiles) ownMistake(err errors.Error) (span diag.Span, ok bool) {
	positions := errors.Positions(err)
	if !slices.ContainsFunc(positions, func(pos token.Pos) bool { return f.sources[pos.Filename()] != nil }) {
		return span, false
	}
	for _, mistake := range f.mistakes() {
		own := errors.Positions(mistake)
		if cuetext.FormatOf(cuetext.Innermost(mistake)) == cuetext.FormatOf(cuetext.Innermost(err)) && slices.ContainsFunc(own, func(pos token.Pos) bool { return slices.Contains(positions, pos) }) {
			if mistake.Position().IsValid() {
				return f.spanAt(mistake.Position())
			}
			return f.spanAt(own[len(own)-1])
		}
	}
	// To CUE a misspelled selector or a cycle is no error until its value is needed.
	if format := cuetext.FormatOf(cuetext.Innermost(err)); strings.HasPrefix(format, "undefined field") || strings.Contains(format, "cycle") {
		return f.spanAt(cuetext.Innermost(err).Position())
	}
	return span, false
}
