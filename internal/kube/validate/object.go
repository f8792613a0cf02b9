// Package validate finds, offline, what a cluster would refuse or run wrongly in the final objects.
//
// [Object] does all that depends on one object alone, so that its result can
// serve every cluster that has the object. [Set] adds what depends on the
// cluster and on the other objects.
package validate

import (
	"slices"
	"sync"

	"k8s.io/apimachinery/pkg/labels"

	"addgen.dev/addgen/internal/data"
	"addgen.dev/addgen/internal/diag"
	"addgen.dev/addgen/internal/kube"
	"addgen.dev/addgen/internal/kube/api"
	"addgen.dev/addgen/internal/kube/rules"
	"addgen.dev/addgen/internal/kube/schedule"
	"addgen.dev/addgen/internal/kube/workload"
)

// A Report holds what is known of one object. It is safe for concurrent use.
type Report struct {
	// Problems have paths relative to the object.
	Problems []diag.Problem

	object kube.Object
	// id has no namespace if the kind is known to be cluster-wide, and is zero if the kind is in doubt.
	id   kube.ID
	kind *api.Kind // nil unless built in
	// custom marks an object whose kind only a CRD or another installed API can define.
	custom     bool
	references []reference
	// definition is set if the object is a CRD.
	definition *definition
	// needs is what a workload's pods ask of nodes, and selector what a Service or budget asks of pods. Either may be nil.
	needs    *schedule.Needs
	selector labels.Selector
	// refusals holds a workload's *podsecurity.Refusal by the standard that it was checked against.
	refusals sync.Map
	// conformity holds a custom resource's problems by the *definition that it was checked against.
	conformity sync.Map
}

// Object checks an object's API version, its fields and the server's rules for its kind.
func Object(object kube.Object, version kube.Version) *Report {
	report := &Report{object: object, Problems: checkTypeMeta(object)}
	if len(report.Problems) > 0 {
		return report
	}
	id, w := kube.Identify(object), &walker{version: version, object: object}
	w.secret = id.IsSecret()
	if kind, builtin := api.KindOf(object); builtin {
		report.kind, report.Problems = &kind, checkServed(kind, version)
		if !kind.Includes(version) {
			report.define(version)
			return report // its fields are those of another release
		}
		if !kind.Namespaced {
			id.Namespace = ""
		}
		w.walkObject(kind.Type())
	} else if problem, mistaken := checkUnknownKind(object, version); mistaken {
		report.Problems = append(report.Problems, problem)
		return report
	} else {
		report.custom = true
		w.walkMetadata()
	}
	w.checkServerFields()

	repaired := w.repaired()
	report.id = id
	report.Problems = slices.Concat(report.Problems, w.withRules(rules.Check(repaired, version)))
	if report.kind != nil {
		report.object = repaired
		report.define(version)
		report.references = findReferences(id, repaired)
		report.selector = podSelector(id, repaired)
		if pods := workload.Of(0, id, repaired); pods != nil {
			report.needs = schedule.NeedsOf(pods, nil, version)
		}
	}
	for _, problem := range checkNamedPorts(repaired) {
		if !report.explains(append([]data.Path{problem.Path}, problem.Related...)) {
			report.Problems = append(report.Problems, problem)
		}
	}
	sortProblems(report.Problems)
	return report
}

// explains reports whether an error of the object lies in one of some values, or around it.
func (r *Report) explains(paths []data.Path) bool {
	return slices.ContainsFunc(r.Problems, func(known diag.Problem) bool {
		return known.Severity == diag.Error && slices.ContainsFunc(paths, known.Path.Overlaps)
	})
}

func hasErrors(problems []diag.Problem) bool {
	return slices.ContainsFunc(problems, func(p diag.Problem) bool { return p.Severity == diag.Error })
}

// sortProblems undoes the random order in which maps are walked.
func sortProblems(problems []diag.Problem) {
	slices.SortStableFunc(problems, func(a, b diag.Problem) int { return a.Path.Compare(b.Path) })
}
