package cuelayer

import (
	"fmt"
	"maps"
	"slices"

	"cuelang.org/go/cue"
	"cuelang.org/go/cue/ast"
	"cuelang.org/go/cue/cuecontext"
	"cuelang.org/go/cue/token"

	"addgen.dev/addgen/internal/data"
	"addgen.dev/addgen/internal/diag"
)

// A choice is a map that is written as {kind: "a", x: 1} | {kind: "b"}, or a field of one.
// It holds the parts as written, since CUE drops an alternative that lacks another layer's value.
type choice struct {
	alternatives []cue.Value
	// beside is what the file says there whichever is chosen.
	beside []cue.Value
	// unknown counts the alternatives that CUE hides, for each of which [anyMap] stands.
	unknown int
}

// mayChooseMaps reports whether a file has a | between more than scalars and their types.
func mayChooseMaps(file *ast.File) (found bool) {
	var choices []ast.Node
	ast.Walk(file, func(node ast.Node) bool {
		switch node := node.(type) {
		case *ast.BinaryExpr:
			if node.Op == token.OR {
				choices = append(choices, node)
			}
		case *ast.StructLit:
			found = found || len(choices) > 0
		case *ast.Ident:
			// A name that another file of the package declares is not resolved yet.
			found = found || len(choices) > 0 && !isPredeclared(node.Name) || node.Name == "or"
		}
		return true
	}, func(node ast.Node) {
		choices = slices.DeleteFunc(choices, func(open ast.Node) bool { return open == node })
	})
	return found
}

// choiceOf returns the choice between maps that v, the value at path, is written as. It has no alternatives if there is none.
func (e *evaluation) choiceOf(v cue.Value, path data.Path) (c choice) {
	if !e.hasChoices || v.IncompleteKind()&cue.StructKind == 0 && errorOf(v) == nil && len(e.keys(askNamedKeys, path)) == 0 {
		return c
	}
	for _, embedded := range embeddedIn(v) {
		c.add(embedded, &c.beside, 0)
	}
	if c.beside = nil; c.alternatives == nil {
		c.add(v, &c.beside, 0)
	}
	if c.alternatives == nil && v.Kind() == cue.BottomKind { // as in a list's item under an if
		c.add(v.Eval(), &c.beside, 0)
		c.beside = nil
	}
	// *table[key] | {...} is a plain map where the key is missing.
	c.alternatives = slices.DeleteFunc(c.alternatives, func(v cue.Value) bool { return errorOf(v) != nil && !isMap(v) })
	if len(c.alternatives) < 2 || !slices.ContainsFunc(c.alternatives, isMap) {
		return choice{}
	}
	return c
}

func (c *choice) add(v cue.Value, to *[]cue.Value, depth int) {
	const deepest = 8 // references can lead in a circle
	for _, part := range operands(v) {
		written := cue.Dereference(part)
		op, alternatives := written.Expr()
		// Expr leaves out a default that another alternative covers.
		if fallback, ok := part.Default(); ok && (op == cue.NoOp || op == cue.OrOp) && part.Kind() == cue.BottomKind {
			op, alternatives = cue.OrOp, append(alternatives, fallback)
		} else if (op == cue.NoOp || op == cue.OrOp) && len(alternatives) < countAlternatives(written.Source()) && slices.ContainsFunc(alternatives, isMap) {
			op, alternatives = cue.OrOp, append(alternatives, anyMap()) // it lacks a value or equals the other, so CUE has dropped it too
			c.unknown++
		}
		if op != cue.OrOp || depth == deepest {
			*to = append(*to, part)
			continue
		}
		for _, alternative := range alternatives {
			c.add(alternative, &c.alternatives, depth+1)
		}
	}
}

// countAlternatives returns how many a field or an expression is written with, or 0 if it has no |.
func countAlternatives(node ast.Node) int {
	switch node := node.(type) {
	case *ast.Field:
		return countAlternatives(node.Value)
	case *ast.LetClause:
		return countAlternatives(node.Expr)
	case *ast.ParenExpr:
		return countAlternatives(node.X)
	case *ast.BinaryExpr:
		if node.Op == token.OR {
			return max(1, countAlternatives(node.X)) + 1
		}
	}
	return 0
}

// anyMap stands for an alternative whose fields are not known.
func anyMap() cue.Value { return cuecontext.New().CompileString("[string]: _") }

func isMap(v cue.Value) bool {
	_, isStruct := bodyOf(v)
	return isStruct
}

// at returns what the choice says of one field.
func (c choice) at(key string) choice {
	return choice{alternatives: fieldsOf(c.alternatives, key), beside: fieldsOf(c.beside, key)}
}

// fieldsOf returns the field of each map that has it, or a pattern for it.
func fieldsOf(maps []cue.Value, key string) (fields []cue.Value) {
	for _, v := range maps {
		if field := v.LookupPath(cue.MakePath(cue.Str(key).Optional())); field.Exists() {
			fields = append(fields, field)
		}
	}
	return fields
}

// isOpen reports whether the value depends on which alternative is chosen.
func (c choice) isOpen() bool {
	return len(c.alternatives) > 0 && !slices.ContainsFunc(c.beside, func(v cue.Value) bool { return isValue(v) && v.Kind() != cue.StructKind })
}

// madeBy returns the keys by which the file itself has made the choice, if it has.
func (c choice) madeBy(v cue.Value) (keys []string) {
	b, _ := bodyOf(v)
	narrows := func(v cue.Value) bool { return v.IncompleteKind() != cue.TopKind }
	for _, e := range b.entries {
		if field := c.at(e.key); slices.ContainsFunc(field.alternatives, narrows) && slices.ContainsFunc(field.beside, isValue) {
			keys = append(keys, e.key)
		}
	}
	return keys
}

// choose narrows v to the one map that fits what other layers set or, failing that, addgen's defaults.
// It also returns the values that decided, as CUE, which is nil if it leaves v as it is.
func (e *evaluation) choose(v cue.Value, c choice, path data.Path) (chosen cue.Value, decided []byte) {
	if len(c.alternatives) == 0 || c.madeBy(v) != nil || len(path) > 1 && !isAddon(path) && isWholeDefault(v) {
		return v, nil
	}
	for _, kind := range []questionKind{askNamedKeys, askKeys} {
		narrowed, filled := v, map[string]bool{}
		if decided = e.deciding(c, path, kind, filled); decided != nil {
			narrowed = v.Unify(e.ctx.CompileBytes(decided))
			decided = append(decided, ',')
		}
		if narrowed, _ = narrowed.Default(); isMap(narrowed) && narrowed.Validate() == nil && !isEmptyChoice(errorOf(narrowed)) {
			maps.Copy(e.filled, filled)
			return narrowed, append([]byte{}, decided...)
		} else if narrowed.IncompleteKind()&cue.StructKind == 0 {
			break
		}
	}
	return v, nil
}

// deciding returns the part of the final value at path that bears on a choice, and adds its paths to filled.
func (e *evaluation) deciding(c choice, path data.Path, kind questionKind, filled map[string]bool) []byte {
	switch isItem := len(path.OutsideLists()) < len(path); {
	case !c.isOpen():
		return nil
	case e.is(askIsMap, path):
		var values []byte
		for _, key := range e.keys(kind, path) {
			if value := e.deciding(c.at(key), path.Key(key), kind, filled); value != nil {
				values = append(append(appendLabel(values, key), value...), ',')
			}
		}
		// A map that stands for a secret's text decides nothing.
		if len(values) > 0 || (isItem || e.hasForeign(path)) && !e.is(askReplaced, path) {
			return fmt.Appendf(nil, "{%s}", values)
		}
	case e.ask(askValue, path) != nil && (isItem || !e.is(askOwn, path)):
		filled[path.String()] = true
		return fmt.Append(nil, e.ask(askText, path))
	}
	return nil
}

// hasForeign reports whether another layer sets anything at or under path.
func (e *evaluation) hasForeign(path data.Path) bool {
	return e.is(askForeign, path) || slices.ContainsFunc(e.keys(askNamedKeys, path), func(key string) bool { return e.hasForeign(path.Key(key)) })
}

// isWholeDefault recognises *{a: 1} | {...}, where any map of another layer takes the default's place.
// That is for a setting, and not for the maps that hold settings, to which every layer adds.
func isWholeDefault(v cue.Value) bool {
	fallback, ok := v.Default()
	_, others := v.Eval().Expr()
	return ok && fallback.Kind() == cue.StructKind && slices.ContainsFunc(others, func(other cue.Value) bool {
		b, _ := bodyOf(other)
		isOnlyType := !slices.ContainsFunc(b.entries, func(e entry) bool { return e.constraint == 0 })
		_, isDefault := other.Default() // where CUE has dropped the rest
		return other.IncompleteKind()&cue.StructKind != 0 && isOnlyType && !isDefault && !other.Equals(fallback)
	})
}

// keepsChoice reports other layers' values that ask for another alternative than v, the only one that the file leaves.
func (c *checker) keepsChoice(v cue.Value, choice choice, path data.Path, o origin) {
	keys := choice.madeBy(v)
	if keys == nil && len(choice.alternatives)-choice.unknown > 1 && c.is(askExists, path) {
		c.breach(diag.BrokenConstraint, path, o.key, "fits none of the choices that "+c.source.Name+" allows", "")
	}
	for _, key := range keys {
		own, at := v.LookupPath(cue.MakePath(cue.Str(key))), path.Key(key)
		picks := own.Kind() != cue.StructKind && slices.ContainsFunc(choice.at(key).alternatives, isValue)
		if picks && c.is(askForeign, at) && !own.Equals(c.finalAt(at)) {
			c.breach(diag.InvalidExpression, at, c.originOf(own, o).key, "cannot be overridden, because "+c.source.Name+" picks one of several maps by it",
				"leave it out there, and mark that map as the default with *")
		}
	}
}

// chosen returns the alternative of v that holds, or else v.
func (c *collector) chosen(v cue.Value, path data.Path) cue.Value {
	own := c.choiceOf(v, path)
	v, decided := c.choose(v, own, path)
	if decided != nil {
		c.choice = choice{alternatives: slices.Concat(c.choice.alternatives, own.alternatives), beside: slices.Concat(c.choice.beside, own.beside)}
	}
	return v
}
