package cuepkg

import (
	"bytes"

	"cuelang.org/go/cue/ast"
	"cuelang.org/go/cue/errors"
	"cuelang.org/go/cue/parser"
	"cuelang.org/go/cue/token"

	"addgen.dev/addgen/internal/diag"
)

// isLeftOut reports whether the cue command, given no tags, leaves a file out because of @ignore() or @if(...).
// A package that is not imported is written for addgen, so there a file that needs a tag is a mistake.
func isLeftOut(source *diag.Source, isImported bool) (bool, error) {
	if !bytes.Contains(source.Text, []byte("@if(")) && !bytes.Contains(source.Text, []byte("@ignore(")) {
		return false, nil
	}
	// The rest of an ignored file need not parse. Any other file's errors come out when it is read in full.
	head, _ := parser.ParseFile(source.Name, source.Text, parser.ImportsOnly)
	var unmet error
	for i := 0; head != nil && i < len(head.Decls); i++ {
		attribute, isAttribute := head.Decls[i].(*ast.Attribute)
		if !isAttribute {
			break
		}
		switch name, body := attribute.Split(); name {
		case "ignore":
			return true, nil
		case "if":
			condition, _ := parser.ParseExpr("", body)
			if holds, isValid := withoutTags(condition); !isValid {
				return false, errors.Newf(attribute.Pos(), "@if takes only tags, joined by !, && and ||")
			} else if !holds {
				unmet = errors.Newf(attribute.Pos(), "addgen sets no tags, so it would never read this file; remove @if, or write @ignore() in its place")
			}
		}
	}
	if isImported {
		return unmet != nil, nil
	}
	return false, unmet
}

// withoutTags evaluates the condition of an @if with every tag false.
func withoutTags(condition ast.Expr) (holds, isValid bool) {
	switch x := condition.(type) {
	case *ast.Ident:
		return false, true
	case *ast.ParenExpr:
		return withoutTags(x.X)
	case *ast.UnaryExpr:
		holds, isValid = withoutTags(x.X)
		return !holds, isValid && x.Op == token.NOT
	case *ast.BinaryExpr:
		left, isLeftValid := withoutTags(x.X)
		right, isRightValid := withoutTags(x.Y)
		return left && right || x.Op == token.LOR && (left || right), isLeftValid && isRightValid && (x.Op == token.LAND || x.Op == token.LOR)
	}
	return false, false
}
