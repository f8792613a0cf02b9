package pipeline

import (
	"path/filepath"

	"addgen.dev/addgen/internal/data"
	"addgen.dev/addgen/internal/layer"
	"addgen.dev/addgen/internal/parallel"
)

// A Selection is the part of a fleet that has certain labels.
type Selection struct {
	Files []string
	// Input has the layers of those merged already, for one evaluation.
	Input Input
	// Labels are those of every cluster, picked or not.
	Labels []map[string]string
}

// Select picks the clusters whose labels match, without evaluating their addons. It also picks
// those whose labels a mistake hides, so that the mistake is reported. An error is one of I/O.
func (p *Pipeline) Select(input Input, files []string, matches func(map[string]string) bool) (Selection, error) {
	s := Selection{Input: input, Labels: make([]map[string]string, len(files))}
	picked := make([]*layer.Instance, len(files))
	err := parallel.Each(len(files), func(i int) error {
		defer p.track(files[i])()
		e := &evaluation{pipeline: p, catalog: p.Catalog(filepath.Dir(files[i]))}
		loaded, err := input.load(files[i], e)
		if err != nil {
			return err
		}
		if s.Labels[i] = e.labelsOf(loaded); s.Labels[i] == nil || matches(s.Labels[i]) {
			picked[i] = loaded
		}
		return nil
	})
	s.Input.merged = map[string]*layer.Instance{}
	for i, loaded := range picked {
		if loaded != nil {
			s.Files, s.Input.merged[files[i]] = append(s.Files, files[i]), loaded
		}
	}
	return s, err
}

// labelsOf returns nil if a mistake hides the labels.
func (e *evaluation) labelsOf(loaded *layer.Instance) map[string]string {
	if e.root = loaded.Root; e.root == nil {
		return nil
	}
	e.checkTop(loaded.Unsure)
	if e.top.Unsure.Hides(data.Keys("cluster", "labels")) || e.top.Unsure.Hides(data.Keys("extends")) {
		return nil
	}
	return data.Entries[string](e.cluster.Facts, "labels")
}
