package diag

import (
	"slices"

	"addgen.dev/addgen/internal/data"
)

// Unsure lists the paths whose value is unknown because of a mistake that is already reported.
// Each stage adds to the list of the stages before it, and reports nothing that may follow from those mistakes.
type Unsure []data.Path

// Add records that a reported mistake hides the value at each path.
func (u *Unsure) Add(paths ...data.Path) { *u = append(*u, paths...) }

// Hides reports whether a reported mistake hides the value at, above or below path.
func (u Unsure) Hides(path data.Path) bool { return slices.ContainsFunc(u, path.Overlaps) }
