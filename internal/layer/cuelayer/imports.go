package cuelayer

import (
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"sync"

	"cuelang.org/go/cue/ast"
	"cuelang.org/go/cue/build"
	"cuelang.org/go/cue/cuecontext"
	"cuelang.org/go/cue/errors"

	"addgen.dev/addgen"
	"addgen.dev/addgen/internal/cuepkg"
	"addgen.dev/addgen/internal/cuetext"
	"addgen.dev/addgen/internal/diag"
	"addgen.dev/addgen/internal/document"
	"addgen.dev/addgen/internal/workspace"
)

// Imports finds the packages that layers import: in their own CUE module, or
// built into addgen. Each is parsed once. It is safe for concurrent use.
type Imports struct {
	readFile func(path string) ([]byte, error)

	mutex    sync.Mutex
	loaders  map[string]*cuepkg.Loader // by module directory
	prepared map[*build.Instance]error
	chooses  map[*build.Instance]bool                                 // see mayChooseMaps
	sources  map[*diag.Source]func() (*diag.Source, *diag.Diagnostic) // see sourceOf
}

// NewImports returns an Imports that reads files, by absolute path, with readFile.
func NewImports(readFile func(path string) ([]byte, error)) *Imports {
	return &Imports{
		readFile: readFile, loaders: map[string]*cuepkg.Loader{}, prepared: map[*build.Instance]error{},
		chooses: map[*build.Instance]bool{}, sources: map[*diag.Source]func() (*diag.Source, *diag.Diagnostic){},
	}
}

// link resolves a file's imports.
func (im *Imports) link(file *ast.File, source *diag.Source) (*build.Instance, *importedFiles, *diag.Diagnostic) {
	for _, decl := range file.Decls {
		if attribute, ok := decl.(*ast.Attribute); ok && strings.HasPrefix(attribute.Text, "@extern(") {
			why := document.Error(diag.InvalidExpression, cuetext.SpanOf(source, attribute), "an instance cannot embed other files",
				"name data files in extends, or give a secret as {fromFile: PATH}")
			return nil, nil, &why
		}
	}
	loader := &cuepkg.Loader{}
	if importsModules(file) {
		im.mutex.Lock()
		defer im.mutex.Unlock()
		loader = im.loaderFor(source)
	}
	inst, err := loader.Link("", file)
	if err == nil && inst.ResolutionErr != nil {
		err = inst.ResolutionErr
	}
	for i := 0; err == nil && i < len(inst.Imports); i++ {
		err = im.prepare(inst.Imports[i])
	}
	if err != nil {
		why := im.importError(err, file, source, loader)
		return nil, nil, &why
	}
	return inst, im.filesOf(inst, loader), nil
}

func importsModules(file *ast.File) bool {
	for spec := range file.ImportSpecs() {
		if strings.Contains(spec.Path.Value, ".") {
			return true
		}
	}
	return false
}

// prepare makes an imported package ready to be shared. Building one that does
// not compile writes to it, so that is found out here, under the lock.
func (im *Imports) prepare(inst *build.Instance) error {
	err, known := im.prepared[inst]
	if known {
		return err
	}
	for _, imported := range inst.Imports {
		if err := im.prepare(imported); err != nil {
			return err
		}
	}
	for _, file := range inst.Files {
		im.chooses[inst] = im.chooses[inst] || mayChooseMaps(file)
		markInnerReads(findUses(file), nil)
		markEmbeddings(file)
	}
	cuecontext.New().BuildInstance(inst)
	if inst.Err != nil {
		err = inst.Err
	}
	im.prepared[inst] = err
	return err
}

// loaderFor returns the loader for the CUE module that a source is in.
func (im *Imports) loaderFor(source *diag.Source) *cuepkg.Loader {
	start, shown := filepath.Dir(source.Path), filepath.Dir(source.Name)
	if source.Path == "" {
		start, _ = os.Getwd() // without one, no module is found
		shown = "."
	}
	dir := workspace.Module(start)
	if im.loaders[dir] != nil {
		return im.loaders[dir]
	}
	// The built-in packages come first: their copies in cue.mod/gen are for other tools, and may be stale.
	loader := &cuepkg.Loader{Modules: []cuepkg.Module{{FS: addgen.Sources, Path: addgen.ModulePath}}}
	if up, err := filepath.Rel(start, dir); dir != "" && err == nil {
		files := moduleFS{os.DirFS(dir), dir, im.readFile}
		loader.Modules = append(loader.Modules, cuepkg.Module{
			FS: files, Path: cuepkg.ModulePath(files),
			Name: func(path string) string { return filepath.Join(shown, up, path) },
		})
	}
	im.loaders[dir] = loader
	return loader
}

// A moduleFS lists directories from disk, and reads files as the layers are read.
type moduleFS struct {
	fs.FS
	dir      string
	readFile func(path string) ([]byte, error)
}

func (m moduleFS) ReadFile(name string) ([]byte, error) {
	text, err := m.readFile(filepath.Join(m.dir, name))
	if len(text) > document.MaxSize {
		return nil, fmt.Errorf("%s is larger than the limit of %d MiB", name, document.MaxSize>>20)
	}
	return text, err
}

// importError places an error in the imported file that has it, or else at the layer's imports.
func (im *Imports) importError(err error, file *ast.File, source *diag.Source, loader *cuepkg.Loader) diag.Diagnostic {
	first := errors.Errors(err)[0]
	pos := first.Position()
	if imported := loader.Source(pos.Filename()); imported != nil && pos.Filename() != source.Name {
		var why *diag.Diagnostic
		if source, why = im.sourceOf(imported)(); why != nil {
			return *why
		}
	}
	span := cuetext.PointAt(source, pos)
	if !pos.IsValid() {
		for spec := range file.ImportSpecs() {
			return document.Error(diag.InvalidExpression, cuetext.SpanOf(source, spec), "cannot import: "+err.Error(), "")
		}
	}
	message, hint := cuetext.Explain(first)
	return document.Error(diag.InvalidExpression, span, message, hint)
}
