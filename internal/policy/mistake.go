package policy

import (
	"cmp"
	stderrors "errors"
	"fmt"
	"slices"
	"strings"

	"cuelang.org/go/cue/ast"
	"cuelang.org/go/cue/errors"
	"cuelang.org/go/cue/token"

	"addgen.dev/addgen/internal/cuetext"
	"addgen.dev/addgen/internal/diag"
)

// mistake reports a mistake in a policy, or with no name one in the package.
func (p *Package) mistake(name string, at token.Pos, message, hint string) diag.Diagnostic {
	place := "the policies"
	if name != "" {
		place = "the policy " + name
	}
	problem := diag.Problem{Severity: diag.Error, Code: diag.BrokenPolicy, Message: fmt.Sprintf("in %s, %s", place, message), Hint: hint}
	return diag.Diagnostic{Problem: problem, Span: p.spanOf(at)}
}

// explain words the first of some errors of CUE's that is not nil, with one mistake for each place.
func (p *Package) explain(name string, causes ...error) (mistakes []diag.Diagnostic) {
	first := slices.IndexFunc(causes, func(err error) bool { return err != nil })
	if first < 0 {
		return nil
	}
	if file, isUnreadable := stderrors.AsType[cuetext.UnreadableError](causes[first]); isUnreadable {
		return []diag.Diagnostic{file.Why}
	}
	all := errors.Errors(causes[first])
	for _, err := range all {
		at := p.positionOf(err)
		if !at.IsValid() && len(all) > 1 {
			continue // a disjunction's heading
		}
		message, hint := cuetext.Explain(err)
		switch format, args := err.Msg(); {
		case format == "reference %q not found" && (args[0] == partCluster || slices.Contains(parts, fmt.Sprint(args[0]))):
			message, hint = fmt.Sprint(args[0], " is not declared"), fmt.Sprintf("add `%s: _` to the policy", args[0])
		case format == "reference %q not found":
			message, hint = fmt.Sprint(args[0], " is not declared"), "declare a field before you read it, as in `name?: _`, or put text in double quotes"
		case strings.Contains(format, "field not allowed"):
			message, hint = "a definition does not allow this field", "open the definition with ..."
		case name == "" && hint == "" && len(err.Path()) > 2 && err.Path()[0] == topField:
			hint = "a policy must be valid CUE before it meets an object; to require a field, write name!: _"
		case !at.IsValid() && len(err.Path()) == 0:
			message = err.Error()
		}
		if mistake := p.mistake(name, at, message, hint); !slices.ContainsFunc(mistakes, func(d diag.Diagnostic) bool { return d.Span == mistake.Span }) {
			mistakes = append(mistakes, mistake)
		}
	}
	if mistakes == nil {
		message, hint := cuetext.Explain(all[0])
		mistakes = append(mistakes, p.mistake(name, token.NoPos, message, hint))
	}
	return mistakes
}

// positionsOf returns the places in the project's files that take part in an error.
func (p *Package) positionsOf(err errors.Error) []token.Pos {
	for _, level := range []errors.Error{cuetext.Innermost(err), err} {
		positions := slices.DeleteFunc(errors.Positions(level), func(pos token.Pos) bool {
			source := p.loader.Source(pos.Filename())
			return source == nil || source.Path == ""
		})
		if len(positions) > 0 {
			return positions
		}
	}
	return nil
}

func (p *Package) positionOf(err errors.Error) token.Pos { return cmp.Or(p.positionsOf(err)...) }

// spanOf returns the label or the expression at a position or, without one, the start of the package.
func (p *Package) spanOf(at token.Pos) diag.Span {
	if p.loader.Source(at.Filename()) == nil && p.syntax != nil {
		at = p.syntax.Files[0].Pos()
	}
	source := p.loader.Source(at.Filename())
	if source == nil {
		return diag.Span{}
	}
	span, found := cuetext.WordAt(source, at.Offset()), p.syntax == nil
	visit := func(node ast.Node) bool {
		switch node.(type) {
		case *ast.Ident, *ast.BasicLit, *ast.Interpolation, *ast.UnaryExpr, *ast.CallExpr, *ast.SelectorExpr:
			if node.Pos().Offset() == at.Offset() && !found {
				span, found = cuetext.SpanOf(source, node), true
			}
		}
		return !found && contains(node, at)
	}
	if !found {
		for _, file := range p.instanceOf(at).Files {
			for _, decl := range file.Decls {
				ast.Walk(decl, visit, nil)
			}
		}
	}
	return span
}
