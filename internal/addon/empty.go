package addon

import (
	"bytes"

	"addgen.dev/addgen/internal/diag"
	"addgen.dev/addgen/internal/manifest"
)

// An emptyFile is a source of one warning, since a file that was emptied by accident takes its objects or rules along.
type emptyFile Fault

// Objects is part of [Source].
func (f emptyFile) Objects(Inputs) ([]manifest.Object, []Fault) { return nil, []Fault{Fault(f)} }

// Reads is part of [Source].
func (emptyFile) Reads(_, _ string) bool { return false }

func (a *Addon) emptyFiles() (files []Source) {
	for _, file := range a.syntax.Files {
		if source := a.loader.Source(file.Filename); len(bytes.TrimSpace(source.Text)) == 0 {
			fault := a.fault(diag.Span{Source: source}, "this file is empty", "restore it, or remove it")
			fault.warning = diag.BrokenAddon
			files = append(files, emptyFile(fault))
		}
	}
	return files
}
