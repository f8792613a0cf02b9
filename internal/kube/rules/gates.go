package rules

import (
	"cmp"
	"slices"

	"addgen.dev/addgen/internal/diag"
)

// since reports whether the cluster runs Kubernetes 1.minor or later.
func (f *field) since(minor int) bool { return f.review.minor >= minor }

// refusedOnlyIf runs the checks and, unless the server makes them too, turns their
// errors into warnings: such an object is stored, and fails only when it is put to use.
func (f *field) refusedOnlyIf(serverChecks bool, checks func()) {
	start := len(f.review.problems)
	checks()
	if serverChecks {
		return
	}
	for i := start; i < len(f.review.problems); i++ {
		if problem := &f.review.problems[i]; problem.Severity == diag.Error {
			problem.Severity, problem.Code = diag.Warning, diag.SuspiciousObject
			problem.Hint = cmp.Or(problem.Hint, "the server stores the object, and the mistake shows only when it is put to use")
			f.review.reported[problem.Path.String()] = false
		}
	}
}

// neverRefused runs checks that no server makes, so that their errors are warnings.
func (f *field) neverRefused(checks func()) { f.refusedOnlyIf(false, checks) }

// gated returns the field under key if the cluster has its feature on by default, as
// those from 1.minor do. Older servers drop it unchecked, so there it counts as unset.
func (f *field) gated(key string, minor int) *field {
	gated := f.get(key)
	if f.since(minor) {
		return gated
	}
	if f.has(key) {
		gated.suspect("%s has no effect on Kubernetes 1.%d, unless the cluster turns on its feature gate", key, f.review.minor).onKey()
	}
	gated.value = nil
	return gated
}

// gatedChoices returns the values that a field can have, with one more from the release that turns its feature on.
func (f *field) gatedChoices(choice string, minor int, others ...string) []string {
	if f.since(minor) {
		return append(others, choice)
	}
	if f.is(choice) {
		f.refuse("Kubernetes 1.%d refuses %s %s, unless the cluster turns on its feature gate", f.review.minor, f.name(), f.shown()).
			hint("use %s until the cluster runs 1.%d", diag.Choices(others), minor)
	}
	return others
}

// gatedOrOneKey is exactlyOneKey with one more choice, which is gated. It returns that one.
func (f *field) gatedOrOneKey(key string, minor int, others ...string) *field {
	switch {
	case f.since(minor):
		f.exactlyOneKey(append(others, key)...)
	case f.has(key) && !slices.ContainsFunc(others, f.has):
		f.get(key).refuse("Kubernetes 1.%d refuses %s, unless the cluster turns on its feature gate", f.review.minor, key).
			hint("use %s", diag.OneOf(others)).onKey()
	default:
		f.exactlyOneKey(others...)
	}
	return f.gated(key, minor)
}
