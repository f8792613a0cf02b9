package cli

import (
	"cmp"
	"os"
	"path/filepath"

	"addgen.dev/addgen/internal/dirs"
)

// workTree returns the top of the Git work tree that holds the absolute path dir, or "".
func workTree(dir string) string {
	return dirs.Nearest(dir, func(dir string) bool { return dirs.Has(dir, ".git") })
}

// repositoryRoot returns the top of the Git work tree or, outside one, the current directory.
func repositoryRoot() string {
	start, _ := os.Getwd() // without it, files keep the names that the user gave
	start, _ = filepath.EvalSymlinks(start)
	return cmp.Or(workTree(start), start)
}

// projectOf returns the Git work tree of the instances or, outside one, the
// nearest directory that also holds the manifests, short of the whole disk.
func projectOf(instances, manifests string) string {
	// Both were just read, so the working directory is known.
	start, _ := filepath.Abs(instances)
	manifests, _ = filepath.Abs(manifests)
	top := workTree(start)
	if top == "" {
		top = dirs.Nearest(start, func(dir string) bool { return dirs.Contains(dir, manifests) })
	}
	if top == "" {
		return instances
	}
	way, _ := filepath.Rel(start, top)
	return filepath.Join(instances, way)
}
