package manifest

import (
	"bytes"
	"cmp"
	"slices"
	"sort"
	"strings"

	"addgen.dev/addgen/internal/credential"
	"addgen.dev/addgen/internal/data"
	"addgen.dev/addgen/internal/diag"
	"addgen.dev/addgen/internal/tree"
)

// Conceals reports whether a place may hold a Secret's data, in an object whose kind may be misspelled or missing.
func Conceals(kind string, path data.Path) bool {
	if slices.ContainsFunc(path, func(step data.Step) bool { return step.Key == "stringData" }) {
		return true
	}
	if kind != "" && diag.Nearest(kind, []string{"Secret"}) == "" && kind[0] <= 'Z' {
		return false
	}
	// Annotations can hold a copy of the data.
	harmless := []string{"apiVersion", "kind", "type", "immutable", "metadata.name", "metadata.namespace", "metadata.labels"}
	return !slices.ContainsFunc(harmless, func(field string) bool { return path.HasPrefix(data.Keys(strings.Split(field, ".")...)) })
}

// secrets is the source's [diag.Source.Secrets].
func (f File) secrets(window diag.Range) (hidden []diag.Range, known bool) {
	first := sort.Search(len(f.documents), func(i int) bool { return f.documents[i].End > window.Start })
	for _, d := range f.documents[first:] {
		if d.Start >= window.End {
			break
		} else if d.objects == nil || d.parsed().Root == nil {
			return nil, false
		}
		all := d.scalars()
		for _, s := range all[sort.Search(len(all), func(i int) bool { return all[i].End > window.Start }):] {
			if s.Start >= window.End {
				break
			} else if s.places == nil || slices.ContainsFunc(s.places, scalarPath.isSecret) {
				// A comment after a secret often spells it out.
				if s.End < window.End && bytes.HasPrefix(bytes.TrimLeft(d.source.Text[s.End:window.End], " \t,]}"), []byte("#")) {
					s.End = window.End
				}
				hidden = append(hidden, s.Range)
			}
		}
	}
	return hidden, true
}

// A scalar is the text of a value. Aliases can give it several places, and a repeated key none.
type scalar struct {
	diag.Range
	places []scalarPath
}

// A scalarPath leads to a scalar of an object. The kind is empty if it is in doubt.
type scalarPath struct {
	object *tree.Node
	kind   string
	path   data.Path
}

func (d *doc) findScalars(literals []diag.Range) (scalars []scalar) {
	// Where a "---" is missing, a Secret's data ends up under the next object's kind.
	isJoined := slices.ContainsFunc(d.parsed().Diagnostics, func(why diag.Diagnostic) bool { return why.Path.LastKey() == "kind" })
	places := map[diag.Range][]scalarPath{}
	for _, at := range d.objects {
		object, kind := d.parsed().Root.At(at), ""
		if !isJoined {
			kind = textOf(object.Get("kind"))
		}
		object.Walk(nil, func(path data.Path, node *tree.Node) bool {
			if node.Kind == tree.Scalar {
				places[node.Span.Range] = append(places[node.Span.Range], scalarPath{object, kind, path})
			}
			return true
		})
	}
	for _, literal := range literals {
		scalars = append(scalars, scalar{d.span(literal).Range, places[literal]})
	}
	return scalars
}

// isSecret also judges a value by its text and by its name.
func (p scalarPath) isSecret() bool {
	last := len(p.path) - 1
	name, text := ValueName(p.object.At(p.path[:max(last-1, 0)]), p.object.At(p.path[:last]), p.path[last]), textOf(p.object.At(p.path))
	return Conceals(p.kind, p.path) || credential.Named(name) || credential.Possible(name, text)
}

// ValueName returns what the value at a step from parent is for: the flag before it, its variable, or else its key.
// The holder of parent may be a container, whose command says what its args mean.
func ValueName(holder, parent *tree.Node, step data.Step) string {
	if step.InList {
		var command []*tree.Node
		if list := holder.Get("command"); list != nil && list != parent {
			command = list.Items
		}
		name, _ := credential.Argument(command, parent.Items[:step.Index], textOf(parent.Items[step.Index]), textOf)
		return name
	}
	if textOf(holder.Get("kind")) == "Secret" && parent == holder.Get("data") {
		return credential.Password
	}
	if variable := cmp.Or(parent.Get("name"), parent.Get("key")); variable != nil && diag.Misspelled(step.Key, []string{"value"}) != "" {
		return textOf(variable)
	}
	return step.Key
}

func textOf(node *tree.Node) string {
	if node == nil {
		return ""
	}
	return data.Get[string](node.Value)
}
