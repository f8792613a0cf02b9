package policy

import (
	"cmp"
	"encoding/binary"
	"fmt"
	"slices"
	"strings"
	"sync/atomic"

	"cuelang.org/go/cue"
	"cuelang.org/go/cue/errors"

	"addgen.dev/addgen/internal/data"
	"addgen.dev/addgen/internal/diag"
	"addgen.dev/addgen/internal/kube"
	"addgen.dev/addgen/internal/memo"
)

// A judge is a policy's constraints, with the facts of the clusters that agree on all that those read.
type judge struct {
	*policy
	// value has the facts of one of those clusters, so its settings must not be used.
	value    cue.Value
	mentions *mention
	kinds    kinds
	// kindIsFixed is set unless a condition in match may change what it asks of an object's kind.
	kindIsFixed bool
	// id is its key in [Verdicts], which thus hold on to nothing of CUE's.
	id []byte
}

var lastID atomic.Uint64

func newJudge(p *policy, value cue.Value) *judge {
	mentions := p.mentionsIn(value)
	match := mentions.find(partMatch)
	return &judge{p, value, mentions, kindsOf(field(value, partMatch), match), !match.hasCondition(), binary.AppendUvarint(nil, lastID.Add(1))}
}

// Verdicts remembers what the policies made of one object. Its zero value is ready.
type Verdicts struct{ cache memo.Cache[verdict] }

// A verdict has at most one finding for an object and its pod, and one for each container.
type verdict struct {
	findings []finding
	// mistakes are the policy's own, which only an object brought out.
	mistakes []diag.Diagnostic
}

type finding struct {
	path data.Path
	// what says what the object has or lacks, and hint how the policy may be at fault.
	what, hint string
	// constraint is the place in the policy.
	constraint diag.Span
}

func (j *judge) verdictOn(object Object) verdict {
	_, hasPods := kube.PodTemplatePath(kube.Identify(object.Data))
	if !hasPods && j.mentions.find(partObject) == nil ||
		j.kindIsFixed && !j.admits(data.Get[string](object.Data, "apiVersion"), data.Get[string](object.Data, "kind")) {
		return verdict{}
	}
	return cmp.Or(object.Verdicts, new(Verdicts)).cache.Get(j.id, func() verdict {
		t := trial{judge: j, object: withoutNulls(object.Data).(data.Map)}
		j.lock.Lock()
		defer j.lock.Unlock()
		if t.matches() {
			t.run()
		}
		return t.result
	})
}

// withoutNulls returns a copy without the null fields, which Kubernetes takes for absent.
func withoutNulls(value any) any {
	switch value := value.(type) {
	case data.Map:
		fields := make(data.Map, len(value))
		for key, field := range value {
			if field != nil {
				fields[key] = withoutNulls(field)
			}
		}
		return fields
	case []any:
		items := make([]any, len(value))
		for i, item := range value {
			items[i] = withoutNulls(item)
		}
		return items
	}
	return value
}

// A trial holds one object against one policy.
type trial struct {
	*judge
	object kube.Object
	result verdict
}

func (t *trial) matches() bool {
	if !field(t.value, partMatch).Exists() {
		return true
	}
	_, flaws := t.fill(t.value, partMatch, nil)
	if i := slices.IndexFunc(flaws, func(f flaw) bool { return f.kind == closed && len(f.path) <= 2 }); i >= 0 {
		t.result.mistakes = append(t.result.mistakes, t.mistake(t.name, t.mentions.find(partMatch).at,
			"match is closed, so it refuses an object's other fields and would match nothing", closedHint))
	}
	return flaws == nil && t.result.mistakes == nil
}

const closedHint = "a #definition allows only the fields that it names: add ... to each of its structs, or start its name with _"

// run fills in the parts from the outside in, since each may be under a condition on those around it.
func (t *trial) run() {
	value, flaws := t.fill(t.value, partObject, nil)
	template, hasPods := kube.PodTemplatePath(kube.Identify(t.object))
	if hasPods {
		var ofPod []flaw
		value, ofPod = t.fill(value, partPod, template.Key("spec"))
		flaws = append(flaws, ofPod...)
	}
	checksContainers := field(value, partContainer).Exists()
	if flaws == nil && !checksContainers && (hasPods || t.mentions.find(partPod) == nil && t.mentions.find(partContainer) == nil) {
		flaws = t.flawsAround(value, nil)
	}
	if t.add(flaws, nil); !checksContainers {
		return
	}
	for path := range kube.Containers(t.object) {
		filled, ofContainer := t.fill(value, partContainer, path)
		if flaws == nil && ofContainer == nil {
			ofContainer = t.flawsAround(filled, path)
		}
		t.add(ofContainer, path)
		for _, part := range parts[:2] {
			if field(filled, part).Exists() && !field(value, part).Exists() {
				t.result.mistakes = append(t.result.mistakes, t.mistake(t.name, field(filled, part).Pos(), part+" cannot be under a condition on container", "add `"+part+": _` to the policy"))
			}
		}
	}
}

// fill unifies a part of the policy, if it has that, with the data at a path of the object.
func (t *trial) fill(value cue.Value, part string, path data.Path) (cue.Value, []flaw) {
	given := data.At(t.object, path)
	if !field(value, part).Exists() || given == nil {
		return value, nil
	}
	value = value.FillPath(pathOf(part), given)
	flaws := t.flawsOf(value.LookupPath(pathOf(part)), given)
	for i := range flaws {
		flaws[i].path = path.Join(flaws[i].path)
	}
	return value, t.withoutMistakes(flaws)
}

// flawsAround finds those of the policy's own conditions and helpers, once its parts have none.
func (t *trial) flawsAround(value cue.Value, path data.Path) []flaw {
	err := cmp.Or(value.Validate(), value.Err())
	if err == nil {
		return nil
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
			t.result.mistakes = append(t.result.mistakes, mistake)
		}
		return isMistake
	})
}

// add makes one finding of the flaws in the object, or in the container at a path.
func (t *trial) add(flaws []flaw, container data.Path) {
	if len(flaws) == 0 {
		return
	}
	found, subject := t.describe(flaws[0], container), kube.Identify(t.object).String()
	if container != nil {
		subject = fmt.Sprintf("the container %q", data.Get[string](data.At(t.object, container), "name"))
	}
	const mostNamed = 3
	clauses := []string{found.what}
	for _, other := range flaws[1:min(len(flaws), mostNamed)] {
		if other.kind != closed && other.kind != undecided {
			clauses = append(clauses, t.describe(other, container).what)
		}
	}
	found.what = subject + " " + diag.AllOf(clauses)
	t.result.findings = append(t.result.findings, found)
}
