package catalog

import (
	"bytes"
	"fmt"
	"slices"
	"unicode"

	"cuelang.org/go/cue"
	"cuelang.org/go/cue/errors"
	"cuelang.org/go/cue/token"

	"addgen.dev/addgen/internal/data"
	"addgen.dev/addgen/internal/diag"
)

// A Fault is a mistake in an addon's own files.
type Fault struct {
	addon, detail string
	span          diag.Span
}

// Diagnostic reports the fault. CUE's words for it may quote the inputs, so
// they are left out if those hold a secret.
func (f Fault) Diagnostic(inputsHoldSecret bool) diag.Diagnostic {
	problem := diag.Problem{
		Severity: diag.Error, Code: diag.BrokenAddon,
		Message: fmt.Sprintf("the addon %s has a mistake: %s", f.addon, f.detail),
	}
	if inputsHoldSecret {
		problem.Message = fmt.Sprintf("the addon %s has a mistake here", f.addon)
		problem.Hint = "the details could show a secret; try an instance that sets none"
	}
	return diag.Diagnostic{Problem: problem, Span: f.span}
}

// faultsOf places the first error that is not nil, with one fault for each place.
func (a *Addon) faultsOf(causes ...error) []Fault {
	var faults []Fault
	for _, cause := range causes {
		for _, err := range errors.Errors(cause) {
			format, args := err.Msg()
			fault := Fault{a.Name, fmt.Sprintf(format, args...), a.spanOf(errors.Positions(err)...)}
			if inner := errors.Unwrap(err); inner != nil {
				fault.detail = innermost(inner)
			}
			if !slices.ContainsFunc(faults, func(f Fault) bool { return f.span == fault.span }) {
				faults = append(faults, fault)
			}
		}
		if faults != nil {
			break
		}
	}
	return faults
}

func innermost(err error) string {
	for errors.Unwrap(err) != nil {
		err = errors.Unwrap(err)
	}
	if positioned, ok := err.(errors.Error); ok { //nolint:errorlint // it wraps nothing
		format, args := positioned.Msg()
		return fmt.Sprintf(format, args...)
	}
	return err.Error()
}

func (a *Addon) faults(causes ...error) []diag.Diagnostic {
	var diagnostics []diag.Diagnostic
	for _, fault := range a.faultsOf(causes...) {
		diagnostics = append(diagnostics, fault.Diagnostic(false))
	}
	return diagnostics
}

// spanOf returns the word at the first position in the addon's own files, or else in any file that was read.
func (a *Addon) spanOf(positions ...token.Pos) diag.Span {
	var fallback diag.Span
	for _, pos := range positions {
		source := a.loader.Source(pos.Filename())
		if source == nil {
			continue
		}
		source.Parsed = true // with no literals, so that excerpts hide nothing
		start := min(pos.Offset(), len(source.Text))
		length := bytes.IndexFunc(source.Text[start:], func(r rune) bool { return unicode.IsSpace(r) || r == ':' || r == ',' })
		span := source.Span(start, start+max(length, 0))
		if a.syntax == nil || a.declaredIn(source.Name) {
			return span
		}
		if fallback.Source == nil {
			fallback = span
		}
	}
	if fallback.Source == nil && a.syntax != nil {
		return a.loader.Source(a.syntax.Files[0].Filename).Span(0, 0)
	}
	return fallback
}

func (a *Addon) declaredIn(filename string) bool {
	for _, file := range a.syntax.Files {
		if file.Filename == filename {
			return true
		}
	}
	return false
}

// locate returns the place of the value at path, or of its closest parent.
func (a *Addon) locate(value cue.Value, path data.Path) diag.Span {
	positions := []token.Pos{value.Pos()}
	for _, step := range path {
		selector := cue.Str(step.Key)
		if step.InList {
			selector = cue.Index(step.Index)
		}
		if value = value.LookupPath(cue.MakePath(selector)); !value.Exists() {
			break
		}
		positions = append(positions, value.Pos())
	}
	slices.Reverse(positions)
	return a.spanOf(positions...)
}
