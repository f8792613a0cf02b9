package pipeline

import (
	"addgen.dev/addgen/internal/data"
	"addgen.dev/addgen/internal/diag"
	"addgen.dev/addgen/internal/tree"
)

// A Value is one final scalar of an instance, or an empty map or list.
type Value struct {
	Path data.Path
	// Data is nil if Secret.
	Data   any
	Secret bool
	// Origin is the zero Span for a default.
	Origin diag.Span
}

// Values returns the cluster's final parameters, defaults included, in the order of their paths.
func (c *Cluster) Values() []Value {
	var values []Value
	tree.FromData(c.evaluation.values()).Walk(nil, func(path data.Path, final *tree.Node) bool {
		written, isSet := c.Written.Closest(path)
		if isSet && written.Turns != nil {
			final.Turns = written.Turns // each layer's patch is shown
		}
		if len(final.Fields)+len(final.Items) > 0 || isSet && written.IsBlank() {
			return true
		}
		value := Value{Path: path, Data: final.Data()}
		if isSet {
			value.Origin = c.Written.Place(diag.Problem{Path: path}).Span
		}
		switch {
		case final.Kind != tree.Scalar || !c.evaluation.Secret(path):
		case isSet && written.Kind == tree.Map:
			value.Data = written.Data() // a reference, which is no secret
		case isSet:
			value.Data, value.Secret = nil, true
		}
		values = append(values, value)
		return false
	})
	return values
}
