package policy

import (
	"cmp"
	"fmt"
	"slices"

	"addgen.dev/addgen/internal/data"
	"addgen.dev/addgen/internal/diag"
	"addgen.dev/addgen/internal/kube"
	"addgen.dev/addgen/internal/parallel"
)

// A Cluster is what policies know of the place where the objects will run.
type Cluster struct {
	// Facts is nil if there is no cluster, and the policies are checked only for their own mistakes.
	Facts data.Map
	// FactNames are the fields that Facts can have.
	FactNames []string
	// Unsure lists the facts that a reported mistake hides, as paths from the top of an instance.
	Unsure diag.Unsure
}

// An Object is one of a cluster's.
type Object struct {
	Data kube.Object
	// Verdicts, if not nil, is shared by the clusters that have the same object.
	Verdicts *Verdicts
	// ReferenceOnly marks a CRD that gives its schema, and is not checked.
	ReferenceOnly bool
}

// A Breach is a problem in an object, whose code is the policy's name.
type Breach struct {
	diag.Problem
	// Object is an index.
	Object int
	// Constraint is the place in the policy.
	Constraint diag.Span
}

// Check returns the breaches in a cluster's objects, and the mistakes in the policies. A policy that has one is not applied.
func (p *Package) Check(cluster Cluster, objects []Object) (breaches []Breach, mistakes []diag.Diagnostic) {
	if p == nil {
		return nil, nil
	}
	all := slices.Clone(p.mistakes)
	for _, policy := range p.policies {
		ofPolicy, found := policy.check(cluster, objects)
		breaches, all = append(breaches, ofPolicy...), append(all, found...)
	}
	// Several objects can bring out one mistake, and several policies share it.
	for _, mistake := range all {
		if !slices.ContainsFunc(mistakes, func(d diag.Diagnostic) bool { return d.Span == mistake.Span && d.Hint == mistake.Hint }) {
			mistakes = append(mistakes, mistake)
		}
	}
	return breaches, mistakes
}

func (p *policy) check(cluster Cluster, objects []Object) (breaches []Breach, mistakes []diag.Diagnostic) {
	b := p.bind(cluster.Facts)
	b.mentions.find(partCluster).walk(func(m *mention) {
		isLeaf := m.children == nil && len(m.path()) > 1
		if (isLeaf || m.uses != nil) && cluster.Unsure.Hides(m.path()) {
			b = p.bind(nil)
		}
	})
	// A misspelled name is the cause of what cannot be decided.
	doubts := b.lint(cluster, objects)
	if diag.HasErrors(doubts) {
		return nil, doubts
	}
	mistakes = slices.Clone(b.mistakes)
	for i, verdict := range b.verdictsOn(objects) {
		mistakes = append(mistakes, verdict.mistakes...)
		for _, found := range verdict.findings {
			breaches = append(breaches, Breach{b.problemOf(found), i, found.constraint})
		}
	}
	if len(mistakes) > 0 {
		return nil, withHints(mistakes, doubts)
	} else if len(breaches) > 0 {
		return breaches, nil // it does not pass in silence
	}
	return nil, doubts
}

func (b *binding) verdictsOn(objects []Object) []verdict {
	if !b.applies {
		return nil
	}
	// A small cluster is not worth another goroutine.
	const batch = 64
	verdicts := make([]verdict, len(objects))
	parallel.Do((len(objects)+batch-1)/batch, func(n int) {
		for i := n * batch; i < min((n+1)*batch, len(objects)); i++ {
			if !objects[i].ReferenceOnly {
				verdicts[i] = b.verdictOn(objects[i])
			}
		}
	})
	return verdicts
}

// withHints gives each mistake the guess of a doubt within it.
func withHints(mistakes, doubts []diag.Diagnostic) []diag.Diagnostic {
	for i, mistake := range mistakes {
		for _, doubt := range doubts {
			if doubt.Span.Source == mistake.Span.Source && mistake.Span.Overlaps(doubt.Span.Range) {
				mistakes[i].Hint = doubt.Hint
			}
		}
	}
	return mistakes
}

func (b *binding) problemOf(found finding) diag.Problem {
	problem := b.problem
	problem.Path, problem.Hint = found.path, cmp.Or(found.hint, problem.Hint)
	problem.Message = fmt.Sprintf("%s: %s", found.what, problem.Message)
	return problem
}

// Problems returns what the policy with a code makes of another state of an object, so that a
// breach can be traced to its cause. It reports false if no policy has the code.
func (p *Package) Problems(code diag.Code, facts data.Map, object Object) (problems []diag.Problem, isPolicy bool) {
	if p == nil {
		return nil, false
	}
	i := slices.IndexFunc(p.policies, func(policy *policy) bool { return policy.name == string(code) })
	if i < 0 {
		return nil, false
	}
	if b := p.policies[i].bind(facts); b.applies {
		for _, found := range b.verdictOn(object).findings {
			problems = append(problems, b.problemOf(found))
		}
	}
	return problems, true
}
