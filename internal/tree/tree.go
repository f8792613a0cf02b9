// Package tree holds instance data in which every value remembers where it was written.
package tree

import (
	"addgen.dev/addgen/internal/data"
	"addgen.dev/addgen/internal/diag"
)

// Kind is the shape of a node.
type Kind uint8

// The kinds.
const (
	Scalar Kind = iota
	List
	Map
)

// A Node is a value and its origin. Layers are shared between clusters, so a
// node does not change once it is built.
type Node struct {
	Kind Kind
	// Value is a scalar's nil, bool, int64, float64 or string. For an unquoted
	// YAML scalar it is what kubectl would read.
	Value any
	// Text is a number or an unquoted scalar as it was typed: 1.30, not 1.3.
	Text string
	// Unquoted marks a scalar of YAML or --set whose type its parameter decides.
	Unquoted bool
	// Bytes marks a string that is the base64 of bytes in CUE.
	Bytes bool
	// Tag is a scalar's YAML tag, if it is one of Ansible's.
	Tag string

	Items  []*Node
	Fields []Field
	// Turns holds each layer's own map, if several layers have a patch here. Fields has them merged.
	Turns []*Node

	// KeySpan is where the node was named; zero for a list item and the root.
	KeySpan diag.Span
	// Span is where the value was written.
	Span diag.Span
}

// A Field is an entry of a map. Fields keep the order in which they were written.
type Field struct {
	Key  string
	Node *Node
}

// IsNull reports whether n is the scalar null.
func (n *Node) IsNull() bool { return n != nil && n.Kind == Scalar && n.Value == nil }

// IsBlank reports whether n is what follows a YAML key with nothing after it.
func (n *Node) IsBlank() bool { return n.IsNull() && n.Unquoted && n.Text == "" }

// EachTurn returns Turns, or n alone if one layer made it.
func (n *Node) EachTurn() []*Node {
	if n.Turns == nil {
		return []*Node{n}
	}
	return n.Turns
}

// Get returns the node under keys, or nil. The receiver may be nil.
func (n *Node) Get(keys ...string) *Node {
	for _, key := range keys {
		n = n.step(data.Step{Key: key})
	}
	return n
}

// At returns the node that path leads to, or nil. The receiver may be nil.
func (n *Node) At(path data.Path) *Node {
	for _, step := range path {
		n = n.step(step)
	}
	return n
}

// Has reports whether path leads to a node.
func (n *Node) Has(path data.Path) bool { return n.At(path) != nil }

// Closest follows path as far as it exists, and reports whether that was to its end.
func (n *Node) Closest(path data.Path) (closest *Node, exact bool) {
	for _, step := range path {
		next := n.step(step)
		if next == nil {
			return n, false
		}
		n = next
	}
	return n, true
}

func (n *Node) step(step data.Step) *Node {
	switch {
	case n == nil:
	case step.InList && step.Index < len(n.Items):
		return n.Items[step.Index]
	case !step.InList:
		for _, field := range n.Fields {
			if field.Key != step.Key {
				continue
			}
			if turns := field.Node.Turns; step.Turn > 0 && int(step.Turn) <= len(turns) {
				return turns[step.Turn-1]
			}
			return field.Node
		}
	}
	return nil
}

// Data returns the plain value, with scalars as kubectl would read them.
func (n *Node) Data() any { return n.DataWith(func(scalar *Node) any { return scalar.Value }) }

// DataWith returns the plain value, with each scalar as read gives it.
func (n *Node) DataWith(read func(scalar *Node) any) any {
	switch n.Kind {
	case List:
		items := make([]any, len(n.Items))
		for i, item := range n.Items {
			items[i] = item.DataWith(read)
		}
		return items
	case Map:
		fields := make(data.Map, len(n.Fields))
		for _, field := range n.Fields {
			fields[field.Key] = field.Node.DataWith(read)
		}
		return fields
	default:
		return read(n)
	}
}

// Walk calls visit for n and all below it, parents first. It skips the
// children of a node for which visit returns false. Of a map with Turns, the children are those.
func (n *Node) Walk(path data.Path, visit func(data.Path, *Node) bool) {
	if n == nil || !visit(path, n) {
		return
	}
	if n.Turns != nil {
		for i, turn := range n.Turns {
			turn.Walk(path.InTurn(i+1), visit)
		}
		return
	}
	for i, item := range n.Items {
		item.Walk(path.Index(i), visit)
	}
	for _, field := range n.Fields {
		field.Node.Walk(path.Key(field.Key), visit)
	}
}

// Place puts a problem at its line: that of a scalar's value, of a
// collection's key, or of the parent's key if the value is missing.
func (n *Node) Place(problem diag.Problem) diag.Diagnostic {
	node, exact := n.Closest(problem.Path)
	for _, related := range problem.Related {
		if other, found := n.Closest(related); found && !exact {
			node, exact, problem.Path = other, true, related
		}
	}
	span := node.Span
	if node.KeySpan.Source != nil && (!exact || problem.OnKey || node.Kind != Scalar || node.IsNull()) {
		span = node.KeySpan
	}
	if !exact {
		problem.Replacement = ""
	}
	return diag.Diagnostic{Problem: problem, Span: span}
}

// FromData returns the tree of a plain value, without origins.
func FromData(value any) *Node {
	switch value := value.(type) {
	case []any:
		list := &Node{Kind: List}
		for _, item := range value {
			list.Items = append(list.Items, FromData(item))
		}
		return list
	case data.Map:
		fields := &Node{Kind: Map}
		for _, key := range data.SortedKeys(value) {
			fields.Fields = append(fields.Fields, Field{key, FromData(value[key])})
		}
		return fields
	}
	return &Node{Value: value}
}
