package render

import (
	"fmt"
	"slices"

	"addgen.dev/addgen/internal/addon"
	"addgen.dev/addgen/internal/diag"
)

// blameFault reports a fault as the user's mistake, if it is one.
func (r *renderer) blameFault(fault addon.Fault) (blamed bool) {
	if fault.Secret != nil {
		problem := fault.Diagnostic(true).Problem
		problem.Path, problem.Hint = r.path().Join(fault.Secret.Path), "use a value that the chart keeps in a Secret, or one that names an existing Secret"
		r.report(problem)
	}
	return fault.Secret != nil || fault.OfValues || r.blameRefusal(fault)
}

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
