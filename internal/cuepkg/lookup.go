package cuepkg

import (
	"cuelang.org/go/cue"

	"addgen.dev/addgen/internal/data"
)

// Field returns a regular field of a struct. It need not exist.
func Field(value cue.Value, name string) cue.Value { return At(value, data.Path{{Key: name}}) }

// At returns the value that path leads to. It need not exist.
func At(value cue.Value, path data.Path) cue.Value {
	for _, step := range path {
		selector := cue.Str(step.Key)
		if step.InList {
			selector = cue.Index(step.Index)
		}
		value = value.LookupPath(cue.MakePath(selector))
	}
	return value
}
