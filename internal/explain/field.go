package explain

import (
	"fmt"
	"strings"

	"cuelang.org/go/cue"

	"addgen.dev/addgen/internal/data"
	"addgen.dev/addgen/internal/schema"
)

// What stands for a map's key in the name of a field below it.
const (
	anyContainer = "CONTAINER"
	anyKey       = "KEY"
)

func fieldPage(title string, field schema.Field) *Page {
	page := &Page{title: title, fields: itemOf(field.Type).Fields()}
	for text := range strings.SplitSeq(field.Doc(), "\n\n") {
		if text != "" {
			page.add(paragraph(text))
		}
	}
	if field.Name != "" || len(field.Fields()) == 0 {
		page.add(factsOf(field))
	}
	if inside := termsInside(field.Type, "", 0); len(inside) > 0 {
		page.add(heading("Fields"), inside)
	}
	return page
}

func factsOf(field schema.Field) bullets {
	facts := bullets{"Takes " + takes(field.Type) + "."}
	if fallback, ok := field.ShownDefault(); ok {
		facts = append(facts, "Default: "+literal(fallback))
	} else if isRequired(field) {
		facts = append(facts, "Required.")
	}
	if field.Secret() {
		facts = append(facts, "A secret: it lands only in a Secret, and no message shows it.")
	}
	for _, form := range itemOf(field.Type).Forms() {
		for _, limit := range form.Limits {
			if limit.Op == cue.RegexMatchOp && form.Wording != "" {
				facts = append(facts, "Pattern: "+code(fmt.Sprint(limit.Operand)))
			}
		}
	}
	for _, attribute := range field.Attributes() {
		if name, ok := attribute.Upstream(); ok {
			facts = append(facts, fmt.Sprintf("In %s: %s", attribute.Name, code(name)))
		}
	}
	return facts
}

// isRequired leaves a map that only has required fields to those.
func isRequired(field schema.Field) bool {
	return field.Presence == schema.Required || len(field.Fields()) == 0 && field.Needed()
}

// itemOf returns the type of a list's items, or t if it is no list.
func itemOf(t *schema.Type) *schema.Type {
	if item := t.Item(); item != nil {
		return item
	}
	return t
}

// termsOf documents fields, each followed by those inside it.
func termsOf(fields []schema.Field, prefix string, depth int) terms {
	var all terms
	for _, field := range fields {
		term := term{name: prefix + data.Keys(field.Name).String(), takes: takes(field.Type), doc: field.Doc()}
		if fallback, ok := field.ShownDefault(); ok {
			term.fallback = literal(fallback)
		} else if isRequired(field) {
			term.fallback = "required"
		}
		inside := term.name + "."
		if field.Item() != nil {
			inside = term.name + "[]."
		}
		all = append(all, term)
		all = append(all, termsInside(field.Type, inside, depth+1)...)
	}
	return all
}

func termsInside(t *schema.Type, prefix string, depth int) terms {
	if t = itemOf(t); t.Recurs() && depth > 0 || depth > schema.MaxDepth {
		return nil
	}
	if entry := t.PerContainer(); entry != nil {
		return termsInside(entry, prefix+anyContainer+".", depth+1)
	}
	all := termsOf(t.Fields(), prefix, depth)
	for _, pattern := range t.Patterns() {
		all = append(all, termsInside(pattern.Value, prefix+anyKey+".", depth+1)...)
	}
	return all
}

// takes words a type, and what a collection of it holds.
func takes(t *schema.Type) string { return takesAt(t, 0) }

func takesAt(t *schema.Type, depth int) string {
	switch patterns := t.Patterns(); {
	case t.Recurs() && depth > 0, depth > schema.MaxDepth:
	case t.Secret():
		return t.Expectation() + ", `{fromEnv: NAME}` or `{fromFile: PATH}`"
	case t.Item() != nil && hasLimits(t):
		return t.Expectation() + ", each item " + takesAt(t.Item(), depth+1)
	case len(patterns) == 1 && hasLimits(t):
		return t.Expectation() + ", each value " + takesAt(patterns[0].Value, depth+1)
	case t.Item() != nil && t.Item().Kinds() == cue.StructKind && !t.NeedsItems():
		return "a list of maps"
	case t.Item() != nil && t.NeedsItems():
		return "a list of one or more, each " + takesAt(t.Item(), depth+1)
	case t.Item() != nil:
		return "a list, each item " + takesAt(t.Item(), depth+1)
	case t.PerContainer() != nil:
		return "for each container, " + takesAt(t.PerContainer(), depth+1)
	case len(t.Fields()) > 0 && (t.Open() || len(patterns) > 0):
		return "a map, also with further fields"
	case len(patterns) == 1 && patterns[0].Value.Kinds() == cue.StructKind:
		return "a map of maps"
	case len(patterns) == 1:
		return "a map, each value " + takesAt(patterns[0].Value, depth+1)
	}
	return t.Expectation()
}

func hasLimits(t *schema.Type) bool {
	return t.HasValidator() && len(t.Forms()) == 1 && len(t.Forms()[0].Limits) > 0
}

func literal(value any) string {
	text, _ := data.JSON(value, "") // a plain value always encodes
	return code(strings.TrimSpace(string(text)))
}
