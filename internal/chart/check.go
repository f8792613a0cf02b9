package chart

import (
	"fmt"
	"slices"
	"strings"

	"addgen.dev/addgen/internal/data"
	"addgen.dev/addgen/internal/diag"
)

// A Verdict says what is wrong with a request's values.
type Verdict struct {
	Problems []diag.Problem
	// Invalid lists the values that the chart cannot take, and Values is the request's without them.
	Invalid []data.Path
	Values  data.Map
}

// Secrets says which of a request's values are known to be secrets.
type Secrets struct {
	// Paths lists them all, and Unresolved those that hold a placeholder.
	Paths, Unresolved []data.Path
}

// Check finds all mistakes in a request's values. It renders again only where it suspects one.
func (c *Chart) Check(r Request, secrets Secrets) Verdict {
	return c.verdicts.Get(fmt.Append(c.key(r), secrets), func() Verdict {
		k := checker{Chart: c, request: r, secrets: secrets, secrecy: c.Secrecy(r), Verdict: Verdict{Values: r.Values}}
		k.checkValues()
		k.checkFailures()
		if k.Invalid == nil {
			k.Problems = append(k.Problems, slices.Concat(c.misreadValues(r), c.unreadValues(r))...)
		}
		return k.Verdict
	})
}

type checker struct {
	*Chart
	Verdict
	request Request
	secrets Secrets
	secrecy *Secrecy
}

// drop goes on without a value, or without the whole list that holds it, since indexes must keep their meaning.
func (k *checker) drop(path data.Path) {
	if path = path.OutsideLists(); data.Has(k.Verdict.Values, path) {
		k.Invalid, k.Verdict.Values = append(k.Invalid, path), data.Remove(k.Verdict.Values, path)
	}
}

func (k *checker) checkValues() {
	byPath := func(path data.Path) func(diag.Problem) bool {
		return func(p diag.Problem) bool {
			return p.Code != diag.MissingField && path.HasPrefix(p.Path) && len(p.Path) > 0
		}
	}
	refused := slices.DeleteFunc(k.checkSchemas(k.request), func(p diag.Problem) bool {
		return !p.OnKey && slices.ContainsFunc(k.secrets.Unresolved, p.Path.HasPrefix) && p.Code != diag.WrongType
	})
	all := slices.Clone(refused)
	for _, problem := range k.unknownValues(k.request) {
		// What is inside a value of the wrong type is no further mistake.
		if !slices.ContainsFunc(refused, byPath(problem.Path)) {
			all = append(all, problem)
		}
	}
	for _, problem := range all {
		isMisspelled := problem.Code == diag.MissingField && slices.ContainsFunc(all, func(other diag.Problem) bool {
			return slices.Equal(meantBy(other), problem.Path)
		})
		if !isMisspelled {
			k.Problems = append(k.Problems, problem)
		}
	}
	for _, problem := range refused {
		k.drop(problem.Path)
	}
}

// meantBy returns the value that an unknown one was probably meant to be, or nil.
func meantBy(problem diag.Problem) data.Path {
	if problem.Code != diag.UnknownValue || problem.Replacement == "" {
		return nil
	}
	return problem.Path.Parent().Key(problem.Replacement)
}

// checkFailures reports why the templates fail. A crash hides what comes after it,
// so it renders again without the value that caused it.
func (k *checker) checkFailures() {
	const mostRounds = 10
	var seen []failure
	for range mostRounds {
		r, dropped := k.request.with(k.Verdict.Values), len(k.Invalid)
		var blamed []data.Path
		for _, f := range k.render(r).failures {
			if slices.ContainsFunc(seen, f.same) {
				continue
			}
			seen = append(seen, f)
			cause := k.causeOf(r, f)
			// One value may lack several others, but it is wrong only once.
			isRepeated := f.kind != missing && cause != nil && slices.ContainsFunc(blamed, cause.HasPrefix)
			if !isRepeated && !k.followsOn(f, cause) {
				k.Problems = append(k.Problems, k.problemOf(r, f, cause))
			}
			if cause != nil {
				blamed = append(blamed, cause)
			}
		}
		for _, cause := range blamed {
			k.drop(cause)
		}
		if len(k.Invalid) == dropped {
			return
		}
	}
}

// followsOn reports whether a failure comes of a mistake that is reported, or of a secret that was not read.
func (k *checker) followsOn(f failure, cause data.Path) bool {
	speaksOf := func(path data.Path) bool { return hasWord([]byte(f.message+" "+f.expression), path.LastKey()) }
	if f.kind != missing && (slices.ContainsFunc(k.secrets.Unresolved, speaksOf) || slices.ContainsFunc(k.secrets.Unresolved, cause.HasPrefix)) {
		return true
	}
	if !k.render(k.request).has(f) {
		isMisshapen := cause != nil && k.hasOtherShape(k.request.Values, cause)
		return !isMisshapen && (f.kind == crashed || f.kind == malformed || !k.crashes() || slices.ContainsFunc(k.Invalid, speaksOf))
	}
	mended := k.request.Values
	for _, problem := range k.Problems {
		if meant := meantBy(problem); meant != nil && data.Has(mended, problem.Path) && !data.Has(mended, meant) {
			mended = renamed(mended, problem.Path, problem.Replacement)
		} else if problem.Code == diag.MissingField && f.kind != unparsable && speaksOf(problem.Path) && !data.Has(mended, problem.Path) {
			return true
		}
	}
	return !k.render(k.request.with(mended)).has(f)
}

func (k *checker) crashes() bool {
	return slices.ContainsFunc(k.render(k.request).failures, func(f failure) bool { return f.kind == crashed })
}

func (k *checker) problemOf(r Request, f failure, cause data.Path) diag.Problem {
	problem := diag.Problem{Severity: diag.Error, Code: diag.InvalidValue, Path: cause}
	said := k.conceal(r, f)
	where := f.place()
	if f.expression != "" && strings.Contains(f.expression, ".") {
		where += ", at " + f.expression
	}
	value, fallback := data.At(r.Values, cause), k.Default(cause)
	switch {
	case f.kind == missing:
		problem.Code, problem.Message = diag.MissingField, "the chart needs a value that is not set: "+said
		problem.Hint = "it says so in " + k.placeOfRefusal(f)
	case f.kind == refused:
		problem.Message, problem.Hint = "the chart refuses these values: "+said, "it says so in "+k.placeOfRefusal(f)
	case strings.Contains(f.message, errOutputTooLarge.Error()):
		problem.Code, problem.Message = diag.LimitExceeded, fmt.Sprintf("the chart %s gives more than %d MiB of text", k.Name, maxSize>>20)
		problem.Hint = "it stopped in " + where
	case cause == nil || f.kind == unparsable:
		problem.Code, problem.Path = diag.BrokenAddon, nil
		problem.Message, problem.Hint = fmt.Sprintf("the chart %s %s fails: %s", k.Name, k.Version, said), "see "+where
	case value != nil && fallback != nil && diag.TypeOf(value) != diag.TypeOf(fallback):
		problem.Code = diag.WrongType
		problem.Message = unlikeDefault(cause, value, fallback)
		problem.Hint = "the chart fails on it in " + where
	case f.kind == malformed:
		problem.Message = fmt.Sprintf("%s makes the chart's output unreadable: %s", nameOf(cause), said)
		problem.Hint = "see how " + where + " writes it"
	default:
		problem.Message, problem.Hint = fmt.Sprintf("the chart fails on %s: %s", nameOf(cause), said), "see "+where
	}
	if f.place() == "" {
		problem.Hint = ""
	}
	return problem
}
