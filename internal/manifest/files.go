package manifest

import (
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"addgen.dev/addgen/internal/diag"
	"addgen.dev/addgen/internal/document"
)

// Find returns the YAML and JSON files in a directory and below it, or else the path itself, which
// may be "-". It passes over hidden names, and enters each directory once, however many links lead to it.
func Find(path string) (files []string, err error) {
	if info, err := os.Stat(path); path == "-" || err != nil || !info.IsDir() {
		return []string{path}, nil //nolint:nilerr // Open says what is wrong with it
	}
	visited := map[string]bool{}
	// Links wait for the end, so that a file goes by its own name where it has one.
	for queue := []string{path}; len(queue) > 0 && err == nil; queue = queue[1:] {
		top := queue[0] + string(filepath.Separator) // so that it may be a link itself
		err = filepath.WalkDir(top, func(name string, entry fs.DirEntry, err error) error {
			switch {
			case err != nil:
				return err
			case entry.IsDir():
				absolute, _ := filepath.Abs(name) // what has been found can be resolved
				target, _ := filepath.EvalSymlinks(absolute)
				if visited[target] || name != top && strings.HasPrefix(entry.Name(), ".") {
					return fs.SkipDir
				}
				visited[target] = true
			case IsFile(entry), IsKustomization(name):
				files = append(files, name)
			case entry.Type() == fs.ModeSymlink && !strings.HasPrefix(entry.Name(), "."):
				if info, err := os.Stat(name); err == nil && info.IsDir() {
					queue = append(queue, name)
				}
			}
			return nil
		})
	}
	return files, err
}

// IsFile reports whether an entry of a directory is a file, or a link, with a manifest's name.
func IsFile(entry fs.DirEntry) bool {
	return entry.Type()&^fs.ModeSymlink == 0 && !strings.HasPrefix(entry.Name(), ".") &&
		slices.Contains([]string{".yaml", ".yml", ".json"}, strings.ToLower(filepath.Ext(entry.Name())))
}

// IsKustomization reports whether a file has one of the names that kustomize looks for.
func IsKustomization(name string) bool {
	return slices.Contains([]string{"kustomization.yaml", "kustomization.yml", "kustomization"}, strings.ToLower(filepath.Base(name)))
}

// Open loads a file, or stdin if the name is "-".
func Open(name string, stdin io.Reader) (*diag.Source, error) {
	if name == "-" {
		return Load(name, stdin)
	}
	file, err := os.Open(name)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	source, err := Load(name, file)
	if err == nil {
		source.Path, _ = filepath.Abs(name) // it stays empty without a working directory
	}
	return source, err
}

// Load takes the text of a stream, unless that is larger than the limit.
func Load(name string, stream io.Reader) (*diag.Source, error) {
	text, err := document.Read(stream, document.MaxManifestSize)
	if err != nil {
		return nil, err
	} else if len(text) > document.MaxManifestSize {
		return nil, fmt.Errorf("%s is larger than the limit of %d MiB; split it into several files", name, document.MaxManifestSize>>20)
	}
	source := diag.NewSource(name, text)
	source.Text = document.WithLineFeeds(source.Text)
	return source, nil
}
