package check

import (
	"cmp"
	"io"
	"path/filepath"
	"slices"

	"addgen.dev/addgen/internal/data"
	"addgen.dev/addgen/internal/diag"
	"addgen.dev/addgen/internal/manifest"
	"addgen.dev/addgen/internal/parallel"
)

// Files are the manifests under some paths.
type Files struct {
	// Diagnostics are the mistakes that kept something from being read as an object.
	Diagnostics []diag.Diagnostic
	// Skipped counts the files of directories that are not manifests.
	Skipped int
	// Encrypted counts the objects that are left out because SOPS has encrypted their values.
	Encrypted int

	files []file
}

type file struct {
	name string
	// isNamed is set for a file that the user named, and so takes for a manifest.
	isNamed bool
	source  *diag.Source
	manifest.File
}

// ReadFiles reads files, directories and, for "-", stdin. An error is one of I/O.
func ReadFiles(paths []string, stdin io.Reader) (Files, error) {
	found, err := find(paths)
	if err != nil {
		return Files{}, err
	}
	errs := make([]error, len(found))
	parallel.Do(len(found), func(i int) {
		if found[i].source, errs[i] = manifest.Open(found[i].name, stdin); errs[i] == nil {
			found[i].File = manifest.Read(found[i].source)
		}
	})
	if err := cmp.Or(errs...); err != nil {
		return Files{}, err
	}
	var all Files
	parts, charts := kustomizeParts(found), chartDirectories(found)
	for _, f := range found {
		if !f.isNamed && (f.IsOther || parts[f.source.Path] || f.isTemplateOf(charts) || f.isForAnotherTool()) {
			all.Skipped++
			continue
		}
		read := len(f.Objects)
		f.Objects = slices.DeleteFunc(f.Objects, func(o manifest.Object) bool { return data.Get[string](o.Data, "sops", "mac") != "" })
		all.Encrypted += read - len(f.Objects)
		all.files, all.Diagnostics = append(all.files, f), append(all.Diagnostics, f.Diagnostics...)
	}
	return all, nil
}

// find lists each file once, however many paths lead to it.
func find(paths []string) (found []file, err error) {
	indexes := map[string]int{}
	for _, path := range paths {
		names, err := manifest.Find(path)
		if err != nil {
			return nil, err
		}
		for _, name := range names {
			absolute, _ := filepath.Abs(name) // without a working directory, opening it fails
			if _, seen := indexes[absolute]; !seen {
				indexes[absolute], found = len(found), append(found, file{name: name})
			}
			f := &found[indexes[absolute]]
			f.isNamed = f.isNamed || name == path
		}
	}
	return found, nil
}

// Count returns the number of objects.
func (f Files) Count() (objects int) {
	for _, one := range f.files {
		objects += len(one.Objects)
	}
	return objects
}
