package cuelayer

import (
	"bytes"
	"fmt"
	"slices"

	"cuelang.org/go/cue"
	"cuelang.org/go/cue/ast"

	"addgen.dev/addgen/internal/cuepkg"
	"addgen.dev/addgen/internal/data"
)

// A helper can be used in many places, so its references to its own fields
// cannot be redirected. The fields that it reads get this attribute instead,
// with the keys read below the field and the path of the reader beside it.
const innerReadAttribute = "addgenReads"

// An innerRead is a helper's reference to one of its own fields.
type innerRead struct {
	below data.Path
	// reader is the field that holds the reference; nil if that is no one field of data.
	reader data.Path
}

// markInnerReads marks the fields that are read outside the instance's own scopes, and reports whether there are any.
func markInnerReads(uses []use, instanceScopes map[ast.Node]fieldPath) (marked bool) {
	for _, u := range uses {
		scope, key, below := u.innerTarget()
		if _, redirected := instanceScopes[scope]; redirected || u.toHelper {
			continue
		}
		for _, decl := range declsOf(scope) {
			if field, ok := decl.(*ast.Field); ok {
				if name, ok := keyOf(field.Label); ok && name == key {
					text := fmt.Sprintf("@%s(%q,%q)", innerReadAttribute, below, u.readerIn(scope))
					field.Attrs = append(field.Attrs, &ast.Attribute{At: field.Pos(), Text: text})
					marked = true
				}
			}
		}
	}
	return marked
}

// innerTarget returns the struct and the key of the field that u reads, if it reads one.
func (u use) innerTarget() (scope ast.Node, key string, below data.Path) {
	switch node := u.ident.Node.(type) {
	case *ast.Field:
		if key, ok := keyOf(node.Label); ok {
			return u.ident.Scope, key, u.keys
		}
	case *ast.Alias:
		if len(u.keys) > 0 {
			return node.Expr, u.keys[0].Key, u.keys[1:]
		}
	}
	if u.namesField() {
		return u.ident.Scope, u.ident.Name, u.keys
	}
	return nil, "", nil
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
			reads = append(reads, innerRead{pathArgument(attribute, 0), pathArgument(attribute, 1)})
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
		values := data.Map{}
		for _, entry := range b.entries {
			if len(innerReadsOf(entry.value)) > 0 {
				e.addFinalValue(values, entry, path.Key(entry.key), withDefaults)
			}
		}
		if len(values) > 0 {
			v = v.Unify(e.ctx.Encode(values))
			b, _ = bodyOf(v)
		}
	}
	return v, b
}

func (e *evaluation) addFinalValue(values data.Map, field entry, path data.Path, withDefaults bool) {
	v := field.value
	if b, isStruct := bodyOf(v); isStruct && field.constraint == 0 {
		below := data.Map{}
		for _, entry := range b.entries {
			e.addFinalValue(below, entry, path.Key(entry.key), withDefaults)
		}
		for _, key := range e.keys(askNamedKeys, path) {
			if !slices.ContainsFunc(b.entries, func(e entry) bool { return e.key == key }) && v.Allows(cue.Str(key)) {
				e.addFinalValue(below, entry{key, anything(), cue.OptionalConstraint}, path.Key(key), false)
			}
		}
		if len(below) > 0 {
			values[field.key] = below
		}
		return
	}
	fallback, _ := v.Default()
	if field.constraint == 0 && isValue(v) || !e.is(askForeign, path) && (!withDefaults || isValue(fallback) && v.Kind() != cue.ListKind) {
		return
	}
	if e.ask(askValue, path) == nil {
		return
	}
	if final := e.finalAt(path); v.Unify(final).Err() == nil {
		values[field.key], e.filled[path.String()] = final, true
	}
}

// staleRead returns the path of a value that a helper reads from field and another layer has changed.
func (e *evaluation) staleRead(field entry, parent data.Path) data.Path {
	for _, read := range innerReadsOf(field.value) {
		if read.reader != nil && e.is(askForeign, parent.Join(read.reader)) {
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
