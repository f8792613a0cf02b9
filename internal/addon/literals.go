package addon

import (
	"slices"

	"cuelang.org/go/cue/ast"

	"addgen.dev/addgen/internal/data"
	"addgen.dev/addgen/internal/diag"
	"addgen.dev/addgen/internal/instance/cuelayer"
	"addgen.dev/addgen/internal/kube"
	"addgen.dev/addgen/internal/parallel"
	"addgen.dev/addgen/internal/tree"
)

// CUE takes far longer to evaluate a CRD than to parse it. So the plain data of
// large objects is taken out of the syntax, and joined to what CUE makes of the rest.

// largeObject is the least size, in bytes of source, that is worth it.
const largeObject = 4 << 10

// A literalPart is the plain part of one item of a template's objects.
type literalPart struct {
	index int
	node  *tree.Node
	plain data.Map
}

// takeLiterals removes the plain data that nothing else can read or constrain, and returns it by group.
func (a *Addon) takeLiterals() map[string][]*literalPart {
	taken := map[string][]*literalPart{}
	if a.refersTo("Objects") {
		return taken
	}
	var extractions []func()
	for _, file := range a.syntax.Files {
		source := a.loader.Source(file.Filename)
		for _, group := range groupsIn(file) {
			for i, item := range a.largeList(group) {
				if isLarge(item) {
					part := &literalPart{index: i}
					taken[group] = append(taken[group], part)
					extractions = append(extractions, func() { part.extract(source, item.(*ast.StructLit)) })
				}
			}
		}
	}
	parallel.Do(len(extractions), func(i int) { extractions[i]() })
	return taken
}

func (l *literalPart) extract(source *diag.Source, object *ast.StructLit) {
	l.node = cuelayer.Extract(source, object)
	l.plain = l.node.Data().(data.Map)
	dropNulls(l.plain)
}

func isLarge(item ast.Expr) bool { return item.End().Offset()-item.Pos().Offset() >= largeObject }

// groupsIn returns the groups of objects that a file declares, each on its own.
// Groups that share a struct could refer to each other.
func groupsIn(file *ast.File) []string {
	var groups []string
	for _, decl := range file.Decls {
		if field, ok := decl.(*ast.Field); ok && labelOf(field) == "Objects" {
			if fields := fieldsIn(field.Value); len(fields) == 1 && labelOf(fields[0]) != "" {
				groups = append(groups, labelOf(fields[0]))
			}
		}
	}
	return groups
}

// largeList returns a group's objects, if one is large and they are a list of literals that nothing else touches.
func (a *Addon) largeList(group string) []ast.Expr {
	bodies, all := a.bodiesOf("Objects", group)
	if !all || len(bodies) != 1 || !isWrittenOut(bodies[0]) {
		return nil
	}
	declarations := slices.DeleteFunc(fieldsIn(bodies[0]), func(field *ast.Field) bool { return labelOf(field) != "objects" })
	list, isLiteral := valueOf(bodies[0], "objects").(*ast.ListLit)
	if len(declarations) != 1 || !isLiteral || !slices.ContainsFunc(list.Elts, isLarge) ||
		slices.ContainsFunc(list.Elts, func(item ast.Expr) bool { _, ok := item.(*ast.StructLit); return !ok }) {
		return nil
	}
	private := true
	walkReferences(bodies[0], func(node ast.Node) bool {
		switch node := node.(type) {
		case *ast.Ident:
			inside := node.Scope != nil && list.Pos().Compare(node.Scope.Pos()) <= 0 && node.Scope.End().Compare(list.End()) <= 0
			private = private && !inside && !slices.Contains([]string{"objects", "self", group}, node.Name)
		case *ast.Alias, *ast.PostfixAlias:
			private = false
		}
		return private
	})
	if !private {
		return nil
	}
	return list.Elts
}

// joined returns objects with their plain parts.
func joined(objects []kube.Object, parts []*literalPart) []kube.Object {
	for _, part := range parts {
		if part.index < len(objects) {
			objects[part.index] = join(part.plain, objects[part.index])
		}
	}
	return objects
}

// join merges two maps that have only maps under the same keys.
func join(plain, evaluated data.Map) data.Map {
	both := data.Merge(plain, evaluated)
	for key, value := range evaluated {
		if other, shared := plain[key].(data.Map); shared {
			both[key] = join(other, data.Get[data.Map](value))
		}
	}
	return both
}

// locate returns the place of a value of the plain part, or of the map that lacks it.
// It reports false for the object's other values.
func (l *literalPart) locate(object kube.Object, path data.Path, onKey bool) (span diag.Span, exact, found bool) {
	node, exact := l.node.Closest(path)
	if !exact && data.At(object, path) != nil {
		return span, false, false
	}
	if node.KeySpan.Source != nil && (onKey || !exact || node.Kind != tree.Scalar) {
		return node.KeySpan, exact && onKey, true
	}
	return node.Span, exact && !onKey, true
}
