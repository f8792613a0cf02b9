package pipeline

import (
	"slices"

	"addgen.dev/addgen/internal/check"
	"addgen.dev/addgen/internal/diag"
)

// waiversOf returns the waivers in an addon's own entry.
func (run *addonRun) waiversOf() check.Waivers {
	if run.addon == nil || slices.Contains(run.addon.Params.Replaced(), "ignore") {
		return nil
	}
	return check.ReadWaivers(run.node.Get("ignore"), run.name)
}

// waives reports whether the cluster or the addon's entry waives a problem of the addon as a whole.
func (run *addonRun) waives(e *evaluation, problem diag.Problem) bool {
	return slices.Concat(e.waivers, run.waiversOf()).Cover(problem, diag.Subject{Addon: run.name})
}

// addWaiversOfAddons completes the cluster's waivers, once its addons are checked.
func (e *evaluation) addWaiversOfAddons() {
	for _, run := range e.addons {
		if run.enabled {
			e.waivers = append(e.waivers, run.waiversOf()...)
		}
	}
}

func (e *evaluation) waive(diagnostics []diag.Diagnostic) (kept []diag.Diagnostic, used []diag.Span) {
	options := e.pipeline.options
	warnings, used := e.waivers.Unused(e.waivers.Mark(diagnostics), func(code diag.Code) bool {
		_, isBuiltIn := code.Info()
		return !isBuiltIn && !options.Policies || code == diag.SecretInOutput && (options.Secrets != RefuseSecrets || len(options.Only) > 0)
	})
	return slices.DeleteFunc(append(diagnostics, warnings...), func(d diag.Diagnostic) bool { return d.Severity == diag.Waived && !options.ShowWaived }), used
}
