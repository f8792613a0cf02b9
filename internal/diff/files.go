package diff

import (
	"io/fs"
	"os"
	"path/filepath"
	"slices"

	"addgen.dev/addgen/internal/diag"
	"addgen.dev/addgen/internal/manifest"
	"addgen.dev/addgen/internal/output"
)

// isExported reports whether a directory itself holds a file of addgen's. What cannot be read holds none.
func isExported(dir string) bool {
	entries, _ := os.ReadDir(dir)
	return slices.ContainsFunc(entries, func(entry fs.DirEntry) bool {
		if !manifest.IsFile(entry) || manifest.IsKustomization(entry.Name()) {
			return false
		}
		file, err := manifest.Open(filepath.Join(dir, entry.Name()), nil)
		return err == nil && output.HasHeader(file.Text)
	})
}

// readDirectory reads the manifests in dir and below it.
func readDirectory(dir string) (files []*diag.Source, err error) {
	names, err := manifest.Find(dir)
	for _, name := range slices.DeleteFunc(names, manifest.IsKustomization) {
		file, err := manifest.Open(name, nil)
		if err != nil {
			return nil, err
		}
		files = append(files, file)
	}
	return files, err
}
