package document

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"

	"go.yaml.in/yaml/v3"

	"addgen.dev/addgen/internal/data"
	"addgen.dev/addgen/internal/diag"
	"addgen.dev/addgen/internal/tree"
)

// YAML reads a text of one YAML document, and fills in the source's literals.
func YAML(source *diag.Source) Document { return YAMLFrom(source, 0) }

// YAMLFrom is [YAML] for the text from an offset on.
func YAMLFrom(source *diag.Source, offset int) Document { return single(source, offset, strict) }

func single(source *diag.Source, offset int, dialect dialect) Document {
	docs := readYAML(source, offset, dialect)
	if len(docs) == 0 {
		return Document{Root: &tree.Node{Unquoted: true, Span: source.Span(offset, offset)}}
	}
	if len(docs) > 1 {
		return Refused(Error(diag.Syntax, docs[1].Root.Span, "a second YAML document starts here, and a file holds only one",
			`remove the "---" above, or move the document to a file of its own`))
	}
	return docs[0]
}

// ForeignYAML reads the documents that are not empty in a file of Ansible or Helm: the last of two
// equal keys wins, and a scalar tagged !vault or !unsafe is text. It fills in the
// source's literals. A text that cannot be read is one document without a root.
func ForeignYAML(source *diag.Source) []Document { return readYAML(source, 0, foreign) }

func readYAML(source *diag.Source, offset int, dialect dialect) []Document {
	limit := MaxSize
	if dialect == kubectl {
		limit = MaxManifestSize
	} else if why, ok := CheckText(source); !ok {
		return []Document{Refused(why)}
	}
	parsed, err := parseYAML(source.Text[offset:])
	if err != nil {
		return []Document{Refused(yamlSyntaxError(source, offset))}
	}
	r := yamlReader{builder: builder{source: source, dialect: dialect}, cursor: newCursor(source.Text, offset), anchors: map[*yaml.Node]anchor{}, limit: limit}
	var docs []Document
	for _, node := range parsed {
		doc := r.finish(r.value(node))
		if doc.Root == nil {
			return []Document{doc}
		}
		if !doc.Root.IsNull() {
			docs = append(docs, doc)
		}
	}
	source.Parsed = true
	return docs
}

// parseYAML returns the top node of each document.
func parseYAML(text []byte) ([]*yaml.Node, error) {
	// The library refuses this directive, though it reads the syntax.
	if rest, found := bytes.CutPrefix(text, []byte("%YAML 1.2")); found {
		text = append([]byte("%YAML 1.1"), rest...)
	}
	var tops []*yaml.Node
	for decoder := yaml.NewDecoder(bytes.NewReader(text)); ; {
		var doc yaml.Node
		if err := decoder.Decode(&doc); errors.Is(err, io.EOF) {
			return tops, nil
		} else if err != nil {
			return nil, err
		}
		tops = append(tops, doc.Content...)
	}
}

// A yamlReader visits each node once, in the order of the text. An alias shares its anchor's tree.
type yamlReader struct {
	builder
	cursor
	anchors map[*yaml.Node]anchor
	limit   int

	size     int // of the nodes so far, with aliases expanded
	expanded int // the part of size that aliases added
	deepest  int // level reached in the current anchor
}

// An anchor is a finished value and what repeating it costs.
type anchor struct {
	node        *tree.Node
	size, depth int
}

func (r *yamlReader) value(n *yaml.Node) *tree.Node {
	if r.refusal != nil {
		return &tree.Node{}
	}
	if n.Anchor == "" {
		return r.content(n)
	}
	size, deepest := r.size, r.deepest
	r.deepest = len(r.path)
	node := r.content(n)
	r.anchors[n] = anchor{node, r.size - size, r.deepest - len(r.path)}
	r.deepest = max(r.deepest, deepest)
	return node
}

func (r *yamlReader) content(n *yaml.Node) *tree.Node {
	where := r.locate(n)
	node := &tree.Node{Span: diag.Span{Source: r.source, Range: where}}
	r.size += len(n.Value) + len(", ")
	switch n.Kind {
	case yaml.AliasNode:
		r.repeat(n.Alias, node)
	case yaml.ScalarNode:
		r.scalar(n, node)
	case yaml.SequenceNode:
		r.descend(1, node.Span)
		r.items(n, node)
	default:
		r.descend(1, node.Span)
		r.fields(n, node)
	}
	return node
}

func (r *yamlReader) descend(levels int, at diag.Span) {
	if r.deepest = max(r.deepest, len(r.path)+levels); r.deepest > MaxDepth {
		r.refuse(TooDeep(at))
	}
}

// repeat makes node a copy of an anchored value.
func (r *yamlReader) repeat(target *yaml.Node, node *tree.Node) {
	anchor, finished := r.anchors[target]
	if !finished {
		r.refuse(Error(diag.Syntax, node.Span, "this alias is inside the value that it stands for", "move the shared part under an anchor of its own"))
		return
	}
	r.descend(anchor.depth, node.Span)
	r.size += anchor.size
	if r.expanded += anchor.size; len(r.source.Text)+r.expanded > r.limit {
		r.refuse(Error(diag.LimitExceeded, node.Span,
			fmt.Sprintf("%s is larger than the limit of %d MiB once its aliases are expanded", r.source.Name, r.limit>>20), ""))
	}
	*node = *anchor.node
	node.KeySpan = diag.Span{}
}

func (r *yamlReader) items(n *yaml.Node, node *tree.Node) {
	node.Kind, node.Items = tree.List, make([]*tree.Node, len(n.Content))
	for i, item := range n.Content {
		r.enter(data.Step{Index: i, InList: true})
		node.Items[i] = r.value(item)
		r.leave()
	}
}

func (r *yamlReader) fields(n *yaml.Node, node *tree.Node) {
	node.Kind, node.Fields = tree.Map, make([]tree.Field, 0, len(n.Content)/2)
	seen := map[string]int{}
	var merged []tree.Field
	for pair := range slices.Chunk(n.Content, 2) {
		if pair[0].Tag == "!!merge" {
			merged = append(merged, r.mergeKey(pair[0], pair[1])...)
			continue
		}
		key, keySpan := r.key(pair[0])
		if len(seen) == 0 && n.Style&yaml.FlowStyle == 0 {
			node.Span = keySpan
		}
		if r.dialect != kubectl && n.Style&yaml.FlowStyle != 0 && pair[0].Style == 0 && pair[1].Tag == "!!null" && pair[1].Value == "" && strings.ContainsAny(key, ":=") {
			// YAML reads {a:1} as the key "a:1" with no value, which would set nothing.
			r.refuse(Error(diag.Syntax, keySpan, "this is read as one key with no value", "put a colon and a space between a key and its value"))
		}
		r.enter(data.Step{Key: key})
		r.addField(node, seen, keySpan, r.value(pair[1]))
		r.leave()
	}
	// The map's own keys win over merged ones, and earlier merged ones over later.
	for _, field := range merged {
		if _, taken := seen[field.Key]; !taken {
			seen[field.Key] = len(node.Fields)
			node.Fields = append(node.Fields, field)
		}
	}
}

// key returns a key as it was typed, or as kubectl reads it.
func (r *yamlReader) key(n *yaml.Node) (string, diag.Span) {
	span := diag.Span{Source: r.source, Range: r.locate(n)}
	if n.Anchor != "" || n.Kind == yaml.AliasNode {
		r.value(n)
	} else {
		r.size += len(n.Value) + len(": ")
	}
	if n.Kind == yaml.AliasNode {
		n = n.Alias
	}
	if n.Kind != yaml.ScalarNode {
		r.refuse(Error(diag.Syntax, span, "a key must be text, not a map or a list",
			`put the value in quotes if it starts with "{{"; addgen expands no templates`))
	}
	// YAML takes no-break spaces for part of the key, which then moves to an outer map.
	if n.Style == 0 && strings.HasPrefix(n.Value, "\u00a0") {
		r.refuse(Error(diag.Syntax, span, "this line is indented with a no-break space, which YAML takes for text", "indent with ordinary spaces"))
	}
	if r.dialect == kubectl {
		if value, _ := kubectlValue(n); value != nil {
			return fmt.Sprint(value), span
		}
	}
	return n.Value, span
}

// mergeKey returns the fields that "<<" brings in.
func (r *yamlReader) mergeKey(key, value *yaml.Node) []tree.Field {
	span := diag.Span{Source: r.source, Range: r.locate(key)}
	// The step stands for the nesting, which counts towards the limit.
	r.enter(data.Step{Key: "<<"})
	defer r.leave()
	maps := []*tree.Node{r.value(value)}
	if maps[0].Kind == tree.List {
		maps = maps[0].Items
	}
	var fields []tree.Field
	for _, node := range maps {
		if node.Kind != tree.Map {
			r.refuse(Error(diag.Syntax, span, `"<<" takes a map or a list of maps`, "write an alias of a map, such as <<: *defaults"))
		}
		fields = append(fields, node.Fields...)
	}
	return fields
}
