package addon

import (
	"encoding/json"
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
	Name     string        `json:"-"`
	Code     diag.Code     `json:"code"`
	Severity diag.Severity `json:"severity"`
	Message  string        `json:"message"`
	Hint     string        `json:"hint"`
	Blame    []Place       `json:"blame"`
	Unused   []Place       `json:"unused"`
}

// A Place is a parameter or a cluster fact that a rule names. It is parsed
// with the rule, which a fleet shares.
type Place struct {
	// Path starts at the instance's top for a fact, and else at the addon's entry.
	Path   data.Path
	IsFact bool
}

// UnmarshalText takes what is no path as one key.
func (p *Place) UnmarshalText(text []byte) error {
	name := string(text)
	*p = Place{data.Keys(name), strings.HasPrefix(name, "cluster.")}
	if path, err := data.ParsePath(name); err == nil {
		p.Path = path
	}
	return nil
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
		rule, applies, err := readRule(entries.Value())
		if err != nil {
			found.faults = append(found.faults, a.faultsOf(err)...)
		} else if applies {
			rule.Name = entries.Value().Path().String()
			found.rules = append(found.rules, rule)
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

func readRule(value cue.Value) (rule Rule, applies bool, err error) {
	when := value.LookupPath(cue.MakePath(cue.Str("when")))
	if !when.Exists() {
		return rule, false, errors.Newf(value.Pos(), "a rule needs a condition in `when`")
	}
	if kind := when.Kind(); kind != cue.BottomKind && kind != cue.BoolKind {
		return rule, false, errors.Newf(when.Pos(), "`when` must be true or false, and this is of type %v", kind)
	}
	if applies, err = when.Bool(); !applies {
		if err != nil && when.Validate() == nil && lacksParameter(err) {
			err = nil
		}
		return rule, false, err
	}
	rule.Severity = diag.Error
	if err := decode(value, &rule); err != nil {
		return rule, false, err
	}
	if rule.Message == "" || (rule.Code == "") == (rule.Unused == nil) || rule.Severity != diag.Error && rule.Severity != diag.Warning {
		return rule, false, errors.Newf(value.Pos(), "a rule needs a message, and either `code` and `blame` or `unused`; its severity is error or warning")
	}
	return rule, true, nil
}

// decode fills a rule from a value, in a third of the time that cue.Value.Decode takes.
func decode(value cue.Value, rule *Rule) error {
	plain, err := cuepkg.Plain(value)
	if err != nil {
		return err
	}
	text, _ := json.Marshal(plain) // plain values always encode
	if err := json.Unmarshal(text, rule); err != nil {
		return errors.Newf(value.Pos(), "%v has a field of the wrong type", value.Path())
	}
	return nil
}
