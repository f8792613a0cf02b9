// Package dirs finds the directories around a path, such as the top of its repository.
package dirs

import (
	"os"
	"path/filepath"
	"slices"
)

// Nearest returns the first wanted directory from the absolute path dir upward, or "".
// The root of the file system is never the answer.
func Nearest(dir string, wanted func(dir string) bool) string {
	for ; dir != filepath.Dir(dir); dir = filepath.Dir(dir) {
		if wanted(dir) {
			return dir
		}
	}
	return ""
}

// Has reports whether dir has an entry, even a dangling link, with one of the names.
func Has(dir string, names ...string) bool {
	return slices.ContainsFunc(names, func(name string) bool {
		_, err := os.Lstat(filepath.Join(dir, name))
		return err == nil
	})
}

// Contains reports whether path is dir or lies under it, going by their names alone.
func Contains(dir, path string) bool {
	relative, err := filepath.Rel(dir, path)
	return err == nil && filepath.IsLocal(relative)
}
