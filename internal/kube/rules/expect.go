package rules

import (
	"slices"
	"strings"

	"addgen.dev/addgen/internal/data"
	"addgen.dev/addgen/internal/diag"
)

// The methods in this file state what a field must be like. Each passes a field
// that is unset, so that "required" is said apart, and most return the field for chaining.

// required refuses a field that is unset or empty.
func (f *field) required() *field {
	switch {
	case !f.isSet():
		f.refuse("%s is required", f.fullName())
	case f.isEmpty():
		f.refuse("%s must not be empty", f.fullName())
	}
	return f
}

// require refuses each of the keys that is unset or empty.
func (f *field) require(keys ...string) {
	for _, key := range keys {
		f.get(key).required()
	}
}

// requiredWhen refuses an empty field that the value of cause makes necessary.
func (f *field) requiredWhen(cause *field) *field {
	if f.isEmpty() {
		f.refuse("%s is required when %s", f.fullName(), cause.state()).because(cause)
	}
	return f
}

// forbiddenWhen refuses a field that the value of cause rules out, unless it is empty.
func (f *field) forbiddenWhen(cause *field) {
	if !f.isEmpty() {
		f.excludedBy(cause)
	}
}

// excludedBy refuses a field that the value of cause rules out, even if it is empty.
func (f *field) excludedBy(cause *field) {
	if f.isSet() && cause.value != (unreadable{}) {
		f.refuse("%s cannot be set when %s", f.fullName(), cause.state()).
			hint("remove %s, or change %s", f.name(), cause.name()).because(cause).onKey()
	}
}

// needs refuses a field that is set although cause is not as wanted: `"Local"`.
func (f *field) needs(cause *field, wanted string) {
	if f.isSet() && cause.value != (unreadable{}) {
		f.refuse("%s can be set only when %s is %s, but %s", f.name(), cause.name(), wanted, cause.state()).because(cause).onKey()
	}
}

// state describes a field as the cause of a rule: `type is "Local"`.
func (f *field) state() string {
	switch {
	case !f.isSet():
		return f.name() + " is not set"
	case f.size() > 0:
		return f.name() + " is set"
	}
	return f.name() + " is " + f.shown()
}

// oneOf refuses a string other than the choices. An empty one selects the default.
func (f *field) oneOf(choices ...string) *field {
	if !f.isEmpty() {
		f.exactlyOneOf(choices...)
	}
	return f
}

// exactlyOneOf is oneOf for a field where the server does not take "" for unset.
func (f *field) exactlyOneOf(choices ...string) *field {
	if text, isText := f.value.(string); isText && !slices.Contains(choices, text) {
		f.mustBe("%s", diag.Choices(choices)).suggest(diag.Nearest(text, choices))
	}
	return f
}

// requiredOneOf is oneOf for a field without a default.
func (f *field) requiredOneOf(choices ...string) *field {
	if !f.isSet() {
		f.mustBe("%s", diag.Choices(choices))
	}
	return f.exactlyOneOf(choices...)
}

// between refuses a number outside the bounds.
func (f *field) between(least, most int64) *field {
	if number, ok := f.integer(); ok && (number < least || number > most) {
		f.mustBe("between %d and %d", least, most)
	}
	return f
}

// requiredBetween is between for a number that the server reads as 0 when it is unset.
func (f *field) requiredBetween(least, most int64) *field {
	if !f.isSet() {
		f.mustBe("between %d and %d", least, most)
	}
	return f.between(least, most)
}

// atLeast refuses a number below least.
func (f *field) atLeast(least int64) *field {
	if f.integerOr(least) < least {
		f.mustBe("at least %d", least)
	}
	return f
}

// notNegative refuses a number below zero under each of the keys.
func (f *field) notNegative(keys ...string) {
	for _, key := range keys {
		f.with(key, func(number *field) { number.atLeast(0) })
	}
}

// atMostItems refuses a longer list or map.
func (f *field) atMostItems(most int) *field {
	if f.size() > most {
		f.refuse("%s has %d entries, and at most %d are allowed", f.fullName(), f.size(), most)
	}
	return f
}

// atMostBytes refuses a longer string.
func (f *field) atMostBytes(most int) *field {
	if length := len(f.text()); length > most {
		f.refuse("%s is %d characters long, and at most %d are allowed", f.fullName(), length, most)
	}
	return f
}

// trimmed refuses a string that starts or ends with white space.
func (f *field) trimmed() *field {
	if text := f.text(); text != strings.TrimSpace(text) {
		f.mustBe("free of leading and trailing spaces").suggest(strings.TrimSpace(text))
	}
	return f
}

// atMostOneKey refuses a map that sets several of the keys, and returns how many it sets.
func (f *field) atMostOneKey(keys ...string) int {
	var first *field
	count := 0
	for _, key := range keys {
		if !f.has(key) {
			continue
		}
		count++
		if first == nil {
			first = f.get(key)
		} else {
			f.get(key).refuse("%s cannot have both %s and %s", f.name(), first.name(), key).
				hint("keep one of them").because(first).onKey()
		}
	}
	return count
}

// exactlyOneKey refuses a map that sets none or several of the keys.
func (f *field) exactlyOneKey(keys ...string) {
	if f.atMostOneKey(keys...) == 0 && (f.isMap() || !f.isSet()) {
		f.refuse("%s needs one of %s", f.name(), diag.OneOf(keys))
	}
}

// A distinct holds the first field seen for each value that must not repeat.
type distinct map[string]*field

// add refuses a string that was seen before.
func (d distinct) add(f *field) {
	if first := d.earlier(f.text(), f); first != nil && f.text() != "" {
		f.refuse("%s %s is used twice", f.fullName(), f.shown()).hint("rename or remove one of them").because(first)
	}
}

// earlier returns the field that was seen under key before f, or nil.
func (d distinct) earlier(key string, f *field) *field {
	first := d[key]
	if first == nil {
		d[key] = f
	}
	return first
}

// refersTo refuses a name that is none of the pod's targets, which a message calls noun.
func (f *field) refersTo(targets distinct, noun string) {
	if name := f.text(); name != "" && targets[name] == nil {
		names := slices.DeleteFunc(data.SortedKeys(targets), func(name string) bool { return name == "" })
		finding := f.refuse("the pod has no %s named %s", noun, f.shown())
		if len(names) > 0 {
			finding.hint("it has %s", diag.AllOf(names)).suggest(diag.Nearest(name, names))
		}
	}
}

// eachOneOf refuses the items of a list that are none of the choices.
func (f *field) eachOneOf(choices ...string) *field {
	for _, item := range f.items() {
		item.exactlyOneOf(choices...)
	}
	return f
}

// withoutRepeats refuses the strings that a list holds twice.
func (f *field) withoutRepeats() *field {
	seen := distinct{}
	for _, item := range f.items() {
		if first := seen.earlier(item.text(), item); first != nil && item.isText() {
			item.refuse("%s lists %s twice", f.name(), item.shown()).because(first)
		}
	}
	return f
}
