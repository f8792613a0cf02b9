package worker

import (
	"context"
	"path/filepath"
	"slices"
	"sync"

	"addgen.dev/addgen/internal/data"
	"addgen.dev/addgen/internal/diag"
	"addgen.dev/addgen/internal/kube"
	"addgen.dev/addgen/internal/layer"
	"addgen.dev/addgen/internal/lsp/assist"
	"addgen.dev/addgen/internal/pipeline"
)

// A Check asks for the diagnostics of an open file, and of the clusters that it is judged through.
type Check struct {
	File, Root string
	Clusters   []string
	// Partial is set if the file has further clusters.
	Partial bool
}

// A Report answers a check.
type Report struct {
	// Findings are by file.
	Findings map[string][]Finding
	// Witnesses are clusters that between them have all the findings in the file.
	Witnesses []string
	// Facts is nil if no cluster could be read.
	Facts *assist.Facts
}

// A judgement is one check under way.
type judgement struct {
	pipeline *pipeline.Pipeline
	input    pipeline.Input

	once  sync.Once
	facts *assist.Facts
}

func (w *worker) check(ctx context.Context, request Check) (Report, error) {
	j := &judgement{pipeline: w.addons.pipelineFor(append(slices.Clip(request.Clusters), request.File)...)}
	// A fleet stops at the first cluster that it cannot read, which is how a check is cancelled.
	j.input.Loader = layer.NewLoader(layer.Options{ReadFile: func(path string) ([]byte, error) {
		if err := ctx.Err(); err != nil {
			return nil, err
		}
		return w.files.read(path)
	}})
	diagnostics, err := w.addonFaults(j.pipeline, request.File), error(nil)
	if len(diagnostics) == 0 {
		diagnostics, err = j.vet(request.Clusters)
	}
	if project := policyProjectOf(request.File); project != "" && len(request.Clusters) == 0 {
		diagnostics = j.pipeline.PolicyMistakes(project)
	}
	if err != nil || ctx.Err() != nil {
		return Report{}, err
	}
	// Only all the clusters of a file can tell that one of its waivers is of no use.
	diagnostics = slices.DeleteFunc(diagnostics, func(d diag.Diagnostic) bool {
		return d.Code == diag.UnusedWaiver && (request.Partial || d.Span.File() != request.File)
	})
	return Report{w.findings(request, diagnostics), w.witnesses(request, diagnostics), j.facts}, nil
}

// addonFaults returns the mistakes that keep the addon which a file is part of from loading.
func (w *worker) addonFaults(p *pipeline.Pipeline, file string) []diag.Diagnostic {
	dir := addonDirOf(file)
	if dir == "" || !p.Catalog(dir).IsOwn(filepath.Base(dir)) {
		return nil
	}
	defer w.track(dir)()
	_, faults := p.Catalog(dir).Addon(filepath.Base(dir))
	return slices.Clone(faults)
}

func (j *judgement) vet(clusters []string) ([]diag.Diagnostic, error) {
	diagnostics, err := j.fleet(clusters)
	if err == nil && len(clusters) == 1 && slices.ContainsFunc(diagnostics, lacksName) {
		diagnostics, err = j.loneLayer(clusters[0])
	}
	if err == nil && j.facts == nil && len(clusters) > 0 {
		// The objects of a faulty cluster are still the best guess at what can be patched.
		if cluster, err := j.pipeline.Cluster(j.input, clusters[0]); err == nil && cluster.Written != nil {
			j.facts = factsOf(cluster)
		}
	}
	return diagnostics, err
}

func (j *judgement) fleet(clusters []string) ([]diag.Diagnostic, error) {
	return j.pipeline.Fleet(j.input, clusters, func(_ int, cluster *pipeline.Cluster) error {
		j.once.Do(func() { j.facts = factsOf(cluster) })
		return nil
	})
}

func lacksName(d diag.Diagnostic) bool {
	return d.Code == diag.MissingField && data.Keys("cluster", "name").HasPrefix(d.Path)
}

// loneLayer judges a layer that no cluster extends yet by what it says, not by what it leaves to one.
func (j *judgement) loneLayer(file string) ([]diag.Diagnostic, error) {
	name, err := layer.Set("cluster.name=example")
	if err != nil {
		return nil, err
	}
	j.input.Overrides = []*layer.Layer{name}
	diagnostics, err := j.fleet([]string{file})
	leftToCluster := []diag.Code{
		diag.MissingField, diag.NoObjects, diag.UnusedWaiver, diag.MissingAPI, diag.NeedsControlPlane, diag.MissingReference,
	}
	for i := range diagnostics {
		diagnostics[i].Clusters = nil
	}
	return slices.DeleteFunc(diagnostics, func(d diag.Diagnostic) bool {
		return slices.Contains(leftToCluster, d.Code) || d.Path.HasPrefix(data.Keys("cluster", "name"))
	}), err
}

func factsOf(cluster *pipeline.Cluster) *assist.Facts {
	facts := &assist.Facts{Kubernetes: cluster.Kubernetes, Targets: map[string][]assist.Target{}, Accounts: cluster.Accounts}
	for _, member := range cluster.Objects {
		target := assist.Target{ID: member.ID, APIVersion: data.Get[string](member.Data, "apiVersion")}
		for _, container := range kube.Containers(member.Data) {
			target.Containers = append(target.Containers, data.Get[string](container, "name"))
		}
		facts.Targets[member.Addon] = append(facts.Targets[member.Addon], target)
	}
	return facts
}

func (w *worker) witnesses(request Check, diagnostics []diag.Diagnostic) []string {
	needed := map[string]bool{}
	for _, d := range diagnostics {
		if d.Span.File() == request.File && len(d.Clusters) > 0 {
			needed[d.Clusters[0]] = true
		}
	}
	return filter(request.Clusters, func(file string) bool { return len(needed) > 0 && needed[w.index.summary(file).name] })
}
