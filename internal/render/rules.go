package render

import (
	"cmp"
	"fmt"
	"slices"

	"addgen.dev/addgen/internal/addon"
	"addgen.dev/addgen/internal/cuepkg"
	"addgen.dev/addgen/internal/data"
	"addgen.dev/addgen/internal/diag"
	"addgen.dev/addgen/internal/tree"
)

// A ruleSet gives those of its rules that apply to inputs.
type ruleSet func(addon.Inputs) ([]addon.Rule, []addon.Fault)

func (r *renderer) checkRules(set ruleSet) {
	for _, rule := range r.rulesThatApply(set) {
		switch {
		case r.mayRestOnAbsence(rule) || slices.ContainsFunc(rule.Blame, r.isHidden):
		case rule.Unused != nil:
			for _, path := range r.pathsOf(rule.Unused) {
				r.unused(path, rule.Message, rule.Hint)
			}
		default:
			r.reportRule(rule)
		}
	}
}

func (r *renderer) isHidden(ref addon.FieldRef) bool {
	if ref.List != "" {
		return r.output.Hides(ref)
	}
	return r.Unsure.Hides(r.pathOf(ref))
}

func (r *renderer) reportRule(rule addon.Rule) {
	problem := diag.Problem{Severity: rule.Severity, Code: rule.Code, Message: rule.Message, Hint: rule.Hint, Path: r.path()}
	if r.reportInObject(rule, problem) {
		return
	}
	if blamed := r.pathsOf(rule.Blame); len(blamed) > 0 {
		problem.Path, problem.Related = blamed[0], blamed[1:]
		suggestKey(&problem, rule.Keys)
	}
	r.report(problem)
	// Any other rule leaves the objects as the user asked for them.
	r.Guessed = r.Guessed || problem.Severity != diag.Warning && problem.Code == diag.MissingField
}

func suggestKey(problem *diag.Problem, known []string) {
	if known != nil && len(problem.Path) > 0 {
		problem.OnKey = true
		problem.Suggest(diag.Nearest(problem.Path.LastKey(), known))
	}
}

// rulesThatApply evaluates the addon's rules. Where a mistake hides a value, a
// rule counts only if it applies both with that value unset and with it set to
// nothing that a condition expects, so no rule follows from the mistake.
func (r *renderer) rulesThatApply(set ruleSet) []addon.Rule {
	unset, unexpected := r.inputs, r.inputs
	guessing := false
	for _, path := range r.Unsure {
		for _, input := range r.inputsAt(path) {
			input = input.OutsideLists()
			unset = data.Remove(unset, input)
			unexpected = data.With(unexpected, input, cuepkg.Unknown).(data.Map)
			guessing = true
		}
	}
	// Of a secret that was not read, a rule can know only that it is set.
	unresolved := r.Addon.UnresolvedIn(unexpected)
	for _, input := range unresolved {
		unexpected = data.With(unexpected, input, cuepkg.Unknown).(data.Map)
	}
	rules, faults := set(unset)
	if !guessing {
		r.Faults = append(r.Faults, faults...)
	}
	if !guessing && len(unresolved) == 0 {
		return rules
	}
	others, _ := set(unexpected) // it is the guess, not the addon, that is at fault
	return slices.DeleteFunc(slices.Clone(rules), func(rule addon.Rule) bool {
		return !slices.ContainsFunc(others, func(other addon.Rule) bool { return other.Name == rule.Name })
	})
}

// unused reports what the user set at path, if anything, as having no effect.
// A map that a later layer emptied sets nothing.
func (r *renderer) unused(path data.Path, reason, hint string) {
	node := r.Written.At(path)
	if node == nil || node.Kind == tree.Map && len(node.Fields) == 0 || r.Unsure.Hides(path) {
		return
	}
	if r.Addon.Params.Entry(path[min(len(r.path()), len(path)-1)].Key) == nil && path.HasPrefix(r.path()) {
		return // the addon does not offer it, which is reported
	}
	if slices.ContainsFunc(r.Problems, func(p diag.Problem) bool { return p.Code == diag.UnusedParameter && p.Path.Overlaps(path) }) {
		return
	}
	r.report(diag.Problem{
		Code: diag.UnusedParameter, Path: path, OnKey: true,
		Message: fmt.Sprintf("%s has no effect: %s", path[len(r.path()):], reason),
		Hint:    cmp.Or(hint, "remove it, or set it to null in a later layer"),
	})
}

// pathsOf returns the paths in the instance of a rule's parameters and facts.
func (r *renderer) pathsOf(named []addon.FieldRef) (paths []data.Path) {
	for _, ref := range named {
		if ref.List == "" {
			paths = append(paths, r.pathOf(ref))
		}
	}
	return paths
}

func (r *renderer) pathOf(ref addon.FieldRef) data.Path {
	if ref.FromTop {
		return ref.Path
	}
	return r.writtenAt(ref.Path)
}
