package layer

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"addgen.dev/addgen/internal/data"
	"addgen.dev/addgen/internal/diag"
	"addgen.dev/addgen/internal/document"
	"addgen.dev/addgen/internal/memo"
	"addgen.dev/addgen/internal/tree"
)

// Set returns the layer of one --set PATH=VALUE. The value is read as YAML.
// An error is one of usage, and does not repeat the value.
func Set(argument string) (*Layer, error) { return SetAs("--set", argument) }

// SetAs is [Set] for another flag that stands for a --set, which then names the source.
func SetAs(flag, argument string) (*Layer, error) {
	equals := indexOfEquals(argument)
	if equals < 0 {
		return nil, errors.New(flag + " takes PATH=VALUE, such as cluster.name=prod")
	}
	path, err := data.ParsePath(argument[:equals])
	switch {
	case err != nil:
		return nil, fmt.Errorf("%s: %w", flag, err)
	case path[0].Key == "extends":
		return nil, errors.New(flag + " cannot change extends; add a layer with -f")
	case len(path) > document.MaxDepth:
		return nil, fmt.Errorf("%s: the path is longer than the limit of %d levels", flag, document.MaxDepth)
	}
	source := &diag.Source{Name: flag, Text: []byte(argument)}
	layer := &Layer{source: source, Document: readSetValue(source, equals+1)}
	for i := range layer.Diagnostics {
		layer.Diagnostics[i].Path = path.Join(layer.Diagnostics[i].Path)
	}
	for i, below := range layer.Unsure {
		layer.Unsure[i] = path.Join(below)
	}
	if layer.Root == nil {
		return layer, nil
	}
	if hasBlank(layer.Root) && layer.Root.Kind == tree.Map && !strings.Contains(argument[equals:], ":") {
		return nil, fmt.Errorf("%s gives %s a map with keys and no values; write a list as [a, b], and a map as {a: b}", flag, path)
	} else if hasBlank(layer.Root) {
		return nil, fmt.Errorf(`%s gives %s no value, as an unset shell variable would; write null to remove one, '""' for an empty string or {} for a map`, flag, path)
	}
	if layer.Root.Unquoted && anotherSet().MatchString(layer.Root.Text) {
		return nil, fmt.Errorf("%s takes one PATH=VALUE, so all after %s= would be one value; repeat the flag for each", flag, path)
	}
	pathSpan := source.Span(0, equals)
	layer.Root.KeySpan = pathSpan
	for len(path) > 0 && !path[len(path)-1].InList {
		field := tree.Field{Key: path.LastKey(), Node: layer.Root}
		layer.Root = &tree.Node{Kind: tree.Map, Fields: []tree.Field{field}, KeySpan: pathSpan, Span: pathSpan}
		path = path.Parent()
	}
	layer.item = path
	return layer, nil
}

// anotherSet matches what follows the first value where Helm's --set is given several.
var anotherSet = memo.Regexp(`,\s*(addons|cluster|extraObjects|ignore)\.\S+=`)

func hasBlank(value *tree.Node) (found bool) {
	value.Walk(nil, func(_ data.Path, node *tree.Node) bool {
		found = found || node.IsBlank()
		return !found
	})
	return found
}

// indexOfEquals finds the first "=" outside a quoted key.
func indexOfEquals(argument string) int {
	quoted := false
	for i := 0; i < len(argument); i++ {
		switch c := argument[i]; {
		case c == '\\' && quoted:
			i++
		case c == '"':
			quoted = !quoted
		case c == '=' && !quoted:
			return i
		}
	}
	return -1
}

// readSetValue reads YAML, but keeps as text what YAML would cut short: on a
// command line, "#" starts no comment and "---" no document.
func readSetValue(source *diag.Source, offset int) document.Document {
	doc := document.YAMLFrom(source, offset)
	typed := strings.TrimSpace(string(source.Text[offset:]))
	root := doc.Root
	if root.IsBlank() && slices.Contains([]string{"null", "Null", "NULL", "~"}, typed) {
		root.Text = typed // YAML takes a lone null for an empty document
	}
	if root == nil || !root.Unquoted || root.Text == typed {
		return doc
	}
	span := source.Span(offset, len(source.Text))
	source.Literals = []diag.Range{span.Range}
	return document.Document{Root: &tree.Node{Value: typed, Text: typed, Unquoted: true, Span: span}}
}

// setItem applies a --set whose path leads into a list.
func (m *merger) setItem(root *tree.Node, set *Layer) *tree.Node {
	if !root.Has(set.item) {
		m.report(diag.Error, diag.InvalidValue, set.Root.KeySpan, set.item, "no earlier layer sets "+set.item.String(), "give the whole list, as in PATH=[a, b]")
		return root
	}
	return edit(root, set.item, func(item *tree.Node) *tree.Node { return m.merge(item, set.Root, slices.Clone(set.item)) })
}
