package addon

import (
	"cmp"
	"slices"
	"strings"

	"cuelang.org/go/cue"
	"cuelang.org/go/cue/errors"

	"addgen.dev/addgen/internal/cuepkg"
	"addgen.dev/addgen/internal/data"
	"addgen.dev/addgen/internal/diag"
)

// A Rule is one of an addon's rules that applies. The definition #Rule in cue/contract documents it.
type Rule struct {
	Name          string
	Code          diag.Code
	Severity      diag.Severity
	Message, Hint string
	Blame, Unused []Place
}

// A Place is a parameter or a cluster fact that a rule names. It is parsed
// with the rule, which a fleet shares.
type Place struct {
	// Path starts at the instance's top for a fact, and else at the addon's entry.
	Path   data.Path
	IsFact bool
}

// placeOf takes what is no path as one key.
func placeOf(text string) Place {
	path, err := data.ParsePath(text)
	if err != nil {
		path = data.Keys(text)
	}
	return Place{path, strings.HasPrefix(text, "cluster.")}
}

// Rules returns the rules that apply to inputs.
func (a *Addon) Rules(inputs Inputs) ([]Rule, []Fault) {
	var rules []Rule
	var faults []Fault
	for _, group := range a.rules {
		result := group.evaluate(inputs, a.readRules)
		rules, faults = append(rules, result.rules...), append(faults, result.faults...)
	}
	if a.Own && len(rules) > 0 {
		a.redact(rules, inputs)
	}
	return rules, faults
}

func (a *Addon) readRules(value cue.Value, _ data.Map) result {
	var found result
	entries, err := value.Fields()
	if err != nil {
		return result{faults: a.faultsOf(err)}
	}
	for entries.Next() {
		rule, faults := a.readRule(entries.Selector().Unquoted(), entries.Value())
		if found.faults = append(found.faults, faults...); rule != nil {
			found.rules = append(found.rules, *rule)
		}
	}
	// A condition around some of the rules may be undecided.
	if err := value.Err(); err != nil && found.faults == nil && value.Validate() == nil && !lacksParameter(err) {
		found.faults = a.faultsOf(err)
	}
	return found
}

// lacksParameter reports whether an error says that a field is not set, as an optional parameter may not be.
func lacksParameter(err error) bool {
	return slices.ContainsFunc(errors.Errors(err), func(err errors.Error) bool {
		account := innermost(err)
		return strings.HasPrefix(account, "undefined field") || strings.HasPrefix(account, "cannot reference optional field")
	})
}

// readRule returns nil for a rule that does not apply.
func (a *Addon) readRule(name string, value cue.Value) (*Rule, []Fault) {
	when := child(value, data.Step{Key: "when"})
	applies, err := when.Bool()
	if applies || a.Own {
		if faults := a.enforceRule(name, value); faults != nil {
			return nil, faults
		}
	}
	if err != nil && (when.Validate() != nil || !lacksParameter(err)) {
		return nil, a.faultsOf(err)
	} else if !applies {
		return nil, nil
	}
	plain, err := cuepkg.Plain(value)
	if err != nil {
		return nil, a.faultsOf(err)
	}
	places := func(field string) (all []Place) {
		for _, text := range data.Items[string](plain, field) {
			all = append(all, placeOf(text))
		}
		return all
	}
	words := data.Entries[string](plain)
	rule := &Rule{
		Name: value.Path().String(), Code: diag.Code(words["code"]), Severity: cmp.Or(diag.Severity(words["severity"]), diag.Error),
		Message: words["message"], Hint: words["hint"], Blame: places("blame"), Unused: places("unused"),
	}
	if rule.Code == "" && rule.Unused == nil {
		return nil, nil // it lists nothing as unused
	}
	return rule, nil
}

// enforceRule checks a rule against #Rule, as far as its fields have values.
func (a *Addon) enforceRule(name string, value cue.Value) []Fault {
	fields, err := value.Fields()
	if err != nil {
		return a.faultsOf(err)
	}
	plain, path, definition := data.Map{}, data.Keys("rules", name), contract().codedRule
	var unknown []data.Path
	for fields.Next() {
		field := fields.Selector().Unquoted()
		if plain[field], err = cuepkg.Plain(fields.Value()); err != nil {
			unknown = append(unknown, path.Key(field))
		}
		if field == "unused" {
			definition = contract().unusedRule
		}
	}
	// A condition among its fields may be undecided, and hold those that are missing.
	if value.Err() != nil {
		unknown = append(unknown, path)
	}
	return a.enforce(definition, value, path, plain, unknown...)
}
