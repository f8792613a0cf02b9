// Package diag describes problems as data, for terminals, machines and editors alike.
//
// A message is one lower-case sentence without a full stop. It speaks of the
// user's file, never of the evaluator, names the value found and what is
// allowed, and holds no secret. A hint says what to do next.
package diag

import (
	"cmp"
	"slices"

	"addgen.dev/addgen/internal/data"
)

// Severity says whether a problem stops an export.
type Severity string

// The severities.
const (
	Error   Severity = "error"
	Warning Severity = "warning"
	// Waived is for an error or a warning that a waiver covers.
	Waived Severity = "waived"
)

// A Problem is something wrong with the value at Path. It has no position, so
// one can serve every cluster that holds the same data.
type Problem struct {
	Severity Severity
	Code     Code
	Message  string
	Hint     string
	Path     data.Path

	// OnKey points at the key that ends Path, not at its value.
	OnKey bool
	// Replacement is the key or the string that was probably meant.
	Replacement string
	// Related lists other values that take part. One is blamed if the user set it and not Path.
	Related []data.Path
	// Unwaivable marks a certain case of a code whose guesses can be waived.
	Unwaivable bool
}

// Suggest offers the key or string that was probably meant, unless that is "".
func (p *Problem) Suggest(replacement string) {
	if replacement != "" {
		p.Hint, p.Replacement = DidYouMean(replacement), replacement
	}
}

// Among completes a problem about an unknown name with the nearest known one, or else with all of them.
func (p Problem) Among(name string, known []string) Problem {
	if near := Nearest(name, known); near != "" {
		p.Suggest(near)
	} else if len(known) > 0 {
		p.Hint = "it has " + AllOf(known)
	}
	return p
}

// A Diagnostic is a problem at its place in a file.
type Diagnostic struct {
	Problem
	Span  Span
	Notes []Note
	// Subject is what a waiver can name to cover it.
	Subject Subject
	// Clusters names the clusters that have the problem.
	Clusters []string
	// Harmless lists the values, on the lines of Span and Notes, that are known not to be secrets.
	Harmless []Span
	// Hidden lists the keys on those lines that stand where a secret belongs.
	Hidden []Span
}

// Note points at a second place, unless that is the diagnostic's own.
func (d *Diagnostic) Note(message string, span Span) {
	if span != d.Span {
		d.Notes = append(d.Notes, Note{message, span})
	}
}

// A Subject is what a diagnostic is about. Either field may be empty.
type Subject struct {
	Addon string
	// Object is "Kind/name".
	Object string
}

// A Note points at a second place that explains a diagnostic.
type Note struct {
	Message string
	Span    Span
}

// HasErrors reports whether any diagnostic is an error.
func HasErrors(diagnostics []Diagnostic) bool {
	return slices.ContainsFunc(diagnostics, func(d Diagnostic) bool { return d.Severity == Error })
}

// Sort orders diagnostics by file and position.
func Sort(diagnostics []Diagnostic) {
	slices.SortStableFunc(diagnostics, func(a, b Diagnostic) int {
		return cmp.Or(cmp.Compare(a.Span.File(), b.Span.File()), cmp.Compare(a.Span.Start, b.Span.Start))
	})
}
