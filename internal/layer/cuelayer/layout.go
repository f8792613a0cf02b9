package cuelayer

import (
	"slices"

	"cuelang.org/go/cue/ast"
	"cuelang.org/go/cue/token"

	"addgen.dev/addgen/internal/data"
)

// A fieldPath is where in the instance a struct literal's fields land: the fields
// that lead to it. Their labels may be computed or be patterns.
type fieldPath []*ast.Field

// path returns the keys of p as far as they are written out, and whether that is all.
func (p fieldPath) path() (path data.Path, static bool) {
	for _, field := range p {
		key, ok := keyOf(field.Label)
		if !ok {
			return path, false
		}
		path = append(path, data.Step{Key: key})
	}
	return path, true
}

// A layout tells the structs whose fields are the instance's from those of helpers and lists.
type layout struct {
	scopes map[ast.Node]fieldPath   // by file or struct literal
	fields map[*ast.Field]fieldPath // of the field's value

	extends []declaration
	helpers []*ast.Field // the hidden fields and definitions in those structs
}

func findLayout(file *ast.File) layout {
	p := layout{scopes: map[ast.Node]fieldPath{file: nil}, fields: map[*ast.Field]fieldPath{}}
	p.addDecls(file.Decls, nil, false)
	return p
}

func (p *layout) addDecls(decls []ast.Decl, at fieldPath, conditional bool) {
	for _, decl := range decls {
		switch decl := decl.(type) {
		case *ast.Field:
			if isHelper(decl.Label) {
				p.helpers = append(p.helpers, decl)
			} else {
				p.addField(declaration{decl, conditional}, at)
			}
		case *ast.EmbedDecl:
			p.addExpr(decl.Expr, at, conditional)
		case *ast.Comprehension:
			p.addExpr(decl.Value, at, true)
			if decl.Fallback != nil {
				p.addExpr(decl.Fallback.Body, at, true)
			}
		}
	}
}

func (p *layout) addField(m declaration, at fieldPath) {
	if key, _ := keyOf(m.Label); len(at) == 0 && key == "extends" {
		p.extends = append(p.extends, m)
	}
	below := append(slices.Clip(at), m.Field)
	p.fields[m.Field] = below
	p.addExpr(m.Value, below, m.conditional)
}

func (p *layout) addExpr(expr ast.Expr, at fieldPath, conditional bool) {
	switch expr := expr.(type) {
	case *ast.StructLit:
		p.scopes[expr] = at
		p.addDecls(expr.Elts, at, conditional)
	case *ast.ParenExpr:
		p.addExpr(expr.X, at, conditional)
	case *ast.Alias:
		p.addExpr(expr.Expr, at, conditional)
	case *ast.BinaryExpr:
		if expr.Op == token.AND {
			p.addExpr(expr.X, at, conditional)
			p.addExpr(expr.Y, at, conditional)
		}
	}
}
