package cuelayer

import (
	"cuelang.org/go/cue/errors"

	"addgen.dev/addgen/internal/cuepkg"
	"addgen.dev/addgen/internal/diag"
	"addgen.dev/addgen/internal/document"
)

// afterPanic returns the file's first mistake as cue vet would find it, or else blames the whole file.
func (r *Run) afterPanic(q *questions) []Failure {
	start := startOf(r.source, r.file)
	failure := Failure{Diagnostic: document.Error(diag.InvalidExpression, start, "CUE's evaluator fails on "+r.source.Name+", and names no cause",
		"take declarations out until it passes, and write the last of them another way")}
	r.input = "" // the value is spoiled
	cuepkg.Panics(func() {
		e := r.evaluation(q)
		if err := e.root.Validate(); err != nil {
			failure = e.otherFailure(errors.Errors(err)[0], origin{key: start, value: start})
		}
	})
	r.input = ""
	return []Failure{failure}
}
