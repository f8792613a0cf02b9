package cuelayer

import (
	"slices"

	"cuelang.org/go/cue"
	"cuelang.org/go/cue/cuecontext"
)

// errorOf is v.Err, which misses the error of a value that v only refers to.
func errorOf(v cue.Value) error {
	if err := v.Err(); err != nil || v.IncompleteKind() != cue.BottomKind {
		return err
	}
	if err := v.Validate(); err != nil {
		return err
	}
	return v.Validate(cue.Concrete(true))
}

// An entry is a field of an evaluated struct.
type entry struct {
	key        string
	value      cue.Value
	constraint cue.SelectorType // zero for a regular field
}

// A body is what an evaluated struct declares.
type body struct {
	entries  []entry
	helpers  []cue.Value
	patterns []cue.Value // the labels
}

// bodyOf returns the fields of v if it is a struct, even one with errors.
func bodyOf(v cue.Value) (b body, isStruct bool) {
	kind := v.Kind()
	if kind != cue.StructKind && (kind != cue.BottomKind || errorOf(v) == nil) {
		return b, false
	}
	isMarked := false
	fields, err := v.Fields(cue.All(), cue.Patterns(true))
	for err == nil && fields.Next() {
		switch selector := fields.Selector(); {
		case selector.ConstraintType() == cue.PatternConstraint && selector.Pattern().IncompleteKind()&^cue.NumberKind != 0:
			b.patterns = append(b.patterns, selector.Pattern())
		case selector.ConstraintType() == cue.PatternConstraint, selector.LabelType() == cue.IndexLabel:
			return body{}, false // a list with an error
		case selector.ConstraintType() == cue.OptionalConstraint && selector.LabelType() == cue.StringLabel:
			b.entries = append(b.entries, entry{selector.Unquoted(), withoutClosedness(fields.Value()), cue.OptionalConstraint})
		case selector.LabelType() == cue.StringLabel:
			b.entries = append(b.entries, entry{selector.Unquoted(), fields.Value(), selector.ConstraintType()})
		case hasName(selector, markPrefix):
			isMarked = true
		default:
			b.helpers = append(b.helpers, fields.Value())
		}
	}
	isStruct = kind == cue.StructKind || len(b.entries)+len(b.helpers)+len(b.patterns) > 0
	// {struct.MinFields(1)} has an error and no fields, as has a scalar that breaks a rule.
	return b, isStruct || isMarked && isMapRule(v, errorOf(v)) && !slices.ContainsFunc(allOperands(v), isScalarOrList)
}

func isScalarOrList(v cue.Value) bool {
	return v.Kind() != cue.StructKind && isValue(v)
}

// constrains reports whether the struct has a pattern, or an optional or required field.
func (b body) constrains() bool {
	return len(b.patterns) > 0 || slices.ContainsFunc(b.entries, func(e entry) bool { return e.constraint != 0 })
}

// withoutClosedness frees an optional field from a definition that lacks it, since another layer can still set it.
func withoutClosedness(v cue.Value) cue.Value {
	if isNotAllowed(v.Err()) {
		return anything().Unify(v)
	}
	return v
}

// anything returns the constraint that every value meets.
func anything() cue.Value { return cuecontext.New().CompileString("_") }

// matching returns what the patterns of v say about those keys that b does not declare.
func (b body) matching(v cue.Value, keys []string) []entry {
	declared := make(map[string]bool, len(b.entries))
	for _, e := range b.entries {
		declared[e.key] = true
	}
	var entries []entry
	for _, key := range keys {
		if declared[key] {
			continue
		}
		if value := v.LookupPath(cue.MakePath(cue.Str(key).Optional())); value.Exists() {
			entries = append(entries, entry{key, withoutClosedness(value), cue.PatternConstraint})
		}
	}
	return entries
}

// isValue tells values from constraints, defaults and errors. CUE counts
// [...string] as the empty list, which here would replace an earlier layer's.
func isValue(v cue.Value) bool {
	switch v.Kind() {
	case cue.NullKind, cue.BoolKind, cue.IntKind, cue.FloatKind, cue.StringKind, cue.BytesKind:
		return true
	case cue.ListKind:
		if v.Allows(cue.AnyIndex) && !v.LookupPath(cue.MakePath(cue.Index(0))).Exists() {
			return false
		}
		return v.Validate(cue.Concrete(true)) == nil
	case cue.StructKind:
		return v.Validate(cue.Concrete(true)) == nil
	}
	return false // also for a validator that needs no call, such as net.IPCIDR
}

// isChoice recognises or(list), which is meant as a constraint even where the list has one item.
func isChoice(v cue.Value) bool {
	op, args := v.Expr()
	return op == cue.OrOp && len(args) == 1
}
