package addon

import (
	"bytes"
	"io/fs"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"sync"

	"addgen.dev/addgen/internal/cuepkg"
	"addgen.dev/addgen/internal/data"
	"addgen.dev/addgen/internal/diag"
	"addgen.dev/addgen/internal/kube"
	"addgen.dev/addgen/internal/manifest"
)

// A yamlFile is the source for a file of manifests in an addon's directory. It reads the file on first use.
type yamlFile func() ([]manifest.Object, []Fault)

func (read yamlFile) Objects(Inputs) ([]manifest.Object, []Fault) { return read() }
func (yamlFile) Reads(_, _ string) bool                           { return false }

func (a *Addon) findYAML(module cuepkg.Module, dir string) []Source {
	var files []Source
	entries, _ := fs.ReadDir(module.FS, dir) // its CUE was just read from there
	for _, entry := range entries {
		if name := path.Join(dir, entry.Name()); manifest.IsFile(entry) && entry.Name()[0] != '_' {
			files = append(files, yamlFile(sync.OnceValues(func() ([]manifest.Object, []Fault) { return a.readYAML(module, name) })))
		}
	}
	return files
}

// readYAML passes over what people also keep beside an addon, such as values. An example looks like
// any other object, so beside templates a file counts only if it holds CRDs, or its name says so.
func (a *Addon) readYAML(module cuepkg.Module, name string) ([]manifest.Object, []Fault) {
	file, err := module.FS.Open(name)
	var source *diag.Source
	if err == nil {
		defer file.Close()
		source, err = manifest.Load(module.NameOf(name), file)
	}
	if err != nil {
		return nil, []Fault{a.fault(a.spanOf(), err.Error(), "")}
	}
	source.Path, _ = filepath.Abs(source.Name) // it stays empty without a working directory
	read, stem := manifest.Read(source), strings.TrimSuffix(path.Base(name), path.Ext(name))
	other := slices.IndexFunc(read.Objects, func(o manifest.Object) bool { return kube.Identify(o.Data).Kind != "CustomResourceDefinition" })
	switch {
	case len(bytes.TrimSpace(source.Text)) == 0 && (strings.HasSuffix(stem, "objects") || strings.HasSuffix(stem, "crds")):
		// A failed download leaves such a file, and its objects would be pruned.
		return nil, []Fault{a.fault(diag.Span{Source: source}, "this file is empty", "fill it, or delete it")}
	case strings.HasSuffix(stem, "objects"):
	case read.IsOther:
		return nil, nil
	case other >= 0 && (len(a.templates) > 0 || a.Chart != nil):
		span, _ := read.Objects[other].Origin.Locate(data.Keys("kind"), false)
		fault := a.fault(span, "the objects in this file are not exported",
			"rename it to "+stem+".objects"+path.Ext(name)+" to export them, or start its name with _")
		fault.warning = diag.BrokenAddon
		return nil, []Fault{fault}
	}
	for _, object := range read.Objects {
		data.DropNulls(object.Data)
	}
	faults := make([]Fault, len(read.Diagnostics))
	for i, found := range read.Diagnostics {
		if faults[i] = a.fault(found.Span, found.Message, found.Hint); found.Severity == diag.Warning {
			faults[i].warning = found.Code
		}
	}
	return read.Objects, faults
}
