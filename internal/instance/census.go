package instance

import (
	"bytes"
	"io/fs"
	"os"
	"path/filepath"
	"slices"

	"addgen.dev/addgen/internal/data"
	"addgen.dev/addgen/internal/tree"
)

// A Census maps the names of clusters to the files that describe them.
type Census map[string][]string

// Census looks for clusters everywhere under roots, also where [Loader.Discover]
// does not, to tell a cluster that is gone from one that a run did not read.
// A file that cannot be evaluated counts for each of the sought names that it mentions.
// In fleetDir, if that is not "", links are followed and whatever cannot be listed is an error.
func (l *Loader) Census(fleetDir string, roots, sought []string) (Census, error) {
	census, seen := Census{}, map[string]bool{}
	if fleetDir != "" {
		s := search{recursive: true, visited: map[string]bool{}}
		if err := s.addDir(fleetDir); err != nil {
			return nil, err
		}
		for _, c := range s.found {
			roots = append(roots, filepath.Dir(c.name))
		}
	}
	// What cannot be read, such as lost+found, is someone else's.
	visit := func(file string, entry fs.DirEntry, _ error) error {
		path, _ := l.absolute(file) // Discover has found the working directory
		switch {
		case entry == nil: // a root that cannot be read
		case entry.IsDir() && (seen[path] || entry.Name() == ".git" || entry.Name() == "cue.mod"):
			return filepath.SkipDir
		case HasInstanceExtension(file) && mayNameCluster(file):
			for _, name := range l.clusterNames(file, sought) {
				census[name] = append(census[name], file)
			}
		}
		seen[path] = entry != nil && entry.IsDir()
		return nil
	}
	for _, root := range roots {
		// The separator makes the walk follow a root that is a link.
		_ = filepath.WalkDir(root+string(filepath.Separator), visit) // visit returns no failure
	}
	return census, nil
}

// mayNameCluster spares parsing the manifests and other data of a large repository.
func mayNameCluster(file string) bool {
	if info, err := os.Stat(file); err != nil || !info.Mode().IsRegular() {
		return false
	}
	text, _ := ReadFile(file)
	isUTF16 := bytes.IndexByte(text, 0) >= 0
	return isUTF16 || slices.ContainsFunc([]string{"extends", "addons", "kubernetesVersion"}, func(key string) bool {
		return bytes.Contains(text, []byte(key))
	})
}

func (l *Loader) clusterNames(file string, sought []string) []string {
	layer, _ := l.readCandidate(candidate{name: file}) // what cannot be read names nothing
	switch {
	case layer == nil:
		return nil
	case layer.Root != nil:
		return []string{l.nameOf(file)}
	}
	return slices.DeleteFunc(slices.Clone(sought), func(name string) bool { return !bytes.Contains(layer.source.Text, []byte(name)) })
}

// nameOf returns the cluster.name that a file has with all that it extends, or "".
func (l *Loader) nameOf(file string) string {
	layer, err := l.File(file)
	if err != nil {
		return ""
	}
	root := layer.Root
	if !layer.statesName() {
		defer l.track(file)()
		inst, _ := l.Load(file, nil, noSchema{}) // the file is read already
		root = inst.Root
	}
	if name := root.Get("cluster", "name"); name != nil {
		return spelling(name)
	}
	return ""
}

// noSchema gives no defaults.
type noSchema struct{}

func (noSchema) Complete(merged *tree.Node) data.Map { return data.Get[data.Map](merged.Data()) }
func (noSchema) ListRule(data.Path) ListRule         { return Replace }
func (noSchema) Secret(data.Path) bool               { return true }

// WithoutCopies leaves out each directory that has a second file for a cluster
// that files describe, as a checkout of the fleet's previous revision does.
func (c Census) WithoutCopies(files []string) Census {
	isOwn, isCopy := map[string]bool{}, map[string]bool{}
	for _, file := range files {
		isOwn[realPath(file)] = true
	}
	for _, described := range c {
		if slices.ContainsFunc(described, func(file string) bool { return isOwn[realPath(file)] }) {
			for _, file := range described {
				isCopy[filepath.Dir(file)] = isCopy[filepath.Dir(file)] || !isOwn[realPath(file)]
			}
		}
	}
	originals := Census{}
	for name, described := range c {
		originals[name] = slices.DeleteFunc(slices.Clone(described), func(file string) bool { return isCopy[filepath.Dir(file)] })
	}
	return originals
}
