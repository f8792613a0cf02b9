package addon

import (
	"cmp"
	stderrors "errors"
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"cuelang.org/go/cue/ast"
	"cuelang.org/go/cue/errors"
	"cuelang.org/go/cue/token"

	"addgen.dev/addgen/internal/cuetext"
	"addgen.dev/addgen/internal/diag"
)

// A Fault is a mistake in an addon's own files.
type Fault struct {
	// Refused is set if the mistake is rather the user's, should they have set that value.
	Refused *Refusal
	// OfValues is set if a chart fails on its values. Checking them tells why.
	OfValues bool
	// Secret is the parameter to blame, in place of the addon's files, if a chart writes a secret outside a Secret.
	Secret *FieldRef

	// owner is the addon, or the package that it imports and that has the fault.
	owner         string
	message, hint string
	// evidence is CUE's own account, which may quote any value.
	evidence string
	span     diag.Span
	// warning is the code of a fault that leaves the objects whole.
	warning diag.Code
	// code, if set, is that of an error.
	code diag.Code
}

// HasErrors reports whether any fault is more than a warning.
func HasErrors(faults []Fault) bool {
	return slices.ContainsFunc(faults, func(f Fault) bool { return f.warning == "" })
}

// Diagnostic reports the fault, and quotes no value if the inputs hold a secret.
func (f Fault) Diagnostic(inputsHoldSecret bool) diag.Diagnostic {
	problem := diag.Problem{Severity: diag.Error, Code: cmp.Or(f.code, diag.BrokenAddon), Message: fmt.Sprintf("in %s, %s", f.owner, f.message), Hint: f.hint}
	if f.warning != "" {
		problem.Severity, problem.Code = diag.Warning, f.warning
	}
	if problem.Hint == "" && !inputsHoldSecret {
		problem.Hint = f.evidence
	}
	return diag.Diagnostic{Problem: problem, Span: f.span}
}

// Line returns the fault's place, as FILE:LINE.
func (f Fault) Line() string {
	start, _ := f.span.Positions()
	return fmt.Sprintf("%s:%d", f.span.File(), start.Line)
}

func diagnosticsOf(faults []Fault) []diag.Diagnostic {
	var diagnostics []diag.Diagnostic
	for _, fault := range faults {
		diagnostics = append(diagnostics, fault.Diagnostic(false))
	}
	return diagnostics
}

func (a *Addon) fault(span diag.Span, message, hint string) Fault {
	// Named so, a package's mistake is one diagnostic, however many addons import it.
	owner := "the addon " + a.Name
	if file := a.loader.Source(span.File()); file != nil && file.Path != "" && filepath.Base(filepath.Dir(file.Path)) != a.Name {
		owner = "the package " + filepath.Base(filepath.Dir(file.Path))
	}
	return Fault{owner: owner, message: message, hint: hint, span: span}
}

func (a *Addon) faults(cause error) []diag.Diagnostic {
	file, isUnreadable := stderrors.AsType[cuetext.UnreadableError](cause)
	if !isUnreadable {
		return diagnosticsOf(a.faultsOf(cause))
	}
	if file.Why.Code == diag.LimitExceeded {
		return []diag.Diagnostic{file.Why}
	}
	return diagnosticsOf([]Fault{a.fault(file.Why.Span, file.Why.Message, file.Why.Hint)})
}

// faultsOfPackage explains a package that is itself in error.
func (a *Addon) faultsOfPackage() []Fault {
	for _, file := range a.syntax.Files {
		for _, decl := range file.Decls {
			if stray, ok := decl.(*ast.EmbedDecl); ok {
				switch stray.Expr.(type) {
				case *ast.BasicLit, *ast.ListLit:
					return []Fault{a.fault(a.spanOf(stray.Pos()), "this value belongs to no field", "give it a name, or remove it")}
				}
			}
		}
	}
	// Validate finds every error, but passes a package that is only incomplete.
	return a.faultsOf(a.root.Validate(), a.root.Err())
}

// faultsOf places the first error that is not nil, with one fault for each place.
func (a *Addon) faultsOf(causes ...error) []Fault {
	var faults []Fault
	placed := map[diag.Span]bool{}
	undeclared := map[string]bool{}
	for _, cause := range causes {
		for _, err := range errors.Errors(cause) {
			// A disjunction's heading has no place; the errors under it do.
			if format, _ := err.Msg(); strings.Contains(format, "errors in empty disjunction") && len(errors.Errors(cause)) > 1 {
				continue
			}
			fault := a.explain(err)
			// One declaration mends every use of a name.
			use := fault.span.File() + fault.message
			if !placed[fault.span] && !undeclared[use] {
				faults = append(faults, fault)
			}
			placed[fault.span], undeclared[use] = true, strings.HasSuffix(fault.message, isUndeclared)
		}
		if faults != nil {
			break
		}
	}
	return faults
}

const isUndeclared = " is not declared"

// explain words an error. One that has no path comes from addgen or the loader, and not from a value.
func (a *Addon) explain(err errors.Error) Fault {
	// In an interpolation, it is the inner error that points at what is not set.
	for inner := errors.Unwrap(err); inner != nil && lacksParameter(inner); inner = errors.Unwrap(inner) {
		err = errors.Errors(inner)[0]
	}
	positions := errors.Positions(err)
	if len(positions) == 0 && a.syntax != nil {
		positions = append(positions, a.positionOf(err.Path()))
	}
	fault := a.fault(a.spanOf(a.withoutImport(positions)...), "", "")
	account := innermost(err)
	word := ""
	if fault.span.Source != nil {
		word = string(fault.span.Source.Text[fault.span.Start:fault.span.End])
	}
	switch format, args := err.Msg(); {
	case format == "reference %q not found":
		name := fmt.Sprint(args[0])
		fault.message, fault.hint = name+isUndeclared, a.hintForName(name)
	case lacksParameter(err):
		// The name may be the value of an index, so it is taken from the file.
		fault.message = word + " is not set here"
		fault.hint = "for an optional parameter, test first: if params.NAME != _|_ {...}"
	case len(err.Path()) == 0 && !strings.HasPrefix(account, "conflicting values"):
		fault.message = account
	default:
		fault.message, fault.hint = cuetext.Explain(err)
		// A whole struct would be long, and could hold a Secret's data from any line.
		if !slices.ContainsFunc(positions, a.isOnSecretLine) && !strings.Contains(account, "{") && account != fault.message {
			fault.evidence = account
		}
	}
	return fault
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

func (a *Addon) hintForName(name string) string {
	if isInput(name) {
		return fmt.Sprintf("a template names the inputs that it reads: add `%s: _`", name)
	}
	known := slices.Clone(inputNames())
	for _, file := range a.syntax.Files {
		ast.Walk(file, nil, func(node ast.Node) {
			if let, ok := node.(*ast.LetClause); ok {
				known = append(known, let.Ident.Name)
			}
		})
		for _, decl := range file.Decls {
			if field, ok := decl.(*ast.Field); ok {
				known = append(known, cuetext.LabelOf(field))
			}
		}
	}
	if nearest := diag.Nearest(name, known); nearest != "" && nearest != name {
		return diag.DidYouMean(nearest)
	}
	return "declare it, import it, or put text in double quotes"
}

func (a *Addon) isOnSecretLine(pos token.Pos) bool {
	source := a.loader.Source(pos.Filename())
	return source != nil && slices.ContainsFunc(source.Literals, source.Line(source.LineOf(pos.Offset())).Overlaps)
}
