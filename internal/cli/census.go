package cli

import (
	"os"
	"path/filepath"
	"slices"

	"addgen.dev/addgen/internal/diag"
	"addgen.dev/addgen/internal/instance"
)

// census looks through the whole project for the clusters that have files in
// the export directory dir and that the run did not read.
func (f *fleet) census(dir string, unread []string) instance.Census {
	roots := slices.Clone(f.paths)
	for _, file := range f.files {
		roots = append(roots, filepath.Dir(file))
		if layer, err := f.input.Loader.File(file); err == nil {
			for _, link := range layer.Extends() {
				roots = append(roots, filepath.Dir(link.Name))
			}
		}
	}
	roots = append(roots, projectOf(filepath.Dir(f.files[0]), dir))
	slices.Sort(roots)
	return f.input.Loader.Census(slices.Compact(roots), unread)
}

// projectOf returns the Git work tree of the instances or, outside one, the
// nearest directory that also holds the manifests, short of the whole disk.
func projectOf(instances, manifests string) string {
	// Both were just read, so the working directory is known.
	start, _ := filepath.Abs(instances)
	manifests, _ = filepath.Abs(manifests)
	top, found := workTree(start)
	for dir := start; !found && dir != filepath.Dir(dir); dir = filepath.Dir(dir) {
		relative, _ := filepath.Rel(dir, manifests)
		top, found = dir, filepath.IsLocal(relative)
	}
	if !found {
		return instances
	}
	way, _ := filepath.Rel(start, top)
	return filepath.Join(instances, way)
}

// workTree returns the top of the Git work tree that holds the absolute path dir.
func workTree(dir string) (top string, found bool) {
	for ; dir != filepath.Dir(dir); dir = filepath.Dir(dir) {
		if _, err := os.Lstat(filepath.Join(dir, ".git")); err == nil {
			return dir, true
		}
	}
	return "", false
}

// gone returns those of the unread clusters that no file describes, and tells of the others.
func (f *fleet) gone(unread []string, census instance.Census) (gone []string) {
	var living []string
	for _, name := range unread {
		if len(census[name]) == 0 {
			gone = append(gone, name)
		} else {
			living = append(living, name)
		}
	}
	if len(living) > 0 {
		f.cmd.PrintErrf("note: left out %s that this run did not read; %s still describes %s\n",
			diag.Count(len(living), "cluster"), diag.Printable(census[living[0]][0]), diag.Printable(living[0]))
	}
	return gone
}
