package check

import (
	"cmp"
	"io"
	"path/filepath"
	"slices"

	"addgen.dev/addgen/internal/data"
	"addgen.dev/addgen/internal/diag"
	"addgen.dev/addgen/internal/document"
	"addgen.dev/addgen/internal/manifest"
	"addgen.dev/addgen/internal/parallel"
	"addgen.dev/addgen/internal/tree"
)

// Files are the manifests under some paths.
type Files struct {
	// Diagnostics are the mistakes that kept something from being read as an object.
	Diagnostics []diag.Diagnostic
	// Skipped counts the files of directories that are not manifests.
	Skipped int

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
	patches := kustomizePatches(found)
	for _, f := range found {
		if !f.isNamed && (f.IsOther || patches[f.source.Path]) {
			all.Skipped++
		} else {
			all.files, all.Diagnostics = append(all.files, f), append(all.Diagnostics, f.Diagnostics...)
		}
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

// kustomizePatches returns the absolute paths of the files that kustomizations name as patches.
// Those look like objects, but hold only a part of one.
func kustomizePatches(files []file) map[string]bool {
	patches := map[string]bool{}
	for _, f := range files {
		if !slices.Contains([]string{"kustomization.yaml", "kustomization.yml"}, filepath.Base(f.name)) {
			continue
		}
		root := document.YAML(&diag.Source{Name: f.name, Text: f.source.Text}).Root
		for _, list := range []string{"patches", "patchesStrategicMerge"} {
			root.Get(list).Walk(nil, func(_ data.Path, node *tree.Node) bool {
				if name, isText := node.Value.(string); isText {
					patches[filepath.Join(filepath.Dir(f.source.Path), name)] = true
				}
				return true
			})
		}
	}
	return patches
}

// Count returns the number of objects.
func (f Files) Count() (objects int) {
	for _, one := range f.files {
		objects += len(one.Objects)
	}
	return objects
}
