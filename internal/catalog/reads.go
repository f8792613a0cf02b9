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
	depth        depth
	pos          token.Pos
}

// A depth is how much of a value a template sees.
type depth uint8

const (
	tested    depth = iota // only compared with _|_
	copied                 // also put into the objects' strings, unseen
	inspected              // anything else
)

// reads is all that a template's result can depend on, each once. It errs toward too much.
type reads []read

// anyLabel stands for the pattern [_] in a template's path.
const anyLabel = "[_]"

// readsOf finds what the template at path reads, in the files of its package.
func readsOf(files []*ast.File, path []string) reads {
	var found reads
	var bodies []*ast.StructLit
	for _, file := range files {
		if !findBodies(&bodies, file.Decls, path) {
			for _, input := range inputNames {
				found.add(read{input: input, depth: inspected})
			}
			return found
		}
	}
	used := usageOf(bodies)
	copies := findCopies(bodies, used)
	for _, node := range used.inputs {
		use, _ := asRead(node)
		if slices.Contains(copies, node) {
			use.depth = copied
		}
		found.add(use)
	}
	return found
}

// A usage is what the declarations of one template refer to.
type usage struct {
	// inputs are the expressions that read one.
	inputs []ast.Node
	// references counts the uses of each name.
	references map[string]int
	// lets are those declared inside.
	lets map[*ast.LetClause]bool
	// seesAnyField is set by an alias or self, through which a field can be read without its name.
	seesAnyField bool
}

func usageOf(bodies []*ast.StructLit) usage {
	used := usage{references: map[string]int{}, lets: map[*ast.LetClause]bool{}}
	for _, body := range bodies {
		walkReferences(body, func(node ast.Node) bool {
			if use, isRead := asRead(node); isRead {
				used.inputs = append(used.inputs, node)
				used.references[use.input]++
				return false
			}
			switch node := node.(type) {
			case *ast.Ident:
				used.references[node.Name]++
				used.seesAnyField = used.seesAnyField || node.Name == "self" || node.Name == "__self"
			case *ast.LetClause:
				used.lets[node] = true
			case *ast.Alias, *ast.PostfixAlias:
				used.seesAnyField = true
			}
			return true
		})
	}
	return used
}

func (r *reads) add(use read) {
	index := slices.IndexFunc(*r, func(old read) bool { return old.input == use.input && old.field == use.field })
	if index < 0 {
		*r = append(*r, use)
	} else {
		(*r)[index].depth = max((*r)[index].depth, use.depth)
	}
}

// findBodies follows path through declarations to the template's literals. It
// reports false where a reference or alias could bring the inputs to other code.
func findBodies(bodies *[]*ast.StructLit, decls []ast.Decl, path []string) bool {
	for _, decl := range decls {
		switch decl := decl.(type) {
		case *ast.Field:
			if _, aliased := decl.Label.(*ast.Alias); aliased || decl.Alias != nil {
				return false
			}
			if name := labelOf(decl); len(path) == 0 || name != "" && name != path[0] && path[0] != anyLabel {
				continue
			}
			body, isLiteral := decl.Value.(*ast.StructLit)
			if !isLiteral || !findBodies(bodies, body.Elts, path[1:]) {
				return false
			}
			if len(path) == 1 {
				*bodies = append(*bodies, body)
			}
		case *ast.Comprehension:
			if body, isLiteral := decl.Value.(*ast.StructLit); !isLiteral || !findBodies(bodies, body.Elts, path) {
				return false
			}
		case *ast.EmbedDecl:
			return false
		}
	}
	return true
}

// walkReferences is ast.Walk without the names that declare or select a field or a let.
func walkReferences(root ast.Node, visit func(ast.Node) bool) {
	var walk func(ast.Node) bool
	walk = func(node ast.Node) bool {
		if !visit(node) {
			return false
		}
		var inside ast.Node
		switch node := node.(type) {
		case *ast.Field:
			if _, isName := node.Label.(*ast.Ident); !isName || node.Alias != nil {
				return true
			}
			inside = node.Value
		case *ast.LetClause:
			inside = node.Expr
		case *ast.SelectorExpr:
			inside = node.X
		default:
			return true
		}
		ast.Walk(inside, walk, nil)
		return false
	}
	ast.Walk(root, walk, nil)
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
			found.depth = tested
			return found, isRead
		}
	}
	if name, isName := base.(*ast.Ident); isName && slices.Contains(inputNames, name.Name) {
		return read{name.Name, field, inspected, node.Pos()}, true
	}
	return read{}, false
}

// pick returns the part of the inputs that is read, with stand-ins for copied
// strings if asked. Clusters that agree on it share one evaluation.
func (r reads) pick(inputs Inputs, standIns bool) data.Map {
	picked := data.Map{}
	for _, use := range r {
		input, isMap := inputs[use.input].(data.Map)
		if !isMap || use.field == "" {
			continue
		}
		fields, started := picked[use.input].(data.Map)
		if !started {
			fields = data.Map{}
			picked[use.input] = fields
		}
		value, set := input[use.field]
		_, isString := value.(string)
		switch {
		case !set:
		case use.depth == tested:
			fields[use.field] = true
		case use.depth == copied && isString && standIns:
			fields[use.field] = standIn(use)
		default:
			fields[use.field] = value
		}
	}
	for _, use := range r {
		if input, given := inputs[use.input]; given && use.field == "" {
			picked[use.input] = input
		}
	}
	return picked
}

// Reads reports whether the addon's objects can depend on a field of an input, or on any if field is "".
func (a *Addon) Reads(input, field string) bool {
	return slices.ContainsFunc(a.groups, func(t *template) bool {
		return slices.ContainsFunc(t.reads, func(r read) bool { return r.input == input && (r.field == "" || field == "" || r.field == field) })
	})
}
