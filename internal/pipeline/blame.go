package pipeline

import (
	"fmt"
	"slices"
	"strings"

	"addgen.dev/addgen/internal/data"
	"addgen.dev/addgen/internal/diag"
	"addgen.dev/addgen/internal/kube"
	"addgen.dev/addgen/internal/render"
	"addgen.dev/addgen/internal/tree"
)

// A blamer reports the problems of objects at the lines that caused them.
type blamer struct {
	*evaluation
	// reported keeps a line that spoils many objects from being reported for each.
	reported map[blameKey]bool
}

type blameKey struct {
	span     diag.Span
	severity diag.Severity
	// setting is the place in the instance, or the code of a problem in a template.
	setting string
	// field tells apart the problems that one collection causes.
	field string
	// waivedFor is the object, if a waiver covers the problem: it may not cover the line's other objects.
	waivedFor diag.Subject
}

// report adds a problem of a product, unless it is known or follows from
// another. If other is not nil, it is a second object that takes part.
func (b *blamer) report(product product, problem diag.Problem, other *product) {
	product.rendered, problem = b.beforePatch(product.rendered, problem)
	cause := b.blame(product.rendered, problem)
	if b.followsFromMistake(product, problem, cause) {
		return
	}
	locate := b.inInstance
	if cause.Kind == render.Template && product.run.addon.Own {
		locate = b.inTemplate
	}
	diagnostic, key := locate(product, problem, cause)
	diagnostic.Subject = diag.Subject{Addon: product.Addon, Object: product.ID.String()}
	if key != (blameKey{}) {
		if b.waivers.Cover(problem, diagnostic.Subject) {
			key.waivedFor = diagnostic.Subject
		}
		if b.reported[key] {
			return
		}
		b.reported[key] = true
	}
	if cause.Guess != nil {
		b.note(&diagnostic, "this value may be the cause", diag.Problem{Path: cause.Guess})
	}
	if other != nil {
		b.note(&diagnostic, other.ID.String()+" comes from here", diag.Problem{Path: other.rendered.Source(), OnKey: true})
	}
	b.diagnostics = append(b.diagnostics, diagnostic)
}

// blame finds the cause of a problem. One that takes other objects to see counts as ended by any change of its value.
func (e *evaluation) blame(object *render.Object, problem diag.Problem) render.Cause {
	return object.Blame(problem, func(changed kube.Object) bool {
		return slices.ContainsFunc(e.pipeline.intern(changed, e.cluster.Kubernetes).report.Problems, func(other diag.Problem) bool {
			// A faulty key moves with the value that it is made from.
			last := len(problem.Path) - 1
			return other.Code == problem.Code && len(other.Path) == len(problem.Path) &&
				(slices.Equal(other.Path, problem.Path) || problem.OnKey && other.OnKey && other.Path.HasPrefix(problem.Path[:last]) && data.At(object.Data, other.Path) == nil)
		})
	})
}

// inInstance places a problem at its cause in the instance.
func (b *blamer) inInstance(product product, problem diag.Problem, cause render.Cause) (diagnostic diag.Diagnostic, key blameKey) {
	inObject := problem
	problem.Path, problem.Related = cause.Path, nil
	if product.run != nil && !strings.HasPrefix(problem.Message, product.ID.String()) {
		problem.Message = fmt.Sprintf("in %s, %s", product.ID, problem.Message)
	}
	if cause.Kind == render.Parameter || cause.Kind == render.Template {
		problem.Replacement = "" // it is for the object's value, which is not the one written
	}
	if cause.Kind == render.Setting || cause.Kind == render.Parameter {
		// A setting may be written in another shape than the object has.
		for !b.root.Has(problem.Path) {
			problem.Path, problem.Replacement = problem.Path[:len(problem.Path)-1], ""
		}
		key = blameKey{severity: problem.Severity, setting: problem.Path.String()}
		if node, _ := b.root.Closest(problem.Path); node.Kind != tree.Scalar {
			key.field = lastStep(inObject.Path)
		}
	}
	diagnostic = b.root.Place(problem)
	for _, related := range inObject.Related {
		if second := b.blame(product.rendered, diag.Problem{Path: related}); second.Kind != render.Template {
			b.noteOtherLayer(&diagnostic, second.Path)
		}
	}
	return diagnostic, key
}

// inTemplate places a problem in the files of a user's own addon.
func (b *blamer) inTemplate(product product, problem diag.Problem, _ render.Cause) (diagnostic diag.Diagnostic, key blameKey) {
	span, exact := product.rendered.InTemplate(problem.Path, problem.OnKey)
	key = blameKey{span: span, setting: string(problem.Code), field: lastStep(problem.Path)}
	if !exact {
		problem.Replacement = ""
	}
	problem.Path, problem.Related = nil, nil
	object := product.ID.String()
	if product.ID.Kind == "" || product.ID.Name == "" {
		object = "an object"
	}
	problem.Message = fmt.Sprintf("in %s of the addon %s, %s", object, product.Addon, problem.Message)
	return diag.Diagnostic{Problem: problem, Span: span}, key
}

func lastStep(path data.Path) string { return path[max(len(path)-1, 0):].String() }

// beforePatch returns the unpatched object if that has the problem already, so that the patch is not blamed.
func (e *evaluation) beforePatch(object *render.Object, problem diag.Problem) (*render.Object, diag.Problem) {
	if before := object.Unpatched(); before != nil {
		for _, earlier := range e.pipeline.intern(before.Data, e.cluster.Kubernetes).report.Problems {
			if earlier.Code == problem.Code && earlier.Message == problem.Message {
				return before, earlier
			}
		}
	}
	return object, problem
}

func (e *evaluation) note(diagnostic *diag.Diagnostic, message string, at diag.Problem) {
	if span := e.root.Place(at).Span; span != diagnostic.Span {
		diagnostic.Notes = append(diagnostic.Notes, diag.Note{Message: message, Span: span})
	}
}

// noteOtherLayer points at a value that takes part in a mistake from another
// file, since either file may be the one that just changed.
func (e *evaluation) noteOtherLayer(diagnostic *diag.Diagnostic, other data.Path) {
	node, isSet := e.root.Closest(other)
	if isSet && node.Kind == tree.Scalar && node.Span.Source != diagnostic.Span.Source && len(diagnostic.Notes) == 0 && !e.Secret(other) {
		e.note(diagnostic, "the other value is set here", diag.Problem{Path: other})
	}
}
