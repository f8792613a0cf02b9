package cuelayer

import (
	"cuelang.org/go/cue/ast"

	"addgen.dev/addgen/internal/diag"
	"addgen.dev/addgen/internal/instance/document"
)

// Imports finds imported packages.
type Imports struct{}

// NewImports returns an empty Imports.
func NewImports(func(string) ([]byte, error)) *Imports { return &Imports{} }

// A Program is the part of a file that is not plain data.
type Program struct{}

// IsLibrary reports whether the file holds only helpers.
func (*Program) IsLibrary() bool { return false }

// SetsName reports whether the program sets cluster.name.
func (*Program) SetsName() bool { return false }

func compile(_ *ast.File, _ *diag.Source, doc document.Document, _ *Imports) (document.Document, *Program) {
	return document.Refused(document.Error(diag.InvalidExpression, doc.Root.Span, "only plain data can be read", "")), nil
}
