package cuelayer

import (
	"slices"

	"cuelang.org/go/cue/ast"

	"addgen.dev/addgen/internal/cuetext"
	"addgen.dev/addgen/internal/diag"
	"addgen.dev/addgen/internal/document"
)

// helpers says which hidden fields and definitions a file declares beside the instance's fields, and which it uses.
type helpers struct {
	declared []*ast.Ident
	used     map[string]bool
}

// findHelpers goes by names alone, so a helper that it calls unused surely is.
func findHelpers(file *ast.File, layout layout) helpers {
	h := helpers{used: map[string]bool{}}
	for _, field := range layout.helpers {
		if label, ok := field.Label.(*ast.Ident); ok {
			h.declared = append(h.declared, label)
		}
	}
	addUsedHelpers(h.used, file)
	return h
}

// addUsedHelpers adds the names of the helpers that a file refers to.
func addUsedHelpers(used map[string]bool, file *ast.File) {
	var label ast.Node
	ast.Walk(file, func(node ast.Node) bool {
		if field, ok := node.(*ast.Field); ok {
			label = field.Label
		} else if ident, ok := node.(*ast.Ident); ok && node != label && cuetext.IsHelperName(ident.Name) {
			used[ident.Name] = true
		}
		return true
	}, nil)
}

// FalseOverrides reports the helpers that p declares and does not use, and
// that an earlier layer uses under the same name. They change nothing there.
func (p *Program) FalseOverrides(earlier *Program) []diag.Diagnostic {
	var found []diag.Diagnostic
	for _, label := range p.helpers.declared {
		name := label.Name
		if p.helpers.used[name] || !earlier.helpers.used[name] || p.imported.usedHelpers()[name] {
			continue
		}
		if i := slices.IndexFunc(earlier.helpers.declared, func(other *ast.Ident) bool { return other.Name == name }); i >= 0 {
			why := document.Error(diag.UnusedHelper, cuetext.SpanOf(p.source, label),
				name+" does not override the "+name+" of "+earlier.source.Name+", and nothing in this file uses it",
				"hidden fields and definitions belong to their own file; set the fields that it feeds instead")
			why.Notes = []diag.Note{{Message: "that file keeps its own", Span: cuetext.SpanOf(earlier.source, earlier.helpers.declared[i])}}
			found = append(found, why)
		}
	}
	return found
}
