// Package schema checks instance data against CUE definitions, one value at a
// time, and describes those definitions to documentation and editors.
//
// Unifying a whole instance would be shorter, but CUE then drops some of the
// mistakes and words the rest for itself. Going value by value finds them all,
// and lets a fleet share each verdict.
package schema

import (
	"slices"
	"strings"
	"sync"

	"cuelang.org/go/cue"

	"addgen.dev/addgen/internal/cuepkg"
	"addgen.dev/addgen/internal/data"
	"addgen.dev/addgen/internal/memo"
)

// A Type is what one place in an instance may hold. It is read from CUE on
// first use, and is safe for concurrent use.
type Type struct {
	// The first part gives the shape. Later ones narrow it, and their defaults
	// and comments win.
	parts []part
	scope *Scope
	// doc is the comment of a type that has no parts.
	doc string
	// settings and own are the two halves of a type that [Scope.Confirm] applies to.
	settings, own *Type
	confirmations memo.Cache[confirmation]

	shape      func() *shape
	traits     func() traits
	forms      func() []Form
	attributes func() []Attribute
	verdicts   memo.Cache[verdict]
}

// A part is a CUE value and the lock of the context that it lives in.
type part struct {
	value  cue.Value
	lock   sync.Locker
	recurs bool
}

// A Scope adapts the common settings to one addon.
type Scope struct {
	// Owner names the addon in messages.
	Owner string
	// Containers are the keys of the maps marked @containers.
	Containers []string
	// AnyContainer is set if only the objects tell which containers there are.
	AnyContainer bool
	// Withheld holds the top-level fields that are not offered, each with the reason.
	Withheld map[string]string
	// Reference is the type of what a field marked @secret takes in place of a string.
	Reference *Type
	// Confirm has CUE unify the addon's own parameters as a whole, after they are checked one by one.
	Confirm bool
}

// New returns the type of a definition. All use of the value's context must hold lock.
func New(definition cue.Value, lock sync.Locker) *Type {
	return newType([]part{{value: definition, lock: lock}}, &Scope{}, false)
}

// Extend returns a map type with the fields of both t and own.
func (t *Type) Extend(own *Type, scope Scope) *Type {
	both := newType(slices.Concat(t.parts, own.parts), &scope, true)
	if scope.Confirm {
		both.settings, both.own = t, own
	}
	return both
}

func newType(parts []part, scope *Scope, top bool) *Type {
	t := &Type{parts: parts, scope: scope}
	t.shape = sync.OnceValue(func() *shape { return t.readShape(top) })
	t.traits = sync.OnceValue(t.readTraits)
	t.forms = sync.OnceValue(t.readForms)
	t.attributes = sync.OnceValue(t.readAttributes)
	return t
}

// each calls read with every part, under its lock.
func (t *Type) each(read func(cue.Value)) {
	for _, p := range t.parts {
		p.lock.Lock()
		read(p.value)
		p.lock.Unlock()
	}
}

// traits are what nearly every run needs to know of a type.
type traits struct {
	kinds      cue.Kind
	fallback   any
	hasDefault bool
}

func (t *Type) readTraits() traits {
	found := traits{kinds: cue.TopKind}
	t.each(func(value cue.Value) {
		found.kinds &= kindsOf(value)
		// An open list is concrete and claims [] as its default, which its author did not choose.
		if (value.Kind() == cue.ListKind || value.Kind() == cue.StructKind) && !isLoneDefault(value) {
			return
		}
		if chosen, _ := value.Default(); chosen.IsConcrete() {
			if plain, err := cuepkg.Plain(chosen); err == nil {
				found.fallback, found.hasDefault = plain, true
			}
		}
	})
	return found
}

// Kinds returns the kinds of value that t takes.
func (t *Type) Kinds() cue.Kind { return t.traits().kinds }

// Default returns the value that t has if no layer sets one.
func (t *Type) Default() (any, bool) { return t.traits().fallback, t.traits().hasDefault }

// ShownDefault is [Type.Default] for documentation, which leaves out one that may be or hold a secret.
func (t *Type) ShownDefault() (any, bool) {
	fallback, ok := t.Default()
	isEmpty := fallback == nil || fallback == "" || data.Equal(fallback, []any{}) || data.Equal(fallback, data.Map{})
	if !isEmpty && t.HoldsSecret() {
		return nil, false
	}
	return fallback, ok
}

// Doc returns the field's comment. It is empty unless the package was parsed with comments.
func (t *Type) Doc() string {
	doc := t.doc
	t.each(func(value cue.Value) {
		if comments := value.Doc(); len(comments) > 0 {
			doc = strings.TrimSpace(comments[0].Text())
		}
	})
	return doc
}

// Secret reports whether the field is marked @secret, and so also takes a [Type.Reference].
func (t *Type) Secret() bool { return t.shape().secret }

// Reference returns the type of a secret reference.
func (t *Type) Reference() *Type { return t.scope.Reference }
