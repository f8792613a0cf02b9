package schema

import (
	"slices"

	"cuelang.org/go/cue"
)

// AsMap returns the map in a type such as `string | {...}`, so that it can be checked
// and described field by field. It returns nil unless t is a choice with just one map.
func (t *Type) AsMap() *Type { return t.shape().asMap }

func (t *Type) readAsMap() *Type {
	if kinds := t.Kinds(); kinds&cue.StructKind == 0 || kinds == cue.TopKind {
		return nil
	}
	var parts []part
	for _, p := range t.parts {
		p.lock.Lock()
		op, choices := cue.Dereference(p.value).Expr()
		maps := slices.DeleteFunc(choices, func(choice cue.Value) bool { return kindsOf(choice)&cue.StructKind == 0 })
		if op == cue.OrOp && len(maps) == 1 && kindsOf(maps[0]) == cue.StructKind {
			parts = append(parts, part{value: maps[0], lock: p.lock, recurs: p.recurs})
		}
		p.lock.Unlock()
	}
	if len(parts) < len(t.parts) {
		return nil
	}
	return newType(parts, t.scope, false)
}
