package policy

import (
	"regexp"
	"slices"

	"cuelang.org/go/cue/ast"
	"cuelang.org/go/cue/token"

	"addgen.dev/addgen/internal/data"
)

// A mention is a field that a policy constrains or reads. Its methods that only read take nil for none.
type mention struct {
	parent *mention
	// key is "" for the items of a list, and for the fields that a pattern or a computed name picks.
	key string
	// pattern, if not nil, is the regular expression that picks them.
	pattern  *regexp.Regexp
	at       token.Pos
	children []*mention

	// values are the expressions that constrain the field, and texts the strings that it is compared with.
	values []ast.Expr
	texts  []text
	// isMarked is set if it is written with ! or ?.
	isMarked bool
	// uses are the expressions that read it.
	uses []use
	// partAt is where its value reads the object, the pod or the container.
	partAt token.Pos
	// filledAt is where a validator gives it a value as a regular field.
	filledAt token.Pos
}

type text struct {
	value string
	at    token.Pos
}

type use struct {
	node ast.Expr
	of   *mention
}

func (m *mention) find(key string) *mention {
	if m != nil {
		for _, child := range m.children {
			if child.key == key && child.pattern == nil {
				return child
			}
		}
	}
	return nil
}

func (m *mention) child(key string, at token.Pos) *mention {
	if m.find(key) == nil {
		m.children = append(m.children, &mention{parent: m, key: key, at: at})
	}
	return m.find(key)
}

// path starts with the part, and leaves out the steps that have no key.
func (m *mention) path() data.Path {
	if m.parent == nil {
		return nil
	} else if m.key == "" {
		return m.parent.path()
	}
	return m.parent.path().Key(m.key)
}

func (m *mention) walk(visit func(*mention)) {
	if m != nil {
		visit(m)
		for _, child := range m.children {
			child.walk(visit)
		}
	}
}

func (m *mention) allTexts() []text {
	if m == nil {
		return nil
	}
	return m.texts
}

func (m *mention) allUses() (uses []use) {
	m.walk(func(m *mention) { uses = append(slices.Clone(m.uses), uses...) }) // the longest first
	return uses
}

func (m *mention) readsPart() (at token.Pos) {
	m.walk(func(m *mention) {
		if m.partAt.IsValid() {
			at = m.partAt
		}
	})
	return at
}

// constrains reports whether the field has fields of its own, or a validator.
func (m *mention) constrains() bool {
	return m != nil && (len(m.children) > 0 || slices.ContainsFunc(m.values, func(value ast.Expr) bool {
		_, isCall := value.(*ast.CallExpr)
		return isCall
	}))
}

// onlyGivesDefault recognises `*true | bool` and the like, in a field that nothing reads.
func (m *mention) onlyGivesDefault() bool {
	var hasDefault bool
	names := map[string]bool{}
	for _, value := range m.values {
		switch value := value.(type) {
		case *ast.UnaryExpr:
			hasDefault = hasDefault || value.Op == token.MUL
		case *ast.Ident:
			names[value.Name] = true
		case *ast.BasicLit:
			names[value.Value] = true
		case *ast.BinaryExpr:
			names["&"] = names["&"] || value.Op == token.AND
		}
	}
	takesAny := names["_"] || names["bool"] || names["string"] || names["int"] || names["true"] && names["false"]
	return hasDefault && takesAny && !names["&"] && m.uses == nil
}

// isEmptyStruct recognises `name: {}` and `name: {...}`, in a field that nothing reads.
func (m *mention) isEmptyStruct() bool {
	return m.values != nil && !m.isMarked && m.children == nil && !slices.ContainsFunc(m.values, func(value ast.Expr) bool { return !isEmptyStruct(value) }) && !m.isRead()
}

func (m *mention) isRead() bool { return m != nil && (m.uses != nil || m.parent.isRead()) }

// hasCondition reports whether a field's value has an if or a for at any depth.
func (m *mention) hasCondition() (found bool) {
	m.walk(func(m *mention) {
		for _, value := range m.values {
			ast.Walk(value, nil, func(node ast.Node) {
				_, isCondition := node.(*ast.Comprehension)
				found = found || isCondition
			})
		}
	})
	return found
}
