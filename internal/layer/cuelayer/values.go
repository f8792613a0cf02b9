package cuelayer

import (
	"slices"
	"strings"

	"cuelang.org/go/cue"
	"cuelang.org/go/cue/ast"
	"cuelang.org/go/cue/errors"

	"addgen.dev/addgen/internal/cuepkg"
	"addgen.dev/addgen/internal/cuetext"
	"addgen.dev/addgen/internal/data"
	"addgen.dev/addgen/internal/diag"
	"addgen.dev/addgen/internal/document"
	"addgen.dev/addgen/internal/tree"
)

// Values is what a program contributes to the merge.
type Values struct {
	// Root holds the values. A map that only a pattern or an optional field
	// yields has no KeySpan, since the layer does not name it.
	Root     *tree.Node
	Defaults []Default
	// Orders has the maps that hold defaults, which a merge leaves in another order than the file's.
	Orders []Order
	// Failures are the expressions that have no value. Root leaves them out.
	Failures []Failure
}

// A Default applies if no layer sets a value at Path.
type Default struct {
	Path data.Path
	// Root holds only the value, under the maps that lead to it.
	Root *tree.Node
}

// An Order gives the place of each key in the map at Path.
type Order struct {
	Path   data.Path
	Places map[string]int
}

// A collector walks a program's value for what it sets.
type collector struct {
	*evaluation
	Values
	// hardErrors counts the errors met that CUE passes up to the enclosing structs.
	hardErrors int
	// choice is what the choices around the walk say of the field that it is at.
	choice choice
}

func (e *evaluation) collectValues() *Values {
	c := collector{evaluation: e}
	start := startOf(e.source, e.file)
	top := origin{key: start, value: start}
	root := &tree.Node{Kind: tree.Map}
	v := c.chosen(e.root, nil)
	if b, isStruct := bodyOf(v); isStruct {
		root.Fields = c.fields(v, b, nil, top)
	} else if v.IncompleteKind()&cue.StructKind == 0 { // else it is a constraint, such as matchN(...)
		c.fail(errorOf(e.root), nil, top)
	}
	c.failUndefined()
	return &Values{root, c.Defaults, c.Orders, c.Failures}
}

// entry returns the value of a field, or nil if it has only constraints.
func (c *collector) entry(e entry, path data.Path, parent origin) *tree.Node {
	if len(c.borrowed) > 0 && c.borrowed[path.String()] {
		e.constraint = cue.PatternConstraint
	}
	declared := e.value
	defer func(outer choice) { c.choice = outer }(c.choice)
	c.choice = c.choice.at(e.key)
	e.value = c.chosen(e.value, path)
	b, isStruct := bodyOf(e.value)
	if len(c.filled) > 0 && c.filled[path.String()] || e.constraint != 0 && !isStruct {
		c.countError(e.value)
		return nil
	}
	o := c.originOf(declared, parent)
	if !isStruct && isAddon(path) && e.value.IncompleteKind() == cue.StructKind {
		c.leaf(e.value, path, o) // a choice or a validator, which names the addon all the same
		return &tree.Node{Kind: tree.Map, KeySpan: o.key, Span: o.value}
	} else if !isStruct {
		return c.leaf(e.value, path, o)
	}
	known := len(c.Defaults)
	node := &tree.Node{Kind: tree.Map, Fields: c.fields(e.value, b, path, o), KeySpan: o.key, Span: o.value}
	if e.constraint != 0 {
		node.KeySpan = diag.Span{}
	}
	c.wrapDefaults(known, path, node)
	// An empty map can be a setting, such as no node selector. Constraints alone do not make one.
	writtenEmpty := len(b.entries)+len(b.patterns) == 0 && errorOf(e.value) == nil
	if len(node.Fields) > 0 || e.constraint == 0 && (writtenEmpty || isAddon(path)) {
		return node
	}
	return nil
}

func isAddon(path data.Path) bool { return len(path) == 2 && path[0].Key == "addons" }

// wrapDefaults puts the defaults from an index on, which are all below path, inside an empty copy of node.
func (c *collector) wrapDefaults(from int, path data.Path, node *tree.Node) {
	for i := from; i < len(c.Defaults); i++ {
		inner := *c.Defaults[i].Root
		inner.KeySpan, inner.Span = node.KeySpan, node.Span
		c.Defaults[i].Root = mapWith(path, &inner)
	}
}

// mapWith returns a map that has node under the last key of path.
func mapWith(path data.Path, node *tree.Node) *tree.Node {
	return &tree.Node{Kind: tree.Map, Fields: []tree.Field{{Key: path.LastKey(), Node: node}}}
}

func (c *collector) fields(v cue.Value, b body, path data.Path, o origin) []tree.Field {
	v, b = c.fill(v, b, path)
	known, defaults := c.hardErrors, len(c.Defaults)
	entries := b.entries
	if b.constrains() {
		// An optional field or a pattern sets its values only in a map that some layer names.
		named := c.keys(askNamedKeys, path)
		entries = slices.DeleteFunc(slices.Clone(entries), func(e entry) bool { return e.constraint != 0 && !slices.Contains(named, e.key) })
		entries = append(entries, b.matching(v, named)...)
	}
	var fields []tree.Field
	for _, e := range entries {
		if len(path) == 0 && (e.key == "extends" || e.key == "$schema") {
			c.header(e, o)
		} else if node := c.entry(e, path.Key(e.key), o); node != nil {
			fields = append(fields, tree.Field{Key: e.key, Node: node})
		}
	}
	if len(c.Defaults) > defaults && len(entries) > 1 {
		places := make(map[string]int, len(entries))
		for i, e := range entries {
			places[e.key] = i - len(entries) // before other layers' keys
		}
		c.Orders = append(c.Orders, Order{path, places})
	}
	for _, helper := range b.helpers {
		if err := helper.Validate(); err != nil {
			c.failHelper(err, path, c.originOf(helper, o))
		}
	}
	if err := errorOf(v); err != nil && (cue.IsIncomplete(err) || c.hardErrors == known) {
		if isMapRule(v, err) {
			c.countError(v)
		} else {
			c.fail(err, path, o)
		}
	}
	return fields
}

// isMapRule reports whether the map's error comes from a validator such as
// struct.MinFields(2), which is a constraint on the final map and not on this layer's part.
func isMapRule(v cue.Value, err error) bool {
	return err != nil && strings.Contains(cuetext.FormatOf(errors.Errors(err)[0]), "does not satisfy") && len(mapRules(v)) > 0
}

// header refuses an extends that a helper or an import brings in.
func (c *collector) header(e entry, parent origin) {
	if e.key == "extends" && e.constraint == 0 && !c.hasExtends && isValue(e.value) {
		c.Failures = append(c.Failures, Failure{Diagnostic: notLiteralExtends(c.originOf(e.value, parent).key)})
	}
}

func (c *collector) countError(v cue.Value) {
	if err := errorOf(v); err != nil && !cue.IsIncomplete(err) {
		c.hardErrors++
	}
}

func (c *collector) leaf(v cue.Value, path data.Path, o origin) *tree.Node {
	if errorOf(v) != nil || v.Kind() == cue.ListKind && !isValue(v) {
		return c.invalidLeaf(v, path, o)
	}
	// What depends on a choice is a default, so that it cannot hide the value that would decide otherwise.
	if isValue(v) && !c.choice.isOpen() {
		return c.value(v, path, o)
	}
	if fallback, ok := v.Default(); (ok || isValue(v)) && isValue(fallback) && !fallback.IsNull() {
		if node := c.value(fallback, path, o); node != nil {
			c.Defaults = append(c.Defaults, Default{path, mapWith(path, node)})
		}
	}
	return nil
}

// invalidLeaf looks into a field that CUE finds wrong. A value that merely
// breaks a constraint is still a value, which a later layer may put right.
func (c *collector) invalidLeaf(v cue.Value, path data.Path, o origin) *tree.Node {
	c.countError(v)
	if isNotAllowed(errorOf(v)) || c.imported.hasMistake(errorOf(v)) {
		c.fail(errorOf(v), path, o)
		return nil
	}
	var values []cue.Value
	for _, part := range partsOf(v) {
		if err := expressionError(part); err != nil {
			c.fail(err, path, o)
			if !cue.IsIncomplete(err) { // else another part's value may complete it, as in a: b & 1, b: a
				return nil
			}
		} else if isValue(part) {
			values = append(values, part)
		}
	}
	if len(values) == 0 {
		return nil
	}
	whole := values[0]
	if err := v.Validate(); whole.IsNull() && err != nil { // null leaves no final value to check
		c.fail(err, path, o)
		return nil
	}
	for _, other := range values[1:] {
		if whole = whole.Unify(other); whole.Err() == nil {
			continue
		}
		if len(o.declarations) == 1 && exprRank(o.declarations[0].Value) == computed {
			c.fail(errorOf(v), path, o) // the two values are in a helper
		} else {
			c.conflict(values[0], other, path, o)
		}
		return nil
	}
	return c.value(whole, path, o)
}

// expressionError returns the error in v or, for a list, in an item.
func expressionError(v cue.Value) error {
	if err := errorOf(v); err != nil || v.Kind() != cue.ListKind && v.Kind() != cue.StructKind {
		return err
	}
	var found error
	v.Walk(func(inner cue.Value) bool {
		if found == nil {
			found = errorOf(inner)
		}
		return found == nil
	}, nil)
	return found
}

// value returns the tree of a concrete value.
func (c *collector) value(v cue.Value, path data.Path, o origin) *tree.Node {
	v, _ = v.Default()
	node := &tree.Node{KeySpan: o.key, Span: o.value}
	known := len(c.Failures)
	switch kind := v.Kind(); kind {
	case cue.ListKind:
		node.Kind = tree.List
		for items, _ := v.List(); items.Next(); {
			item := c.value(items.Value(), path.Index(len(node.Items)), c.itemOrigin(items.Value(), o))
			if item != nil {
				item.KeySpan = diag.Span{}
			}
			node.Items = append(node.Items, item)
		}
	case cue.StructKind:
		node.Kind = tree.Map
		for fields, _ := v.Fields(); fields.Next(); {
			key := fields.Selector().Unquoted()
			node.Fields = append(node.Fields, tree.Field{Key: key, Node: c.value(fields.Value(), path.Key(key), c.originOf(fields.Value(), o))})
		}
	default:
		var err error
		if node.Value, err = cuepkg.Plain(v); err != nil {
			why := document.Error(diag.InvalidValue, o.value, "this number is too large", "put it in double quotes if it is text")
			why.Path = path
			c.Failures = append(c.Failures, Failure{Diagnostic: why})
		} else if kind&cue.NumberKind != 0 {
			text, _ := v.MarshalJSON() // it is concrete
			node.Text = string(text)
		}
		node.Bytes = kind == cue.BytesKind
	}
	if len(c.Failures) > known {
		return nil
	}
	return node
}

// itemOrigin places a list item where the file writes it, or else at its list.
func (p *Program) itemOrigin(item cue.Value, list origin) origin {
	if expr, ok := item.Source().(ast.Expr); ok && expr.Pos().IsValid() && expr.Pos().Filename() == p.source.Name {
		span := p.valueSpan(expr)
		return origin{key: span, value: span}
	}
	return origin{key: list.key, value: list.key}
}
