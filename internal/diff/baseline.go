package diff

import (
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"

	"addgen.dev/addgen/internal/data"
	"addgen.dev/addgen/internal/diag"
	"addgen.dev/addgen/internal/manifest"
)

// A Baseline is where the old objects are.
type Baseline struct {
	path string
	// files are the manifests of the only cluster, unless they are in a subdirectory.
	files []*diag.Source
	// isFleet is set for a directory in which each cluster has a subdirectory, or is new.
	isFleet        bool
	subdirectories map[string]bool
}

// Read takes one cluster's old objects from a stream.
func Read(name string, stream io.Reader) (*Baseline, error) {
	manifests, err := manifest.Load(name, stream)
	return &Baseline{path: name, files: []*diag.Source{manifests}}, err
}

// Open takes old objects from a file, from one cluster's directory, or from a directory of those.
func Open(path string) (*Baseline, error) {
	if info, err := os.Stat(path); err != nil || !info.IsDir() {
		manifests, err := manifest.Open(path, nil)
		return &Baseline{path: path, files: []*diag.Source{manifests}}, err
	}
	entries, err := os.ReadDir(path)
	if err != nil {
		return nil, err
	}
	b := &Baseline{path: path, subdirectories: map[string]bool{}}
	for _, entry := range entries {
		if info, err := os.Stat(filepath.Join(path, entry.Name())); err == nil && info.IsDir() && entry.Name()[0] != '.' {
			b.subdirectories[entry.Name()] = true
			b.isFleet = b.isFleet || isExported(filepath.Join(path, entry.Name()))
		}
	}
	if isExported(path) {
		b.isFleet, b.subdirectories = false, nil
	}
	if !b.isFleet {
		b.files, err = readDirectory(path)
		b.isFleet = len(b.files) == 0 // as before the first export
	}
	return b, err
}

func (b *Baseline) has(cluster string) bool { return b.subdirectories[cluster] }

func (b *Baseline) filesOf(cluster string) ([]*diag.Source, error) {
	if b.has(cluster) {
		return readDirectory(filepath.Join(b.path, cluster))
	}
	return b.files, nil
}

// added names the clusters that the baseline lacks.
func (b *Baseline) added(clusters []string) ([]string, error) {
	missing := slices.DeleteFunc(slices.Clone(clusters), b.has)
	switch {
	case b.isFleet:
		return missing, nil
	case len(clusters) > 1 && len(missing) > 0:
		return nil, fmt.Errorf("found %d clusters, but %s has no subdirectory for %s; name one cluster's file, "+
			"or compare with a directory that has a subdirectory for each", len(clusters), b.path, missing[0])
	}
	return nil, nil
}

// unread names the exported clusters that are not among the current ones, which are sorted.
func (b *Baseline) unread(current []string) []string {
	return slices.DeleteFunc(data.SortedKeys(b.subdirectories), func(name string) bool {
		_, exists := slices.BinarySearch(current, name)
		return exists || !isExported(filepath.Join(b.path, name))
	})
}
