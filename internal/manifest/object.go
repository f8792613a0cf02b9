// Package manifest defines a Kubernetes object with its origin, and reads
// such objects from YAML and JSON as kubectl does.
package manifest

import (
	"addgen.dev/addgen/internal/data"
	"addgen.dev/addgen/internal/diag"
	"addgen.dev/addgen/internal/kube"
)

// An Object is a Kubernetes object that knows where it was written.
type Object struct {
	Data   kube.Object
	Origin Origin
}

// An Origin is the text that an object came from. It is safe for concurrent use.
type Origin interface {
	// Locate returns the place of the value at path or, with onKey, of its key.
	// If that was not written, it returns the closest place around it, and exact is false.
	Locate(path data.Path, onKey bool) (span diag.Span, exact bool)
}
