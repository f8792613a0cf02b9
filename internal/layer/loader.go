// Package layer reads the files of a cluster as layers, and merges
// those into one tree in which every value remembers its origin.
package layer

import (
	"bytes"
	"os"
	"path/filepath"
	"sync"

	"addgen.dev/addgen/internal/data"
	"addgen.dev/addgen/internal/diag"
	"addgen.dev/addgen/internal/document"
	"addgen.dev/addgen/internal/layer/cuelayer"
	"addgen.dev/addgen/internal/tree"
	"addgen.dev/addgen/internal/workspace"
)

// An Instance is the merged layers of one cluster.
type Instance struct {
	// Root has no extends and no $schema, and null fields only inside patches.
	// It is nil if a layer cannot be read.
	Root        *tree.Node
	Diagnostics []diag.Diagnostic
	// Sources are the layers, the earliest first.
	Sources []*diag.Source
	// Unsure lists the values that are left out, or in doubt, because of a diagnostic.
	// That something is missing at or under one of them is no further mistake.
	Unsure diag.Unsure
	// Unmatched lists the fields that a CUE layer constrains with "?" and that
	// have no value, parents first. One that no schema knows is misspelled.
	Unmatched []Mention
	// Removals lists the nulls that remove nothing.
	Removals []Removal
}

// A Mention is a place where a file names a field.
type Mention = cuelayer.Mention

// A Schema knows the fields of an instance.
type Schema interface {
	// Complete gives the plain data of merged at any path, with every default filled
	// in and unquoted scalars typed, as far as it is valid.
	Complete(merged *tree.Node) func(data.Path) any
	// Secret reports whether the value at or under path must not be shown.
	Secret(path data.Path) bool
	// ListRule says how the lists of two layers combine at path.
	ListRule(path data.Path) ListRule
	// KeepsNull reports whether a null at path is a value, since it also removes what no layer set.
	KeepsNull(path data.Path) bool
}

// Options configure a [Loader].
type Options struct {
	// ReadFile is given the absolute path of each layer and imported file, from
	// several goroutines. The default is [ReadFile].
	ReadFile func(path string) ([]byte, error)
	// Track, if set, is called before CUE is evaluated outside [Loader.Load], and its result afterwards.
	Track func(file string) (done func())
}

// A Loader reads and parses each file once. It is safe for concurrent use.
type Loader struct {
	readFile func(path string) ([]byte, error)
	track    func(file string) (done func())
	workDir  func() (string, error)
	imports  *cuelayer.Imports

	mutex sync.Mutex
	files map[string]func() (*Layer, error) // by absolute path
	// extended holds the paths that discovered files extend; nil before [Loader.Header].
	extended map[string]bool
}

// NewLoader returns a loader that has read nothing yet.
func NewLoader(options Options) *Loader {
	if options.ReadFile == nil {
		options.ReadFile = ReadFile
	}
	if options.Track == nil {
		options.Track = func(string) func() { return func() {} }
	}
	return &Loader{
		track:    options.Track,
		readFile: options.ReadFile,
		workDir:  sync.OnceValues(os.Getwd),
		imports:  cuelayer.NewImports(options.ReadFile),
		files:    map[string]func() (*Layer, error){},
	}
}

// File returns the layer in a file or pipe. An error is one of I/O; mistakes
// in the text are reported by [Loader.Load].
func (l *Loader) File(name string) (*Layer, error) {
	path, err := l.absolute(name)
	if err != nil {
		return nil, err
	}
	l.mutex.Lock()
	read, known := l.files[path]
	if !known {
		read = sync.OnceValues(func() (*Layer, error) { return l.read(name, path) })
		l.files[path] = read
	}
	l.mutex.Unlock()
	return read()
}

// Release forgets a discovered cluster's own file, unless another extends it,
// so that a large fleet needs less memory as it goes.
func (l *Loader) Release(file string) {
	if layer, err := l.File(file); err == nil && l.extended != nil && !l.extended[layer.source.Path] {
		l.forget(layer)
	}
}

func (l *Loader) forget(layer *Layer) {
	l.mutex.Lock()
	defer l.mutex.Unlock()
	delete(l.files, layer.source.Path)
}

func (l *Loader) read(name, path string) (*Layer, error) {
	raw, err := l.readFile(path)
	if err != nil {
		return nil, &os.PathError{Op: "cannot read", Path: name, Err: cause(err)}
	}
	if !workspace.HasInstanceExtension(name) {
		if info, err := os.Stat(path); err == nil && !info.Mode().IsRegular() {
			return l.Parse(name, raw), nil
		}
	}
	return l.newLayer(name, path, raw), nil
}

// Parse returns the layer in a text that is no file, so its extends are
// relative to the current directory. If name has no known extension, the text
// is read as JSON, YAML or CUE, whichever is the first that it is.
func (l *Loader) Parse(name string, text []byte) *Layer {
	return l.newLayer(name, "", bytes.Clone(text))
}

func (l *Loader) absolute(name string) (string, error) {
	if filepath.IsAbs(name) {
		return filepath.Clean(name), nil
	}
	dir, err := l.workDir()
	return filepath.Join(dir, name), err
}

// Load merges what a cluster's file extends, the file, and the overrides, in
// that order. An error means that the file itself could not be read.
func (l *Loader) Load(file string, overrides []*Layer, schema Schema) (*Instance, error) {
	return l.LoadPart(file, overrides, schema, Part{})
}

// A Part says how little of an instance will do. The zero value asks for all.
type Part struct {
	// Unconstrained leaves the layers' constraints unchecked.
	Unconstrained bool
	// Fact, if set, is the only field of cluster that is wanted. Anything else may be missing.
	Fact string
}

// LoadPart is [Loader.Load] without the work that part does not need.
func (l *Loader) LoadPart(file string, overrides []*Layer, schema Schema, part Part) (*Instance, error) {
	own, err := l.File(file)
	if err != nil {
		return nil, err
	}
	if own.isForeign() && !own.isLibrary {
		return &Instance{Diagnostics: []diag.Diagnostic{document.Error(diag.UnknownField, own.source.Span(0, 0),
			"this is a Kubernetes object, not an instance", "check it with `addgen check`, or put it under extraObjects.KEY of an instance")}}, nil
	}
	s := stack{loader: l, seen: map[*Layer]bool{}}
	s.push(own)
	for _, override := range overrides {
		s.push(override)
	}
	inst := &Instance{Diagnostics: s.diagnostics}
	for _, layer := range s.layers {
		inst.Unsure.Add(layer.Unsure...)
		inst.Sources = append(inst.Sources, layer.source)
	}
	if !s.broken {
		settle(inst, s.layers, own.Root.Span, schema, part)
	}
	if inst.Root != nil && len(inst.Root.Fields) == 0 && len(bytes.TrimSpace(own.source.Text)) == 0 {
		why := document.Error(diag.MissingField, own.Root.Span, own.source.Name+" is empty", "describe a cluster in it, or remove it")
		why.Path = data.Keys("cluster")
		inst.Root = nil
		inst.Diagnostics = append(inst.Diagnostics, why)
	}
	return inst, nil
}
