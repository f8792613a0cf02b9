package cuelayer

import (
	"fmt"
	"slices"
	"strings"

	"cuelang.org/go/cue"
	"cuelang.org/go/cue/ast"
	"cuelang.org/go/cue/cuecontext"
	"cuelang.org/go/cue/errors"
	"cuelang.org/go/cue/literal"
	"cuelang.org/go/cue/token"

	"addgen.dev/addgen/internal/cuepkg"
	"addgen.dev/addgen/internal/cuetext"
	"addgen.dev/addgen/internal/data"
	"addgen.dev/addgen/internal/diag"
	"addgen.dev/addgen/internal/document"
)

// A Failure is a mistake that the evaluation of one layer found. Whether and
// how it is reported can depend on the other layers.
type Failure struct {
	diag.Diagnostic
	// Discreet, if not empty, replaces the message if the value at Path is secret.
	Discreet string
	// Needs is the instance field that the expression reads and that has no value.
	Needs data.Path
	// Overridable says that it does not matter if a later layer sets the value at Path.
	Overridable bool
	// AboutValue says that the place to mend it is the value at Path, whichever layer has it.
	AboutValue bool
	// FollowsOn says that the expression reads a value that the schema refuses, which is the mistake to report.
	FollowsOn bool
	// Incomplete says that the expression needs a value where the file has only a type.
	Incomplete bool
	// InPackage says that the mistake is an imported package's own, and so one for all the fields that use it.
	InPackage bool
	// InHelper says that no value of the instance is lost.
	InHelper bool
}

// nameOf names a value within its addon, since the excerpt shows which that is.
func nameOf(path data.Path) string {
	switch {
	case len(path) == 0:
		return "the file"
	case path[0].Key == "addons" && len(path) > 1:
		return path[min(2, len(path)-1):].String()
	}
	return path.String()
}

func (c *collector) fail(err error, path data.Path, o origin) {
	if !cue.IsIncomplete(err) {
		c.hardErrors++
	}
	if err == nil {
		why := document.Error(diag.WrongType, o.value, "the file is not a map with fields such as cluster and addons", "")
		c.Failures = append(c.Failures, Failure{Diagnostic: why})
	}
	c.Failures = append(c.Failures, c.failures(err, path, o)...)
}

func (c *collector) failHelper(err error, parent data.Path, o origin) {
	known := len(c.Failures)
	c.fail(err, parent, o)
	for i := known; i < len(c.Failures); i++ {
		c.Failures[i].InHelper = true
	}
}

// failures words an error of the value at path.
func (e *evaluation) failures(err error, path data.Path, o origin) []Failure {
	var failures []Failure
	all := errors.Errors(err)
	for i, one := range all {
		failure, ok := e.missingReference(one)
		if !ok {
			failure = e.otherFailure(one, o)
			failure.FollowsOn = e.readsRefusedFact(failure.Span) || e.readsRefusedFact(o.value)
		}
		failure.Path = path
		if isEmptyChoice(one) {
			// The rest say why each choice fails, and only they say where.
			if span, isImported := e.imported.ownMistake(all[min(i+1, len(all)-1)]); isImported {
				failure.Span, failure.InPackage = span, true
			}
			return append(failures, failure)
		}
		failures = append(failures, failure)
	}
	return failures
}

func (e *evaluation) readsRefusedFact(span diag.Span) bool {
	return slices.ContainsFunc(e.references, func(r reference) bool {
		return span.Contains(r.span.Range) && len(r.path) > 1 && r.path[0].Key == "cluster" && e.is(askReplaced, r.path)
	})
}

func (e *evaluation) otherFailure(err errors.Error, o origin) Failure {
	span, isImported := e.imported.ownMistake(err)
	switch {
	case isImported:
	case isNotAllowed(err):
		span = o.key
	default:
		span = e.spanOfError(err, o)
	}
	if isNotAllowed(err) {
		message := fmt.Sprintf("the definition that this map is built from has no field %s", diag.Value(lastLabel(err)))
		return Failure{Diagnostic: document.Error(diag.UnknownField, span, message, `check its spelling, or open the definition with "..."`), InPackage: isImported}
	}
	if message, ok := e.raisedAt(err.Position()); ok {
		return Failure{Diagnostic: document.Error(diag.BrokenConstraint, span, message, "")}
	}
	message, hint := cuetext.Explain(err)
	why := document.Error(diag.InvalidExpression, span, message, hint)
	if at, ok := e.imported.spanAt(err.Position()); ok && !isImported {
		why.Notes = []diag.Note{{Message: "it is computed here", Span: at}}
	}
	return Failure{Diagnostic: why, Incomplete: cue.IsIncomplete(err), InPackage: isImported}
}

// spanOfError returns the most telling of the error's positions in the layer's file.
func (p *Program) spanOfError(err errors.Error, o origin) diag.Span {
	span := o.key
	for _, pos := range errors.Positions(err) {
		if at, ok := p.spanAt(pos); ok {
			span = at
			if pos == err.Position() || len(o.declarations) > 0 && o.value.Start <= at.Start {
				break
			}
		}
	}
	return span
}

// raisedAt returns the text of a call error("...") at pos, without the values that it interpolates.
func (p *Program) raisedAt(pos token.Pos) (message string, found bool) {
	file, source := p.file, p.source
	if span, isImported := p.imported.spanAt(pos); isImported {
		file, source = p.imported.syntax[pos.Filename()], span.Source
	}
	ast.Walk(file, func(node ast.Node) bool {
		call, ok := node.(*ast.CallExpr)
		if !ok || len(call.Args) != 1 || call.Pos().Offset() != pos.Offset() || pos.Filename() != source.Name {
			return true
		}
		if name, ok := call.Fun.(*ast.Ident); ok && name.Name == "error" {
			span := cuetext.SpanOf(source, call.Args[0])
			message, found = string(source.Text[span.Start:span.End]), true
			if text, err := literal.Unquote(message); err == nil && text != "" {
				message = text
			} else {
				message = "this rule fails: " + message
			}
		}
		return true
	}, nil)
	return message, found
}

// failUndefined reports the undefined names that the evaluation did not come to.
func (c *collector) failUndefined() {
	reported := map[diag.Span]bool{}
	for _, failure := range c.Failures {
		reported[failure.Span] = true
	}
	for _, r := range c.references {
		if r.undefined && !reported[r.span] {
			failure := c.undefinedName(r)
			failure.InHelper = true
			c.Failures = append(c.Failures, failure)
		}
	}
}

// missingReference returns the failure for an error that comes from a reference to nothing.
func (e *evaluation) missingReference(err errors.Error) (Failure, bool) {
	for _, pos := range errors.Positions(err) {
		for _, r := range e.references {
			if pos.Filename() != e.source.Name || pos.Offset() < r.span.Start || pos.Offset() >= r.span.End {
				continue
			}
			if r.undefined {
				return e.undefinedName(r), true
			} else if !e.is(askExists, r.path) {
				return e.unsetField(r), true
			}
		}
	}
	return Failure{}, false
}

func (e *evaluation) undefinedName(r reference) Failure {
	names := []string{"cluster", "addons"}
	for _, field := range e.declarations {
		if label, ok := field.Label.(*ast.Ident); ok && cuetext.IsHelperName(label.Name) {
			names = append(names, label.Name)
		}
	}
	hint := "put text in double quotes; a reference starts at cluster, at addons or at a name of this file"
	if slices.Contains([]string{"yes", "no", "on", "off", "True", "False"}, r.name) {
		hint = "write true or false, or put text in double quotes"
	} else if near := diag.Nearest(r.name, names); near != "" && near != r.name {
		hint = diag.DidYouMean(near)
	} else if cuecontext.New().CompileString(`import "`+r.name+`"`+"\nx: "+r.name).Err() == nil {
		hint = fmt.Sprintf("add import %q at the top of the file", r.name)
	}
	failure := Failure{Diagnostic: document.Error(diag.InvalidExpression, r.span, "nothing in this file is named "+r.name, hint)}
	if !cuetext.IsHelperName(r.name) && len(r.path) == 1 {
		failure.Discreet = "nothing in this file has this name"
	}
	return failure
}

func (e *evaluation) unsetField(r reference) Failure {
	hint := "set it in a layer, or test for it first"
	known := r.path
	for len(known) > 0 && !e.is(askExists, known) {
		known = known.Parent()
	}
	if r.ownLabel {
		hint = fmt.Sprintf("here %s means the field on this line; put its label in double quotes to reach the outer one", r.name)
	} else if r.besideNull {
		hint = "in a layer null is no value, so test whether the field is set instead"
	} else if near := diag.Nearest(r.path[len(known)].Key, e.keys(askKeys, known)); near != "" {
		hint = diag.DidYouMean(near)
	}
	why := document.Error(diag.InvalidExpression, r.span, fmt.Sprintf("this refers to %s, which no layer sets", r.path), hint)
	return Failure{Diagnostic: why, Needs: r.path, Overridable: !r.inBound}
}

// conflict reports two values that one file gives one field.
func (c *collector) conflict(first, second cue.Value, path data.Path, o origin) {
	spans := []diag.Span{o.value, o.value}
	values := slices.DeleteFunc(slices.Clone(o.declarations), func(field *ast.Field) bool { return exprRank(field.Value) < computed })
	if len(values) > 1 {
		spans = []diag.Span{c.valueSpan(values[0].Value), c.valueSpan(values[len(values)-1].Value)}
	}
	a, _ := cuepkg.Plain(first) // both are concrete
	b, _ := cuepkg.Plain(second)
	discreet := nameOf(path) + " is set to two different values in this file"
	why := document.Error(diag.InvalidExpression, spans[1], discreet,
		"only a later layer can override a value; within a file, make the other a default, as in *2 | int")
	if first.Kind() != cue.ListKind {
		shown := []string{diag.Value(a), diag.Value(b)}
		slices.Sort(shown)
		why.Message += ": " + diag.AllOf(shown)
	}
	why.Path = path
	if spans[0] != spans[1] {
		why.Notes = []diag.Note{{Message: "it is also set here", Span: spans[0]}}
	}
	c.Failures = append(c.Failures, Failure{Diagnostic: why, Discreet: discreet})
}

func isNotAllowed(err error) bool {
	return strings.Contains(cuetext.FormatOf(err), "field not allowed")
}

func isEmptyChoice(err error) bool {
	return err != nil && strings.Contains(cuetext.FormatOf(errors.Errors(err)[0]), "empty disjunction")
}

func lastLabel(err errors.Error) string {
	path := append([]string{""}, err.Path()...)
	return strings.Trim(path[len(path)-1], `"`)
}
