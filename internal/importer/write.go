package importer

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"cuelang.org/go/cue"
	"cuelang.org/go/cue/ast"
	"cuelang.org/go/cue/format"
	"cuelang.org/go/cue/literal"

	"addgen.dev/addgen/internal/data"
	"addgen.dev/addgen/internal/diag"
	"addgen.dev/addgen/internal/pipeline"
	"addgen.dev/addgen/internal/schema"
	"addgen.dev/addgen/internal/tree"
)

// required stands for a value that is yet to be given. It holds the field's CUE type.
type required string

// write returns the text of the settled instance, with each note as a comment at its place.
func (r *run) write(final *pipeline.Cluster) ([]byte, error) {
	for _, value := range final.Values() {
		if t := r.typeAt(value.Path); value.Secret && value.Origin.Source != nil && value.Origin.File() != draftFile && (t == nil || !t.Secret()) {
			return nil, fmt.Errorf("%s is a secret, which import does not print\nadd it to the instance afterwards", value.Path)
		}
	}
	root := r.noteWork(r.plain(nil, final.Written), final.Diagnostics)
	w := writer{typeAt: r.typeAt, comments: map[string][]Note{}}
	for _, note := range r.sortedNotes() {
		place := note.Path.OutsideLists()
		for len(place) > 0 && data.At(root, place) == nil {
			place = place.Parent()
		}
		w.comments[place.String()] = append(w.comments[place.String()], note)
	}
	w.comment(fmt.Sprintf("Imported from %s: %s", r.From, strings.Join(r.Paths, ", ")))
	if slices.ContainsFunc(r.notes, func(note Note) bool { return note.Kind == Lost }) {
		w.comment("Each _todo line stops vet. Delete it once you have made up for the difference, or accept it.")
	}
	w.notes(nil)
	w.WriteString("\n")
	w.fields(nil, data.Get[data.Map](root))
	return format.Source([]byte(w.String()))
}

// plain returns the merged instance as plain data, with a reference in place of any secret that an override holds.
func (r *run) plain(path data.Path, node *tree.Node) any {
	t := r.typeAt(path)
	switch {
	case t != nil && t.Secret():
		value := node.Data()
		if node.Kind == tree.Scalar {
			value = reference(path[2:], "")
		}
		if name := data.Get[string](value, "fromEnv"); name != "" {
			r.note(Remark, path, diag.Span{}, fmt.Sprintf("export reads %s from the environment variable %s", path[2:], name))
		}
		return value
	case node.Kind != tree.Map:
		return typed(node, t)
	}
	fields := data.Map{}
	for _, field := range node.Fields {
		fields[field.Key] = r.plain(path.Key(field.Key), field.Node)
	}
	return fields
}

// noteWork notes what keeps the instance from passing vet, and returns it with its missing fields marked.
func (r *run) noteWork(root any, diagnostics []diag.Diagnostic) any {
	var placeholders []data.Path
	for _, a := range r.draft {
		if a.todo == "" || !data.Equal(data.At(root, a.path), a.value) {
			continue
		}
		placeholders = append(placeholders, a.path)
		if slices.ContainsFunc(diagnostics, func(d diag.Diagnostic) bool { return d.Severity == diag.Error && d.Path.HasPrefix(a.path) }) {
			r.note(ToDo, a.path, diag.Span{}, a.path.String()+": "+a.todo)
		} else { // the placeholder would pass
			r.note(Lost, a.owner(), diag.Span{}, a.path[len(a.owner()):].String()+": "+a.todo)
		}
	}
	for _, d := range diagnostics {
		if d.Severity != diag.Error || slices.ContainsFunc(placeholders, d.Path.HasPrefix) {
			continue
		}
		advice := d.Hint
		inList := slices.ContainsFunc(d.Path, func(s data.Step) bool { return s.InList })
		if t := r.typeAt(d.Path); d.Code == diag.MissingField && t != nil && !inList && data.At(root, d.Path) == nil {
			root, advice = data.With(root, d.Path, requiredOf(t)), "write it in the instance, or give --set "+diag.ShellWord(d.Path.String()+"=VALUE")
		}
		r.note(ToDo, d.Path, diag.Span{}, strings.TrimSuffix(d.Message+"; "+advice, "; "))
	}
	return root
}

func requiredOf(t *schema.Type) required {
	if kinds := t.Kinds(); !t.Secret() && (kinds == cue.StringKind || kinds == cue.IntKind) {
		return required(kinds.String())
	}
	return "_"
}

// A writer makes CUE text for the formatter to lay out.
type writer struct {
	strings.Builder
	typeAt   func(data.Path) *schema.Type
	comments map[string][]Note
	// stops counts the lines that make vet fail.
	stops int
}

func (w *writer) comment(text string) { w.WriteString("// " + diag.Printable(text) + "\n") }

func (w *writer) notes(path data.Path) {
	for _, note := range w.comments[path.String()] {
		if note.Kind != Lost {
			w.comment(note.comment())
			continue
		}
		w.stops++
		fmt.Fprintf(w, "_todo%d: error(%s)\n", w.stops, literal.String.Quote(diag.Printable(note.comment())))
	}
}

func (w *writer) fields(path data.Path, fields data.Map) {
	for _, key := range w.order(path, fields) {
		w.notes(path.Key(key))
		w.field(path.Key(key), fields[key])
		w.WriteString("\n")
	}
}

// order puts scalars before collections, and each in the order of the schema.
func (w *writer) order(path data.Path, fields data.Map) []string {
	ranks := map[string]int{}
	if t := w.typeAt(path); t != nil {
		for i, field := range t.Fields() {
			ranks[field.Name] = i - len(t.Fields())
		}
	}
	bulk := func(key string) int {
		switch fields[key].(type) {
		case data.Map:
			return 2
		case []any:
			return 1
		}
		return 0
	}
	keys := data.SortedKeys(fields)
	slices.SortStableFunc(keys, func(a, b string) int { return cmp.Or(cmp.Compare(bulk(a), bulk(b)), cmp.Compare(ranks[a], ranks[b])) })
	return keys
}

// field writes a map of one entry as `a: b: 1`, below the level of addons and where no comment comes between.
func (w *writer) field(path data.Path, value any) {
	key := path.LastKey()
	if ast.StringLabelNeedsQuoting(key) {
		key = literal.Label.Quote(key)
	}
	if kind, isRequired := value.(required); isRequired {
		w.WriteString(key + "!: " + string(kind))
		return
	}
	w.WriteString(key + ": ")
	if fields := data.Get[data.Map](value); len(fields) == 1 && len(path) > 2 {
		if only := data.SortedKeys(fields)[0]; w.comments[path.Key(only).String()] == nil {
			w.field(path.Key(only), fields[only])
			return
		}
	}
	w.value(path, value)
}

func (w *writer) value(path data.Path, value any) {
	switch value := value.(type) {
	case data.Map:
		w.WriteString("{")
		if len(value) > 0 {
			w.WriteString("\n")
		}
		w.fields(path, value)
		w.WriteString("}")
	case []any:
		w.WriteString("[")
		for i, item := range value {
			if i > 0 {
				w.WriteString(", ")
			}
			w.value(path.Index(i), item)
		}
		w.WriteString("]")
	case string:
		w.WriteString(literal.String.WithOptionalTabIndent(1).Quote(value))
	case float64:
		w.WriteString(strconv.FormatFloat(value, 'f', -1, 64))
	case nil:
		w.WriteString("null")
	default:
		fmt.Fprint(w, value)
	}
}
