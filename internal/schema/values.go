package schema

import (
	"slices"
	"strings"

	"addgen.dev/addgen/internal/data"
	"addgen.dev/addgen/internal/tree"
)

// HoldsValues reports whether the field is marked @values, as a chart's values.
// Its nulls count, and a reference to a secret can stand anywhere in it.
func (t *Type) HoldsValues() bool { return t.has("values") }

// checkFree returns a value that no type names, with the secrets in it resolved.
func (c *Checker) checkFree(owner *Type, node *tree.Node, path data.Path) any {
	if isReference(node) {
		secret, ok := c.checkSecret(Description{Types: []string{"string"}}.asType(owner.scope), node, path)
		if !ok {
			c.Unsure.Add(path)
			return Unresolved
		}
		return secret
	}
	switch node.Kind {
	case tree.Map:
		fields := make(data.Map, len(node.Fields))
		for _, field := range node.Fields {
			fields[field.Key] = c.checkFree(owner, field.Node, path.Key(field.Key))
		}
		return fields
	case tree.List:
		items := make([]any, len(node.Items))
		for i, item := range node.Items {
			items[i] = c.checkFree(owner, item, path.Index(i))
		}
		return items
	}
	return node.Value
}

// IsReferenceKey reports whether a key is one of a secret's reference, in whatever case.
func IsReferenceKey(key string) bool {
	key = strings.ReplaceAll(key, "_", "")
	return strings.EqualFold(key, "fromEnv") || strings.EqualFold(key, "fromFile")
}

// isReference tells a reference, be it a faulty one, from a chart's own map.
func isReference(node *tree.Node) bool {
	return len(node.Fields) > 0 && !slices.ContainsFunc(node.Fields, func(field tree.Field) bool {
		_, isSwitch := field.Node.Value.(bool)
		return !IsReferenceKey(field.Key) || field.Node.Kind != tree.Scalar || isSwitch
	})
}
