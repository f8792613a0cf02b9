package pipeline

import (
	"addgen.dev/addgen/internal/addon"
	"addgen.dev/addgen/internal/diag"
	"addgen.dev/addgen/internal/kube"
	"addgen.dev/addgen/internal/policy"
	"addgen.dev/addgen/internal/workspace"
)

// policiesFor returns the policies that hold for the instances in a directory, or nil.
func (p *Pipeline) policiesFor(dir string) *policy.Package {
	if !p.options.Policies {
		return nil
	}
	return p.policiesByDir.Get([]byte(dir), func() *policy.Package {
		for _, project := range workspace.PolicyProjects(dir) {
			if found := p.policies.Get([]byte(project), func() *policy.Package { return policy.Load(*p.module(project), addon.Library(), p.track) }); found != nil {
				return found
			}
		}
		return nil
	})
}

// PolicyMistakes returns the mistakes in a project's policies that no cluster is needed to see.
func (p *Pipeline) PolicyMistakes(project string) []diag.Diagnostic {
	defer p.track(project)()
	_, mistakes := p.policiesFor(project).Check(policy.Cluster{FactNames: p.factNames()}, nil)
	return mistakes
}

// PolicyCodes describes the policies that hold for the instances in a directory.
func (p *Pipeline) PolicyCodes(dir string) []diag.CodeInfo { return p.policiesFor(dir).Codes() }

func (p *Pipeline) factNames() []string { return p.builtIn.Instance().Entry("cluster").FieldNames() }

// problemsIn returns those of an object's own problems that may have a code.
func (e *evaluation) problemsIn(object kube.Object, code diag.Code) []diag.Problem {
	interned := e.pipeline.intern(object, e.cluster.Kubernetes)
	if problems, isPolicy := e.policies.Problems(code, e.cluster.Facts, policy.Object{Data: object, Verdicts: &interned.verdicts}); isPolicy {
		return problems
	}
	return interned.report.Problems
}
