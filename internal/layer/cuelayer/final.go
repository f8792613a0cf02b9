package cuelayer

import (
	"slices"

	"addgen.dev/addgen/internal/data"
	"addgen.dev/addgen/internal/diag"
	"addgen.dev/addgen/internal/tree"
)

// Final is the instance after every layer, as far as it is known.
type Final struct {
	// Root holds what the layers set.
	Root *tree.Node
	// Complete returns Root's data at a path, with types and defaults. The wider the path, the more that costs.
	Complete func(data.Path) any
}

// Value returns the final value at path, or nil.
func (f *Final) Value(path data.Path) any {
	return reconcile(f.Root.At(path), f.Complete(path))
}

// reconcile returns the completed value, but as it was written where the schema
// dropped or replaced it: a mistake then causes no second one in a layer that
// reads it, and a secret reference can be copied.
func reconcile(node *tree.Node, completed any) any {
	if node == nil {
		return completed
	}
	if fields, ok := completed.(data.Map); ok && node.Kind == tree.Map {
		fields = data.Clone(fields)
		for _, field := range node.Fields {
			fields[field.Key] = reconcile(field.Node, fields[field.Key])
		}
		return fields
	}
	if items, ok := completed.([]any); ok && node.Kind == tree.List && len(items) == len(node.Items) || node.Unquoted && completed == node.Text {
		return completed
	}
	return node.Data()
}

// A question is something that an evaluation wants to know about the final instance.
type question struct {
	kind questionKind
	path data.Path
}

type questionKind uint8

const (
	askValue     questionKind = iota // the value, or nil
	askText                          // the value in CUE, or nil
	askIsMap                         // whether it is a map
	askWritten                       // the value that the layers set, without defaults
	askKeys                          // the keys of a map; nil if it is none
	askNamedKeys                     // those keys that a layer names
	askExists                        // whether there is a value
	askForeign                       // whether another layer sets the value
	askOwn                           // whether the asking layer does
	askReplaced                      // whether the schema refused the value, or resolves it later
)

// A view answers the questions of one layer.
type view struct {
	*Final
	asker *diag.Source
}

func (v view) answer(q question) any {
	node := v.Root.At(q.path)
	switch q.kind {
	case askText:
		if value := v.Value(q.path); value != nil {
			return string(appendCUE(nil, value, node))
		}
		return nil
	case askWritten:
		if node != nil {
			return node.Data()
		}
		return nil
	case askIsMap:
		return node != nil && node.Kind == tree.Map || data.Get[data.Map](v.Complete(q.path)) != nil
	case askKeys:
		if node != nil && node.Kind == tree.Map && slices.Equal(q.path, data.Keys("addons")) { // no addon is there by default
			return anySlice(data.SortedKeys(data.Get[data.Map](node.Data())))
		}
		if fields, ok := v.Value(q.path).(data.Map); ok {
			return anySlice(data.SortedKeys(fields))
		}
		return nil
	case askNamedKeys:
		return namedKeys(node)
	case askExists:
		return node != nil || v.Complete(q.path) != nil
	case askForeign:
		return node != nil && node.Span.Source != v.asker
	case askOwn:
		return node != nil && node.Span.Source == v.asker
	case askReplaced:
		return node != nil && !node.IsNull() && diag.TypeOf(v.Complete(q.path)) != diag.TypeOf(v.Value(q.path))
	}
	return v.Value(q.path)
}

func namedKeys(node *tree.Node) []any {
	var keys []any
	for i := 0; node != nil && i < len(node.Fields); i++ {
		if field := node.Fields[i]; field.Node.KeySpan.Source != nil {
			keys = append(keys, field.Key)
		}
	}
	return keys
}

func anySlice(keys []string) []any {
	items := make([]any, len(keys))
	for i, key := range keys {
		items[i] = key
	}
	return items
}

// questions is an evaluation's only way to the final instance, and records
// what was asked. The same answers therefore mean the same result.
type questions struct {
	view    view
	asked   []question
	answers []string
}

func (q *questions) ask(kind questionKind, path data.Path) any {
	answer := q.view.answer(question{kind, path})
	q.asked = append(q.asked, question{kind, path})
	q.answers = append(q.answers, keyOfAnswer(answer))
	return answer
}

func (q *questions) is(kind questionKind, path data.Path) bool { return q.ask(kind, path) == true }

func (q *questions) keys(kind questionKind, path data.Path) []string {
	return data.Items[string](q.ask(kind, path))
}

// scope returns a CUE file that declares the final values at paths. For one
// without a value it has the maps on the way, so that a reference fails at the right key.
func (q *questions) scope(paths []data.Path) string {
	text := []byte(finalName + ": {\n")
	for _, path := range paths {
		value, found := q.ask(askText, path).(string)
		for !found && len(path) > 1 {
			path = path.Parent()
			value, found = "{}", q.is(askIsMap, path)
		}
		if found {
			for _, step := range path {
				text = appendLabel(text, step.Key)
			}
			text = append(append(text, value...), '\n')
		}
	}
	return string(text) + "}"
}
