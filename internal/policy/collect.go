package policy

import (
	"regexp"
	"slices"

	"cuelang.org/go/cue"
	"cuelang.org/go/cue/ast"
	"cuelang.org/go/cue/token"

	"addgen.dev/addgen/internal/cuetext"
)

// A collector gathers the mentions of one policy.
type collector struct {
	*Package
	// declared holds the mentions that a field's value, or a loop's variable, stands for.
	declared map[ast.Node][]*mention
	// open holds the expressions that are being visited.
	open map[ast.Expr]bool
}

func (p *policy) mentionsIn(value cue.Value) *mention {
	c, root := collector{p.Package, map[ast.Node][]*mention{}, map[ast.Expr]bool{}}, new(mention)
	for _, body := range p.bodies {
		c.constrain(root, body, false)
	}
	addFields(root, value, 0)
	var all []*mention
	root.walk(func(m *mention) { all = append(all, m) })
	for _, m := range all {
		for _, value := range m.values {
			c.findUses(m, value)
		}
	}
	return root
}

// constrain notes what an expression says of a field.
func (c collector) constrain(m *mention, expr ast.Expr, inValidator bool) {
	if expr == nil || c.open[expr] || slices.Contains(m.values, expr) {
		return
	}
	c.open[expr], m.values = true, append(m.values, expr)
	defer delete(c.open, expr)
	switch expr := expr.(type) {
	case *ast.BasicLit:
		if value, isText := cuetext.TextOf(expr); isText {
			m.texts = append(m.texts, text{value, expr.Pos()})
		}
	case *ast.StructLit:
		for _, decl := range expr.Elts {
			if field, isField := decl.(*ast.Field); isField {
				c.constrainField(m, field, inValidator)
			}
		}
	case *ast.ListLit:
		for _, item := range expr.Elts {
			if rest, isRest := item.(*ast.Ellipsis); isRest {
				item = rest.Type
			}
			c.constrain(m.child("", expr.Pos()), item, inValidator)
		}
	case *ast.CallExpr:
		name, path := selection(expr.Fun)
		inValidator = inValidator || name == "matchN" || name == "matchIf" || path.String() == "MatchN"
		if name == "list" && (path.String() == "MatchN" && len(expr.Args) == 2 || path.String() == "Contains" && len(expr.Args) == 1) {
			c.constrain(m.child("", expr.Pos()), expr.Args[len(expr.Args)-1], inValidator)
		}
	}
	for _, operand := range c.operandsOf(expr, 0) {
		c.constrain(m, operand, inValidator)
	}
}

func (c collector) constrainField(m *mention, field *ast.Field, inValidator bool) {
	name, isIdentifier, _ := ast.LabelName(field.Label)
	if isIdentifier && cuetext.IsHelperName(name) {
		return
	}
	for _, child := range c.labelled(m, field, name) {
		c.declared[field.Value] = append(c.declared[field.Value], child)
		child.isMarked = child.isMarked || field.Constraint != token.ILLEGAL
		if _, isValue := field.Value.(*ast.BasicLit); isValue && inValidator && name != "" && field.Constraint == token.ILLEGAL {
			child.filledAt = field.Pos()
		}
		c.constrain(child, field.Value, inValidator)
	}
}

// labelled returns the mentions that a field's label stands for.
func (c collector) labelled(m *mention, field *ast.Field, name string) (children []*mention) {
	if pattern, isPattern := field.Label.(*ast.ListLit); isPattern && len(pattern.Elts) == 1 {
		var labels mention
		c.constrain(&labels, pattern.Elts[0], false)
		for _, label := range labels.texts {
			children = append(children, m.child(label.value, label.at))
		}
		if match, isUnary := pattern.Elts[0].(*ast.UnaryExpr); isUnary && match.Op == token.MAT {
			source, _ := cuetext.TextOf(match.X)
			if compiled, err := regexp.Compile(source); err == nil {
				m.children = append(m.children, &mention{parent: m, pattern: compiled, at: match.Pos()})
				return m.children[len(m.children)-1:]
			}
		}
	}
	if children == nil {
		children = append(children, m.child(name, field.Label.Pos()))
	}
	return children
}

// addFields adds what only evaluation shows, such as the fields that a loop makes.
func addFields(m *mention, value cue.Value, depth int) {
	if depth > deepest/2 {
		return
	}
	for _, choice := range choicesOf(value) {
		if written, err := choice.String(); err == nil && !slices.ContainsFunc(m.texts, func(t text) bool { return t.value == written }) {
			m.texts = append(m.texts, text{written, value.Pos()})
		}
	}
	if item := value.LookupPath(cue.MakePath(cue.AnyIndex)); value.IncompleteKind() == cue.ListKind && item.Exists() {
		addFields(m.child("", value.Pos()), item, depth+1)
	}
	for fields, err := value.Fields(cue.Optional(true)); err == nil && fields.Next(); {
		// The facts are not the policy's, and a definition may offer a field that the policy leaves out.
		if name := fields.Selector().Unquoted(); depth > 0 || name != partCluster && field(value, name).Exists() {
			addFields(m.child(name, fields.Value().Pos()), fields.Value(), depth+1)
		}
	}
}

// choicesOf returns the alternatives of a disjunction, or else the value.
func choicesOf(value cue.Value) []cue.Value {
	if value.Kind() == cue.BottomKind {
		if op, choices := value.Eval().Expr(); op == cue.OrOp {
			return choices
		}
	}
	return []cue.Value{value}
}

// findUses notes the fields that the expressions in a value of m read, outside the fields below m.
func (c collector) findUses(m *mention, value ast.Node) {
	cuetext.WalkReferences(value, func(node ast.Node) bool {
		switch node := node.(type) {
		case *ast.Field:
			return c.declared[node.Value] == nil || cuetext.LabelOf(node) == ""
		case *ast.ForClause:
			for _, source := range c.denote(node.Source, 0) {
				c.declared[node.Value] = append(c.declared[node.Value], source.child("", node.Pos()))
			}
		case *ast.BinaryExpr:
			if node.Op == token.EQL || node.Op == token.NEQ {
				c.compare(node.X, node.Y)
				c.compare(node.Y, node.X)
			}
		case *ast.CallExpr:
			if name, path := selection(node.Fun); name == "list" && path.String() == "Contains" && len(node.Args) == 2 {
				c.compare(node.Args[1], c.itemsOf(node.Args[0], 0)...)
			}
		case *ast.Ident, *ast.SelectorExpr, *ast.IndexExpr:
			expr := node.(ast.Expr)
			read := c.denote(expr, 0)
			for _, other := range read {
				other.uses = append(other.uses, use{expr, other})
				if path := other.path(); len(path) > 0 && slices.Contains(parts, path[0].Key) {
					m.partAt = node.Pos()
				}
			}
			if read == nil && !c.open[expr] {
				c.open[expr] = true
				for _, helper := range c.targetsOf(expr, 0) {
					c.findUses(m, helper)
				}
				delete(c.open, expr)
			}
			name, _ := selection(expr)
			return name == "" || read == nil // what it selects from is no use of its own
		}
		return true
	})
}

// compare notes the strings among some expressions that a reference is compared with.
func (c collector) compare(reference ast.Expr, others ...ast.Expr) {
	for _, other := range others {
		if value, isText := cuetext.TextOf(other); isText {
			for _, compared := range c.denote(reference, 0) {
				compared.texts = append(compared.texts, text{value, other.Pos()})
			}
		}
	}
}

// denote returns the mentions that a reference stands for.
func (c collector) denote(expr ast.Expr, depth int) (found []*mention) {
	below := func(parent ast.Expr, key string, at token.Pos) {
		for _, m := range c.denote(parent, depth+1) {
			found = append(found, m.child(key, at))
		}
	}
	switch expr := expr.(type) {
	case *ast.ParenExpr:
		return c.denote(expr.X, depth+1)
	case *ast.SelectorExpr:
		if name, isIdentifier, _ := ast.LabelName(expr.Sel); !isIdentifier || !cuetext.IsHelperName(name) {
			below(expr.X, name, expr.Sel.Pos())
		}
	case *ast.IndexExpr:
		key, _ := cuetext.TextOf(expr.Index)
		below(expr.X, key, expr.Index.Pos())
	case *ast.Ident:
		if found = c.declared[expr.Node]; found == nil && depth < deepest {
			for _, target := range c.targetsOf(expr, 0) {
				found = append(found, c.denote(target, depth+1)...)
			}
		}
	}
	return found
}
