package cuelayer

import (
	"bytes"
	"fmt"
	"slices"

	"cuelang.org/go/cue"
	"cuelang.org/go/cue/ast"
	"cuelang.org/go/cue/token"

	"addgen.dev/addgen/internal/cuepkg"
	"addgen.dev/addgen/internal/data"
)

// A helper can be used in many places, so its references to its own fields
// cannot be redirected. The fields that it reads get this attribute instead,
// with the fields of an [innerRead].
const innerReadAttribute = "addgenReads"

// An innerRead is a helper's reference to one of its own fields.
type innerRead struct {
	below data.Path
	// reader is the field that holds the reference; nil if that is no one field of data.
	reader data.Path
	// isTest says that it only asks whether the field is set.
	isTest bool
}

// markInnerReads marks the fields that are read outside the instance's own scopes, and reports whether there are any.
func markInnerReads(uses []use, instanceScopes map[ast.Node]fieldPath) (marked bool) {
	for _, u := range uses {
		scope, key, below := u.innerTarget()
		if _, redirected := instanceScopes[scope]; redirected || u.toHelper {
			continue
		}
		for _, field := range fieldsRead(scope, key, u) {
			_, isTest := u.operand().(*ast.BottomLit)
			text := fmt.Sprintf("@%s(%q,%q,%t)", innerReadAttribute, below, u.readerIn(scope), isTest)
			field.Attrs = append(field.Attrs, &ast.Attribute{At: field.Pos(), Text: text})
			marked = true
		}
	}
	return marked
}

// fieldsRead returns the declarations of key in scope, or all if the key is computed. A field
// that is read through an alias may be declared elsewhere, so the struct gets key?: _ for it.
func fieldsRead(scope ast.Node, key string, u use) (fields []*ast.Field) {
	for _, decl := range declsOf(scope) {
		if field, ok := decl.(*ast.Field); ok {
			if name, ok := keyOf(field.Label); ok && (name == key || key == "") || field == u.ident.Node {
				fields = append(fields, field)
			}
		}
	}
	if body, ok := scope.(*ast.StructLit); ok && fields == nil && key != "" {
		label := ast.NewString(key)
		label.ValuePos = u.ident.Pos()
		fields = []*ast.Field{{Label: label, Constraint: token.OPTION, Value: &ast.Ident{Name: "_", NamePos: label.ValuePos}}}
		body.Elts = append(body.Elts, fields[0])
	}
	return fields
}

// innerTarget returns the struct and the key of the field that u reads, if it reads one.
func (u use) innerTarget() (scope ast.Node, key string, below data.Path) {
	if field, ok := u.ident.Node.(*ast.Field); ok && !isHelper(field.Label) {
		key, _ := keyOf(field.Label)
		return u.ident.Scope, key, u.keys
	}
	switch scope := ownStruct(u.ident, u.container()); {
	case scope != nil && len(u.keys) > 0:
		return scope, u.keys[0].Key, u.keys[1:]
	case scope != nil && u.whole != u.ident:
		return scope, "", nil
	case u.namesField():
		return u.ident.Scope, u.ident.Name, u.keys
	}
	return nil, "", nil
}

// ownStruct returns the struct that expr, which stands in container, names from inside: as self, by an alias, or by a let of either.
func ownStruct(expr ast.Expr, container ast.Node) ast.Node {
	ident, ok := expr.(*ast.Ident)
	for seen := 0; ok && seen < 8; seen++ { // lets can lead in a circle
		switch node := ident.Node.(type) {
		case *ast.Alias:
			return node.Expr
		case *ast.LetClause:
			container = ident.Scope
			ident, ok = node.Expr.(*ast.Ident)
		default:
			if ok = false; node == nil && ident.Name == "self" {
				return container
			}
		}
	}
	return nil
}

func (u use) readerIn(scope ast.Node) data.Path {
	var path data.Path
	for _, node := range u.around[slices.Index(u.around, scope)+1:] {
		switch node := node.(type) {
		case *ast.Field:
			key, ok := keyOf(node.Label)
			if !ok {
				return nil
			}
			path = path.Key(key)
		case *ast.ListLit:
			return path
		case ast.Clause, *ast.UnaryExpr:
			return nil
		}
	}
	return path
}

func innerReadsOf(v cue.Value) []innerRead {
	var reads []innerRead
	for _, attribute := range v.Attributes(cue.FieldAttr) {
		if attribute.Name() == innerReadAttribute {
			reads = append(reads, innerRead{pathArgument(attribute, 0), pathArgument(attribute, 1), attribute.RawArg(2) == "true"})
		}
	}
	return reads
}

func pathArgument(attribute cue.Attribute, index int) data.Path {
	text, _ := attribute.String(index)
	if text == "" {
		return nil
	}
	path, _ := data.ParsePath(text) // it was written by Path.String
	return path
}

// fill gives the fields that a helper reads, and that the layer leaves open,
// their final values. What other layers set comes first, because the layer's
// own defaults may follow from it; addgen's defaults come last.
func (e *evaluation) fill(v cue.Value, b body, path data.Path) (cue.Value, body) {
	if !e.hasInnerReads {
		return v, b
	}
	for _, withDefaults := range []bool{false, true} {
		// A value can turn on a condition, and so bring further fields that are read.
		for known := -1; known < len(b.entries); {
			known = len(b.entries)
			var text []byte
			for _, entry := range b.entries {
				if len(innerReadsOf(entry.value)) > 0 {
					text = e.appendFinalValue(text, entry, path.Key(entry.key), withDefaults)
				}
			}
			if len(text) > 0 {
				v = v.Unify(e.ctx.CompileBytes(text))
				b, _ = bodyOf(v)
			}
		}
	}
	return v, b
}

// appendFinalValue appends the open parts of field as CUE, which keeps the order of a map's keys.
func (e *evaluation) appendFinalValue(text []byte, field entry, path data.Path, withDefaults bool) []byte {
	v, decided := e.choose(field.value, e.choiceOf(field.value, path), path)
	// An optional map that a layer names is filled key by key, so that its own defaults stay open.
	b, isStruct := bodyOf(v)
	isBorrowed := isStruct && field.constraint != 0 && slices.Contains(e.keys(askNamedKeys, path.Parent()), field.key) && e.is(askIsMap, path)
	if isBorrowed || isStruct && field.constraint == 0 {
		below := decided
		for _, entry := range b.entries {
			below = e.appendFinalValue(below, entry, path.Key(entry.key), withDefaults)
		}
		for _, key := range e.keys(askNamedKeys, path) {
			if !slices.ContainsFunc(b.entries, func(e entry) bool { return e.key == key }) && v.Allows(cue.Str(key)) {
				other := append(fieldsOf([]cue.Value{v}, key), anything())[0]
				below = e.appendFinalValue(below, entry{key, other, cue.OptionalConstraint}, path.Key(key), false)
			}
		}
		if isBorrowed {
			e.borrowed[path.String()] = true
		} else if len(below) == 0 {
			return text
		}
		return fmt.Appendf(appendLabel(text, field.key), "{%s},", below)
	}
	fallback, _ := v.Default()
	if field.constraint == 0 && isValue(v) || !e.is(askForeign, path) && (!withDefaults || isValue(fallback) && v.Kind() != cue.ListKind) {
		return text
	}
	if e.ask(askValue, path) == nil {
		return text
	}
	if err := v.Unify(e.finalAt(path)).Err(); err != nil {
		e.unfilled[path.String()] = err
		return text
	}
	e.filled[path.String()] = true
	return fmt.Appendf(appendLabel(text, field.key), "%s,", e.ask(askText, path))
}

// staleRead returns the path of a value that a helper reads from field and another layer has changed.
func (e *evaluation) staleRead(field entry, parent data.Path) data.Path {
	for _, read := range innerReadsOf(field.value) {
		if read.reader != nil && e.is(askForeign, parent.Join(read.reader)) || read.isTest && e.is(askExists, parent.Key(field.key).Join(read.below)) {
			continue
		}
		v := field.value
		for _, step := range read.below {
			v = v.LookupPath(cue.MakePath(cue.Str(step.Key)))
		}
		if seen, err := cuepkg.Plain(v); err == nil {
			if changed := e.changedPart(seen, parent.Key(field.key).Join(read.below)); changed != nil {
				return changed
			}
		}
	}
	return nil
}

func (e *evaluation) changedPart(seen any, path data.Path) data.Path {
	fields, isMap := seen.(data.Map)
	if !isMap {
		if e.is(askOwn, path) || bytes.Equal(data.AppendKey(nil, seen), data.AppendKey(nil, e.ask(askValue, path))) {
			return nil
		}
		return path
	}
	for _, key := range append(data.SortedKeys(fields), e.keys(askNamedKeys, path)...) {
		if changed := e.changedPart(fields[key], path.Key(key)); changed != nil {
			return changed
		}
	}
	return nil
}
