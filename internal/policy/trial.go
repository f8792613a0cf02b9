package policy

import (
	"cmp"
	"slices"
	"strings"

	"cuelang.org/go/cue"
	"cuelang.org/go/cue/errors"

	"addgen.dev/addgen/internal/data"
	"addgen.dev/addgen/internal/diag"
)

// A piece is what one part of a policy is shown of an object, and where in the object that is.
type piece struct {
	part  string
	path  data.Path
	shown any
}

// An outcome is what CUE makes of some pieces.
type outcome struct {
	breaches []breach
	mistakes []diag.Diagnostic
}

// A breach has the flaws in the container at a path, or with none those in the object and its pod.
type breach struct {
	container data.Path
	flaws     []flaw
}

// A trial holds pieces of one object against one policy.
type trial struct {
	*judge
	outcome
}

func (t *trial) match(value cue.Value, pieces []piece) {
	_, flaws := t.fill(value, pieces[0])
	if slices.ContainsFunc(flaws, func(f flaw) bool { return f.kind == closed && len(f.path) <= 2 }) {
		t.mistakes = append(t.mistakes, t.mistake(t.name, t.mentions.find(partMatch).at,
			"match is closed, so it refuses an object's other fields and would match nothing", closedHint))
	}
	t.add(flaws, nil)
}

const closedHint = "a #definition allows only the fields that it names: add ... to each of its structs, or start its name with _"

// run fills in the parts from the outside in, since each may be under a condition on those around it.
// It takes the object and then, if that has any, its pod and its containers.
func (t *trial) run(value cue.Value, pieces []piece) {
	value, flaws := t.fill(value, pieces[0])
	hasPods := len(pieces) > 1
	if hasPods {
		var ofPod []flaw
		value, ofPod = t.fill(value, pieces[1])
		flaws = append(flaws, ofPod...)
	}
	checksContainers := field(value, partContainer).Exists()
	if flaws == nil && !checksContainers && (hasPods || t.mentions.find(partPod) == nil && t.mentions.find(partContainer) == nil) {
		flaws = t.flawsAround(value, nil)
	}
	if t.add(flaws, nil); !checksContainers || !hasPods {
		return
	}
	for _, container := range pieces[2:] {
		filled, ofContainer := t.fill(value, container)
		if flaws == nil && ofContainer == nil {
			ofContainer = t.flawsAround(filled, container.path)
		}
		t.add(ofContainer, container.path)
		for _, part := range parts[:2] {
			if field(filled, part).Exists() && !field(value, part).Exists() {
				t.mistakes = append(t.mistakes, t.mistake(t.name, field(filled, part).Pos(), part+" cannot be under a condition on container", "add `"+part+": _` to the policy"))
			}
		}
	}
}

// fill unifies a part of the policy, if it has that, with its piece.
func (t *trial) fill(value cue.Value, p piece) (cue.Value, []flaw) {
	if p.shown == nil || !field(value, p.part).Exists() {
		return value, nil
	}
	value = value.FillPath(pathOf(p.part), p.shown)
	flaws := t.flawsOf(value.LookupPath(pathOf(p.part)), p.shown)
	for i := range flaws {
		flaws[i].path = p.path.Join(flaws[i].path)
	}
	return value, t.withoutMistakes(flaws)
}

// flawsAround finds those of the policy's own conditions and helpers, once its parts have none.
func (t *trial) flawsAround(value cue.Value, path data.Path) []flaw {
	err := cmp.Or(value.Validate(), value.Err())
	if err == nil {
		return t.withoutMistakes(t.undecidedAssertions(value, path))
	}
	found := flaw{kind: undecided, path: path, cause: errors.Errors(err)[0]}
	if found.at = t.positionOf(found.cause); value.Validate() != nil {
		found.kind = wrong
	}
	return t.withoutMistakes([]flaw{found})
}

// withoutMistakes takes out the flaws that no object could mend, and reports them in the policy.
func (t *trial) withoutMistakes(flaws []flaw) []flaw {
	return slices.DeleteFunc(flaws, func(f flaw) bool {
		if f.cause == nil {
			return false
		}
		mistake, isMistake := t.missingFact(f.cause)
		if !isMistake && strings.Contains(f.cause.Error(), "error parsing regexp") {
			mistake, isMistake = t.mistake(t.name, f.at, "this is not a valid regular expression", ""), true
		}
		if isMistake {
			t.mistakes = append(t.mistakes, mistake)
		}
		return isMistake
	})
}

func (t *trial) add(flaws []flaw, container data.Path) {
	for i := range flaws {
		flaws[i].cause = nil // it would keep the whole evaluation in memory
	}
	if len(flaws) > 0 {
		t.breaches = append(t.breaches, breach{container, flaws})
	}
}
