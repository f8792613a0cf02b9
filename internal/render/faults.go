package render

import (
	"fmt"
	"slices"

	"addgen.dev/addgen/internal/addon"
	"addgen.dev/addgen/internal/diag"
)

// blameRefusal reports a value that a template refuses as the user's mistake, if they set it.
func (r *renderer) blameRefusal(fault addon.Fault) (blamed bool) {
	if fault.Refused == nil {
		return false
	}
	path := r.pathOf(fault.Refused.FieldRef)
	if !r.Written.Has(path) {
		return false
	}
	if !slices.ContainsFunc(r.Problems, func(p diag.Problem) bool { return p.Code == diag.InvalidValue && slices.Equal(p.Path, path) }) {
		r.report(diag.Problem{
			Code: diag.InvalidValue, Path: path,
			Message: fmt.Sprintf("%s must be %s", fault.Refused.Path, fault.Refused.Expectation),
			Hint:    fmt.Sprintf("%s demands that at %s", r.Addon.Name, fault.Line()),
		})
	}
	return true
}
