package schema

import (
	"fmt"
	"slices"
	"strings"
	"sync"

	"cuelang.org/go/cue"
)

// members gathers the entries that the parts of a map type declare.
type members struct {
	names    []string
	named    map[string][]part
	presence map[string]Presence
	// base is the lock of the type that was extended, if one was.
	base sync.Locker
	// anyKey holds the parts of [string]: T.
	anyKey []part
	keyed  [][2]part
}

func (t *Type) readShape(top bool) *shape {
	s := &shape{secret: t.has("secret"), containers: t.has("containers")}
	kinds := t.Kinds()
	if kinds != cue.StructKind && kinds != cue.ListKind {
		s.asMap = t.readAsMap()
		return s
	}
	found := members{named: map[string][]part{}, presence: map[string]Presence{}}
	var items []part
	for i, p := range t.parts {
		p.lock.Lock()
		body, validates := splitValidators(withoutDefault(p.value))
		switch body.Kind() {
		case cue.StructKind:
			found.add(body, p)
			if i == 0 {
				s.walkable, s.open = true, !s.containers && body.Allows(cue.AnyString) && closed(body).Allows(cue.AnyString)
			}
		case cue.ListKind:
			if item := body.LookupPath(cue.MakePath(cue.AnyIndex)); item.Exists() {
				items = append(items, p.inner(item))
			}
			s.wholeRules = s.wholeRules || body.LookupPath(cue.MakePath(cue.Index(0))).Exists()
		}
		s.wholeRules = s.wholeRules || validates
		p.lock.Unlock()
	}
	if len(items) > 0 {
		s.walkable, s.item = true, newType(items, t.scope, false)
	}
	if top {
		s.withheld, found.base = t.scope.Withheld, t.parts[0].lock
	}
	found.fill(s, t.scope)
	return s
}

// inner returns the part for a value inside p. CUE holds a reference to a
// definition from inside it to be an error until it has data, so that is followed.
func (p part) inner(value cue.Value) part {
	if value.IncompleteKind() == cue.BottomKind {
		if _, validates := splitValidators(value); !validates || strings.Contains(value.Err().Error(), "structural cycle") {
			return part{value: cue.Dereference(value), lock: p.lock, recurs: true}
		}
	}
	return part{value: value, lock: p.lock}
}

// withoutDefault returns T for `*default | T`, whose fields CUE would take from the default.
func withoutDefault(value cue.Value) cue.Value {
	chosen, hasDefault := value.Default()
	if (value.IsConcrete() || !hasDefault) && !isLoneDefault(value) {
		return value
	}
	switch op, args := cue.Dereference(value).Expr(); {
	case op == cue.NoOp && len(args) == 1:
		return args[0]
	case op == cue.OrOp && len(args) == 2:
		// Two kinds of map or list are a choice, even if one is the default.
		i := slices.IndexFunc(args, func(arg cue.Value) bool { return fmt.Sprint(arg) == fmt.Sprint(chosen) })
		if i >= 0 && (chosen.Kind() != cue.StructKind || args[1-i].Unify(chosen).Err() == nil) {
			return args[1-i]
		}
	}
	return value
}

func (m *members) add(body cue.Value, owner part) {
	entries, err := body.Fields(cue.Optional(true), cue.Patterns(true))
	for err == nil && entries.Next() {
		entry, selector := owner.inner(entries.Value()), entries.Selector()
		if selector.ConstraintType() == cue.PatternConstraint {
			if key := selector.Pattern(); isAnyKey(key) {
				m.anyKey = append(m.anyKey, entry)
			} else {
				m.keyed = append(m.keyed, [2]part{owner.inner(key), entry})
			}
			continue
		}
		name := selector.Unquoted()
		if m.named[name] == nil {
			m.names = append(m.names, name)
		}
		m.named[name] = append(m.named[name], entry)
		m.presence[name] = max(m.presence[name], presenceOf(selector))
	}
}

// isAnyKey reports whether a pattern is string or _.
func isAnyKey(pattern cue.Value) bool {
	op, _ := cue.Dereference(pattern).Expr()
	return op == cue.NoOp && !pattern.IsConcrete() && validatorIn(cue.Dereference(pattern)) == ""
}

func presenceOf(selector cue.Selector) Presence {
	switch selector.ConstraintType() {
	case cue.OptionalConstraint:
		return Optional
	case cue.RequiredConstraint:
		return Required
	default:
		return Regular
	}
}

func (m *members) fill(s *shape, scope *Scope) {
	if m.anyKey != nil {
		s.anyEntry = newType(m.anyKey, scope, false)
	}
	for _, pair := range m.keyed {
		s.patterns = append(s.patterns, Pattern{newType(pair[:1], scope, false), newType(slices.Concat(m.anyKey, pair[1:]), scope, false)})
	}
	names := m.names
	if s.containers {
		names = scope.Containers
	}
	for _, name := range names {
		if _, withheld := s.withheld[name]; withheld {
			continue
		}
		field := Field{Name: name, Presence: m.presence[name], Type: s.anyEntry}
		if own := m.named[name]; own != nil {
			if len(own) > 1 && newType(own[:1], scope, false).has("replaceable") {
				own, s.replaced = own[1:], append(s.replaced, name)
			}
			field.Type = newType(slices.Concat(m.anyKey, own), scope, false)
			field.Inherited = own[len(own)-1].lock == m.base
		}
		s.fields = append(s.fields, field)
	}
	if s.anyEntry != nil && (!s.containers || scope.AnyContainer) {
		s.patterns = append(s.patterns, Pattern{Value: s.anyEntry})
		s.open = false
	}
}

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
