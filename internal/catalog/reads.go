package catalog

import (
	"slices"

	"cuelang.org/go/cue/ast"
	"cuelang.org/go/cue/literal"
	"cuelang.org/go/cue/token"

	"addgen.dev/addgen/internal/data"
)

// inputNames are the fields of #Template that addgen fills in.
var inputNames = []string{"params", "cluster", "kubernetes", "version", "tags"}

// A read is a template's use of an input, or of one field of it.
type read struct {
	input, field string
	// presenceOnly is set for a comparison with _|_, which does not see the value.
	presenceOnly bool
	pos          token.Pos
}

// reads is all that a template's result can depend on. It errs toward too much.
type reads []read

func everything() reads {
	var all reads
	for _, input := range inputNames {
		all = append(all, read{input: input})
	}
	return all
}

// readsOf finds what the template at path reads, in the files of its package.
func readsOf(files []*ast.File, path []string) reads {
	var found reads
	for _, file := range files {
		if !found.descend(file.Decls, path) {
			return everything()
		}
	}
	return found
}

// descend follows path through declarations. It reports false where a
// reference or alias could bring the inputs to code that it does not see.
func (r *reads) descend(decls []ast.Decl, path []string) bool {
	for _, decl := range decls {
		switch decl := decl.(type) {
		case *ast.Field:
			name, _, err := ast.LabelName(decl.Label)
			if _, aliased := decl.Label.(*ast.Alias); aliased || decl.Alias != nil {
				return false
			}
			if len(path) == 0 || err == nil && name != path[0] && path[0] != anyLabel {
				continue
			}
			body, isLiteral := decl.Value.(*ast.StructLit)
			if !isLiteral || !r.descend(body.Elts, path[1:]) {
				return false
			}
			if len(path) == 1 {
				ast.Walk(body, r.visit, nil)
			}
		case *ast.Comprehension:
			if body, isLiteral := decl.Value.(*ast.StructLit); !isLiteral || !r.descend(body.Elts, path) {
				return false
			}
		case *ast.EmbedDecl:
			return false
		}
	}
	return true
}

// anyLabel stands for the pattern [_] in a template's path.
const anyLabel = "[_]"

func (r *reads) visit(node ast.Node) bool {
	if found, isRead := asRead(node); isRead {
		*r = append(*r, found)
		return false
	}
	switch node := node.(type) {
	case *ast.Field:
		if _, isName := node.Label.(*ast.Ident); isName {
			ast.Walk(node.Value, r.visit, nil)
			return false
		}
	case *ast.SelectorExpr:
		ast.Walk(node.X, r.visit, nil)
		return false
	}
	return true
}

// asRead recognises INPUT, INPUT.FIELD, INPUT["FIELD"] and their comparison with _|_.
func asRead(node ast.Node) (read, bool) {
	var base ast.Expr
	var field string
	switch node := node.(type) {
	case *ast.Ident:
		base = node
	case *ast.SelectorExpr:
		base = node.X
		field, _, _ = ast.LabelName(node.Sel)
	case *ast.IndexExpr:
		if index, isLiteral := node.Index.(*ast.BasicLit); isLiteral {
			base = node.X
			field, _ = literal.Unquote(index.Value) // a number leaves it empty, which reads the whole input
		}
	case *ast.BinaryExpr:
		if _, toBottom := node.Y.(*ast.BottomLit); toBottom && (node.Op == token.EQL || node.Op == token.NEQ) {
			found, isRead := asRead(node.X)
			found.presenceOnly = true
			return found, isRead
		}
	}
	if name, isName := base.(*ast.Ident); isName && slices.Contains(inputNames, name.Name) {
		return read{input: name.Name, field: field, pos: node.Pos()}, true
	}
	return read{}, false
}

// pick returns the part of the inputs that is read. Clusters that agree on it share one evaluation.
func (r reads) pick(inputs Inputs) data.Map {
	picked := data.Map{}
	for _, read := range r {
		if input, given := inputs[read.input]; given && read.field == "" {
			picked[read.input] = input
		}
	}
	whole := data.Merge(picked, nil)
	for _, read := range r {
		input, given := inputs[read.input].(data.Map)
		if !given || whole[read.input] != nil {
			continue
		}
		fields, started := picked[read.input].(data.Map)
		if !started {
			fields = data.Map{}
			picked[read.input] = fields
		}
		value, set := input[read.field]
		if _, taken := fields[read.field]; set && !read.presenceOnly {
			fields[read.field] = value
		} else if set && !taken {
			fields[read.field] = true
		}
	}
	return picked
}

// distinct returns r without repeats.
func (r reads) distinct() reads {
	var kept reads
	for _, next := range r {
		if !slices.ContainsFunc(kept, func(old read) bool { old.pos = next.pos; return old == next }) {
			kept = append(kept, next)
		}
	}
	return kept
}

// Reads reports whether the addon's objects can depend on a field of an input.
func (a *Addon) Reads(input, field string) bool {
	return slices.ContainsFunc(a.groups, func(t *template) bool {
		return slices.ContainsFunc(t.reads, func(r read) bool { return r.input == input && (r.field == "" || r.field == field) })
	})
}
