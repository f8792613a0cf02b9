package cuelayer

import (
	"slices"

	"cuelang.org/go/cue"
	"cuelang.org/go/cue/token"
)

// partsOf splits 3 & >=2 into its value and its constraint, also through
// references and across declarations, and also if the two do not agree.
func partsOf(v cue.Value) []cue.Value {
	if v.Kind() == cue.BottomKind && errorOf(v) == nil {
		return []cue.Value{v}
	}
	return allOperands(v)
}

// mapRules returns the parts of a struct that judge it as a whole.
func mapRules(v cue.Value) []cue.Value {
	return slices.DeleteFunc(allOperands(v), func(part cue.Value) bool {
		return part.Kind() != cue.BottomKind || part.IncompleteKind()&cue.StructKind == 0 || errorOf(part) != nil
	})
}

// allOperands also has those of what v embeds out of CUE's sight.
func allOperands(v cue.Value) []cue.Value {
	parts, embedded := operands(v), embeddedIn(v)
	if embedded != nil {
		// Only a map has more to say than what it embeds.
		parts = slices.DeleteFunc(parts, func(part cue.Value) bool { return part.Kind() != cue.StructKind && embeddedIn(part) != nil })
	}
	for _, one := range embedded {
		parts = append(parts, operands(one)...)
	}
	return parts
}

// operands splits v at each &. It is given the references that led to v.
func operands(v cue.Value, followed ...token.Pos) []cue.Value {
	op, args := v.Expr()
	if op == cue.AndOp {
		var parts []cue.Value
		for _, arg := range slices.DeleteFunc(args, isOnlyMark) {
			parts = append(parts, operands(arg, followed...)...)
		}
		return parts
	}
	// References can lead in a circle.
	if target := targetOf(v, op, args); target.Exists() && !slices.Contains(followed, v.Pos()) {
		return operands(target, append(slices.Clip(followed), v.Pos())...)
	}
	return []cue.Value{v}
}

// targetOf returns what v refers to, if that may have parts.
func targetOf(v cue.Value, op cue.Op, args []cue.Value) cue.Value {
	if op == cue.SelectorOp || op == cue.IndexOp {
		// The path of a reference in a list's type leads nowhere.
		if target := selected(v, args); target.Exists() && (target.Err() == nil || errorOf(v) != nil) {
			return target
		}
	}
	// No path leads to a let.
	if target := cue.Dereference(v); target != v && target.Exists() {
		if op, _ := target.Expr(); op == cue.AndOp || op == cue.SelectorOp || op == cue.IndexOp || cue.Dereference(target) != target {
			return target
		}
	}
	return cue.Value{}
}

// selected returns what v, which is a.b or a[b] of the two args, refers to.
func selected(v cue.Value, args []cue.Value) cue.Value {
	if root, path := v.ReferencePath(); root.Exists() {
		return root.LookupPath(path)
	}
	// CUE gives no path into an expression, as in (#Sizes & {...}).out.
	if index, err := args[1].Int64(); err == nil && index >= 0 {
		return args[0].LookupPath(cue.MakePath(cue.Index(index)))
	}
	key, _ := args[1].String() // anything else finds nothing
	return args[0].LookupPath(cue.MakePath(cue.Str(key)))
}
