// Package cuelayer reads a CUE file as a layer: values that later layers can
// override, defaults, and constraints that bind the merged result.
//
// Plain data goes straight from the syntax to a tree. The rest becomes a
// [Program], whose references to instance fields are redirected to the final
// instance, and which is evaluated for each cluster.
package cuelayer

import (
	"slices"

	"cuelang.org/go/cue/ast"

	"addgen.dev/addgen/internal/cuetext"
	"addgen.dev/addgen/internal/diag"
	"addgen.dev/addgen/internal/document"
	"addgen.dev/addgen/internal/tree"
)

// A File is a CUE text as a layer.
type File struct {
	// Document holds the plain data.
	document.Document
	// Program is the rest, or nil.
	Program *Program
	// IsLibrary is set for a file of a package that has nothing like a field of an instance.
	IsLibrary bool
}

// Read reads a CUE text, and fills in the source's literals.
func Read(source *diag.Source, imports *Imports) File {
	file, why := cuetext.Parse(source)
	if file == nil {
		return File{Document: document.Refused(why)}
	}
	var top mapSyntax
	top.add(file.Decls, false)
	plain := map[ast.Decl]bool{}
	fields, complete := plainReader{source}.split(&top, nil, plain)
	layer := File{IsLibrary: file.PackageName() != "" && !top.opaque && !slices.ContainsFunc(top.keys, resemblesInstanceField)}
	layer.Root = &tree.Node{Kind: tree.Map, Fields: fields, Span: startOf(source, file)}
	if complete {
		return layer
	}
	file.Decls = prune(file.Decls, plain)
	program, refusal := compile(file, source, layer.Root, imports)
	layer.Program = program
	if refusal != nil {
		layer.Document = document.Refused(*refusal)
	}
	return layer
}

func resemblesInstanceField(key string) bool {
	return diag.Nearest(key, []string{"extends", "cluster", "addons", "extraObjects", "ignore"}) != ""
}

// startOf returns the file's first label, for what the whole file lacks.
func startOf(source *diag.Source, file *ast.File) diag.Span {
	for _, decl := range file.Decls {
		if field, ok := decl.(*ast.Field); ok && !isHelper(field.Label) {
			return cuetext.SpanOf(source, field.Label)
		}
	}
	return source.Span(0, 0)
}
