package jsonschema

import (
	"fmt"
	"regexp"
	"slices"
	"strings"

	"cuelang.org/go/cue"
	"go.yaml.in/yaml/v3"

	"addgen.dev/addgen/internal/data"
	"addgen.dev/addgen/internal/document"
	"addgen.dev/addgen/internal/schema"
)

// What the texts of YAML's numbers and booleans are made of.
const (
	numberLetters  = "0123456789+-._xXoOabcdefABCDEFinIN"
	booleanLetters = "truefalsynoTRUEFALSYNO"
)

// oldNumber matches the numbers that are strings in YAML 1.2, such as 10_000.
const oldNumber = `^[-+]?([0-9][0-9.]*_[0-9._]*|0b[01_]+)$`

// describeForms describes a type that is not one kind of collection.
func describeForms(t *schema.Type, at nesting) *node {
	var alternatives []*node
	var constants []any
	for _, form := range t.Forms() {
		if form.Kinds == cue.TopKind {
			return &node{}
		}
		if form.Kinds == cue.StructKind && t.AsMap() != nil {
			alternatives = append(alternatives, describeMap(t.AsMap(), at))
			continue
		}
		if !form.IsConstant {
			alternatives = append(alternatives, describeForm(form, t.Kinds())...)
			continue
		}
		for _, spelling := range spellings(form.Constant) {
			constants = data.AppendNew(constants, spelling)
		}
	}
	message := "must be " + t.Expectation()
	if t.Secret() && t.Reference() != nil {
		alternatives = append(alternatives, describeMap(t.Reference(), at))
		message += ", {fromEnv: NAME} or {fromFile: PATH}"
	}
	if constants != nil {
		alternatives = append(alternatives, &node{Enum: constants})
	}
	alternatives = flatten(alternatives)
	for _, n := range alternatives {
		n.explainWith(message)
	}
	if len(alternatives) == 1 {
		return alternatives[0]
	}
	return &node{AnyOf: alternatives}
}

// spellings returns a constant, and what a YAML reader may make of it if it has no quotes.
func spellings(constant any) []any {
	all := []any{constant}
	text, isText := constant.(string)
	for _, truth := range []bool{true, false} {
		for _, word := range document.BooleanWords(truth) {
			switch constant {
			case truth:
				all = append(all, word)
			case word:
				all = append(all, truth)
			}
		}
	}
	var read any
	mayBeOther := isText && (strings.Trim(text, numberLetters) == "" || strings.Trim(text, booleanLetters) == "")
	if mayBeOther && yaml.Unmarshal([]byte(text), &read) == nil {
		switch read := read.(type) {
		case int:
			all = append(all, int64(read))
		case bool:
			all = append(all, read)
		case float64:
			if read-read == 0 { // JSON has no infinity
				all = append(all, read)
			}
		}
	}
	return all
}

// describeForm returns a node for each JSON type in which a form can be written.
// A type that takes a kind as such, which all says, does not read it as text.
func describeForm(form schema.Form, all cue.Kind) []*node {
	var nodes []*node
	add := func(kind string) *node {
		nodes = append(nodes, &node{Type: []string{kind}})
		return nodes[len(nodes)-1]
	}
	if form.Kinds&cue.StringKind != 0 {
		text := add("string")
		text.addLimits(form.Limits)
		if all&cue.NumberKind == 0 && mayConsistOf(form, numberLetters) {
			add("number")
		} else if all&cue.FloatKind == 0 && mayConsistOf(form, numberLetters) {
			add("number").Not = &node{Type: []string{"integer"}}
		}
		if all&cue.BoolKind == 0 && mayConsistOf(form, booleanLetters) {
			add("boolean")
		}
	}
	if form.Kinds&cue.NumberKind != 0 {
		kind := "number"
		if form.Kinds&cue.FloatKind == 0 {
			kind = "integer"
		}
		add(kind).addLimits(form.Limits)
		add("string").Pattern = oldNumber
	}
	if form.Kinds&cue.BoolKind != 0 {
		add("boolean")
		add("string").Pattern = "^(" + strings.Join(slices.Concat(document.BooleanWords(true), document.BooleanWords(false)), "|") + ")$"
	}
	if form.Kinds&cue.ListKind != 0 {
		add("array")
	}
	if form.Kinds&cue.StructKind != 0 {
		add("object")
	}
	return nodes
}

// mayConsistOf reports false only if no string of a form is made of these letters alone.
func mayConsistOf(form schema.Form, letters string) bool {
	return !slices.ContainsFunc(form.Limits, func(limit schema.Limit) bool {
		return limit.Op == cue.RegexMatchOp && !canMatchWith(parsePatternOf(limit), letters)
	})
}

func (n *node) addLimits(limits []schema.Limit) {
	isText := n.Type[0] == "string"
	for _, limit := range limits {
		switch re := parsePatternOf(limit); {
		case limit.Op == cue.CallOp:
			n.addValidator(limit)
		case limit.Op == cue.NotEqualOp && limit.Operand == "":
			n.MinLength = max(n.MinLength, 1)
		case limit.Op == cue.NotEqualOp && limit.Operand != nil:
			n.exclude(&node{Enum: []any{limit.Operand}})
		case re != nil && limit.Op == cue.NotRegexMatchOp:
			n.exclude(&node{Type: n.Type[:1:1], Pattern: ecma(re)})
		case re != nil && n.Pattern == "":
			n.Pattern = ecma(re)
		case re != nil:
			n.AllOf = append(n.AllOf, &node{Pattern: ecma(re)})
		case !isText:
			n.addBound(limit)
		}
	}
}

func (n *node) exclude(other *node) { n.AllOf = append(n.AllOf, &node{Not: other}) }

func (n *node) addBound(limit schema.Limit) {
	bound := n
	if n.bound(limit.Op) != nil && *n.bound(limit.Op) != nil {
		bound = &node{}
		n.AllOf = append(n.AllOf, bound)
	}
	if keyword := bound.bound(limit.Op); keyword != nil {
		*keyword = limit.Operand
	}
}

func (n *node) bound(op cue.Op) *any {
	switch op {
	case cue.GreaterThanEqualOp:
		return &n.Minimum
	case cue.GreaterThanOp:
		return &n.ExclusiveMinimum
	case cue.LessThanEqualOp:
		return &n.Maximum
	case cue.LessThanOp:
		return &n.ExclusiveMaximum
	}
	return nil
}

// addValidator knows the validators that JSON Schema has a keyword for. Any other is left to addgen.
func (n *node) addValidator(limit schema.Limit) {
	n.Unique = n.Unique || limit.Operand == "list.UniqueItems()"
	for call, pattern := range map[string]string{"strings.HasPrefix(%q)": "^%s", "strings.HasSuffix(%q)": "%s$", "strings.Contains(%q)": "%s"} {
		var text string
		if _, err := fmt.Sscanf(fmt.Sprint(limit.Operand), call, &text); err == nil {
			n.AllOf = append(n.AllOf, &node{Pattern: fmt.Sprintf(pattern, regexp.QuoteMeta(text))})
		}
	}
	for call, keyword := range map[string]*int{
		"strings.MinRunes(%d)": &n.MinLength, "strings.MaxRunes(%d)": &n.MaxLength,
		"list.MinItems(%d)": &n.MinItems, "list.MaxItems(%d)": &n.MaxItems,
	} {
		_, _ = fmt.Sscanf(fmt.Sprint(limit.Operand), call, keyword) // another call sets nothing
	}
}

// flatten joins alternatives of different types into one node, for which editors
// have the clearest messages. That is sound, as each keyword applies to one type.
func flatten(alternatives []*node) []*node {
	var flat []*node
	for _, n := range alternatives {
		i := slices.IndexFunc(flat, n.canJoin)
		if i < 0 {
			flat = append(flat, n)
			continue
		}
		joined := flat[i]
		joined.Type = append(joined.Type, n.Type[0])
		joined.AllOf = append(joined.AllOf, n.AllOf...)
		switch n.Type[0] {
		case "string":
			joined.Pattern, joined.MinLength, joined.MaxLength = n.Pattern, n.MinLength, n.MaxLength
		case "number", "integer":
			joined.Minimum, joined.ExclusiveMinimum = n.Minimum, n.ExclusiveMinimum
			joined.Maximum, joined.ExclusiveMaximum = n.Maximum, n.ExclusiveMaximum
		case "object":
			joined.Properties, joined.AdditionalProperties = n.Properties, n.AdditionalProperties
		}
	}
	return flat
}

func (n *node) canJoin(other *node) bool {
	isPlain := func(n *node) bool { return n.Type != nil && n.Not == nil }
	family := func(kind string) string { return strings.Replace(kind, "integer", "number", 1) }
	return isPlain(n) && isPlain(other) &&
		!slices.ContainsFunc(other.Type, func(kind string) bool { return family(kind) == family(n.Type[0]) })
}

func (n *node) explainWith(message string) {
	n.ErrorMessage = message
	for _, part := range n.AllOf {
		part.ErrorMessage = message
	}
}
