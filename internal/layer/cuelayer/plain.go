package cuelayer

import (
	"slices"
	"strconv"
	"strings"

	"cuelang.org/go/cue/ast"
	"cuelang.org/go/cue/literal"
	"cuelang.org/go/cue/token"

	"addgen.dev/addgen/internal/cuetext"
	"addgen.dev/addgen/internal/data"
	"addgen.dev/addgen/internal/diag"
	"addgen.dev/addgen/internal/tree"
)

// Plain data goes from the syntax to a tree without the evaluator, which takes
// quadratic time for a map. A field is plain if every declaration of it is a
// literal, and no map around it has a declaration that could reach it unnamed.
// References do not matter, since they read the final instance.

// A mapSyntax gathers the declarations of all the struct literals that make one map.
type mapSyntax struct {
	keys   []string
	fields map[string][]declaration
	// opaque is set by a declaration that may bear on any key, such as a pattern.
	opaque bool
	// other is set by any declaration that is not a field of data.
	other bool
}

// A declaration is a field, and whether it is inside a comprehension.
type declaration struct {
	*ast.Field
	conditional bool
}

func (m *mapSyntax) add(decls []ast.Decl, conditional bool) {
	for _, decl := range decls {
		switch decl := decl.(type) {
		case *ast.Package, *ast.Attribute, *ast.CommentGroup, *ast.Ellipsis:
		case *ast.ImportDecl, *ast.LetClause:
			m.other = true
		case *ast.Field:
			m.addField(declaration{decl, conditional})
		case *ast.EmbedDecl:
			m.addStruct(decl.Expr, conditional)
		case *ast.Comprehension:
			m.other, m.opaque = true, m.opaque || decl.Fallback != nil
			m.addStruct(decl.Value, true)
		default:
			m.opaque = true
		}
	}
}

func (m *mapSyntax) addStruct(expr ast.Expr, conditional bool) {
	if body, ok := expr.(*ast.StructLit); ok {
		m.add(body.Elts, conditional)
	} else {
		m.opaque = true
	}
}

func (m *mapSyntax) addField(d declaration) {
	key, ok := keyOf(d.Label)
	switch {
	case isHelper(d.Label):
		m.other = true
	case !ok:
		m.opaque = true
	default:
		if m.fields == nil {
			m.fields = map[string][]declaration{}
		}
		if m.fields[key] == nil {
			m.keys = append(m.keys, key)
		}
		m.fields[key] = append(m.fields[key], d)
	}
}

// keyOf returns the key of a field of data whose label is written out.
func keyOf(label ast.Label) (string, bool) {
	key, _, err := ast.LabelName(label)
	return key, err == nil && !isHelper(label)
}

// isHelper reports whether label is that of a hidden field or a definition.
func isHelper(label ast.Label) bool {
	name, isIdent, _ := ast.LabelName(label)
	return isIdent && cuetext.IsHelperName(name)
}

// A plainReader reads literals. It changes nothing.
type plainReader struct{ source *diag.Source }

// split returns the plain fields of the map at path, and whether it has
// nothing else. It adds their declarations to plain.
func (r plainReader) split(m *mapSyntax, path data.Path, plain map[ast.Decl]bool) (fields []tree.Field, complete bool) {
	if m.opaque {
		return nil, false
	}
	complete = !m.other
	for _, key := range m.keys {
		declarations := m.fields[key]
		node := r.field(declarations)
		if node != nil {
			for _, d := range declarations {
				plain[d.Field] = true
			}
		} else {
			complete = false
			node = r.part(declarations, path.Key(key), plain)
		}
		if node != nil {
			fields = append(fields, tree.Field{Key: key, Node: node})
		}
	}
	return fields, complete
}

// part returns the plain fields of a map that also has others, or nil. Only the
// maps that hold settings are split: a setting, such as a patch, stays in one piece and in order.
func (r plainReader) part(declarations []declaration, path data.Path, plain map[ast.Decl]bool) *tree.Node {
	if len(path) > 2 || len(path) == 2 && path[0].Key == "cluster" || !allRegular(declarations) {
		return nil
	}
	fields, _ := r.split(syntaxOf(declarations), path, plain)
	if len(fields) == 0 {
		return nil
	}
	first := declarations[slices.IndexFunc(declarations, func(d declaration) bool { return !d.conditional })]
	return &tree.Node{Kind: tree.Map, Fields: fields, KeySpan: cuetext.SpanOf(r.source, first.Label), Span: cuetext.SpanOf(r.source, first.Value)}
}

// allRegular reports whether no declaration is optional, required or has an alias.
func allRegular(declarations []declaration) bool {
	return !slices.ContainsFunc(declarations, func(d declaration) bool {
		_, aliased := d.Label.(*ast.Alias)
		return aliased || d.Alias != nil || d.Constraint != token.ILLEGAL
	})
}

func syntaxOf(declarations []declaration) *mapSyntax {
	var m mapSyntax
	for _, d := range declarations {
		m.addStruct(d.Value, d.conditional)
	}
	return &m
}

// field returns the value of a key whose declarations are all plain, or nil.
func (r plainReader) field(declarations []declaration) *tree.Node {
	if !allRegular(declarations) || slices.ContainsFunc(declarations, func(d declaration) bool { return d.conditional }) {
		return nil
	}
	var node *tree.Node
	if first := declarations[0]; len(declarations) == 1 {
		node = r.value(first.Value)
	} else {
		node = r.wholeMap(syntaxOf(declarations), first.Value)
	}
	if node != nil {
		node.KeySpan = cuetext.SpanOf(r.source, declarations[0].Label)
	}
	return node
}

// wholeMap returns a map that is all plain, or nil.
func (r plainReader) wholeMap(m *mapSyntax, first ast.Expr) *tree.Node {
	if m.opaque || m.other {
		return nil
	}
	node := &tree.Node{Kind: tree.Map, Span: cuetext.SpanOf(r.source, first)}
	for _, key := range m.keys {
		value := r.field(m.fields[key])
		if value == nil {
			return nil
		}
		node.Fields = append(node.Fields, tree.Field{Key: key, Node: value})
	}
	return node
}

// value returns the tree of an expression that is all literals, or nil.
func (r plainReader) value(expr ast.Expr) *tree.Node {
	node := &tree.Node{Span: cuetext.SpanOf(r.source, expr)}
	ok := false
	switch expr := expr.(type) {
	case *ast.BasicLit:
		ok = setScalar(node, expr, "")
	case *ast.UnaryExpr:
		if number, isLit := expr.X.(*ast.BasicLit); isLit && expr.Op == token.SUB && (number.Kind == token.INT || number.Kind == token.FLOAT) {
			ok = setScalar(node, number, "-")
		}
	case *ast.StructLit:
		var m mapSyntax
		m.add(expr.Elts, false)
		return r.wholeMap(&m, expr)
	case *ast.ListLit:
		node.Kind, node.Items = tree.List, make([]*tree.Node, len(expr.Elts))
		for i, item := range expr.Elts {
			node.Items[i] = r.value(item)
		}
		ok = !slices.Contains(node.Items, nil)
	}
	if !ok {
		return nil
	}
	return node
}

// setScalar leaves the rarer literals, such as 1Ki, to the evaluator.
func setScalar(node *tree.Node, lit *ast.BasicLit, sign string) (ok bool) {
	var err error
	switch lit.Kind {
	case token.STRING:
		node.Value, err = literal.Unquote(lit.Value)
		return err == nil && strings.HasSuffix(strings.TrimRight(lit.Value, "#"), `"`)
	case token.INT:
		node.Text = sign + lit.Value
		node.Value, err = strconv.ParseInt(node.Text, 0, 64)
	case token.FLOAT:
		node.Text = sign + lit.Value
		node.Value, err = strconv.ParseFloat(node.Text, 64)
	case token.TRUE, token.FALSE:
		node.Value = lit.Kind == token.TRUE
	}
	return err == nil
}

// prune returns decls without the plain fields.
func prune(decls []ast.Decl, plain map[ast.Decl]bool) []ast.Decl {
	decls = slices.DeleteFunc(decls, func(decl ast.Decl) bool { return plain[decl] })
	for _, decl := range decls {
		var below ast.Expr
		switch decl := decl.(type) {
		case *ast.Field:
			below = decl.Value
		case *ast.EmbedDecl:
			below = decl.Expr
		}
		if body, ok := below.(*ast.StructLit); ok {
			body.Elts = prune(body.Elts, plain)
		}
	}
	return decls
}
