package pipeline

import (
	"fmt"
	"slices"
	"strings"

	"addgen.dev/addgen/internal/check"
	"addgen.dev/addgen/internal/data"
	"addgen.dev/addgen/internal/diag"
	"addgen.dev/addgen/internal/kube"
	"addgen.dev/addgen/internal/render"
	"addgen.dev/addgen/internal/tree"
)

// A tracer finds, in the instance or in the user's own addon, the cause of a problem in one object.
type tracer struct {
	*evaluation
	tracedObject
}

// A causeKey is the same for all the problems that one line causes.
type causeKey struct {
	span     diag.Span
	severity diag.Severity
	// setting is the place in the instance, or the code of a problem in a template.
	setting string
	// field tells apart the problems that one collection causes.
	field string
}

// Start implements [check.Tracer].
func (t tracer) Start() diag.Span {
	return t.root.Place(diag.Problem{Path: t.rendered.Source(), OnKey: true}).Span
}

// Trace implements [check.Tracer].
func (t tracer) Trace(problem diag.Problem) (check.Trace, bool) {
	if isAboutPlaceholder(t.Object, problem) {
		return check.Trace{}, false
	}
	t.rendered, problem = t.beforePatch(t.rendered, problem)
	cause := t.blame(t.rendered, problem)
	if t.followsFromMistake(t.tracedObject, problem, cause) {
		return check.Trace{}, false
	}
	isCredential := concealField(&problem, t.rendered.Data) || problem.Code == diag.SecretInOutput
	var trace check.Trace
	if cause.Kind == render.Template && t.tracedObject.run.addon.Own && t.rendered.FromChart() == "" {
		trace = t.inTemplate(problem)
	} else {
		trace = t.inInstance(problem, cause)
	}
	trace.Unexplained = cause.Kind == render.Template
	if file := t.rendered.FromChart(); file != "" && trace.Unexplained {
		trace.Message += " (from " + file + ")"
	}
	if problem.Code == diag.RemovedAPI || problem.Code == diag.DeprecatedAPI {
		if asked := t.rendered.AskedAPI(problem.Replacement); asked != "" {
			trace.Hint = fmt.Sprintf("the chart asks whether the cluster has %q; add that to cluster.installedAPIs", asked)
		}
	}
	// A credential may come from a template, or from a parameter whose name gives nothing away.
	if node := t.root.At(trace.Path); isCredential && (trace.Path == nil || node != nil && node.Kind == tree.Scalar) {
		trace.Hidden = append(trace.Hidden, trace.Span)
	}
	if cause.Guess != nil {
		trace.Note("this value may be the cause", t.root.Place(diag.Problem{Path: cause.Guess}).Span)
	}
	return trace, true
}

// blame finds the cause of a problem. One that takes other objects to see counts as ended by any change of its value.
func (e *evaluation) blame(object *render.Object, problem diag.Problem) render.Cause {
	return object.Blame(problem, func(changed kube.Object) bool {
		return slices.ContainsFunc(e.problemsIn(changed, problem.Code), func(other diag.Problem) bool {
			// A faulty key moves with the value that it is made from.
			last := len(problem.Path) - 1
			return other.Code == problem.Code && len(other.Path) == len(problem.Path) &&
				(slices.Equal(other.Path, problem.Path) || problem.OnKey && other.OnKey && other.Path.HasPrefix(problem.Path[:last]) && data.At(object.Data, other.Path) == nil)
		})
	})
}

// inInstance places a problem at its cause in the instance.
func (t tracer) inInstance(problem diag.Problem, cause render.Cause) (trace check.Trace) {
	inObject := problem
	problem.Path, problem.Related = cause.Path, nil
	if t.tracedObject.run != nil && !strings.HasPrefix(problem.Message, t.ID.String()) {
		problem.Message = fmt.Sprintf("in %s, %s", t.ID, problem.Message)
	}
	if cause.Kind == render.Parameter || cause.Kind == render.Template {
		if written := t.root.At(cause.Path); problem.Replacement != "" && written != nil && written.Kind == tree.Scalar && !data.Equal(written.Value, data.At(t.Data, inObject.Path)) && !problem.OnKey {
			problem.Hint = ""
		}
		problem.Replacement = "" // it is for the object's value, which is not the one written
	}
	if cause.Kind == render.Setting || cause.Kind == render.Parameter {
		// A setting may be written in another shape than the object has.
		for !t.root.Has(problem.Path) {
			problem.Path, problem.Replacement = problem.Path.Parent(), ""
		}
		key := causeKey{severity: problem.Severity, setting: problem.Path.String()}
		if node, _ := t.root.Closest(problem.Path); node.Kind != tree.Scalar {
			key.field = lastStep(inObject.Path)
		}
		trace.Cause = key
	}
	if cause.Kind == render.Template && problem.Code == diag.Unschedulable && problem.Hint != "" {
		// Placement reaches all of an addon's workloads, so one remedy serves them all.
		trace.Cause = causeKey{severity: problem.Severity, setting: problem.Path.String(), field: problem.Hint}
	}
	trace.Diagnostic = t.root.Place(problem)
	for _, related := range inObject.Related {
		if second := t.blame(t.rendered, diag.Problem{Path: related}); second.Kind != render.Template {
			t.noteOtherLayer(&trace.Diagnostic, second.Path)
		}
	}
	return trace
}

// inTemplate places a problem in the files of a user's own addon.
func (t tracer) inTemplate(problem diag.Problem) check.Trace {
	span, exact := t.rendered.InTemplate(problem.Path, problem.OnKey)
	key := causeKey{span: span, setting: string(problem.Code), field: lastStep(problem.Path)}
	if !exact {
		problem.Replacement = ""
	}
	problem.Path, problem.Related = nil, nil
	object := t.ID.String()
	if t.ID.Kind == "" || t.ID.Name == "" {
		object = "an object"
	}
	problem.Message = fmt.Sprintf("in %s of the addon %s, %s", object, t.Addon, problem.Message)
	return check.Trace{Diagnostic: diag.Diagnostic{Problem: problem, Span: span}, Cause: key}
}

func lastStep(path data.Path) string { return path[max(len(path)-1, 0):].String() }

// beforePatch returns the earliest state of the object that has the problem, so that no later patch is blamed.
func (e *evaluation) beforePatch(object *render.Object, problem diag.Problem) (*render.Object, diag.Problem) {
	if before := object.Unpatched(); before != nil {
		for _, earlier := range e.problemsIn(before.Data, problem.Code) {
			if earlier.Code == problem.Code && earlier.Message == problem.Message {
				return e.beforePatch(before, earlier)
			}
		}
	}
	return object, problem
}

// noteOtherLayer points at a value that takes part in a mistake from another
// file, since either file may be the one that just changed.
func (e *evaluation) noteOtherLayer(diagnostic *diag.Diagnostic, other data.Path) {
	node := e.root.At(other)
	if node != nil && node.Kind == tree.Scalar && node.Span.Source != diagnostic.Span.Source && len(diagnostic.Notes) == 0 && !e.Secret(other) {
		diagnostic.Note("the other value is set here", e.root.Place(diag.Problem{Path: other}).Span)
	}
}
