// Package cuelayer reads a CUE file as a layer: values that later layers can
// override, defaults, and constraints that bind the merged result.
//
// Plain data goes straight from the syntax to a tree. The rest becomes a
// [Program], whose references to instance fields are redirected to the final
// instance, and which is evaluated for each cluster.
package cuelayer

import (
	"cuelang.org/go/cue/ast"

	"addgen.dev/addgen/internal/diag"
	"addgen.dev/addgen/internal/instance/document"
	"addgen.dev/addgen/internal/tree"
)

// Read returns the plain data of a CUE text and, unless that is all, the
// program for the rest. It fills in the source's literals.
func Read(source *diag.Source, imports *Imports) (document.Document, *Program) {
	file, why := parse(source)
	if file == nil {
		return document.Refused(why), nil
	}
	s := splitter{source, map[ast.Decl]bool{}}
	var top level
	top.add(file.Decls, false)
	fields, complete := s.split(&top)
	doc := document.Document{Root: &tree.Node{Kind: tree.Map, Fields: fields, Span: startOf(source, file)}}
	if complete {
		return doc, nil
	}
	file.Decls = s.prune(file.Decls)
	return compile(file, source, doc, imports)
}

// startOf returns the file's first label, for what the whole file lacks.
func startOf(source *diag.Source, file *ast.File) diag.Span {
	for _, decl := range file.Decls {
		if field, ok := decl.(*ast.Field); ok && !isHelper(field.Label) {
			return spanOf(source, field.Label)
		}
	}
	return source.Span(0, 0)
}
