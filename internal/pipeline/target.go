package pipeline

import (
	"path/filepath"
	"slices"

	"addgen.dev/addgen/internal/check"
	"addgen.dev/addgen/internal/diag"
	"addgen.dev/addgen/internal/kube/validate"
	"addgen.dev/addgen/internal/policy"
)

// Target returns the cluster in a file as a set with no objects, for checking others than its own.
// If its layers or its facts have errors, it returns those. Its addons are not looked at.
func (p *Pipeline) Target(input Input, file string) (check.Set, []diag.Diagnostic, error) {
	defer p.track(file)()
	e := &evaluation{pipeline: p, catalog: p.Catalog(filepath.Dir(file)), policies: p.policiesFor(filepath.Dir(file)), alone: true}
	loaded, err := input.Loader.Load(file, input.Overrides, e)
	if err != nil {
		return check.Set{}, nil, err
	}
	if e.root = loaded.Root; e.root != nil {
		e.checkTop(loaded.Unsure)
		e.place(e.top.Problems...)
	}
	if mistakes := slices.Concat(loaded.Diagnostics, e.diagnostics); diag.HasErrors(mistakes) {
		e.markExcerpts(mistakes)
		return check.Set{}, mistakes, nil
	}
	return e.emptySet(), nil, nil
}

// emptySet returns what the checks need to know of the cluster, apart from its objects.
func (e *evaluation) emptySet() check.Set {
	set := check.Set{Cluster: validate.ClusterOf(e.cluster.Facts, e.cluster.Kubernetes), Waivers: e.waivers, Policies: e.policies}
	if e.policies != nil {
		set.Facts = policy.Cluster{Facts: e.cluster.Facts, FactNames: e.pipeline.factNames(), Unsure: e.top.Unsure}
	}
	return set
}
