package cueschema

import (
	"encoding/json"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"cuelang.org/go/cue"
	"cuelang.org/go/cue/ast"
	"cuelang.org/go/cue/literal"

	"addgen.dev/addgen/internal/schema"
)

// A writer writes types as CUE.
type writer struct {
	strings.Builder
	imports map[string]bool
}

// A nesting is how deep a value stands, and whether in a list, which no other layer can complete.
type nesting struct {
	depth  int
	inList bool
}

func (p nesting) entry() nesting { return nesting{p.depth + 1, p.inList} }
func (p nesting) indent() string { return strings.Repeat("\t", p.depth) }

// validatorPackages are the standard packages whose validators are carried over.
func validatorPackages() []string { return []string{"list", "math", "net", "strings", "time"} }

func (w *writer) separate(index int) {
	if index > 0 {
		w.WriteString("\n")
	}
}

func (w *writer) comment(doc string, at nesting) {
	for line := range strings.Lines(doc) {
		w.WriteString(at.indent() + strings.TrimSpace("// "+line) + "\n")
	}
}

func (w *writer) label(name, doc, suffix string, at nesting) {
	w.comment(doc, at)
	// Without quotes, such a label would hide what the types refer to, or be no label.
	taken := append(validatorPackages(), "string", "int", "float", "number", "bool", "null", "true", "false", "for", "if", "let", "error")
	if !ast.IsValidIdent(name) || strings.ContainsAny(name[:1], "_#") || slices.Contains(taken, name) {
		name = literal.Label.Quote(name)
	}
	w.WriteString(at.indent() + name + suffix)
}

func (w *writer) reference(name, doc, target string, at nesting) {
	w.label(name, doc, "?: "+target+"\n", at)
}

func (w *writer) field(field schema.Field, at nesting) {
	doc := field.Doc()
	if fallback, ok := field.ShownDefault(); ok {
		doc = strings.TrimSpace(doc + "\nDefault: " + constant(fallback))
	}
	switch {
	case field.Inherited && field.PerContainer() != nil:
		w.label(field.Name, doc, "?: null | {\n", at)
		for i, container := range field.Fields() {
			w.separate(i)
			w.reference(container.Name, "", sharedName(field.Name), at.entry())
		}
		if len(field.Patterns()) > 0 {
			w.WriteString(at.entry().indent() + "[string]: " + sharedName(field.Name) + "\n")
		}
		w.refuseOthers(field.Type, at.entry())
		w.WriteString(at.indent() + "}\n")
		return
	case field.Inherited:
		w.reference(field.Name, doc, sharedName(field.Name), at)
		return
	case at.inList && field.Needed():
		w.label(field.Name, doc, "!: ", at)
	default:
		w.label(field.Name, doc, "?: null | ", at)
	}
	w.value(field.Type, at)
	w.WriteString("\n")
}

func (w *writer) value(t *schema.Type, at nesting) {
	switch {
	case t.Recurs() || at.depth > schema.MaxDepth:
		w.WriteString("_")
	case t.Kinds() == cue.StructKind:
		w.structure(t, at)
	case t.Item() != nil:
		w.list(t, at)
	default:
		w.forms(t)
		switch {
		case t.Secret() && t.Reference() != nil:
			w.WriteString(" | ")
			w.structure(t.Reference(), at)
		case t.AsMap() != nil:
			w.WriteString(" | ")
			w.structure(t.AsMap(), at)
		default:
			// This takes the place of an error for each alternative.
			w.WriteString(" | error(" + constant("must be "+t.Expectation()) + ")")
		}
	}
}

func (w *writer) structure(t *schema.Type, at nesting) {
	// A map with nothing declared may be a choice between maps, which is left to addgen.
	if len(t.Fields())+len(t.Patterns()) == 0 {
		w.WriteString("{...}")
		return
	}
	w.WriteString("{\n")
	inside := at.entry()
	for i, field := range t.Fields() {
		w.separate(i)
		w.field(field, inside)
	}
	for i, pattern := range t.Patterns() {
		w.separate(len(t.Fields()) + i)
		w.WriteString(inside.indent() + "[")
		if pattern.Key == nil {
			w.WriteString("string")
		} else {
			w.forms(pattern.Key)
		}
		w.WriteString("]: null | ")
		w.value(pattern.Value, inside)
		w.WriteString("\n")
	}
	if t.Open() {
		w.WriteString(inside.indent() + "...\n")
	} else {
		w.refuseOthers(t, inside)
	}
	w.WriteString(at.indent() + "}")
}

// refuseOthers closes a map in so many words, since a definition that a file embeds closes nothing.
func (w *writer) refuseOthers(t *schema.Type, at nesting) {
	var names []string
	for _, field := range t.Fields() {
		names = append(names, field.Name)
	}
	others := []string{noneOf(names)}
	for _, pattern := range t.Patterns() {
		if pattern.Key == nil {
			return
		}
		for _, form := range pattern.Key.Forms() {
			if len(form.Limits) == 0 || form.Limits[0].Op != cue.RegexMatchOp {
				return
			}
			others = append(others, "!~"+constant(form.Limits[0].Operand))
		}
	}
	w.WriteString("\n" + at.indent() + "[" + strings.Join(others, " & ") + "]: error(\"unknown field\")\n")
}

// noneOf returns the constraint that a key is none of names.
func noneOf(names []string) string {
	quoted := make([]string, len(names))
	for i, name := range names {
		quoted[i] = regexp.QuoteMeta(name)
	}
	return "!~" + constant("^("+strings.Join(quoted, "|")+")$")
}

func (w *writer) list(t *schema.Type, at nesting) {
	w.WriteString("[...(")
	w.value(t.Item(), nesting{at.depth, true})
	w.WriteString(")]")
	if t.AddsUp() {
		w.WriteString(` | [{"$patch"!: "replace", [!="$patch"]: error("unknown field")}, ...(`)
		w.value(t.Item(), nesting{at.depth, true})
		w.WriteString(")]")
	} else if t.NeedsItems() {
		w.WriteString(" & [_, ...]")
	}
}

func (w *writer) forms(t *schema.Type) {
	var alternatives []string
	for _, form := range t.Forms() {
		isMap := form.Kinds == cue.StructKind && t.AsMap() != nil // written in full by the caller
		if text := w.form(form); !isMap && !slices.Contains(alternatives, text) {
			alternatives = append(alternatives, text)
		}
	}
	if alternatives == nil {
		alternatives = []string{"_"}
	}
	w.WriteString(strings.Join(alternatives, " | "))
}

func (w *writer) form(form schema.Form) string {
	if form.IsConstant {
		return constant(form.Constant)
	}
	parts := []string{kinds(form.Kinds)}
	for _, limit := range form.Limits {
		if limit.Op != cue.CallOp {
			parts = append(parts, comparison(limit))
			continue
		}
		call := fmt.Sprint(limit.Operand)
		if name, _, _ := strings.Cut(call, "."); slices.Contains(validatorPackages(), name) {
			parts = append(parts, call)
			if w.imports == nil {
				w.imports = map[string]bool{}
			}
			w.imports[name] = true
		}
	}
	return strings.Join(parts, " & ")
}

func comparison(limit schema.Limit) string {
	operand := constant(limit.Operand)
	if limit.Op == cue.LessThanOp && operand[0] == '-' {
		operand = "(" + operand + ")" // "<-" is one token
	}
	return limit.Op.String() + operand
}

func kinds(all cue.Kind) string {
	var names []string
	for _, kind := range []struct {
		cue.Kind
		name string
	}{
		{cue.TopKind, "_"}, {cue.StringKind, "string"}, {cue.NumberKind, "number"}, {cue.IntKind, "int"},
		{cue.FloatKind, "float"}, {cue.BoolKind, "bool"}, {cue.ListKind, "[...]"}, {cue.StructKind, "{...}"},
	} {
		if all&kind.Kind == kind.Kind {
			names = append(names, kind.name)
			all &^= kind.Kind
		}
	}
	switch len(names) {
	case 0:
		return "_"
	case 1:
		return names[0]
	}
	return "(" + strings.Join(names, " | ") + ")"
}

func constant(value any) string {
	if text, isText := value.(string); isText {
		return literal.String.Quote(text)
	}
	text, _ := json.Marshal(value) // plain values always encode, and JSON is CUE
	return string(text)
}
