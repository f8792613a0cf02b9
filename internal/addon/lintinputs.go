package addon

import (
	"fmt"
	"slices"

	"cuelang.org/go/cue"
	"cuelang.org/go/cue/ast"

	"addgen.dev/addgen/internal/cuetext"
	"addgen.dev/addgen/internal/data"
	"addgen.dev/addgen/internal/diag"
	"addgen.dev/addgen/internal/schema"
)

// lintInputs finds the fields that a template reads or constrains, and that an input cannot
// have. A condition would take them for parameters that are not set, and a constraint would pass.
func (a *Addon) lintInputs(templates []*template, inputs map[string]*schema.Type) []Fault {
	l := inputLinter{addon: a, inputs: inputs, names: map[ast.Node]ast.Expr{}, known: map[ast.Expr]schema.Field{}, declarations: map[string]int{}}
	for _, t := range templates {
		l.bodies = data.AppendNew(l.bodies, t.bodies...)
	}
	var selections []ast.Expr
	for _, file := range a.syntax.Files {
		ast.Walk(file, nil, func(node ast.Node) {
			switch node := node.(type) {
			case *ast.ForClause:
				l.names[node.Value] = &ast.IndexExpr{X: node.Source}
			case *ast.LetClause:
				l.names[node], l.names[node.Ident] = node.Expr, node.Expr
			case *ast.Field:
				l.declarations[cuetext.LabelOf(node)]++
			case *ast.SelectorExpr, *ast.IndexExpr:
				selections = append(selections, node.(ast.Expr))
			}
		})
	}
	for _, body := range l.bodies {
		for _, field := range cuetext.FieldsIn(body) {
			l.checkConstraint(field.Value, schema.Field{Name: cuetext.LabelOf(field), Type: inputs[cuetext.LabelOf(field)]})
		}
	}
	for _, selection := range selections {
		l.partOf(selection)
	}
	return l.faults
}

// An inputLinter follows the inputs through selections, loops, lets and helpers. It
// holds a part of an input as a field, whose name is its path, and whose type is nil if not known.
type inputLinter struct {
	addon  *Addon
	bodies []*ast.StructLit
	inputs map[string]*schema.Type
	// names has what the declarations of lets and of loops' variables stand for.
	names        map[ast.Node]ast.Expr
	known        map[ast.Expr]schema.Field
	declarations map[string]int
	faults       []Fault
}

func (l *inputLinter) checkConstraint(constraint ast.Expr, part schema.Field) {
	if both, isBinary := constraint.(*ast.BinaryExpr); isBinary {
		l.checkConstraint(both.X, part)
		l.checkConstraint(both.Y, part)
	}
	for _, field := range cuetext.FieldsIn(constraint) {
		// A field that has no place is one of the common settings that addgen let in.
		if name := cuetext.LabelOf(field); name != "" && part.Type != nil && field.Pos().IsValid() {
			l.checkConstraint(field.Value, l.below(part, name, field.Label))
		}
	}
}

func (l *inputLinter) partOf(expr ast.Expr) schema.Field {
	if _, isKnown := l.known[expr]; !isKnown {
		l.known[expr] = schema.Field{} // references may lead in a circle
		l.known[expr] = l.find(expr)
	}
	return l.known[expr]
}

func (l *inputLinter) find(expr ast.Expr) schema.Field {
	switch expr := expr.(type) {
	case *ast.ParenExpr:
		return l.partOf(expr.X)
	case *ast.SelectorExpr, *ast.IndexExpr:
		from, name, label := selected(expr)
		return l.below(l.partOf(from), name, label)
	case *ast.Ident:
		scope, _ := expr.Scope.(*ast.StructLit)
		if value := l.names[expr.Node]; value != nil {
			return l.partOf(value)
		} else if expr.Name == "params" && isTopLevel(expr) {
			l.checkTopParams(expr)
		} else if isTypedParams(expr) {
			return schema.Field{Name: "params", Type: l.inputs["params"]}
		} else if value, isValue := expr.Node.(ast.Expr); isValue && cuetext.IsHelperName(expr.Name) && l.declarations[expr.Name] == 1 {
			return l.partOf(value)
		} else if slices.Contains(l.bodies, scope) {
			return schema.Field{Name: expr.Name, Type: l.inputs[expr.Name]}
		}
	}
	return schema.Field{}
}

// below returns a field of a part or, with no name, any of its entries or items.
func (l *inputLinter) below(parent schema.Field, name string, label ast.Node) schema.Field {
	report := func(message string, known []string) {
		l.faults = append(l.faults, l.addon.fault(l.addon.spanOfNode(label), message, diag.NearestOrAll(name, known)))
	}
	if containers := l.addon.Containers(); parent.Name == "tags" && name != "" && !slices.Contains(containers, name) {
		report(fmt.Sprintf("no release has an image for the container %q", name), containers)
	}
	switch {
	case parent.Type == nil || name != "" && cuetext.IsHelperName(name):
	case name == "" && parent.Item() != nil:
		return schema.Field{Name: parent.Name + "[]", Type: parent.Item()}
	case name == "" && len(parent.Fields()) == 0 && len(parent.Patterns()) == 1 && !parent.Open():
		return schema.Field{Name: parent.Name + ".*", Type: parent.Patterns()[0].Value}
	case name == "":
	case parent.Entry(name) != nil:
		return schema.Field{Name: parent.Name + "." + name, Type: parent.Entry(name)}
	case parent.Name == "params" && name == "version": // it is there even where users cannot set it
	case parent.Kinds()&cue.StructKind == 0 || len(parent.Fields()) > 0 && !parent.Open():
		report(fmt.Sprintf("%s has no field %q", parent.Name, name), parent.FieldNames())
	}
	return schema.Field{}
}

// checkTopParams reports a read of a `params: #Params` that stands outside every template.
func (l *inputLinter) checkTopParams(read *ast.Ident) {
	for field := range l.addon.topFields {
		if cuetext.LabelOf(field) == read.Name && holdsParams(field) {
			l.faults = data.AppendNew(l.faults, l.addon.fault(l.addon.spanOfNode(field.Label), "nothing fills in params here", "declare it in each template that reads it"))
		}
	}
}

// isTopLevel reports whether a name refers to a field at the top of its own file, or else of another.
func isTopLevel(name *ast.Ident) bool {
	_, isFile := name.Scope.(*ast.File)
	return isFile || name.Scope == nil
}

// isTypedParams reports whether a name refers to a field of a struct that is declared as #Params.
func isTypedParams(name *ast.Ident) bool {
	scope, isLocal := name.Scope.(*ast.StructLit)
	return isLocal && slices.ContainsFunc(cuetext.FieldsIn(scope), func(field *ast.Field) bool { return cuetext.LabelOf(field) == name.Name && holdsParams(field) })
}

// lintUnfilled finds a template that reads #Params in place of its input, and so gets only the defaults.
func (t *template) lintUnfilled() (faults []Fault) {
	if t.Reads("params", "") {
		return nil // it may compare the two
	}
	for _, body := range t.bodies {
		ast.Walk(body, nil, func(node ast.Node) {
			from, name, _ := selected(node)
			holder, isName := from.(*ast.Ident)
			if !isName || name == "" || cuetext.IsHelperName(name) || faults != nil {
				return
			}
			if isParams(holder) || holder.Scope == body && cuetext.IsHelperName(holder.Name) && isTypedParams(holder) {
				faults = append(faults, t.addon.fault(t.addon.spanOfNode(holder), holder.Name+" has only the defaults, and never what users set",
					"declare `params: #Params` in the template, and read params."+name))
			}
		})
	}
	return faults
}
