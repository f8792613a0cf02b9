package cuelayer

import (
	"fmt"
	"slices"
	"strings"

	"cuelang.org/go/cue"
	"cuelang.org/go/cue/ast"
	"cuelang.org/go/cue/errors"

	"addgen.dev/addgen/internal/cuepkg"
	"addgen.dev/addgen/internal/data"
	"addgen.dev/addgen/internal/diag"
	"addgen.dev/addgen/internal/document"
)

// Findings is what a program's constraints say of the final instance.
type Findings struct {
	// Breaches are placed at the constraint, and have the path of the value.
	Breaches []Failure
	// Unmatched lists the fields that the layer constrains or removes, and that have no value.
	Unmatched []Mention
}

// A checker walks a program's value beside the final instance. It visits only
// what the layer declares, so a definition closes nothing against other layers.
type checker struct {
	*evaluation
	Findings
	// exact is set inside a constraint, where a concrete value is no setting but a demand.
	exact bool
}

func (e *evaluation) checkAll() *Findings {
	c := checker{evaluation: e}
	start := startOf(e.source, e.file)
	c.value(e.root, false, nil, origin{key: start, value: start})
	return &Findings{c.Breaches, c.Unmatched}
}

func (c *checker) fields(v cue.Value, b body, path data.Path, o origin) {
	v, b = c.fill(v, b, path)
	known := len(c.Breaches)
	entries := b.entries
	if len(b.patterns) > 0 {
		keys := c.keys(askKeys, path)
		entries = append(entries, b.matching(v, keys)...)
		c.mentionPatterns(b.patterns, keys, path)
	}
	for _, e := range entries {
		if len(path) > 0 || e.key != "extends" && e.key != "$schema" {
			c.entry(e, path, o)
		}
	}
	if c.hasMapRules {
		for _, rule := range mapRules(v) {
			if c.is(askExists, path) || errorOf(v) != nil {
				c.constraint(rule, path, o)
			}
		}
	}
	err := errorOf(v)
	for _, helper := range b.helpers {
		if err == nil {
			err = helper.Validate()
		}
	}
	// The search for values has met such errors, except in lists and in maps that no layer names.
	if err != nil && len(c.Breaches) == known && !isMapRule(v, err) && (c.exact || c.ask(askWritten, path) == nil && c.is(askExists, path)) {
		c.fail(err, path, o)
	}
}

// fail records an error of a constraint's own. Only an unset reference is not the value's fault.
func (c *checker) fail(err error, path data.Path, o origin) {
	for _, failure := range c.failures(err, path, o) {
		failure.AboutValue = c.exact && failure.Needs == nil && !failure.InPackage
		c.Breaches = append(c.Breaches, failure)
	}
}

func (c *checker) entry(e entry, parent data.Path, parentOrigin origin) {
	path, o := parent.Key(e.key), c.originOf(e.value, parentOrigin)
	isOn := !isAddon(path) || c.is(askExists, path) && c.ask(askValue, path.Key("enabled")) != false
	switch {
	case !isOn && e.constraint == cue.RequiredConstraint:
		c.breach(diag.MissingField, path, o.key, "must be on, because "+c.source.Name+" requires it", "")
		return
	case !isOn, e.constraint == cue.OptionalConstraint && !c.is(askExists, path):
		c.mention(e.value, path, o)
		return
	case e.constraint == cue.RequiredConstraint && !c.is(askExists, path):
		c.mentionField(e.value, path, o)
		c.missing(path, o)
		return
	}
	c.mentionField(e.value, path, o)
	if err := c.unfilled[path.String()]; isNotAllowed(err) { // no other check holds items to a definition
		c.breach(diag.UnknownField, path, o.key, fmt.Sprintf("has a field %s, which the definition in %s that reads it lacks", diag.Value(lastLabel(errors.Errors(err)[0])), c.source.Name),
			`check its spelling, or open the definition with "..."`)
	} else if c.hasInnerReads && !c.exact {
		if changed := c.staleRead(e, parent); changed != nil {
			c.breach(diag.InvalidExpression, changed, o.key, "cannot be overridden, because a helper of "+c.source.Name+" computes other fields from its own value for it",
				"give it a default there, as in *2 | int, or override what is computed from it too")
		}
	}
	c.value(e.value, c.exact || e.constraint != 0, path, o)
}

// value checks the final value at path against the constraints in v. If binds is set, so are its concrete parts.
func (c *checker) value(v cue.Value, binds bool, path data.Path, o origin) {
	c.valueWith(c.choiceOf(v, path), v, binds, path, o)
}

// valueWith is [checker.value] for a v that is written as choice.
func (c *checker) valueWith(choice choice, v cue.Value, binds bool, path data.Path, o origin) {
	v, decided := c.choose(v, choice, path)
	if b, isStruct := bodyOf(v); isStruct {
		if len(choice.alternatives) > 0 && decided == nil {
			c.keepsChoice(v, choice, path, o)
		}
		if (binds || b.constrains()) && !c.is(askIsMap, path) && c.ask(askValue, path) != nil {
			c.constraint(v, path, o)
		} else {
			c.fields(v, b, path, o)
		}
		return
	}
	if v.Kind() == cue.ListKind && !c.exact && !c.is(askExists, path) && v.Validate(cue.Concrete(true)) == nil {
		return // the empty list will do, as for list.MaxItems(2) & [...string]
	}
	known, parts := len(c.Breaches), partsOf(v)
	if v.IncompleteKind()&cue.StructKind != 0 && len(choice.alternatives) > 0 {
		parts = []cue.Value{v} // what the file says beside a choice is in each alternative
	}
	for _, part := range parts {
		if err := errorOf(part); err != nil && binds {
			c.fail(err, path, o)
		} else if expressionError(part) == nil && (binds || !isValue(part) || isChoice(part)) {
			c.constraint(part, path, o)
		} else if part.Kind() == cue.ListKind && part.Allows(cue.AnyIndex) { // ["a", ...string] is a value and a type
			c.furtherItems(part, path, o)
		}
	}
	if len(c.Breaches) == known && len(parts) > 1 && !c.exact {
		c.ownValue(v, parts, path, o)
	}
}

// ownValue gives CUE's own verdict on a field whose value no other layer has
// changed. That is stricter than the constraints one by one: definitions are closed.
func (c *checker) ownValue(v cue.Value, parts []cue.Value, path data.Path, o origin) {
	err := v.Validate(cue.Concrete(true))
	if err == nil || !c.is(askOwn, path) || c.is(askReplaced, path) {
		return
	}
	written := c.ask(askWritten, path)
	if slices.ContainsFunc(parts, func(part cue.Value) bool {
		value, err := cuepkg.Plain(part)
		return err == nil && data.Equal(value, written)
	}) {
		c.Breaches = append(c.Breaches, c.failures(err, path, o)...)
	}
}

// constraint checks the final value at path against one constraint.
func (c *checker) constraint(rule cue.Value, path data.Path, o origin) {
	final := c.ask(askValue, path)
	if final == nil {
		fallback, hasDefault := rule.Default()
		if kinds := rule.IncompleteKind(); (!hasDefault || !isValue(fallback)) && (kinds&cue.NullKind == 0 || kinds == cue.TopKind) {
			c.missing(path, o)
		} else if hasDefault && isValue(fallback) && !fallback.IsNull() && c.exact {
			c.breach(diag.MissingField, path, o.key, "is not set, and the default in "+c.source.Name+" does not reach the items of other layers", "set it in the item")
		}
		return
	}
	if c.is(askReplaced, path) || c.satisfies(rule, final, path, o) {
		return
	}
	demand := "breaks a constraint of " + c.source.Name
	message := demand
	if op, _ := rule.Eval().Expr(); op == cue.OrOp && c.finalAt(path).Kind()&rule.IncompleteKind()&(cue.StructKind|cue.ListKind) != 0 {
		message = "fits none of the choices that " + c.source.Name + " allows"
	} else if rule.Kind() == cue.StructKind {
		message = fmt.Sprintf("%s, but %s requires a map", describe(final), c.source.Name)
	} else if text := fmt.Sprint(rule); len(text) <= 120 && !strings.ContainsAny(text, "\n#") && !strings.Contains(text, markPrefix) {
		message = fmt.Sprintf("%s, but %s requires %s", describe(final), c.source.Name, text)
	}
	c.breach(diag.BrokenConstraint, path, c.constraintSpan(rule, o), message, "a later layer can override a value, but not a constraint")
	c.Breaches[len(c.Breaches)-1].Discreet = nameOf(path) + " " + demand
}

// describe says of a list or map how large it is, which is what most rules on them are about.
func describe(value any) string {
	switch value := value.(type) {
	case []any:
		return "is a list of " + diag.Count(len(value), "item")
	case data.Map:
		return "is a map of " + diag.Count(len(value), "field")
	}
	return "is " + diag.Value(value)
}

// satisfies reports whether there is nothing to say of the value as a whole.
// It reports the faulty parts of a map or list itself.
func (c *checker) satisfies(rule cue.Value, final any, path data.Path, o origin) bool {
	inner := checker{evaluation: c.evaluation, exact: true}
	defer func() {
		c.Breaches, c.Unmatched = append(c.Breaches, inner.Breaches...), append(c.Unmatched, inner.Unmatched...)
	}()
	switch final := final.(type) {
	case data.Map:
		if b, isStruct := bodyOf(rule); isStruct {
			inner.fields(rule, b, path, o)
			return true
		}
	case []any:
		if rule.Kind() == cue.ListKind {
			return inner.items(rule, len(final), path, o)
		}
	default:
		return rule.Unify(c.finalAt(path)).Validate(cue.Concrete(true)) == nil
	}
	op, alternatives := rule.Eval().Expr() // with what the file says beside them
	if op != cue.OrOp || rule.IncompleteKind()&cue.StructKind == 0 {
		op, alternatives = cue.Dereference(rule).Expr()
	}
	if op == cue.OrOp {
		return slices.ContainsFunc(alternatives, func(alternative cue.Value) bool {
			trial := checker{evaluation: c.evaluation, exact: true}
			trial.valueWith(choice{}, alternative, true, path, o)
			return len(trial.Breaches) == 0 && !slices.ContainsFunc(c.keys(askNamedKeys, path), func(key string) bool {
				return !alternative.Allows(cue.Str(key)) && len(fieldsOf(alternatives, key)) > 0 // it belongs to another alternative
			})
		})
	}
	return withoutClosedness(rule.Unify(c.finalAt(path))).Validate(cue.Concrete(true)) == nil
}

// items checks each item of a list, and reports whether its length is allowed.
func (c *checker) items(rule cue.Value, length int, path data.Path, o origin) bool {
	for i := range length {
		item := rule.LookupPath(cue.MakePath(cue.Index(i)))
		if !item.Exists() {
			if !rule.Allows(cue.AnyIndex) {
				return false
			}
			item = rule.LookupPath(cue.MakePath(cue.AnyIndex))
		}
		if item.Exists() {
			c.value(item, true, path.Index(i), o)
		}
	}
	return !rule.LookupPath(cue.MakePath(cue.Index(length))).Exists()
}

// furtherItems checks the items beyond those that an open list writes out.
func (c *checker) furtherItems(list cue.Value, path data.Path, o origin) {
	defer func(exact bool) { c.exact = exact }(c.exact)
	c.exact = true
	for i := 0; c.is(askExists, path.Index(i)); i++ {
		if !list.LookupPath(cue.MakePath(cue.Index(i))).Exists() {
			c.value(list.LookupPath(cue.MakePath(cue.AnyIndex)), true, path.Index(i), o)
		}
	}
}

// constraintSpan returns the declaration that holds rule, or else the one that looks least like a value.
func (c *checker) constraintSpan(rule cue.Value, o origin) diag.Span {
	if len(o.declarations) == 0 {
		return o.key
	}
	best := slices.MinFunc(o.declarations, func(a, b *ast.Field) int { return valueRank(a) - valueRank(b) })
	for _, field := range o.declarations {
		if pos := rule.Pos(); pos.Filename() == c.source.Name && field.Pos().Offset() <= pos.Offset() && pos.Offset() < field.End().Offset() {
			best = field
		}
	}
	return c.valueSpan(best.Value)
}

func (c *checker) missing(path data.Path, o origin) {
	if last := len(c.Breaches) - 1; last < 0 || !slices.Equal(c.Breaches[last].Path, path) {
		c.breach(diag.MissingField, path, o.key, "is not set, and "+c.source.Name+" requires it",
			fmt.Sprintf(`set it, check its spelling, or write "%s?:" to constrain it only where it is set`, path.LastKey()))
	}
}

// breach records a finding whose message is the name of the value and the predicate.
func (c *checker) breach(code diag.Code, path data.Path, span diag.Span, predicate, hint string) {
	why := document.Error(code, span, nameOf(path)+" "+predicate, hint)
	why.Path = path
	c.Breaches = append(c.Breaches, Failure{Diagnostic: why, AboutValue: true})
}
