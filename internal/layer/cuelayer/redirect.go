package cuelayer

import (
	"slices"
	"strings"

	"cuelang.org/go/cue/ast"
	"cuelang.org/go/cue/ast/astutil"
	"cuelang.org/go/cue/token"

	"addgen.dev/addgen/internal/cuetext"
	"addgen.dev/addgen/internal/data"
	"addgen.dev/addgen/internal/diag"
)

// finalName is the hidden field in which a program sees the final instance.
const finalName = "_$final"

// A reference leads to an instance field.
type reference struct {
	// path is the part of the field's path that is known without evaluation.
	path data.Path
	span diag.Span
	// undefined marks a name that refers to nothing, so that the rest of the file can still be evaluated.
	undefined bool
	// ownLabel marks a name that refers to the very field whose value it is in.
	ownLabel bool
	// besideNull marks one that is compared with null.
	besideNull bool
	inBound    bool
	name       string
}

// redirect points the references to instance fields at the final instance.
func (p *Program) redirect(uses []use, layout layout) {
	replacements := map[ast.Node]ast.Expr{}
	stillUsed := map[ast.Node]bool{}
	for _, u := range uses {
		at, key, isRead := u.target(layout)
		if !isRead {
			stillUsed[u.ident.Node] = true
			continue
		}
		r := reference{span: cuetext.SpanOf(p.source, u.whole), inBound: u.inBound(), name: u.ident.Name}
		if other, ok := u.operand().(*ast.BasicLit); ok {
			r.besideNull = other.Kind == token.NULL
		}
		r.undefined = u.ident.Node == nil && key != "" && !isInstanceField(key)
		if field := u.field(); field != nil {
			r.ownLabel = u.ident.Node == field.Value
			if r.undefined && field.Value == u.ident && !cuetext.IsHelperName(key) {
				p.source.Literals = append(p.source.Literals, r.span.Range) // text without its quotes
			}
		}
		var static bool
		if r.path, static = at.path(); static && key != "" {
			r.path = r.path.Key(key)
		}
		if static {
			r.path = r.path.Join(u.keys)
		}
		if r.undefined {
			key = "$undefined"
		}
		p.references = append(p.references, r)
		replacements[u.ident] = finalValue(u.ident, at, key)
	}
	astutil.Apply(p.file, func(c astutil.Cursor) bool {
		replacement, found := replacements[c.Node()]
		if found {
			c.Replace(replacement)
		}
		return !found
	}, nil)
	for field := range layout.fields {
		dropAliases(field, stillUsed)
	}
}

// outermost returns the paths that are read, each once and without those below another.
func outermost(references []reference) []data.Path {
	var paths []data.Path
	for _, r := range references {
		if !r.undefined {
			paths = append(paths, r.path)
		}
	}
	slices.SortFunc(paths, func(a, b data.Path) int {
		return slices.CompareFunc(a, b, func(a, b data.Step) int { return strings.Compare(a.Key, b.Key) })
	})
	var kept []data.Path
	for _, path := range paths {
		if len(kept) == 0 || !path.HasPrefix(kept[len(kept)-1]) {
			kept = append(kept, path)
		}
	}
	return kept
}

// target returns the instance field that the identifier stands for: the key
// in the struct at a path or, if the key is "", that struct itself.
func (u use) target(layout layout) (at fieldPath, key string, ok bool) {
	switch node := u.ident.Node.(type) {
	case nil:
		if u.ident.Name == "self" && u.ident.Pos().Experiment().AliasV2 {
			at, ok = layout.scopes[u.container()]
			break
		}
		return nil, u.ident.Name, !isPredeclared(u.ident.Name)
	case *ast.Field:
		at, ok = layout.fields[node]
	case *ast.Alias:
		field, _ := u.ident.Scope.(*ast.Field)
		at, ok = layout.fields[field]
	default:
		at, ok = layout.scopes[u.ident.Scope]
		key, ok = u.ident.Name, ok && u.namesField()
	}
	return at, key, ok && !u.toHelper
}

func isPredeclared(name string) bool {
	switch name {
	case "_", "string", "bytes", "bool", "int", "float", "number", "rune", "float32", "float64",
		"int8", "int16", "int32", "int64", "int128", "uint", "uint8", "uint16", "uint32", "uint64", "uint128",
		"len", "close", "and", "or", "div", "mod", "quo", "rem", "matchN", "matchIf", "error", "self":
		return true
	}
	return strings.HasPrefix(name, "__")
}

// finalValue returns the expression _$final[...][key], over the same bytes as the identifier.
func finalValue(ident *ast.Ident, at fieldPath, key string) ast.Expr {
	pos, last := ident.Pos(), ident.Pos().Add(len(ident.Name)-1)
	var expr ast.Expr = &ast.Ident{Name: finalName, NamePos: pos}
	index := func(by ast.Expr) { expr = &ast.IndexExpr{X: expr, Lbrack: pos, Index: by, Rbrack: last} }
	text := func(key string) ast.Expr {
		lit := ast.NewString(key)
		lit.ValuePos = pos
		return lit
	}
	for _, field := range at {
		label := field.Label
		if alias, ok := label.(*ast.Alias); ok {
			label, _ = alias.Expr.(ast.Label)
		}
		if key, ok := keyOf(label); ok {
			index(text(key))
		} else if pattern, ok := label.(*ast.ListLit); ok {
			// This is how the compiler sees the alias K of a pattern [K=string].
			index(&ast.Ident{Name: "$key", NamePos: pos, Scope: field, Node: pattern})
		} else {
			computed, _ := label.(ast.Expr)
			index(computed)
		}
	}
	if key != "" {
		index(text(key))
	}
	return expr
}

// dropAliases removes the aliases that nothing refers to any more, which CUE would refuse.
func dropAliases(field *ast.Field, stillUsed map[ast.Node]bool) {
	if alias, ok := field.Label.(*ast.Alias); ok && !stillUsed[field] {
		field.Label, _ = alias.Expr.(ast.Label)
	}
	if alias := field.Alias; alias != nil && !stillUsed[field] {
		if alias.Field = ast.NewIdent("_"); alias.Label == nil {
			field.Alias = nil
		}
	}
	if alias, ok := field.Value.(*ast.Alias); ok && !stillUsed[alias] {
		field.Value = alias.Expr
	}
}
