package addon

import (
	"cmp"
	"slices"
	"strings"

	"cuelang.org/go/cue"
	"cuelang.org/go/cue/ast"
	"cuelang.org/go/cue/errors"

	"addgen.dev/addgen/internal/cuepkg"
	"addgen.dev/addgen/internal/cuetext"
	"addgen.dev/addgen/internal/data"
	"addgen.dev/addgen/internal/diag"
)

// A Rule is one of an addon's rules that applies. The definition #Rule in cue/contract documents it.
type Rule struct {
	Name          string
	Code          diag.Code
	Severity      diag.Severity
	Message, Hint string
	Blame, Unused []FieldRef
	// Keys, if not nil, are those that may stand where the blamed path ends.
	Keys []string
	// key is the rule's label in its group.
	key string
}

// A FieldRef is a parameter, a cluster fact or an object's field that a rule names.
// It is parsed with the rule, which a fleet shares.
type FieldRef struct {
	// Path starts at the instance's top if FromTop, at an object if List is set, and else at the addon's entry.
	Path    data.Path
	FromTop bool
	// List and Index pick an object of the input output.
	List  string
	Index int
}

// isBeyond reports whether the place is in an object that the inputs lack.
func (p FieldRef) isBeyond(inputs Inputs) bool {
	return p.List != "" && p.Index >= len(data.Get[[]any](inputs, InputOutput, p.List))
}

// refOf takes what is no path as one key.
func (t *template) refOf(text string) FieldRef {
	path, err := data.ParsePath(text)
	if err != nil {
		path = data.Keys(text)
	}
	switch {
	case len(path) > 1 && path[0].Key == InputParamsOf && t.readsOutput():
		return FieldRef{Path: data.Keys("addons").Join(path[1:]), FromTop: true}
	case len(path) > 2 && path[0].Key == InputOutput && path[2].InList && t.readsOutput():
		return FieldRef{Path: path[3:], List: path[1].Key, Index: path[2].Index}
	}
	return FieldRef{Path: path, FromTop: strings.HasPrefix(text, "cluster.")}
}

// Rules returns the rules that apply to inputs, of the groups that do not read the output.
func (a *Addon) Rules(inputs Inputs) ([]Rule, []Fault) { return a.rulesOf(inputs, false) }

// OutputRules is [Addon.Rules] for the other groups.
func (a *Addon) OutputRules(inputs Inputs) ([]Rule, []Fault) { return a.rulesOf(inputs, true) }

func (a *Addon) rulesOf(inputs Inputs, overOutput bool) (rules []Rule, faults []Fault) {
	for _, group := range a.rules {
		if group.readsOutput() != overOutput {
			continue
		}
		result := group.evaluate(inputs, group.readRules)
		if a.Own && len(result.rules) > 0 {
			result.rules = group.redact(result.rules, inputs)
		}
		rules, faults = append(rules, result.rules...), append(faults, result.faults...)
	}
	return rules, faults
}

func (t *template) readRules(value cue.Value, picked data.Map) result {
	var found result
	a := t.addon
	entries, err := value.Fields()
	if err != nil {
		return result{faults: a.faultsOf(err)}
	}
	for entries.Next() {
		rule, faults := t.readRule(entries.Selector().Unquoted(), entries.Value())
		if rule != nil && slices.ContainsFunc(rule.Blame, func(ref FieldRef) bool { return ref.isBeyond(picked) }) {
			span, _ := a.locate(entries.Value(), data.Keys("blame"), true)
			rule, faults = nil, []Fault{a.fault(span, "blame names an object that the group did not read", "write output.KIND[INDEX].FIELD, with the object's index in output.KIND")}
		}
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

// checkLookup returns a fault if what is not set is no parameter, but an entry of one of the package's own tables.
func (a *Addon) checkLookup(err error) (faults []Fault) {
	at := cuetext.Innermost(errors.Errors(err)[0]).Position()
	for _, file := range a.syntax.Files {
		ast.Walk(file, func(node ast.Node) bool {
			from, _, label := selected(node)
			if label != nil && label.Pos().Compare(at) == 0 {
				for outer := from; outer != nil; outer, _, _ = selected(outer) {
					from = outer
				}
				if table, isName := from.(*ast.Ident); isName && isTopLevel(table) {
					faults = append(faults, a.fault(a.spanOfNode(label), table.Name+" has no such entry, so the rule cannot be decided", "add the entry, or test for it first with != _|_"))
				}
			}
			return file.Filename == at.Filename()
		}, nil)
	}
	return faults
}

// readRule returns nil for a rule that does not apply.
func (t *template) readRule(name string, value cue.Value) (*Rule, []Fault) {
	a, when := t.addon, cuepkg.Field(value, "when")
	applies, err := when.Bool()
	if err != nil && lacksParameter(err) && when.Validate() == nil {
		if applies = isAnyway(true, when); applies || isAnyway(false, when) {
			err = nil
		}
	}
	if applies || a.Own {
		if faults := a.enforceRule(name, value); faults != nil {
			return nil, faults
		}
	}
	switch {
	case err != nil && (when.Validate() != nil || !lacksParameter(err)):
		return nil, a.faultsOf(err)
	case err != nil && a.Own:
		return nil, a.checkLookup(err)
	case !applies:
		return nil, nil
	}
	plain, err := withoutCondition(value)
	if err != nil {
		return nil, a.faultsOf(err)
	}
	refs := func(field string) (all []FieldRef) {
		for _, text := range data.Items[string](plain, field) {
			all = append(all, t.refOf(text))
		}
		return all
	}
	words := data.Entries[string](plain)
	rule := &Rule{
		Name: value.Path().String(), key: name, Code: diag.Code(words["code"]), Severity: cmp.Or(diag.Severity(words["severity"]), diag.Error),
		Message: words["message"], Hint: words["hint"], Blame: refs("blame"), Unused: refs("unused"),
	}
	if keys := data.Get[any](plain, "keys"); keys != nil {
		rule.Keys = data.Items[string](keys)
	}
	if rule.Code == "" && rule.Unused == nil {
		return nil, nil // it lists nothing as unused
	}
	return rule, nil
}

// isAnyway reports whether a condition has that value whatever its unset parts are, as
// true || unset and false && unset have. CUE leaves them undecided, and the first would be lost in silence.
func isAnyway(want bool, when cue.Value) bool {
	if value, err := when.Bool(); err == nil {
		return value == want
	}
	is := func(side cue.Value) bool { return isAnyway(want, side) }
	switch op, sides := cuepkg.Expr(cue.Dereference(when)); {
	case op == cue.AndOp, op == cue.BooleanOrOp && want, op == cue.BooleanAndOp && !want: // & joins the condition with its type
		return slices.ContainsFunc(sides, is)
	case op == cue.BooleanOrOp, op == cue.BooleanAndOp:
		return is(sides[0]) && is(sides[1])
	}
	return false
}

// withoutCondition returns the other fields of a rule, as plain data.
func withoutCondition(rule cue.Value) (data.Map, error) {
	plain := data.Map{}
	fields, err := rule.Fields()
	for err == nil && fields.Next() {
		if key := fields.Selector().Unquoted(); key != "when" {
			plain[key], err = cuepkg.Plain(fields.Value())
		}
	}
	return plain, cmp.Or(err, rule.Err())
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
