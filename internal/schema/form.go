package schema

import (
	"cmp"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"cuelang.org/go/cue"

	"addgen.dev/addgen/internal/cuepkg"
	"addgen.dev/addgen/internal/data"
	"addgen.dev/addgen/internal/diag"
)

// A Form is one alternative of a type: a constant, or kinds of value within limits.
type Form struct {
	Kinds cue.Kind
	// Constant is the only value of this form, if IsConstant.
	Constant   any
	IsConstant bool
	Limits     []Limit
	// Wording is the author's description of the limits, from @expect.
	Wording string
}

// A Limit is a comparison or a pattern that a value must satisfy, such as >=1.
// For a validator such as list.UniqueItems(), Op is cue.CallOp and Operand its source.
type Limit struct {
	Op      cue.Op
	Operand any
}

// Forms returns the alternatives that t takes.
func (t *Type) Forms() []Form { return t.forms() }

func (t *Type) readForms() []Form {
	forms := []Form{{Kinds: cue.TopKind}}
	t.each(func(value cue.Value) { forms = intersect(forms, formsOf(value)) })
	// CUE keeps a default as an alternative of its own even if another one covers it.
	return slices.DeleteFunc(slices.Clone(forms), func(form Form) bool {
		return form.IsConstant && slices.ContainsFunc(forms, func(other Form) bool { return other.covers(form.Constant) })
	})
}

// covers reports whether f, which is more than a constant, is known to take one.
func (f Form) covers(constant any) bool {
	return !f.IsConstant && f.Kinds&KindOf(constant) != 0 &&
		!slices.ContainsFunc(f.Limits, func(limit Limit) bool { return !limit.admits(constant) })
}

// admits reports false for a limit that only CUE can judge.
func (l Limit) admits(constant any) bool {
	switch l.Op {
	case cue.NotEqualOp:
		return l.Operand != constant
	case cue.RegexMatchOp, cue.NotRegexMatchOp:
		matches, err := regexp.MatchString(fmt.Sprint(l.Operand), fmt.Sprint(constant))
		return err == nil && matches == (l.Op == cue.RegexMatchOp)
	case cue.GreaterThanEqualOp, cue.LessThanEqualOp:
		number, isInt := constant.(int64)
		bound, boundIsInt := l.Operand.(int64)
		return isInt && boundIsInt && (number == bound || (number > bound) == (l.Op == cue.GreaterThanEqualOp))
	}
	return false
}

func formsOf(value cue.Value) []Form {
	var forms []Form
	switch op, args := value.Expr(); op {
	case cue.OrOp:
		if body := withoutDefault(value); value.IncompleteKind()&^(cue.ListKind|cue.StructKind) == 0 && body != value {
			args = []cue.Value{body}
		}
		for _, arg := range args {
			forms = append(forms, formsOf(arg)...)
		}
	case cue.AndOp:
		forms = []Form{{Kinds: cue.TopKind}}
		for _, arg := range args {
			forms = intersect(forms, formsOf(arg))
		}
	case cue.SelectorOp, cue.IndexOp:
		if _, target := value.ReferencePath(); len(target.Selectors()) > 0 {
			forms = formsOf(cue.Dereference(value))
		} else {
			forms = []Form{plainForm(value)}
		}
	case cue.LessThanOp, cue.LessThanEqualOp, cue.GreaterThanOp, cue.GreaterThanEqualOp,
		cue.NotEqualOp, cue.RegexMatchOp, cue.NotRegexMatchOp:
		operand, _ := cuepkg.Plain(args[0]) // the operand of a valid bound is concrete
		forms = []Form{{Kinds: value.IncompleteKind(), Limits: []Limit{{op, operand}}}}
	default:
		if hasDefaultBeside(value, op, args) {
			forms = formsOf(args[0])
		} else {
			forms = []Form{plainForm(value)}
		}
	}
	for _, attribute := range attributesOf(value) {
		if attribute.Name == "expect" && len(attribute.Args) > 0 {
			for i := range forms {
				forms[i].Wording = attribute.Args[0].Key
			}
		}
	}
	return forms
}

func plainForm(value cue.Value) Form {
	form := Form{Kinds: kindsOf(value)}
	if validator := validatorIn(value); validator != "" {
		form.Limits = []Limit{{cue.CallOp, validator}}
	}
	if value.IsConcrete() && form.Kinds&(cue.StructKind|cue.ListKind) == 0 {
		constant, err := cuepkg.Plain(value)
		form.Constant, form.IsConstant = constant, err == nil
	}
	return form
}

// intersect returns the forms of values that fit one of a and one of b.
func intersect(a, b []Form) []Form {
	var forms []Form
	for _, left := range a {
		for _, form := range b {
			form.Kinds &= left.Kinds
			if form.Kinds == 0 || left.IsConstant && form.IsConstant && left.Constant != form.Constant {
				continue
			}
			if left.IsConstant {
				form.Constant, form.IsConstant = left.Constant, true
			}
			if form.Wording == "" {
				form.Wording = left.Wording
			}
			form.Limits = slices.Concat(left.Limits, slices.DeleteFunc(slices.Clone(form.Limits), func(l Limit) bool {
				return slices.Contains(left.Limits, l)
			}))
			forms = append(forms, form)
		}
	}
	return forms
}

// Choices returns the values that t takes, or nil if it takes more than constants.
func (t *Type) Choices() []any {
	var choices []any
	for _, form := range t.Forms() {
		if !form.IsConstant {
			return nil
		}
		choices = append(choices, form.Constant)
	}
	return choices
}

// Expectation words what t takes, to follow "must be".
func (t *Type) Expectation() string {
	if t.Kinds() == cue.BoolKind && len(t.Choices()) != 1 {
		return "true or false"
	}
	var phrases []string
	for _, form := range t.Forms() {
		phrases = data.AppendNew(phrases, form.phrase())
	}
	return diag.OneOf(phrases)
}

func (f Form) phrase() string {
	switch {
	case f.Wording != "":
		return f.Wording
	case f.IsConstant:
		return diag.Value(f.Constant)
	}
	if len(f.Limits) == 2 && f.Limits[0].Op == cue.GreaterThanEqualOp && f.Limits[1].Op == cue.LessThanEqualOp {
		return fmt.Sprintf("%s from %v to %v", kindPhrase(f.Kinds), f.Limits[0].Operand, f.Limits[1].Operand)
	}
	var noun string
	var limits []string
	for _, limit := range f.Limits {
		if own := limit.wordedIn(validatorNouns); own != "" && noun == "" {
			noun = own
		} else {
			limits = append(limits, limit.phrase())
		}
	}
	return strings.TrimSpace(cmp.Or(noun, kindPhrase(f.Kinds)) + " " + diag.AllOf(limits))
}

func (l Limit) phrase() string {
	switch l.Op {
	case cue.GreaterThanEqualOp:
		return "of at least " + diag.Value(l.Operand)
	case cue.LessThanEqualOp:
		return "up to " + diag.Value(l.Operand)
	case cue.GreaterThanOp:
		return "above " + diag.Value(l.Operand)
	case cue.LessThanOp:
		return "below " + diag.Value(l.Operand)
	case cue.NotEqualOp:
		return "other than " + diag.Value(l.Operand)
	case cue.RegexMatchOp:
		return fmt.Sprint("that matches ", l.Operand)
	case cue.NotRegexMatchOp:
		return fmt.Sprint("that does not match ", l.Operand)
	default:
		return cmp.Or(l.wordedIn(validatorClauses), fmt.Sprint("that satisfies ", l.Operand))
	}
}

func kindPhrase(kinds cue.Kind) string {
	if kinds == cue.TopKind {
		return "any value"
	}
	var phrases []string
	for _, kind := range []struct {
		cue.Kind
		phrase string
	}{
		{cue.StringKind, "a string"}, {cue.NumberKind, "a number"}, {cue.IntKind, "an integer"},
		{cue.FloatKind, "a number with a decimal point"}, {cue.BoolKind, "true or false"},
		{cue.ListKind, "a list"}, {cue.StructKind, "a map"}, {cue.BytesKind, "bytes"},
	} {
		if kinds&kind.Kind == kind.Kind {
			phrases = append(phrases, kind.phrase)
			kinds &^= kind.Kind
		}
	}
	return diag.OneOf(phrases)
}
