package cli

import (
	"path/filepath"
	"slices"

	"addgen.dev/addgen/internal/diag"
	"addgen.dev/addgen/internal/dirs"
	"addgen.dev/addgen/internal/instance"
)

// census looks through the whole project for the clusters that have files in
// the export directory dir and that the run did not read.
func (f *fleet) census(dir string, unread []string) (instance.Census, error) {
	roots := slices.Clone(f.paths)
	for _, file := range f.files {
		roots = append(roots, filepath.Dir(file))
		if layer, err := f.input.Loader.File(file); err == nil {
			for _, link := range layer.Extends() {
				roots = append(roots, filepath.Dir(link.Name))
			}
		}
	}
	project := projectOf(filepath.Dir(f.files[0]), dir)
	roots = append(roots, project)
	slices.Sort(roots)
	return f.input.Loader.Census(childToward(project, f.files[0]), slices.Compact(roots), unread)
}

// childToward returns the directory in top that holds a file, or "".
func childToward(top, file string) string {
	absoluteTop, _ := filepath.Abs(top) // the file was just read, so the working directory is known
	file, _ = filepath.Abs(file)
	if child := dirs.Nearest(filepath.Dir(file), func(dir string) bool { return filepath.Dir(dir) == absoluteTop }); child != "" {
		return filepath.Join(top, filepath.Base(child))
	}
	return ""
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
