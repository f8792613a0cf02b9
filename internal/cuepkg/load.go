// Package cuepkg loads CUE packages from file systems and turns CUE values into plain ones.
//
// It stands in for cue/load, which costs milliseconds to start and may contact
// a registry. Imports are found in the given modules or not at all.
package cuepkg

import (
	"cmp"
	"fmt"
	"io/fs"
	"path"
	"slices"
	"strings"

	"cuelang.org/go/cue"
	"cuelang.org/go/cue/ast"
	"cuelang.org/go/cue/build"
	"cuelang.org/go/cue/cuecontext"
	"cuelang.org/go/cue/errors"
	"cuelang.org/go/cue/literal"
	"cuelang.org/go/cue/parser"

	"addgen.dev/addgen/internal/diag"
	"addgen.dev/addgen/internal/parallel"
)

// A Module is a tree of CUE packages.
type Module struct {
	// FS is rooted at the directory that holds cue.mod.
	FS fs.FS
	// Name gives the name that a file of FS has in positions. If nil, that is its path.
	Name func(path string) string
	// Path is the module path, such as "example.com/fleet"; empty if it has none.
	Path string
	// Parse, if not nil, reads the files in place of CUE's parser alone, from several goroutines.
	Parse func(*diag.Source, ...parser.Option) (*ast.File, error)
}

// ModulePath returns the path that a module declares, or "". Only imports need it, and they say so if they find nothing.
func ModulePath(module fs.FS) string {
	const name = "cue.mod/module.cue"
	text, _ := fs.ReadFile(module, name)
	declared, _ := cuecontext.New().CompileBytes(diag.NewSource(name, text).Text).LookupPath(cue.MakePath(cue.Str("module"))).String()
	path, _, _ := strings.Cut(declared, "@")
	return path
}

// A Loader parses packages and resolves their imports, each once. Building
// changes an instance, so a Loader and its results belong to one goroutine.
type Loader struct {
	// Modules are searched for imports, in order.
	Modules []Module
	// Comments keeps comments in the syntax.
	Comments bool

	imports map[string]*build.Instance // nil while a package is loading
	sources map[string]*diag.Source
}

// ErrEmpty is the error for a directory that has no file of a package.
var ErrEmpty = errors.New("holds no .cue file that CUE would read")

// Load returns the package that the .cue files of a module's directory make.
// A syntax error or an unresolved import is an [errors.Error] with a position.
func (l *Loader) Load(module Module, dir string) (*build.Instance, error) {
	files, err := l.parseDir(module, dir, false)
	if err != nil {
		return nil, err
	}
	if len(files) == 0 {
		return nil, fmt.Errorf("%s %w", module.NameOf(dir), ErrEmpty)
	}
	return l.Link(path.Join(module.Path, dir), files...)
}

// Link returns the package that parsed files make, with their imports resolved.
func (l *Loader) Link(importPath string, files ...*ast.File) (*build.Instance, error) {
	inst := build.NewContext().NewInstance("", nil)
	inst.ImportPath = importPath
	for _, file := range files {
		if name := file.PackageName(); name != "" {
			if inst.PkgName = cmp.Or(inst.PkgName, name); name != inst.PkgName {
				return nil, errors.Newf(file.Pos(), "this file is in package %s, and others beside it in %s", name, inst.PkgName)
			}
		}
		inst.Files = append(inst.Files, file)
		for spec := range file.ImportSpecs() {
			imported, err := l.resolve(spec)
			if err != nil {
				return nil, err
			}
			if imported != nil && !slices.Contains(inst.Imports, imported) {
				inst.Imports = append(inst.Imports, imported)
			}
		}
	}
	if err := inst.Complete(); err != nil {
		return nil, err
	}
	return inst, nil
}

// Source returns the text of a file that was read, by its name in positions, or nil.
func (l *Loader) Source(name string) *diag.Source { return l.sources[name] }

// resolve returns the package that spec imports, or nil for one of the standard library.
func (l *Loader) resolve(spec *ast.ImportSpec) (*build.Instance, error) {
	importPath, _ := literal.Unquote(spec.Path.Value) // the parser has checked it
	parts := ast.ParseImportPath(importPath)
	if host, _, _ := strings.Cut(parts.Path, "/"); !strings.Contains(host, ".") {
		return nil, nil
	}
	if inst, known := l.imports[importPath]; known {
		if inst == nil {
			return nil, errors.Newf(spec.Path.Pos(), "package %q imports itself, directly or through others", importPath)
		}
		return inst, nil
	}
	files, err := l.find(parts)
	if err != nil {
		return nil, err
	}
	if len(files) == 0 {
		return nil, errors.Newf(spec.Path.Pos(),
			"package %q is not in this module or its cue.mod directory, and addgen downloads nothing", importPath)
	}
	if l.imports == nil {
		l.imports = map[string]*build.Instance{}
	}
	l.imports[importPath] = nil
	inst, err := l.Link(importPath, files...)
	if err != nil {
		delete(l.imports, importPath)
		return nil, err
	}
	l.imports[importPath] = inst
	return inst, nil
}

// find returns the files of a package from the first module that has it.
func (l *Loader) find(wanted ast.ImportPath) ([]*ast.File, error) {
	if !fs.ValidPath(wanted.Path) {
		return nil, nil
	}
	for _, module := range l.Modules {
		var found []*ast.File
		for _, dir := range module.dirsOf(wanted.Path) {
			files, err := l.parseDir(module, dir, true)
			if err != nil && !errors.Is(err, fs.ErrNotExist) {
				return nil, err
			}
			found = append(found, slices.DeleteFunc(files, func(f *ast.File) bool { return f.PackageName() != wanted.Qualifier })...)
		}
		if len(found) > 0 {
			return found, nil
		}
	}
	return nil, nil
}

func (l *Loader) parseDir(module Module, dir string, isImported bool) ([]*ast.File, error) {
	entries, err := fs.ReadDir(module.FS, dir)
	if err != nil {
		return nil, err
	}
	entries = slices.DeleteFunc(entries, func(entry fs.DirEntry) bool { return entry.IsDir() || !isPackageFile(entry.Name()) })
	files, sources, errs := make([]*ast.File, len(entries)), make([]*diag.Source, len(entries)), make([]error, len(entries))
	parallel.Do(len(entries), func(i int) {
		files[i], sources[i], errs[i] = l.parse(module, path.Join(dir, entries[i].Name()), isImported)
	})
	if l.sources == nil {
		l.sources = map[string]*diag.Source{}
	}
	for _, source := range sources {
		if source != nil && l.sources[source.Name] == nil { // a package that fails is read again, and must fail at the same place
			l.sources[source.Name] = source
		}
	}
	if err := cmp.Or(errs...); err != nil {
		return nil, err
	}
	return slices.DeleteFunc(files, func(file *ast.File) bool { return file == nil }), nil
}

// parse returns the source of a file that it can read, even if that does not parse or is left out.
func (l *Loader) parse(module Module, name string, isImported bool) (file *ast.File, source *diag.Source, err error) {
	raw, err := fs.ReadFile(module.FS, name)
	if err != nil {
		return nil, nil, err
	}
	source = diag.NewSource(module.NameOf(name), raw)
	leftOut, mistake := isLeftOut(source, isImported)
	if leftOut {
		return nil, source, nil
	}
	var options []parser.Option
	if l.Comments {
		options = append(options, parser.ParseComments)
	}
	if module.Parse != nil {
		file, err = module.Parse(source, options...)
	} else {
		source.Parsed = true // with no literals, so that excerpts hide nothing
		file, err = parser.ParseFile(source.Name, source.Text, options...)
	}
	return file, source, cmp.Or(err, mistake)
}

// isPackageFile leaves out the files that the cue command does.
func isPackageFile(name string) bool {
	return strings.HasSuffix(name, ".cue") && name[0] != '.' && name[0] != '_' &&
		!strings.HasSuffix(name, "_test.cue") && !strings.HasSuffix(name, "_tool.cue")
}

// NameOf returns the name that a file of FS has in positions.
func (m Module) NameOf(file string) string {
	if m.Name == nil {
		return file
	}
	return m.Name(file)
}

// dirsOf lists the directories whose files together make the package at importPath.
func (m Module) dirsOf(importPath string) []string {
	modulePath, _, _ := strings.Cut(m.Path, "@")
	if rest, inside := strings.CutPrefix(importPath+"/", modulePath+"/"); inside {
		return []string{path.Clean(rest)}
	}
	return []string{"cue.mod/gen/" + importPath, "cue.mod/pkg/" + importPath, "cue.mod/usr/" + importPath}
}
