package addon

import (
	"slices"

	"cuelang.org/go/cue/ast"

	"addgen.dev/addgen/internal/cuetext"
	"addgen.dev/addgen/internal/data"
)

// A read is a template's use of one field of an input, or of all of it if field is "".
type read struct{ input, field string }

// reads is all that a template's result can depend on. It errs toward too much.
type reads []read

// readsOf finds what a template reads, from all the struct literals that declare it.
func readsOf(bodies []*ast.StructLit) reads {
	var found reads
	for _, body := range bodies {
		for _, field := range cuetext.FieldsIn(body) {
			if isConstrainedInput(field) {
				found = data.AppendNew(found, read{input: cuetext.LabelOf(field)})
			}
		}
		cuetext.WalkReferences(body, func(node ast.Node) bool {
			use, isRead := asRead(node)
			if isRead {
				found = data.AppendNew(found, use)
			}
			return !isRead
		})
	}
	return found
}

// isConstrainedInput reports whether a field declares an input in a way that can refuse or add to its value.
func isConstrainedInput(field *ast.Field) bool {
	name := cuetext.LabelOf(field)
	switch value := field.Value.(type) {
	case *ast.Ident:
		if value.Name == "_" {
			return false
		}
	case *ast.StructLit:
		if len(value.Elts) == 1 && (name == "params" || name == "cluster" || isOfOutput(name)) {
			_, isOpenStruct := value.Elts[0].(*ast.Ellipsis)
			return !isOpenStruct
		}
	}
	return isInput(name)
}

// asRead recognises INPUT, INPUT.FIELD and INPUT["FIELD"].
func asRead(node ast.Node) (read, bool) {
	var field string
	switch selection := node.(type) {
	case *ast.SelectorExpr:
		node = selection.X
		field, _, _ = ast.LabelName(selection.Sel)
	case *ast.IndexExpr:
		if text, isText := cuetext.TextOf(selection.Index); isText {
			node, field = selection.X, text
		}
	}
	if name, isName := node.(*ast.Ident); isName && isInput(name.Name) {
		return read{name.Name, field}, true
	}
	return read{}, false
}

// pick returns the part of the inputs that is read. Clusters that agree on it share one evaluation.
func (r reads) pick(inputs Inputs) data.Map {
	picked := data.Map{}
	for _, use := range r {
		input, given := inputs[use.input]
		fields, isMap := input.(data.Map)
		switch {
		case !given:
		case !isMap || slices.Contains(r, read{input: use.input}):
			picked[use.input] = input
		default:
			if picked[use.input] == nil {
				picked[use.input] = data.Map{}
			}
			if value, isSet := fields[use.field]; isSet {
				picked[use.input].(data.Map)[use.field] = value
			}
		}
	}
	if output, isRead := picked[InputOutput].(data.Map); isRead {
		picked[InputOutput] = r.listsOf(output)
	}
	return picked
}

// Reads is part of [Source].
func (t *template) Reads(input, field string) bool {
	return slices.ContainsFunc(t.reads, func(use read) bool {
		return use.input == input && (use.field == "" || field == "" || use.field == field)
	})
}
