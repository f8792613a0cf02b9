package rules

import (
	"fmt"

	"addgen.dev/addgen/internal/diag"
)

// A finding is a problem that was just reported. Its methods add details.
type finding struct{ problem *diag.Problem }

// refuse reports that the server would refuse the object because of f.
func (f *field) refuse(format string, args ...any) finding {
	return f.report(diag.Error, diag.InvalidObject, fmt.Sprintf(format, args...))
}

// suspect reports that the server accepts f, although it would not work as meant.
func (f *field) suspect(format string, args ...any) finding {
	return f.report(diag.Warning, diag.SuspiciousObject, fmt.Sprintf(format, args...))
}

// deprecate reports that the server warns of f as outdated.
func (f *field) deprecate(format string, args ...any) finding {
	return f.report(diag.Warning, diag.DeprecatedField, fmt.Sprintf(format, args...))
}

// grantsNothing reports that the server stores f in a role, and no request ever matches it.
func (f *field) grantsNothing(format string, args ...any) finding {
	return f.report(diag.Warning, diag.IneffectiveRule, fmt.Sprintf(format, args...))
}

// mustBe refuses f's value and says what is allowed.
func (f *field) mustBe(format string, args ...any) finding {
	allowed := fmt.Sprintf(format, args...)
	if !f.isSet() {
		return f.refuse("%s is required, and must be %s", f.fullName(), allowed)
	}
	return f.refuse("%s must be %s, not %s", f.fullName(), allowed, f.shown())
}

// report keeps one problem for a field, or an error after a warning: the first rule
// that a value breaks explains it best.
func (f *field) report(severity diag.Severity, code diag.Code, message string) finding {
	r, path := f.review, f.path()
	key := path.String()
	wasError, seen := r.reported[key]
	if f.value == (unreadable{}) || seen && (wasError || severity != diag.Error) {
		return finding{new(diag.Problem)}
	}
	if r.reported == nil {
		r.reported = map[string]bool{}
	}
	r.reported[key] = severity == diag.Error
	r.problems = append(r.problems, diag.Problem{Severity: severity, Code: code, Message: message, Path: path})
	return finding{&r.problems[len(r.problems)-1]}
}

func (f finding) hint(format string, args ...any) finding {
	f.problem.Hint = fmt.Sprintf(format, args...)
	return f
}

// suggest offers the string or key that was probably meant, unless that is "".
func (f finding) suggest(replacement string) finding {
	f.problem.Suggest(replacement)
	return f
}

// because names the other fields that take part.
func (f finding) because(others ...*field) finding {
	for _, other := range others {
		f.problem.Related = append(f.problem.Related, other.path())
	}
	return f
}

// onKey points at the field's key, not at its value.
func (f finding) onKey() finding {
	f.problem.OnKey = true
	return f
}
