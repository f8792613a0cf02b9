package instance

import (
	"slices"

	"addgen.dev/addgen/internal/data"
	"addgen.dev/addgen/internal/tree"
)

// A Removal is a null that removes nothing. It leaves no trace in the merged
// tree, yet its key may be misspelled, or its value forgotten.
type Removal struct {
	Mention
	// Blank is set for a YAML key with nothing after it.
	Blank bool
}

// appendRemovals appends the null fields under node. It overwrites the array under path.
func appendRemovals(found []Removal, node *tree.Node, path data.Path, z zone) []Removal {
	for _, field := range node.Fields {
		path, z := append(path, data.Step{Key: field.Key}), z.below(field.Key)
		switch {
		case z == inPatch:
		case !field.Node.IsNull():
			found = appendRemovals(found, field.Node, path, z)
		case z != atAddon:
			blank := field.Node.Unquoted && field.Node.Text == "" && field.Node.KeySpan.Source.Path != ""
			found = append(found, Removal{Mention{Path: slices.Clone(path), Span: field.Node.KeySpan}, blank})
		}
	}
	return found
}

// idleRemovals returns the nulls for which no earlier layer has a value.
func idleRemovals(layers []*Layer) []Removal {
	var idle []Removal
	for i, layer := range layers {
		for _, removal := range layer.removals {
			// What a program sets is known only once it has run, so a blank above one may remove something.
			removal.Blank = removal.Blank && !slices.ContainsFunc(layers[:i], func(l *Layer) bool { return l.program != nil })
			if !slices.ContainsFunc(layers[:i], func(l *Layer) bool { return l.Root.Has(removal.Path) }) {
				idle = append(idle, removal)
			}
		}
	}
	return idle
}
