package schema

import (
	"slices"
	"strings"
	"sync"

	"cuelang.org/go/cue"

	"addgen.dev/addgen/internal/data"
)

// A Field is a named entry of a map type.
type Field struct {
	Name     string
	Presence Presence
	// Inherited is set for a field that [Type.Extend] took over unchanged, as an
	// addon does with a common setting that its #Params does not mention.
	Inherited bool
	*Type
}

// Default returns the value that the field has if no layer sets it.
func (f Field) Default() (any, bool) {
	if f.Presence != Regular {
		return nil, false
	}
	return f.Type.Default()
}

// Needed reports whether it is an error if no layer sets the field.
func (f Field) Needed() bool {
	var checker Checker
	if f.Presence == Regular {
		checker.fillInField(f, data.Map{}, nil)
	}
	return f.Presence == Required || len(checker.Problems) > 0
}

// Presence says what happens when no layer sets a field.
type Presence uint8

// The presences, from the weakest demand to the strongest.
const (
	Optional Presence = iota // name?: it stays unset
	Regular                  // name: it takes its default, or a map those of its fields
	Required                 // name!: it is an error
)

// A Pattern gives the type of the entries whose keys fit Key.
type Pattern struct {
	// Key is nil if every key fits.
	Key   *Type
	Value *Type
}

// A shape is what a type holds inside.
type shape struct {
	secret bool
	// walkable is set for one kind of map or list, whose entries are checked one by one.
	walkable bool
	// wholeRules is set if the collection also has rules of its own, such as a least length.
	wholeRules bool

	fields     []Field
	patterns   []Pattern
	open       bool
	containers bool
	anyEntry   *Type
	withheld   map[string]string
	replaced   []string

	item  *Type
	asMap *Type
}

// Fields returns the named fields of a map type, in the order of their declaration.
func (t *Type) Fields() []Field { return t.shape().fields }

// Replaced names the fields marked @replaceable that [Type.Extend] gave another meaning.
func (t *Type) Replaced() []string { return t.shape().replaced }

// Patterns returns the types of a map's further entries.
func (t *Type) Patterns() []Pattern { return t.shape().patterns }

// Open reports whether t takes keys that neither a field nor a pattern names, unchecked.
func (t *Type) Open() bool { return t.shape().open }

// PerContainer returns the type of each entry of a map that is keyed by container, or nil.
func (t *Type) PerContainer() *Type {
	if !t.shape().containers {
		return nil
	}
	return t.shape().anyEntry
}

// HasValidator reports whether a map or list type has rules as a whole, such as a least length.
func (t *Type) HasValidator() bool { return t.shape().wholeRules }

// NeedsItems reports whether a list type refuses the empty list.
func (t *Type) NeedsItems() bool { return t.shape().wholeRules && !t.judge([]any{}).valid }

// Accepts reports whether a plain value is valid.
func (t *Type) Accepts(value any) bool { return t.judge(value).valid }

// IsSwitch reports whether a field is an optional map that means something even
// when it is empty, because its own fields have defaults.
func (t *Type) IsSwitch(name string) bool {
	field, exists := t.shape().field(name)
	return exists && field.Presence == Optional && slices.ContainsFunc(field.Fields(), func(inner Field) bool { return inner.Presence == Regular })
}

func (t *Type) requiresFields() bool { return slices.ContainsFunc(t.Fields(), Field.Needed) }

// Item returns the type of a list's items, or nil.
func (t *Type) Item() *Type { return t.shape().item }

// Entry returns the type of a map's entry, or nil if no field or pattern names it.
func (t *Type) Entry(key string) *Type {
	if inner := t.AsMap(); inner != nil {
		return inner.Entry(key)
	}
	if field, ok := t.shape().field(key); ok {
		return field.Type
	}
	var found *Type
	for _, pattern := range t.Patterns() {
		switch {
		case pattern.Key == nil && found == nil:
			found = pattern.Value
		case pattern.Key == nil || !pattern.Key.Accepts(key):
		case found == nil:
			found = pattern.Value
		default:
			found = newType(slices.Concat(found.parts, pattern.Value.parts), t.scope, false)
		}
	}
	return found
}

// At returns the type that path leads to, or nil.
func (t *Type) At(path data.Path) *Type {
	for _, step := range path {
		if step.InList {
			t = t.Item()
		} else {
			t = t.Entry(step.Key)
		}
		if t == nil {
			break
		}
	}
	return t
}

func (s *shape) field(name string) (Field, bool) {
	for _, field := range s.fields {
		if field.Name == name {
			return field, true
		}
	}
	return Field{}, false
}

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

// Recurs reports whether t is a type that it stands inside, so that a description of it would not end.
func (t *Type) Recurs() bool {
	return slices.ContainsFunc(t.parts, func(p part) bool { return p.recurs })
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
		if args[0].Subsume(chosen) == nil && chosen.Subsume(args[0]) == nil {
			return args[1]
		}
		return args[0]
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
	return op == cue.NoOp && !pattern.IsConcrete()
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
