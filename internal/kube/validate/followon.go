package validate

import (
	"slices"

	"addgen.dev/addgen/internal/data"
	"addgen.dev/addgen/internal/diag"
	"addgen.dev/addgen/internal/kube"
	"addgen.dev/addgen/internal/kube/api"
)

// A move takes the value of a misspelled or misplaced field to where it was probably meant.
type move struct{ from, to data.Path }

// repaired returns the object as it was probably meant. Checked in that form, a
// misspelled "volumes" does not also make every mount lack its volume.
func (w *walker) repaired() kube.Object {
	slices.SortFunc(w.moves, func(a, b move) int { return a.from.Compare(b.from) })
	var object any = w.object
	for _, m := range w.moves {
		if canSet(object, m.to) {
			object = data.With(object, m.to, data.At(w.object, m.from))
		}
	}
	return object.(kube.Object)
}

// canSet reports whether path is free, and leads only through list items that exist.
func canSet(object any, path data.Path) bool {
	for i, step := range path {
		if step.InList && data.At(object, path[:i+1]) == nil {
			return false
		}
	}
	return data.At(object, path) == nil
}

// withRules joins the walker's problems and those that the rules found in the
// repaired object, so that each mistake is reported once.
func (w *walker) withRules(found []diag.Problem) []diag.Problem {
	if len(w.problems) == 0 {
		return found
	}
	mistakes := w.mistakes()
	var problems []diag.Problem
	superseded := map[string]bool{}
	for _, problem := range found {
		switch key := problem.Path.String(); {
		case mistakes.enums[key] && problem.Severity == diag.Error:
			superseded[key] = true // the rule knows which of the choices suit this kind
		case w.follows(problem, mistakes):
			continue
		}
		problems = append(problems, problem)
	}
	for _, problem := range w.problems {
		if !superseded[problem.Path.String()] {
			problems = append(problems, problem)
		}
	}
	return problems
}

// mistakes holds sets of paths, as text.
type mistakes struct {
	// values are wrong or are a guess at what was meant.
	values map[string]bool
	// enums are the wrong values that have the right type.
	enums map[string]bool
	// holders are the maps with a wrong value or an unexplained key.
	holders map[string]bool
	// incomplete are the maps with an unexplained key, which may stand for any that they lack.
	incomplete map[string]bool
}

func (w *walker) mistakes() mistakes {
	m := mistakes{map[string]bool{}, map[string]bool{}, map[string]bool{}, map[string]bool{}}
	explained := map[string]bool{}
	for _, move := range w.moves {
		explained[move.from.String()] = true
		if data.At(w.object, move.to) == nil {
			m.values[move.to.String()] = true
		}
	}
	for _, problem := range w.problems {
		key, parent := problem.Path.String(), problem.Path.Parent().String()
		m.values[key] = true
		m.enums[key] = w.isEnum(problem)
		if !explained[key] {
			m.holders[parent] = true
			m.incomplete[parent] = m.incomplete[parent] || problem.Code == diag.UnknownObjectField
		}
	}
	return m
}

func (w *walker) isEnum(problem diag.Problem) bool {
	t, _ := w.root.At(problem.Path, w.version)
	_, isText := data.At(w.object, problem.Path).(string)
	return isText && t != nil && t.Form == api.Enum && len(problem.Related) == 0
}

// follows reports whether a rule's problem may go away once the mistakes are fixed.
func (w *walker) follows(problem diag.Problem, m mistakes) bool {
	for _, path := range append([]data.Path{problem.Path}, problem.Related...) {
		for last := range path {
			if m.values[path[:last+1].String()] {
				return true
			}
		}
	}
	present := problem.Path
	for len(present) > 0 && data.At(w.object, present) == nil {
		present = present.Parent()
	}
	if len(present) < len(problem.Path) {
		return m.incomplete[present.String()]
	}
	return m.holders[present.String()]
}
