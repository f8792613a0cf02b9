package pipeline

import (
	"path/filepath"

	"addgen.dev/addgen/internal/data"
	"addgen.dev/addgen/internal/kube/validate"
	"addgen.dev/addgen/internal/parallel"
	"addgen.dev/addgen/internal/render"
)

// Labels returns the cluster.labels of each file, without evaluating its addons.
// They are nil where a mistake hides them. An error is one of I/O.
func (p *Pipeline) Labels(input Input, files []string) ([]map[string]string, error) {
	labels := make([]map[string]string, len(files))
	return labels, parallel.Each(len(files), func(i int) error {
		defer p.track(files[i])()
		e := &evaluation{pipeline: p, catalog: p.Catalog(filepath.Dir(files[i]))}
		loaded, err := input.Loader.Load(files[i], input.Overrides, e)
		if err != nil || loaded.Root == nil {
			return err
		}
		e.root = loaded.Root
		e.checkTop(loaded.Unsure)
		if !e.top.Unsure.Hides(data.Keys("cluster", "labels")) && !e.top.Unsure.Hides(data.Keys("extends")) {
			labels[i] = data.Entries[string](e.cluster.Facts, "labels")
		}
		return nil
	})
}

// checkRanges runs before the addons, which derive addresses from the ranges.
func (e *evaluation) checkRanges() {
	for _, problem := range validate.Ranges(data.Get[data.Map](e.plain, "cluster"), data.Keys("cluster")) {
		e.top.Problems = append(e.top.Problems, problem)
		e.top.Unsure.Add(problem.Path.OutsideLists())
	}
}

// checkImages returns the objects' images, and holds the cluster's mirrors and digests against them.
func (e *evaluation) checkImages(objects []tracedObject) (pulls []render.Pull) {
	seen := map[render.Pull]bool{}
	for _, object := range objects {
		for _, pull := range object.rendered.Pulls() {
			if !seen[pull] {
				seen[pull], pulls = true, append(pulls, pull)
			}
		}
	}
	e.place(e.cluster.CheckImages(pulls)...)
	return pulls
}
