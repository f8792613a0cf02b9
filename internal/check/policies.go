package check

import (
	"slices"

	"addgen.dev/addgen/internal/data"
	"addgen.dev/addgen/internal/diag"
	"addgen.dev/addgen/internal/kube"
	"addgen.dev/addgen/internal/kube/api"
	"addgen.dev/addgen/internal/policy"
)

func (r *reporter) checkPolicies() {
	if r.Policies == nil {
		return
	}
	objects := make([]policy.Object, len(r.Objects))
	for i, object := range r.Objects {
		objects[i] = policy.Object{Data: r.asApplied(object.Data), Verdicts: object.Verdicts, ReferenceOnly: object.ReferenceOnly}
	}
	breaches, mistakes := r.Policies.Check(r.Facts, objects)
	r.diagnostics = append(r.diagnostics, mistakes...)
	for _, breach := range breaches {
		object := r.Objects[breach.Object]
		if r.explains(object, breach.Path) {
			continue
		}
		if trace, ok := object.Tracer.Trace(breach.Problem); ok {
			trace.Cause = nil // each object and container is named, since each can be mended or waived alone
			trace.Note("the policy asks for this", breach.Constraint)
			r.add(trace, object)
		}
	}
}

// asApplied gives a plain object the namespace that it lands in.
func (s Set) asApplied(object kube.Object) kube.Object {
	id := kube.Identify(object)
	if namespaced, isBuiltIn := api.Namespaced(id); s.Cluster.Namespace == "" || id.Namespace != "" || isBuiltIn && !namespaced {
		return object
	}
	return data.With(object, data.Keys("metadata", "namespace"), s.Cluster.Namespace).(data.Map)
}

// explains reports whether an object has an error, not waived, at a path or in a key that was meant to lead there.
func (s Set) explains(object Object, path data.Path) bool {
	return slices.ContainsFunc(object.Report.Problems, func(problem diag.Problem) bool {
		meant := problem.Path
		if problem.OnKey && problem.Replacement != "" {
			meant = meant.Parent().Key(problem.Replacement)
		}
		return problem.Severity == diag.Error && meant.Overlaps(path) && !s.Waivers.Cover(problem, subjectOf(object))
	})
}
