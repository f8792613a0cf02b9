// Package check turns a set of objects into diagnostics, each at the line that caused it.
//
// It knows nothing of instances. Whoever made an object gives it a [Tracer],
// which finds the text behind a faulty value.
package check

import (
	"slices"

	"addgen.dev/addgen/internal/data"
	"addgen.dev/addgen/internal/diag"
	"addgen.dev/addgen/internal/kube"
	"addgen.dev/addgen/internal/kube/validate"
	"addgen.dev/addgen/internal/policy"
)

// An Object is one of a set.
type Object struct {
	Data kube.Object
	// Member has what is known of the object alone, which clusters can share.
	validate.Member
	Tracer Tracer
	// Problems are those that its maker knows of.
	Problems []diag.Problem
	// Verdicts, if not nil, lets clusters share what the policies make of the object.
	Verdicts *policy.Verdicts
}

// A Tracer finds the text behind an object.
type Tracer interface {
	// Trace places a problem, whose paths are those of the object. It reports
	// false for one that only follows from a mistake that is reported elsewhere.
	Trace(diag.Problem) (Trace, bool)
	// Start returns the place that asks for the object as a whole.
	Start() diag.Span
}

// A Trace is a problem at its place.
type Trace struct {
	diag.Diagnostic
	// Cause, if not nil, is equal for all the problems that one mistake makes. Only the first is reported.
	Cause any
	// Unexplained is set if no value of the user's causes the problem.
	Unexplained bool
}

// A Set is the objects that one cluster gets.
type Set struct {
	Objects []Object
	Cluster validate.Cluster
	// Policies, if not nil, hold for each object, and read Facts.
	Policies *policy.Package
	Facts    policy.Cluster
	// Waivers keep a waived problem from standing for others of its cause. It is for the caller to apply them.
	Waivers Waivers
	// FollowsOn, if not nil, reports whether a finding rests on something that a mistake has hidden.
	FollowsOn func(validate.Finding) bool
}

// Check returns each object's own problems, then those that take the whole set to see, and then the breaches of policies.
func (s Set) Check() []diag.Diagnostic {
	r := reporter{Set: s, reported: map[reportKey]bool{}}
	for _, object := range s.Objects {
		if object.ReferenceOnly {
			continue
		}
		for _, problem := range slices.Concat(object.Problems, lifecycleHook(object), object.Report.Problems) {
			if trace, ok := object.Tracer.Trace(problem); ok {
				r.add(trace, object)
			}
		}
	}
	for _, finding := range validate.Set(s.members(), s.Cluster) {
		if s.FollowsOn == nil || !s.FollowsOn(finding) {
			r.addFinding(finding)
		}
	}
	r.checkPolicies()
	return r.diagnostics
}

// WithoutCRD counts the custom resources of which only the metadata can be checked.
func (s Set) WithoutCRD() int { return validate.WithoutCRD(s.members()) }

func (s Set) members() []validate.Member {
	members := make([]validate.Member, len(s.Objects))
	for i, object := range s.Objects {
		members[i] = object.Member
	}
	return members
}

// lifecycleHook refuses an addon's object that is meant for a test, a deletion or a rollback.
func lifecycleHook(object Object) []diag.Problem {
	annotation, isHook := kube.LifecycleHook(object.Data)
	if !isHook || object.Owner == "" {
		return nil
	}
	return []diag.Problem{{
		Severity: diag.Error, Code: diag.LifecycleHook, Path: data.Keys("metadata", "annotations", annotation),
		Message: annotation + " is " + diag.Value(data.Get[any](object.Data, "metadata", "annotations", annotation)) +
			", but applying the object would run it at once",
		Hint: "take the object out of the addon, and apply it by hand when it is due",
	}}
}

// A reporter gathers diagnostics, and keeps a line that spoils many objects from being reported for each.
type reporter struct {
	Set
	diagnostics []diag.Diagnostic
	reported    map[reportKey]bool
}

type reportKey struct {
	cause any
	// waivedFor is set if a waiver covers the problem, since it may not cover the cause's other objects.
	waivedFor diag.Subject
}

func subjectOf(object Object) diag.Subject {
	return diag.Subject{Addon: object.Owner, Object: kube.Identify(object.Data).String()}
}

func (r *reporter) add(trace Trace, object Object) {
	trace.Subject = subjectOf(object)
	if trace.Cause != nil {
		key := reportKey{cause: trace.Cause}
		if r.Waivers.Cover(trace.Problem, trace.Subject) {
			key.waivedFor = trace.Subject
		}
		if r.reported[key] {
			return
		}
		r.reported[key] = true
	}
	r.diagnostics = append(r.diagnostics, trace.Diagnostic)
}

func (r *reporter) addFinding(finding validate.Finding) {
	object := r.Objects[finding.Member]
	trace, ok := object.Tracer.Trace(finding.Problem)
	if !ok {
		return
	}
	if finding.Other >= 0 {
		other := r.Objects[finding.Other]
		// An addon's budget blocks a drain because of the replicas that the user gave its workload.
		if trace.Unexplained && len(finding.OtherPaths) > 0 {
			problem := finding.Problem
			problem.Path, problem.Related, problem.OnKey, problem.Replacement = finding.OtherPaths[0], finding.OtherPaths[1:], false, ""
			if second, ok := other.Tracer.Trace(problem); ok && !second.Unexplained {
				trace = second
			}
		}
		trace.Note(kube.Identify(other.Data).String()+" comes from here", other.Tracer.Start())
	}
	r.add(trace, object)
}
