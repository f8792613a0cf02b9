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
func (l *Loader) Census(roots, sought []string) Census {
	census, seen := Census{}, map[string]bool{}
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
		seen[path] = true
		return nil
	}
	for _, root := range roots {
		// The separator makes the walk follow a root that is a link.
		_ = filepath.WalkDir(root+string(filepath.Separator), visit) // visit returns no failure
	}
	return census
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
	if layer == nil {
		return nil
	}
	name := layer.Root.Get("cluster", "name")
	if layer.Root != nil && name == nil {
		defer l.track(file)()
		if inst, err := l.Load(file, nil, noSchema{}); err == nil {
			name = inst.Root.Get("cluster", "name")
		}
	}
	switch {
	case name != nil && name.Unquoted:
		return []string{name.Text}
	case name != nil:
		return []string{data.Get[string](name.Value)}
	case layer.Root != nil:
		return nil
	}
	return slices.DeleteFunc(slices.Clone(sought), func(name string) bool { return !bytes.Contains(layer.source.Text, []byte(name)) })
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
