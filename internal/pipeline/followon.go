package pipeline

import (
	"bytes"
	"slices"
	"strings"

	"addgen.dev/addgen/internal/data"
	"addgen.dev/addgen/internal/diag"
	"addgen.dev/addgen/internal/kube/validate"
	"addgen.dev/addgen/internal/render"
	"addgen.dev/addgen/internal/schema"
	"addgen.dev/addgen/internal/tree"
)

// withoutFollowOns joins what the layers and the later stages found, less what
// one reports only because of a mistake that the other reports too.
func (e *evaluation) withoutFollowOns(ofLayers []diag.Diagnostic, unsure diag.Unsure) []diag.Diagnostic {
	if len(ofLayers)+len(e.diagnostics) < 2 {
		return append(ofLayers, e.diagnostics...)
	}
	// An addon's list starts with the top's, and that with what the layers left unsure.
	refused := slices.DeleteFunc(slices.Clone(e.top.Unsure), func(path data.Path) bool { return slices.ContainsFunc(unsure, path.HasPrefix) })
	for _, run := range e.addons {
		refused = append(refused, run.checker.Unsure[min(len(e.top.Unsure), len(run.checker.Unsure)):]...)
	}
	ofLayers = slices.DeleteFunc(ofLayers, func(d diag.Diagnostic) bool {
		return (d.Code == diag.BrokenConstraint || d.Code == diag.MissingField) && slices.ContainsFunc(refused, d.Path.HasPrefix)
	})
	all := slices.Concat(ofLayers, e.diagnostics)

	if stray, found := e.strayManifest(); found {
		all = append(slices.DeleteFunc(all, func(d diag.Diagnostic) bool { return d.Path.HasPrefix(stray.Path) }), e.root.Place(stray))
	}
	lacksLayers := slices.ContainsFunc(refused, data.Keys("extends").Overlaps)
	badName := e.invalidClusterName()
	conflicts := map[diag.Span]bool{}
	for _, d := range all {
		if d.Code == diag.ConflictingParameters {
			conflicts[d.Span] = true
		}
	}
	return slices.DeleteFunc(all, func(d diag.Diagnostic) bool {
		// An addon's own rule knows better than the general guess at what a reference was meant for.
		if d.Code == diag.MissingReference && conflicts[d.Span] {
			return true
		}
		return lacksLayers && d.Code == diag.MissingField || badName != "" && e.isComputedFrom(d, badName)
	})
}

// doubtEachFact marks every field of a `cluster` that a mistake hides as a whole.
// A rule that tests whether a fact is set would take it for unset.
func (e *evaluation) doubtEachFact() {
	if slices.ContainsFunc(e.top.Unsure, data.Keys("cluster").HasPrefix) {
		for _, fact := range e.catalog.Instance().Entry("cluster").Fields() {
			e.top.Unsure.Add(data.Keys("cluster", fact.Name))
		}
	}
}

// invalidClusterName returns cluster.name if it was refused. Layers build many other values from it.
func (e *evaluation) invalidClusterName() string {
	if name := e.root.Get("cluster", "name"); name != nil && e.top.Unsure.Hides(data.Keys("cluster", "name")) {
		return data.Get[string](name.Value)
	}
	return ""
}

// isComputedFrom reports whether a diagnostic is about a string, outside cluster, that holds text without being written with it.
func (e *evaluation) isComputedFrom(d diag.Diagnostic, text string) bool {
	node := e.root.At(d.Path)
	if node == nil || d.OnKey || node.Kind != tree.Scalar || node.Span.Source == nil || d.Path.HasPrefix(data.Keys("cluster")) {
		return false
	}
	written := node.Span.Source.Text[node.Span.Start:node.Span.End]
	return strings.Contains(data.Get[string](node.Value), text) && !bytes.Contains(written, []byte(text))
}

// followsFromMistake reports whether a problem in an object may go away once the reported mistakes are fixed.
func (e *evaluation) followsFromMistake(object tracedObject, problem diag.Problem, cause render.Cause) bool {
	if e.top.Unsure.Hides(data.Keys("cluster", "kubernetesVersion")) && dependsOnVersion(problem.Code) {
		return true
	}
	run := object.run
	switch {
	case run == nil:
		return e.top.Unsure.Hides(cause.Path)
	case cause.Kind == render.Template:
		return run.guessed || run.hasError(e, nil)
	case cause.Kind == render.Parameter:
		// Templates mix parameters freely, so only a problem with one value alone is surely its own.
		standsAlone := problem.Related == nil && !dependsOnVersion(problem.Code) && problem.Code != diag.UnknownAPI
		return run.checker.Unsure.Hides(cause.Path) || run.hasError(e, cause.Path) || !standsAlone && (run.guessed || run.hasError(e, nil))
	}
	return run.checker.Unsure.Hides(cause.Path) || problem.Related != nil && isEntryUnsure(&run.checker, cause.Path)
}

// restsOnMistake reports whether a finding about several objects may go away once the reported mistakes are fixed.
// It is in an object of run, which is nil for an extra one.
func (e *evaluation) restsOnMistake(finding validate.Finding, run *addonRun) bool {
	switch finding.Code {
	case diag.MissingReference:
		return slices.ContainsFunc(e.addons, func(run *addonRun) bool { return run.guessed })
	case diag.Unschedulable, diag.StalledRollout, diag.HostPortConflict, diag.BlocksDrain, diag.PodSecurity:
		if run != nil && run.guessed {
			return true
		}
	case diag.UnknownAPI:
		finding.Facts = []string{"installedAPIs"}
	}
	return slices.ContainsFunc(finding.Facts, func(fact string) bool { return e.top.Unsure.Hides(data.Keys("cluster", fact)) })
}

// isEntryUnsure reports whether a mistake hides any part of the entry of a setting that path is in.
// A request can seem to exceed the default limit only because the user's limit is invalid.
func isEntryUnsure(checker *schema.Checker, path data.Path) bool {
	const entryDepth = 4 // addons.NAME.SETTING.ENTRY
	return checker.Unsure.Hides(path[:min(len(path), entryDepth)])
}

// hasError reports whether the addon has an error that is not waived at, above or below path.
func (run *addonRun) hasError(e *evaluation, path data.Path) bool {
	return slices.ContainsFunc(run.diagnostics, func(d diag.Diagnostic) bool {
		return d.Severity == diag.Error && !run.waives(e, d.Problem) && d.Path.Overlaps(path)
	})
}

func dependsOnVersion(code diag.Code) bool {
	return slices.Contains([]diag.Code{diag.RemovedAPI, diag.DeprecatedAPI, diag.FieldTooNew, diag.DeprecatedField}, code)
}
