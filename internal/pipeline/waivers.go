package pipeline

import (
	"fmt"
	"slices"

	"addgen.dev/addgen/internal/data"
	"addgen.dev/addgen/internal/diag"
)

// waive drops what the instance's waivers cover, and warns of those that cover nothing.
func (e *evaluation) waive(diagnostics []diag.Diagnostic) (kept []diag.Diagnostic, used []diag.Span) {
	if len(e.cluster.Waived) == 0 && !e.top.IsUnsure(data.Keys("ignore")) {
		return diagnostics, nil
	}
	applied := map[diag.Code]bool{}
	kept = slices.DeleteFunc(diagnostics, func(d diag.Diagnostic) bool {
		waived := e.waives(d.Code)
		applied[d.Code] = applied[d.Code] || waived
		return waived
	})
	// After an error, the rule that a waiver is for may not have run.
	failed := diag.HasErrors(kept)
	for _, key := range data.SortedKeys(e.cluster.Waived) {
		problem, mayApply := idleWaiver(diag.Code(key))
		if diagnostic := e.root.Place(problem); applied[diag.Code(key)] || failed && mayApply {
			used = append(used, diagnostic.Span)
		} else {
			kept = append(kept, diagnostic)
		}
	}
	return kept, used
}

// waives reports whether the instance waives a code. A malformed waiver counts, since it is an error itself.
func (e *evaluation) waives(code diag.Code) bool {
	return code.Waivable() && (e.cluster.Waived[string(code)] != nil || e.top.IsUnsure(data.Keys("ignore", string(code))))
}

func idleWaiver(code diag.Code) (problem diag.Problem, mayApply bool) {
	problem = diag.Problem{
		Severity: diag.Warning, Code: diag.UnusedWaiver, Path: data.Keys("ignore", string(code)), OnKey: true,
		Message: fmt.Sprintf("the waiver of %s waives nothing", diag.Value(string(code))), Hint: "remove it",
	}
	if !code.Waivable() {
		problem.Message = fmt.Sprintf("%s cannot be waived", code)
		return problem, false
	}
	var codes []string
	for _, info := range diag.Codes() {
		if info.Waivable {
			codes = append(codes, string(info.Code))
		}
	}
	if near := diag.Nearest(string(code), codes); near != "" && near != string(code) {
		problem.Suggest(near)
		return problem, false
	}
	return problem, true
}
