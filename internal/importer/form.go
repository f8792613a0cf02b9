package importer

import (
	"cmp"
	"strings"

	"addgen.dev/addgen/internal/tree"
)

// A form is a change of shape, which an attribute asks for with as=FORM.
type form string

const (
	asSwitch     form = "switch"     // true gives {}
	asNot        form = "not"        // the opposite boolean
	asList       form = "list"       // "a,b" gives [a, b]
	asMap        form = "map"        // "k=v,l=w", "k: v" or [{name: k, value: v}] gives {k: v}
	asNames      form = "names"      // [{name: a}] gives [a]
	asRepository form = "repository" // "repo:tag" gives repo
	asTag        form = "tag"        // and tag
)

func forms() []string {
	return []string{string(asSwitch), string(asNot), string(asList), string(asMap), string(asNames), string(asRepository), string(asTag)}
}

// convert returns node in the form, or nil, and the parts of it that do not fit.
func (f form) convert(node *tree.Node) (converted *tree.Node, rejected []*tree.Node) {
	switch f {
	case asSwitch:
		return &tree.Node{Kind: tree.Map}, nil
	case asNot:
		if value, ok := boolean(textOf(node)); ok {
			return &tree.Node{Value: !value}, nil
		}
	case asList:
		return eachItem(node, textOf)
	case asNames:
		return eachItem(node, func(item *tree.Node) string { return textOf(item) + textOf(item.Get("name")) })
	case asMap:
		return toMap(node)
	case asRepository, asTag:
		repository, tag := splitImage(textOf(node))
		if f == asRepository && repository != "" {
			return &tree.Node{Value: repository}, nil
		} else if tag != "" {
			return &tree.Node{Value: tag}, nil
		}
	default:
		return node, nil
	}
	return nil, []*tree.Node{node}
}

// itemsOf returns a list's items, the parts of a text between its commas, or else the node itself.
func itemsOf(node *tree.Node) []*tree.Node {
	switch node.Kind {
	case tree.List:
		return node.Items
	case tree.Map:
		return []*tree.Node{node}
	}
	var items []*tree.Node
	for part := range strings.FieldsFuncSeq(textOf(node), func(r rune) bool { return r == ',' || r == '\n' }) {
		if part = strings.TrimSpace(part); part != "" {
			items = append(items, &tree.Node{Value: part, Span: node.Span})
		}
	}
	return items
}

func eachItem(node *tree.Node, text func(*tree.Node) string) (list *tree.Node, rejected []*tree.Node) {
	list = &tree.Node{Kind: tree.List}
	for _, item := range itemsOf(node) {
		if value := text(item); value != "" {
			list.Items = append(list.Items, &tree.Node{Value: value})
		} else {
			rejected = append(rejected, item)
		}
	}
	return list, rejected
}

func toMap(node *tree.Node) (entries *tree.Node, rejected []*tree.Node) {
	if node.Kind == tree.Map {
		return node, nil
	}
	entries = &tree.Node{Kind: tree.Map}
	for _, item := range itemsOf(node) {
		key, value := textOf(item.Get("name"))+textOf(item.Get("key")), cmp.Or(item.Get("value"), item.Get("valueFrom"))
		if text := textOf(item); strings.ContainsAny(text, "=:") {
			name, rest, found := strings.Cut(text, "=")
			if !found {
				name, rest, _ = strings.Cut(text, ":")
			}
			key, value = strings.TrimSpace(name), &tree.Node{Value: strings.Trim(rest, ` "'`)}
		}
		if key == "" || value == nil {
			rejected = append(rejected, item)
		} else {
			entries.Fields = append(entries.Fields, tree.Field{Key: key, Node: value})
		}
	}
	return entries, rejected
}

// splitImage leaves a digest with the tag. Without a tag, the digest alone is refused, and so not lost.
func splitImage(image string) (repository, tag string) {
	name := strings.LastIndex(image, "/") + 1
	if end := strings.IndexAny(image[name:], ":@"); end >= 0 {
		return image[:name+end], image[name+end+1:]
	}
	return image, ""
}
