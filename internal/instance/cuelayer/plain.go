package cuelayer

import (
	"reflect"
	"slices"
	"strconv"
	"strings"

	"cuelang.org/go/cue/ast"
	"cuelang.org/go/cue/literal"
	"cuelang.org/go/cue/token"

	"addgen.dev/addgen/internal/diag"
	"addgen.dev/addgen/internal/tree"
)

// A splitter takes the plain data out of a file, without the evaluator. A
// field is plain if it is a literal and nothing else in the file can bear on it.
type splitter struct {
	source *diag.Source
	taken  map[ast.Decl]bool
}

// Extract removes the plain data from a struct literal, and returns it.
func Extract(source *diag.Source, body *ast.StructLit) *tree.Node {
	s := splitter{source, map[ast.Decl]bool{}}
	var top level
	top.add(body.Elts, false)
	fields, _ := s.split(&top)
	body.Elts = s.prune(body.Elts)
	return &tree.Node{Kind: tree.Map, Fields: fields, Span: spanOf(source, body)}
}

// A level gathers the declarations of all the struct literals that make one map.
type level struct {
	keys   []string
	fields map[string][]member
	// opaque is set by a declaration that may bear on any key, such as a pattern.
	opaque bool
	// other is set by any declaration that is not a field of data.
	other bool
}

type member struct {
	*ast.Field
	conditional bool
}

func (l *level) add(decls []ast.Decl, conditional bool) {
	for _, decl := range decls {
		switch decl := decl.(type) {
		case *ast.Package, *ast.Attribute, *ast.CommentGroup, *ast.Ellipsis:
		case *ast.ImportDecl, *ast.LetClause:
			l.other = true
		case *ast.Field:
			l.addField(member{decl, conditional})
		case *ast.EmbedDecl:
			l.addStruct(decl.Expr, conditional)
		case *ast.Comprehension:
			l.other, l.opaque = true, l.opaque || decl.Fallback != nil
			l.addStruct(decl.Value, true)
		default:
			l.opaque = true
		}
	}
}

func (l *level) addStruct(expr ast.Expr, conditional bool) {
	if body, ok := expr.(*ast.StructLit); ok {
		l.add(body.Elts, conditional)
	} else {
		l.opaque = true
	}
}

func (l *level) addField(m member) {
	key, ok := keyOf(m.Label)
	switch {
	case isHelper(m.Label):
		l.other = true
	case !ok:
		l.opaque = true
	default:
		if l.fields == nil {
			l.fields = map[string][]member{}
		}
		if l.fields[key] == nil {
			l.keys = append(l.keys, key)
		}
		l.fields[key] = append(l.fields[key], m)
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
	return isIdent && IsHelperName(name)
}

// IsHelperName reports whether an identifier names a hidden field or a definition.
func IsHelperName(name string) bool {
	return strings.HasPrefix(name, "_") || strings.HasPrefix(name, "#")
}

// split returns the plain fields of a level, and whether it has nothing else.
func (s *splitter) split(l *level) (fields []tree.Field, complete bool) {
	if l.opaque {
		return nil, false
	}
	complete = !l.other
	for _, key := range l.keys {
		node, whole := s.field(l.fields[key])
		if node != nil {
			fields = append(fields, tree.Field{Key: key, Node: node})
		}
		complete = complete && whole
		if whole {
			for _, m := range l.fields[key] {
				s.taken[m.Field] = true
			}
		}
	}
	return fields, complete
}

// field returns the plain part of the declarations of one key, and whether that is all.
func (s *splitter) field(members []member) (node *tree.Node, whole bool) {
	var below level
	whole = true
	for _, m := range members {
		if _, aliased := m.Label.(*ast.Alias); aliased || m.Alias != nil || m.Constraint != token.ILLEGAL {
			return nil, false
		}
		below.addStruct(m.Value, m.conditional)
		whole = whole && !m.conditional
	}
	first := slices.IndexFunc(members, func(m member) bool { return !m.conditional })
	if first < 0 {
		return nil, false
	}
	if _, isMap := members[first].Value.(*ast.StructLit); isMap {
		fields, complete := s.split(&below)
		if whole = whole && complete; whole || len(fields) > 0 {
			node = &tree.Node{Kind: tree.Map, Fields: fields, Span: spanOf(s.source, members[first].Value)}
		}
	} else if whole {
		node = s.sameValue(members)
		whole = node != nil
	}
	if node != nil {
		node.KeySpan = spanOf(s.source, members[first].Label)
	}
	return node, whole
}

// sameValue returns the literal that all members have, or nil.
func (s *splitter) sameValue(members []member) *tree.Node {
	node := s.value(members[0].Value)
	for _, m := range members[1:] {
		if other := s.value(m.Value); node == nil || other == nil || !reflect.DeepEqual(node.Data(), other.Data()) {
			return nil
		}
	}
	return node
}

// value returns the tree of an expression that is all literals, or nil.
func (s *splitter) value(expr ast.Expr) *tree.Node {
	node := &tree.Node{Span: spanOf(s.source, expr)}
	ok := false
	switch expr := expr.(type) {
	case *ast.BasicLit:
		ok = setScalar(node, expr, "")
	case *ast.UnaryExpr:
		if number, isLit := expr.X.(*ast.BasicLit); isLit && expr.Op == token.SUB && (number.Kind == token.INT || number.Kind == token.FLOAT) {
			ok = setScalar(node, number, "-")
		}
	case *ast.StructLit:
		var l level
		l.add(expr.Elts, false)
		node.Kind = tree.Map
		node.Fields, ok = s.split(&l)
	case *ast.ListLit:
		node.Kind, node.Items = tree.List, make([]*tree.Node, len(expr.Elts))
		for i, item := range expr.Elts {
			node.Items[i] = s.value(item)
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

// prune returns decls without the fields that were taken. It enters only the
// structs that split did, and so no list.
func (s *splitter) prune(decls []ast.Decl) []ast.Decl {
	decls = slices.DeleteFunc(decls, func(decl ast.Decl) bool { return s.taken[decl] })
	for _, decl := range decls {
		var below ast.Expr
		switch decl := decl.(type) {
		case *ast.Field:
			below = decl.Value
		case *ast.EmbedDecl:
			below = decl.Expr
		}
		if body, ok := below.(*ast.StructLit); ok {
			body.Elts = s.prune(body.Elts)
		}
	}
	return decls
}
