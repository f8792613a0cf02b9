package addon

import (
	"fmt"
	"slices"
	"strings"

	"cuelang.org/go/cue/ast"

	"addgen.dev/addgen/internal/cuetext"
	"addgen.dev/addgen/internal/diag"
	"addgen.dev/addgen/internal/kube/api"
)

// lintObjectReads finds the fields that a rule reads in the output's objects, and that their
// built-in kind does not have. The rule would take them for unset, and never apply.
func (t *template) lintObjectReads() (faults []Fault) {
	if !t.readsOutput() {
		return nil
	}
	// A rule that asks for the apiVersion may be for a custom kind of the same name, such as Knative's Service.
	mayBeCustom := false
	objects := objectTypes{names: map[ast.Node]ast.Expr{}, known: map[ast.Expr][]*api.Type{}}
	var selections []ast.Expr
	for _, body := range t.bodies {
		ast.Walk(body, nil, func(node ast.Node) {
			if loop, isLoop := node.(*ast.ForClause); isLoop {
				objects.names[loop.Value] = &ast.IndexExpr{X: loop.Source}
			} else if let, isLet := node.(*ast.LetClause); isLet {
				objects.names[let], objects.names[let.Ident] = let.Expr, let.Expr
			} else if _, name, _ := selected(node); name != "" {
				selections, mayBeCustom = append(selections, node.(ast.Expr)), mayBeCustom || name == "apiVersion"
			}
		})
	}
	for _, selection := range selections {
		from, name, label := selected(selection)
		parents := objects.typesOf(from)
		if parents == nil || objects.typesOf(selection) != nil || slices.ContainsFunc(parents, func(parent *api.Type) bool { return parent.Form != api.Struct }) {
			continue
		}
		var names []string
		for _, parent := range parents {
			names = append(names, parent.Names(api.Newest)...)
		}
		if !mayBeCustom || diag.Misspelled(name, names) != "" {
			slices.Sort(names)
			message := fmt.Sprintf("no object of this kind has a field %q here", name)
			faults = append(faults, t.addon.fault(t.addon.spanOfNode(label), message, diag.NearestOrAll(name, slices.Compact(names))))
		}
	}
	return faults
}

// selected takes apart X.NAME and X[INDEX]. The name is "" unless the index is a plain string.
func selected(node ast.Node) (from ast.Expr, name string, label ast.Node) {
	switch node := node.(type) {
	case *ast.SelectorExpr:
		name, _, _ = ast.LabelName(node.Sel)
		return node.X, name, node.Sel
	case *ast.IndexExpr:
		name, _ = cuetext.TextOf(node.Index)
		return node.X, name, node.Index
	}
	return nil, "", nil
}

// objectTypes follows the output's objects through loops, lets, helpers and lists.
type objectTypes struct {
	// names has what the declarations of lets and of loops' variables stand for.
	names map[ast.Node]ast.Expr
	known map[ast.Expr][]*api.Type
}

// typesOf returns the types that an expression may have in any release, or nil if those are not known.
func (o objectTypes) typesOf(expr ast.Expr) []*api.Type {
	if _, isKnown := o.known[expr]; !isKnown {
		o.known[expr] = nil // references may lead in a circle
		o.known[expr] = o.find(expr)
	}
	return o.known[expr]
}

func (o objectTypes) find(expr ast.Expr) (types []*api.Type) {
	if use, _ := asRead(expr); use.input == InputOutput && use.field != "" {
		name, _, _ := strings.Cut(use.field, "/")
		for _, kind := range api.Kinds(name) {
			types = append(types, &api.Type{Form: api.List, Elem: kind.Type()})
		}
		return types
	}
	switch expr := expr.(type) {
	case *ast.ParenExpr:
		return o.typesOf(expr.X)
	case *ast.SelectorExpr, *ast.IndexExpr:
		from, name, _ := selected(expr)
		return below(o.typesOf(from), name)
	case *ast.Ident:
		if value := o.names[expr.Node]; value != nil {
			return o.typesOf(value)
		} else if value, isValue := expr.Node.(ast.Expr); isValue && cuetext.IsHelperName(expr.Name) {
			return o.typesOf(value)
		}
	case *ast.Comprehension:
		if body, _ := expr.Value.(*ast.StructLit); len(body.Elts) == 1 { // the grammar allows nothing but a struct
			if embedded, isEmbedded := body.Elts[0].(*ast.EmbedDecl); isEmbedded {
				return o.typesOf(embedded.Expr)
			}
		}
	case *ast.ListLit:
		for _, item := range expr.Elts {
			if o.typesOf(item) == nil {
				return nil
			}
			for _, elem := range o.typesOf(item) {
				types = append(types, &api.Type{Form: api.List, Elem: elem})
			}
		}
	}
	return types
}

// below returns the types of a field, or of the items of lists and maps.
func below(parents []*api.Type, name string) (types []*api.Type) {
	for _, parent := range parents {
		if parent.Elem != nil {
			types = append(types, parent.Elem)
		} else if parent.Form != api.Struct || name == "" {
			return nil
		} else if history := parent.History(name); len(history) > 0 {
			types = append(types, history[len(history)-1].Type())
		}
	}
	return types
}
