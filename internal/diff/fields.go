package diff

import (
	"fmt"
	"slices"
	"strings"

	"addgen.dev/addgen/internal/data"
	"addgen.dev/addgen/internal/kube"
	"addgen.dev/addgen/internal/kube/api"
)

// A comparer walks the two forms of an object together. It looks up a default
// only where one side lacks a field, so equal parts cost next to nothing.
type comparer struct {
	pair
	path   []step
	fields []Field
	// onTrial is set while only the verdict on two list items is wanted.
	onTrial bool
}

// A step is a map's key, or the label of a list's item.
type step struct {
	key    string
	isItem bool
}

func changedFields(p pair) []Field {
	c := comparer{pair: p}
	before, after := p.before, p.after
	if isRole(p.id) {
		before, after = data.Without(before, rulesKey), data.Without(after, rulesKey)
	}
	if p.live { // the version is the one that the reader asked for
		before, after = data.Without(before, "apiVersion"), data.Without(after, "apiVersion")
	}
	c.compareMaps(p.id.Kind, before, after)
	return c.fields
}

func (c *comparer) compareMaps(owner string, before, after data.Map) {
	var differing []string
	for key, value := range before {
		if !identical(value, after[key]) {
			differing = append(differing, key)
		}
	}
	for key := range after {
		if _, inBoth := before[key]; !inBoth {
			differing = append(differing, key)
		}
	}
	slices.Sort(differing)
	for _, key := range differing {
		c.compareField(owner, key, before, after)
	}
}

func (c *comparer) compareField(owner, key string, beforeParent, afterParent data.Map) {
	before, after := stated(owner, key, beforeParent), stated(owner, key, afterParent)
	switch {
	case before == nil && after == nil,
		c.live && after == nil && c.isAssigned(owner, key, beforeParent),
		c.live && before == nil && c.isDropped(owner, key):
		return
	case before == nil:
		before = c.unset(owner, key, beforeParent)
	case after == nil:
		after = c.unset(owner, key, afterParent)
	}
	c.compare(step{key: key}, c.ownerOf(owner, key), before, after)
}

// stated returns the value of a field, or nil if the server takes it as unset.
func stated(owner, key string, parent data.Map) any {
	return when(!isOmitted(owner, key, parent[key]), parent[key])
}

func (c *comparer) compare(at step, owner string, before, after any) {
	c.path = append(c.path, at)
	defer func() { c.path = c.path[:len(c.path)-1] }()

	beforeMap, wasMap := before.(data.Map)
	afterMap, isMap := after.(data.Map)
	beforeList, wasList := before.([]any)
	afterList, isList := after.([]any)
	switch {
	case wasMap && isMap:
		c.compareMaps(owner, beforeMap, afterMap)
	case len(beforeList) > 0 && (isList || isBlank(after)), len(afterList) > 0 && (wasList || isBlank(before)):
		c.compareLists(owner, beforeList, afterList)
	case identical(before, after), c.sameQuantity(before, after):
	default:
		c.report(Field{Before: before, After: after})
	}
}

// isBlank allows for the default of a key that is a list in one kind and a map in others.
func isBlank(value any) bool {
	fields, isMap := value.(data.Map)
	return value == nil || isMap && len(fields) == 0
}

func (c *comparer) report(field Field) {
	var path strings.Builder
	for i, step := range c.path {
		if step.isItem {
			path.WriteString("[" + step.key + "]")
			continue
		}
		if i > 0 {
			path.WriteByte('.')
		}
		path.WriteString(data.Keys(step.key).String())
		field.keys = append(field.keys, step.key)
	}
	field.Path = path.String()
	c.fields = append(c.fields, field)
}

func identical(a, b any) bool {
	switch a := a.(type) {
	case data.Map:
		b, isMap := b.(data.Map)
		if !isMap || len(a) != len(b) {
			return false
		}
		for key, value := range a {
			if other, found := b[key]; !found || !identical(value, other) {
				return false
			}
		}
		return true
	case []any:
		b, isList := b.([]any)
		return isList && slices.EqualFunc(a, b, identical)
	case float64:
		if b, isInteger := b.(int64); isInteger {
			return a == float64(b)
		}
	case int64:
		if b, isFloat := b.(float64); isFloat {
			return float64(a) == b
		}
	}
	return a == b
}

// sameQuantity reports whether the current field is a quantity, and has one value in two spellings.
func (c *comparer) sameQuantity(before, after any) bool {
	if order, ok := compareQuantities(before, after); !ok || order != 0 {
		return false
	}
	path := make(data.Path, len(c.path))
	for i, step := range c.path {
		path[i] = data.Step{Key: step.key, InList: step.isItem}
	}
	return api.IsQuantity(c.after, path, c.version)
}

func compareQuantities(a, b any) (order int, ok bool) {
	first, firstOK := kube.ParseQuantity(fmt.Sprint(a))
	second, secondOK := kube.ParseQuantity(fmt.Sprint(b))
	return first.Cmp(second), firstOK && secondOK
}
