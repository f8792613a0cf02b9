package schema

import (
	"strings"

	"cuelang.org/go/cue"

	"addgen.dev/addgen/internal/cuepkg"
	"addgen.dev/addgen/internal/data"
	"addgen.dev/addgen/internal/diag"
	"addgen.dev/addgen/internal/tree"
)

// A Checker checks nodes and gathers what it finds. Its paths start at the instance's top.
type Checker struct {
	// Resolve returns the value of a secret reference. If it is nil, references
	// become [Unresolved].
	Resolve func(Reference) (string, error)

	Problems []diag.Problem
	// Unsure lists the places whose value is unknown because of a mistake that
	// is already reported. Nothing is reported as missing there.
	Unsure diag.Unsure
	// Credentials lists the secret parameters that are set.
	Credentials []data.Path

	// inValues is set inside a field that [Type.HoldsValues].
	inValues bool
}

// Check returns the plain value of node, typed by t and with its defaults. In
// place of an invalid value it returns the default, or nil. A nil node is one
// that no layer sets.
func (c *Checker) Check(t *Type, node *tree.Node, path data.Path) any {
	known := len(c.Problems)
	value := c.checkOrFill(t, node, path)
	if t.own != nil {
		return c.confirm(t, node, path, data.Get[data.Map](value), known)
	}
	return value
}

func (c *Checker) checkOrFill(t *Type, node *tree.Node, path data.Path) any {
	if node == nil {
		return c.fillIn(t, path)
	}
	if value, ok := c.check(t, node, path); ok {
		return value
	}
	c.Unsure.Add(path)
	return c.fillIn(t, path)
}

func (c *Checker) check(t *Type, node *tree.Node, path data.Path) (any, bool) {
	shape := t.shape()
	switch {
	case shape.secret:
		return c.checkSecret(t, node, path)
	case shape.asMap != nil && node.Kind == tree.Map:
		// The map stands for one value, so a part of it would only cause further errors.
		known := len(c.Problems)
		value, ok := c.check(shape.asMap, node, path)
		return value, ok && len(c.Problems) == known
	case shape.walkable && node.Kind == tree.Map && t.Kinds() == cue.StructKind:
		return c.checkCollection(t, node, path, c.checkMap)
	case shape.walkable && node.Kind == tree.List && t.Kinds() == cue.ListKind:
		return c.checkCollection(t, node, path, c.checkList)
	}
	verdict := t.judge(t.read(node))
	if !verdict.valid {
		c.report(t.mismatch(node, path))
	}
	return verdict.value, verdict.valid
}

type entriesCheck func(*Type, *tree.Node, data.Path) (any, bool)

func (c *Checker) checkCollection(t *Type, node *tree.Node, path data.Path, checkEntries entriesCheck) (any, bool) {
	known := len(c.Problems)
	value, ok := checkEntries(t, node, path)
	if ok && len(c.Problems) == known && t.shape().wholeRules && !t.judge(value).valid {
		c.report(t.collectionMismatch(node, path))
		return nil, false
	}
	return value, ok
}

// checkList gives up the whole list for an item that is lost or incomplete, since
// indexes must keep their meaning and templates count on required fields.
func (c *Checker) checkList(t *Type, node *tree.Node, path data.Path) (any, bool) {
	known := len(c.Problems)
	items := make([]any, len(node.Items))
	for i, item := range node.Items {
		items[i] = c.Check(t.Item(), item, path.Index(i))
	}
	isWhole := len(c.Problems) == known || t.Item().Kinds() == cue.StructKind && !t.Item().requiresFields()
	return items, isWhole
}

func (c *Checker) checkMap(t *Type, node *tree.Node, path data.Path) (any, bool) {
	if t.HoldsValues() {
		c.inValues = true
		defer func() { c.inValues = false }()
	}
	values := make(data.Map, len(node.Fields))
	for _, field := range node.Fields {
		switch entry := t.Entry(field.Key); {
		case c.inValues && (entry == nil && t.Open() || entry != nil && field.Node.IsNull()):
			values[field.Key] = c.checkFree(t, field.Node, path.Key(field.Key))
		case entry != nil:
			if value := c.Check(entry, field.Node, path.Key(field.Key)); value != nil {
				values[field.Key] = value
			}
		case t.Open():
			values[field.Key] = field.Node.Data()
		default:
			problem, meant := t.unknownField(path, field.Key, node)
			c.report(problem)
			if meant != nil && !node.Has(meant) {
				c.Unsure.Add(path.Join(meant))
			}
		}
	}
	c.fillInFields(t, values, path)
	return values, true
}

func (c *Checker) fillIn(t *Type, path data.Path) any {
	if fallback, ok := t.Default(); ok {
		return fallback
	}
	if t.Kinds() != cue.StructKind {
		return nil
	}
	values := data.Map{}
	c.fillInFields(t, values, path)
	return values
}

func (c *Checker) fillInFields(t *Type, values data.Map, path data.Path) {
	for _, field := range t.Fields() {
		if _, set := values[field.Name]; !set && field.Presence != Optional {
			c.fillInField(field, values, path)
		}
	}
}

func (c *Checker) fillInField(field Field, values data.Map, path data.Path) {
	if fallback, ok := field.Default(); ok {
		values[field.Name] = fallback // which may be null
		return
	}
	var value any
	if field.Presence == Regular {
		known := len(c.Problems)
		value = c.fillIn(field.Type, path.Key(field.Name))
		if value != nil && len(c.Problems) == known && field.HasValidator() && !field.Accepts(value) {
			value = nil
		}
		if value == nil && field.Kinds() == cue.ListKind && field.judge([]any{}).valid {
			value = []any{}
		}
	}
	if value != nil {
		values[field.Name] = value
	} else if place := path.Key(field.Name); !c.Unsure.Hides(place) {
		c.report(field.missing(place))
		c.Unsure.Add(place)
	}
}

func (c *Checker) report(problem diag.Problem) {
	problem.Severity = diag.Error
	c.Problems = append(c.Problems, problem)
}

// read returns a node's value. Where t takes no value of the kind that an
// unquoted scalar looks like, but takes strings, the scalar is the text as typed.
func (t *Type) read(node *tree.Node) any {
	value := node.Data()
	kinds := t.Kinds()
	// Files are read with 1.0 as an integer.
	if whole, isInt := value.(int64); isInt && kinds&cue.NumberKind == cue.FloatKind && strings.Contains(node.Text, ".") {
		return float64(whole)
	}
	if node.Unquoted && value != nil && kinds&KindOf(value) == 0 && kinds&cue.StringKind != 0 {
		return node.Text
	}
	return value
}

// KindOf returns the kind of a plain value.
func KindOf(value any) cue.Kind {
	switch value.(type) {
	case bool:
		return cue.BoolKind
	case int64:
		return cue.IntKind
	case float64:
		return cue.FloatKind
	case string:
		return cue.StringKind
	case []any:
		return cue.ListKind
	case data.Map:
		return cue.StructKind
	}
	return cue.NullKind
}

// A verdict is CUE's answer for one value.
type verdict struct {
	valid bool
	// value has the defaults that the type adds inside it.
	value any
}

func (t *Type) judge(value any) verdict {
	if t.Kinds()&KindOf(value) == 0 {
		return verdict{}
	}
	return t.verdicts.Get(data.AppendKey(nil, value), func() verdict {
		result := verdict{true, value}
		// The entries of a walkable type are checked one by one, unknown ones included.
		mayBeOpen := KindOf(value)&(cue.StructKind|cue.ListKind) != 0 && !t.shape().walkable
		t.each(func(constraint cue.Value) {
			if mayBeOpen {
				constraint = closed(constraint)
			}
			if result.valid {
				unified, err := cuepkg.Plain(constraint.FillPath(cue.Path{}, cuepkg.Fillable(result.value)))
				result = verdict{err == nil, unified}
			}
		})
		return result
	})
}
