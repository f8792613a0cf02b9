package jsonschema

import (
	"regexp"
	"slices"
	"strings"

	"cuelang.org/go/cue"

	"addgen.dev/addgen/internal/schema"
)

// A nesting is where a value stands, as far as that decides what a layer may put there.
type nesting struct {
	depth int
	// inList is set at and below a list's item, which no other layer can complete.
	inList bool
	// item is set for the item itself, where null removes nothing.
	item bool
}

func (p nesting) entry() nesting  { return nesting{depth: p.depth + 1, inList: p.inList} }
func (p nesting) inItem() nesting { return nesting{depth: p.depth + 1, inList: true, item: true} }

func describe(t *schema.Type, at nesting) *node {
	if t.Recurs() || at.depth > schema.MaxDepth {
		return &node{}
	}
	var n *node
	switch t.Kinds() {
	case cue.StructKind:
		n = describeMap(t, at)
	case cue.ListKind:
		n = describeList(t, at)
	default:
		n = describeForms(t, at)
	}
	if !at.item {
		n.allowNull()
	}
	n.Description = unwrap(t.Doc())
	return n
}

// unwrap joins the lines of each paragraph, since editors wrap them anew.
func unwrap(comment string) string {
	paragraphs := strings.Split(comment, "\n\n")
	for i, paragraph := range paragraphs {
		paragraphs[i] = strings.ReplaceAll(paragraph, "\n", " ")
	}
	return strings.Join(paragraphs, "\n\n")
}

func (n *node) allowNull() {
	switch {
	case n.AnyOf != nil:
		n.AnyOf[0].allowNull()
	case n.Enum != nil && !slices.Contains(n.Enum, nil):
		n.Enum = append(n.Enum, nil)
	case n.Type != nil && !slices.Contains(n.Type, "null"):
		n.Type = append(n.Type, "null")
	}
}

func describeList(t *schema.Type, at nesting) *node {
	n := &node{Type: []string{"array"}}
	if item := t.Item(); item != nil {
		n.Items = describe(item, at.inItem())
	}
	// One layer's part of a list that adds up need not have the length of the whole.
	if t.AddsUp() && n.Items != nil {
		n.Items = &node{AnyOf: []*node{n.Items, {
			Description: "As the first item, drops the items of earlier layers.",
			Type:        []string{"object"}, Required: []string{"$patch"}, AdditionalProperties: false,
			Properties: map[string]*node{"$patch": {Enum: []any{"replace"}}},
		}}}
		return n
	}
	if t.NeedsItems() {
		n.MinItems = 1
	}
	if forms := t.Forms(); len(forms) == 1 {
		for _, limit := range forms[0].Limits {
			n.addValidator(limit)
		}
	}
	return n
}

func describeMap(t *schema.Type, at nesting) *node {
	n := &node{Type: []string{"object"}, Properties: map[string]*node{}}
	for _, field := range t.Fields() {
		n.Properties[field.Name] = describeField(field, at.entry())
		if at.inList && field.Needed() {
			n.Required = append(n.Required, field.Name)
		}
	}
	// A map with nothing declared may be a choice between maps, which addgen leaves to CUE.
	if !t.Open() && len(t.Fields())+len(t.Patterns()) > 0 {
		n.AdditionalProperties = false
	}
	for _, pattern := range t.Patterns() {
		n.addEntries(pattern, at.entry())
	}
	return n
}

// describeField refers to $defs for a common setting.
func describeField(field schema.Field, at nesting) *node {
	if !field.Inherited {
		n := describe(field.Type, at)
		n.Default, _ = field.ShownDefault()
		return n
	}
	shared := &node{Ref: "#/$defs/" + field.Name}
	if field.PerContainer() == nil {
		return shared
	}
	n := &node{Description: unwrap(field.Doc()), Type: []string{"object", "null"}, Properties: map[string]*node{}, AdditionalProperties: false}
	if len(field.Patterns()) > 0 {
		n.AdditionalProperties = shared
	}
	for _, container := range field.Fields() {
		n.Properties[container.Name] = shared
	}
	return n
}

func (n *node) addEntries(pattern schema.Pattern, at nesting) {
	value := describe(pattern.Value, at)
	switch keys, other := keyPattern(pattern.Key), n.AdditionalProperties; {
	case keys != "":
		if n.PatternProperties == nil {
			n.PatternProperties = map[string]*node{}
		}
		n.PatternProperties[keys] = value
	case other == false:
		n.AdditionalProperties = value
	case other != nil:
		n.AdditionalProperties = &node{AnyOf: []*node{other.(*node), value}}
	}
}

// keyPattern returns a regular expression that all keys of a type match, or "" if it has none.
func keyPattern(key *schema.Type) string {
	if key == nil {
		return ""
	}
	var alternatives []string
	for _, form := range key.Forms() {
		i := slices.IndexFunc(form.Limits, func(l schema.Limit) bool { return l.Op == cue.RegexMatchOp })
		switch name, isName := form.Constant.(string); {
		case isName:
			alternatives = append(alternatives, "^"+regexp.QuoteMeta(name)+"$")
		case i >= 0:
			alternatives = append(alternatives, "(?:"+form.Limits[i].Operand.(string)+")")
		default:
			return ""
		}
	}
	if re := parsePattern(strings.Join(alternatives, "|")); re != nil {
		return ecma(re)
	}
	return ""
}
