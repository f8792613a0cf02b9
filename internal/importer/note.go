package importer

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"addgen.dev/addgen/internal/data"
	"addgen.dev/addgen/internal/diag"
)

// A Note tells of a setting that was left behind, an assumption or work to do. It holds no credential.
type Note struct {
	Kind Kind
	// Span is the setting's place in the input; zero if the input lacks it.
	Span diag.Span
	Text string
	// Path is the place in the instance that the note is about.
	Path data.Path
}

// A Kind says what a note asks of its reader.
type Kind uint8

// The kinds, from the least urgent.
const (
	Remark      Kind = iota // an assumption, or a difference from the source
	NotCarried              // a setting of the input that the instance lacks, and that had no effect
	NotImported             // software that the source installs, and the instance does not
	Lost                    // behaviour that the instance lacks; its line there fails vet until it is deleted
	ToDo                    // a value that vet refuses until it is given or changed
)

// String returns the note as one line that stands alone.
func (n Note) String() string {
	if n.Span.Source == nil && (n.Kind == Remark || n.Kind == Lost) && len(n.Path) > 1 && n.Path[0].Key == "addons" {
		n.Text = n.Path[1].Key + ": " + n.Text
	}
	return n.comment()
}

// comment returns the note as one line for its place in the instance.
func (n Note) comment() string {
	label := [...]string{"note", "not carried over", "not imported", "TODO: not carried over", "TODO"}[n.Kind]
	if n.Span.Source == nil {
		return label + ": " + n.Text
	}
	start, _ := n.Span.Positions()
	return fmt.Sprintf("%s: %s:%d: %s", label, n.Span.File(), start.Line, n.Text)
}

func (r *run) note(kind Kind, path data.Path, span diag.Span, text string) {
	r.notes = append(r.notes, Note{kind, span, text, path})
}

// lose notes settings that the part of the instance at path lacks.
func (r *run) lose(path data.Path, lost []setting, reason string) {
	r.noteEach(Lost, path, lost, reason)
}

func (r *run) noteEach(kind Kind, path data.Path, all []setting, reason string) {
	for _, one := range all {
		r.note(kind, path, one.span(), one.path.String()+": "+reason)
	}
}

// sortedNotes returns each note once, by urgency and then by place in the input.
func (r *run) sortedNotes() []Note {
	seen := map[string]bool{}
	notes := slices.DeleteFunc(slices.Clone(r.notes), func(note Note) bool {
		line := note.String()
		repeated := seen[line]
		seen[line] = true
		return repeated
	})
	slices.SortStableFunc(notes, func(a, b Note) int {
		return cmp.Or(cmp.Compare(a.Kind, b.Kind), strings.Compare(a.Span.File(), b.Span.File()), cmp.Compare(a.Span.Start, b.Span.Start))
	})
	return notes
}
