package validate

import (
	"fmt"
	"slices"

	"addgen.dev/addgen/internal/data"
	"addgen.dev/addgen/internal/diag"
	"addgen.dev/addgen/internal/kube"
)

// A listKey is one of the fields that tell a list's items apart.
type listKey struct {
	name string
	// fallback is the value that counts for an item without the field, or nil.
	fallback any
}

func (k listKey) of(item any) any {
	if value := data.Get[any](item, k.name); value != nil {
		return value
	}
	return k.fallback
}

// checkUnique refuses what server-side apply refuses in the list at the cursor:
// items that repeat or lack their keys or, without keys, that are equal.
func (c *cursor) checkUnique(items []any, keys []listKey, skipped map[int]bool) {
	firstWith := map[string]int{}
	for i, item := range items {
		if skipped[i] {
			continue
		}
		c.enterIndex(i)
		if c.hasKeys(item, keys) && len(items) > 1 {
			identity := identify(item, keys)
			if first, seen := firstWith[identity]; seen {
				c.duplicate(item, keys, first)
			} else {
				firstWith[identity] = i
			}
		}
		c.leave()
	}
}

func (c *cursor) hasKeys(item any, keys []listKey) bool {
	if item == nil {
		c.report(diag.InvalidObject, "%s is empty", kube.ShortName(c.path)).Hint = "remove it"
		return false
	}
	if len(keys) == 0 || slices.ContainsFunc(keys, func(key listKey) bool { return key.of(item) != nil }) {
		return true
	}
	c.enterKey(keys[0].name)
	c.report(diag.InvalidObject, "%s is required", kube.ShortName(c.path))
	c.leave()
	return false
}

func identify(item any, keys []listKey) string {
	if len(keys) == 0 {
		return string(data.AppendKey(nil, item))
	}
	var identity []byte
	for _, key := range keys {
		identity = append(fmt.Append(identity, key.of(item)), 0)
	}
	return string(identity)
}

func (c *cursor) duplicate(item any, keys []listKey, first int) {
	list := slices.Clone(c.path.Parent())
	name := list[len(list)-1:].String()
	var shared []string
	var field data.Path
	for _, key := range keys {
		if value := key.of(item); value != nil && value != "" {
			shared = append(shared, key.name+" "+c.show(value))
		}
		if field == nil && data.Get[any](item, key.name) != nil {
			field = data.Keys(key.name)
		}
	}
	var problem *diag.Problem
	switch {
	case len(keys) == 0:
		problem = c.report(diag.InvalidObject, "%s has %s twice", name, c.show(item))
		problem.Hint = "remove one of them"
	case len(shared) == 0 || field == nil:
		field = data.Keys(keys[0].name)
		problem = c.report(diag.InvalidObject, "%s has two items without a %s", name, keys[0].name)
	default:
		problem = c.report(diag.InvalidObject, "%s has two items with %s", name, diag.AllOf(shared))
		problem.Hint = "change or remove one of them"
	}
	problem.Path = problem.Path.Join(field)
	problem.Related = []data.Path{list.Index(first).Join(field)}
}
