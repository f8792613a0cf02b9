package policy

import (
	"slices"
	"strconv"
	"strings"

	"cuelang.org/go/cue"
	"cuelang.org/go/cue/errors"
	"cuelang.org/go/cue/token"

	"addgen.dev/addgen/internal/cuepkg"
	"addgen.dev/addgen/internal/cuetext"
	"addgen.dev/addgen/internal/data"
)

// A flaw is a place where data is not as a constraint asks.
type flaw struct {
	kind flawKind
	path data.Path
	// at is the constraint, and cause CUE's error if there is one.
	at    token.Pos
	cause errors.Error
}

type flawKind uint8

const (
	wrong     flawKind = iota // the value conflicts with the constraint
	closed                    // a definition does not allow the field
	forbidden                 // the constraint is _|_
	missing                   // the field is absent
	undecided                 // a condition reads what is absent
)

// flawsOf compares data with its unification with a constraint.
func (p *Package) flawsOf(unified cue.Value, given any) []flaw {
	if unified.Validate() != nil {
		return p.conflicts(unified, given)
	}
	return p.additions(unified, given, nil)
}

// conflicts leaves out the errors that a reference brings in from another part of the policy.
func (p *Package) conflicts(unified cue.Value, given any) (flaws []flaw) {
	prefix := unified.Path().Selectors()
	for _, err := range errors.Errors(unified.Validate()) {
		labels := err.Path()
		if len(labels) < len(prefix) || labels[len(prefix)-1] != prefix[len(prefix)-1].String() {
			continue
		}
		found := flaw{path: dataPath(labels[len(prefix):], given), cause: err}
		if positions := p.positionsOf(err); positions != nil {
			found.at = positions[len(positions)-1] // the conditions around it come first
		}
		if strings.Contains(cuetext.FormatOf(err), "field not allowed") {
			found.kind, found.at = closed, unified.Pos()
		} else if isForbidden(err) {
			found.kind, found.path = forbidden, forbiddenPath(unified, given)
		}
		// The alternatives of a disjunction, and the reasons of a validator, follow its own error.
		if i := slices.IndexFunc(flaws, func(f flaw) bool { return found.path.HasPrefix(f.path) }); i < 0 {
			flaws = append(flaws, found)
		} else if !flaws[i].at.IsValid() {
			flaws[i].at = found.at
			if found.kind == closed {
				flaws[i] = found
			}
		}
	}
	return flaws
}

func isForbidden(err errors.Error) bool {
	return strings.Contains(cuetext.FormatOf(err), "_|_ literal")
}

// forbiddenPath finds the field that `name?: _|_` refuses, since CUE gives that error no path of its own.
func forbiddenPath(unified cue.Value, given any) data.Path {
	for _, step := range data.Steps(given) {
		if inner := cuepkg.At(unified, data.Path{step}); slices.ContainsFunc(errors.Errors(inner.Validate()), isForbidden) {
			return append(data.Path{step}, forbiddenPath(inner, data.At(given, data.Path{step}))...)
		}
	}
	return nil
}

func dataPath(labels []string, given any) (path data.Path) {
	for _, label := range labels {
		index, err := strconv.Atoi(label)
		if unquoted, notQuoted := strconv.Unquote(label); notQuoted == nil {
			label = unquoted
		} else if cuetext.IsHelperName(label) {
			break
		}
		if _, inList := data.At(given, path).([]any); inList && err == nil {
			path = path.Index(index)
		} else {
			path = path.Key(label)
		}
	}
	return path
}

// additions finds what unification had to add to the data, or could not decide without more of it.
// A default adds nothing: it says what an absent field counts as. Nor does an empty map or list, or null.
func (p *Package) additions(unified cue.Value, given any, path data.Path) (flaws []flaw) {
	kind, err := unified.Kind(), unified.Err()
	if kind == cue.BottomKind && err == nil {
		chosen, hasDefault := unified.Default()
		switch choices := choicesOf(unified); {
		case hasDefault && chosen.Kind() == cue.StructKind, hasDefault && chosen.Kind() == cue.ListKind && given != nil:
			return p.additions(chosen, given, path)
		case hasDefault && chosen.IsConcrete():
			return nil
		case len(choices) > 1:
			return p.additionsOfAll(choices, given, path)
		}
	}
	if kind == cue.StructKind || err != nil {
		for fields, err := unified.Fields(cue.Optional(true)); err == nil && fields.Next(); {
			switch key := fields.Selector().Unquoted(); fields.Selector().ConstraintType() {
			case cue.OptionalConstraint:
			case cue.RequiredConstraint:
				flaws = append(flaws, flaw{kind: missing, path: path.Key(key), at: fields.Value().Pos()})
			default:
				flaws = append(flaws, p.additions(fields.Value(), data.Get[any](given, key), path.Key(key))...)
			}
		}
	}
	switch items := data.Get[[]any](given); {
	case flaws != nil:
	case err != nil:
		cause := errors.Errors(err)[0]
		found := flaw{kind: undecided, path: path, at: p.positionOf(cause), cause: cause}
		if strings.HasPrefix(cuetext.FormatOf(cause), "invalid value") {
			found.kind = wrong // a validator that more fields might yet satisfy
		}
		flaws = append(flaws, found)
	case kind == cue.StructKind:
		flaws = p.undecidedAssertions(unified, path)
	case kind == cue.ListKind:
		for list, _ := unified.List(); list.Next(); {
			if i := list.Selector().Index(); i < len(items) {
				flaws = append(flaws, p.additions(list.Value(), items[i], path.Index(i))...)
			} else {
				return []flaw{{kind: missing, path: path, at: unified.Pos()}}
			}
		}
	case given == nil && kind != cue.NullKind, kind == cue.BottomKind:
		flaws = append(flaws, flaw{kind: missing, path: path, at: unified.Pos()})
	}
	return flaws
}

// additionsOfAll returns none if the data meets any alternative as it is, and else those of the first.
func (p *Package) additionsOfAll(choices []cue.Value, given any, path data.Path) (first []flaw) {
	for _, choice := range choices {
		flaws := p.additions(choice, given, path)
		if flaws == nil {
			return nil
		} else if first == nil {
			first = flaws
		}
	}
	return first
}
