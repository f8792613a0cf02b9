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
	// Labels are those of every cluster, picked or not.
	Labels []map[string]string
}

// Select picks the clusters whose labels match, without evaluating their addons. So that mistakes are reported, it also
// picks those whose labels one hides, and those that have a picked cluster's name. An error is one of I/O.
func (p *Pipeline) Select(input Input, files []string, matches func(map[string]string) bool) (Selection, error) {
	s := Selection{Labels: make([]map[string]string, len(files))}
	names := make([]string, len(files))
	err := parallel.Each(len(files), func(i int) (err error) {
		names[i] = input.Loader.ClusterName(files[i])
		defer p.track(files[i])()
		// What looks like a mistake in a part, such as no cluster at all, may be none in the whole.
		if s.Labels[i], err = p.labelsOf(input, files[i], "labels"); s.Labels[i] == nil && err == nil {
			s.Labels[i], err = p.labelsOf(input, files[i], "")
		}
		return err
	})
	picked, pickedNames := make([]bool, len(files)), map[string]bool{}
	for i, labels := range s.Labels {
		if picked[i] = labels == nil || matches(labels); picked[i] && names[i] != "" {
			pickedNames[names[i]] = true
		}
	}
	for i, file := range files {
		if picked[i] || pickedNames[names[i]] {
			s.Files = append(s.Files, file)
		}
	}
	return s, err
}

// labelsOf loads one fact of a cluster, or else all its values. It returns nil if a mistake hides the labels.
func (p *Pipeline) labelsOf(input Input, file, fact string) (map[string]string, error) {
	e := &evaluation{pipeline: p, catalog: p.Catalog(filepath.Dir(file))}
	loaded, err := input.Loader.LoadPart(file, input.Overrides, e, layer.Part{Unconstrained: true, Fact: fact})
	if err != nil || loaded.Root == nil {
		return nil, err
	}
	e.root = loaded.Root
	e.checkTop(loaded.Unsure)
	if e.top.Unsure.Hides(data.Keys("cluster", "labels")) || e.top.Unsure.Hides(data.Keys("extends")) {
		return nil, nil
	}
	return data.Entries[string](e.cluster.Facts, "labels"), nil
}
