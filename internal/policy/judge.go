package policy

import (
	"cmp"
	"encoding/binary"
	"fmt"
	"sync/atomic"

	"cuelang.org/go/cue"
	"cuelang.org/go/cue/cuecontext"

	"addgen.dev/addgen/internal/data"
	"addgen.dev/addgen/internal/diag"
	"addgen.dev/addgen/internal/kube"
	"addgen.dev/addgen/internal/memo"
)

// A judge is a policy's constraints, with the facts of the clusters that agree on all that those read.
type judge struct {
	*policy
	// facts are those of one of those clusters. value has them, so its settings must not be used.
	facts    data.Map
	value    cue.Value
	mentions *mention
	kinds    kinds
	// kindIsFixed is set unless a condition in match may change what it asks of an object's kind.
	kindIsFixed bool
	// id is its key in [Verdicts], which thus hold on to nothing of CUE's.
	id []byte
	// outcomes are shared by the objects that look alike to the policy.
	outcomes memo.Cache[outcome]
}

var lastID atomic.Uint64

func newJudge(p *policy, facts data.Map, value cue.Value) *judge {
	mentions := p.mentionsIn(value)
	match := mentions.find(partMatch)
	return &judge{
		policy: p, facts: facts, value: value, mentions: mentions,
		kinds: kindsOf(field(value, partMatch), match), kindIsFixed: !match.hasCondition(), id: binary.AppendUvarint(nil, lastID.Add(1)),
	}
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
	template, hasPods := kube.PodTemplatePath(kube.Identify(object.Data))
	if !hasPods && j.mentions.find(partObject) == nil ||
		j.kindIsFixed && !j.admits(data.Get[string](object.Data, "apiVersion"), data.Get[string](object.Data, "kind")) {
		return verdict{}
	}
	return cmp.Or(object.Verdicts, new(Verdicts)).cache.Get(j.id, func() verdict {
		at := func(part string, path data.Path) piece {
			return piece{part, path, j.views.of(part).show(data.At(object.Data, path))}
		}
		if match := j.try((*trial).match, at(partMatch, nil)); match.breaches != nil || match.mistakes != nil {
			return verdict{mistakes: match.mistakes}
		}
		pieces := []piece{at(partObject, nil)}
		if hasPods {
			pieces = append(pieces, at(partPod, template.Key("spec")))
		}
		for path := range kube.Containers(object.Data) {
			pieces = append(pieces, at(partContainer, path))
		}
		found := j.try((*trial).run, pieces...)
		result := verdict{mistakes: found.mistakes}
		for _, breach := range found.breaches {
			result.findings = append(result.findings, j.findingOf(object.Data, breach))
		}
		return result
	})
}

// try holds some pieces of an object against the policy, unless it has seen their like.
func (j *judge) try(hold func(*trial, cue.Value, []piece), pieces ...piece) outcome {
	var key []byte
	for _, piece := range pieces {
		key = data.AppendKey(key, []any{piece.part, piece.path.String(), piece.shown})
	}
	return j.outcomes.Get(key, func() outcome {
		value, giveBack := j.borrow()
		defer giveBack()
		defer j.track(j.at.Filename())()
		t := trial{judge: j}
		hold(&t, value, pieces)
		return t.outcome
	})
}

// A spare is the package in a CUE context of its own, for a goroutine that finds the first one busy.
type spare struct {
	root cue.Value
	// values are by a judge's id.
	values memo.Cache[cue.Value]
}

// borrow returns the judge's value in a context that no other goroutine uses, until it is given back.
func (j *judge) borrow() (value cue.Value, giveBack func()) {
	if j.lock.TryLock() {
		return j.value, j.lock.Unlock
	}
	s, _ := j.spares.Get().(*spare)
	if s == nil {
		j.lock.Lock() // building changes the syntax
		s = &spare{root: cuecontext.New().BuildInstance(j.syntax)}
		j.lock.Unlock()
	}
	return s.values.Get(j.id, func() cue.Value {
		return withFacts(s.root.LookupPath(j.path), j.facts)
	}), func() { j.spares.Put(s) }
}

// findingOf words the flaws in an object, or in one of its containers.
func (j *judge) findingOf(object kube.Object, b breach) finding {
	found, subject := j.describe(object, b.flaws[0], b.container), kube.Identify(object).String()
	if b.container != nil {
		subject = fmt.Sprintf("the container %q", data.Get[string](data.At(object, b.container), "name"))
	}
	const mostNamed = 3
	clauses := []string{found.what}
	for _, other := range b.flaws[1:min(len(b.flaws), mostNamed)] {
		if other.kind != closed && other.kind != undecided {
			clauses = append(clauses, j.describe(object, other, b.container).what)
		}
	}
	found.what = subject + " " + diag.AllOf(clauses)
	return found
}
