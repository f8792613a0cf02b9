package tree

import (
	"addgen.dev/addgen/internal/data"
	"addgen.dev/addgen/internal/diag"
)

// A Leaf is one final scalar of an instance, or an empty map or list.
type Leaf struct {
	Path data.Path
	// Data is nil if Secret.
	Data   any
	Secret bool
	// Origin is the zero Span for a default.
	Origin diag.Span
}
