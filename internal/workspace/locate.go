package workspace

import (
	"bytes"
	"cmp"
	"context"
	"os"
	"path/filepath"
	"slices"

	"addgen.dev/addgen/internal/document"
)

// ClusterFiles maps the names of clusters to the files that describe them.
type ClusterFiles map[string][]string

// Locate tells clusters that are gone from those that a run did not read. It looks through the whole project of
// the run's paths, cluster files and directory of manifests, also where [Discover] does not. A file that does not
// parse counts for each sought name that it mentions. It fails if it cannot list all that lies beside the clusters.
func Locate(ctx context.Context, r Reader, paths, clusters []string, manifests string, sought []string) (ClusterFiles, error) {
	start := filepath.Dir(clusters[0])
	top := cmp.Or(enclosing(start, holds(gitDir)),
		enclosing(start, func(dir string) bool { return Contains(absolute(dir), absolute(manifests)) }), start)
	beside := listing{visited: map[string]bool{}}
	if fleet := nearest(start, func(dir string) bool { return filepath.Dir(absolute(dir)) == absolute(top) }); fleet != "" {
		if err := beside.addDir(fleet); err != nil {
			return nil, err
		}
	}
	for _, file := range clusters {
		header, _ := r.Header(file) // the run has read it
		beside.files = append(append(beside.files, file), header.Extends...)
	}
	roots := append(slices.Clone(paths), top)
	for _, file := range beside.files {
		roots = append(roots, filepath.Dir(file))
	}
	slices.Sort(roots)

	found := ClusterFiles{}
	for _, file := range Walk(ctx, slices.Compact(roots), func(name string) bool { return name == gitDir || name == moduleDir }) {
		for _, name := range namesIn(r, file, sought) {
			found[name] = append(found[name], file)
		}
	}
	return found, ctx.Err()
}

func namesIn(r Reader, file string, sought []string) []string {
	if !mayNameCluster(file) || r.IsForeign(file) {
		return nil
	}
	if header, _ := r.Header(file); header.Unparsed != nil { // what cannot be read names nothing
		return slices.DeleteFunc(slices.Clone(sought), func(name string) bool { return !bytes.Contains(header.Unparsed, []byte(name)) })
	}
	return []string{r.ClusterName(file)}
}

// mayNameCluster spares parsing the manifests and other data of a large repository.
func mayNameCluster(file string) bool {
	if info, err := os.Stat(file); err != nil || !info.Mode().IsRegular() {
		return false
	} else if info.Size() > document.MaxSize {
		return true // a reader takes only the start of it
	}
	text, _ := os.ReadFile(file)
	isUTF16 := bytes.IndexByte(text, 0) >= 0
	return isUTF16 || slices.ContainsFunc([]string{"extends", "addons", "kubernetesVersion"}, func(key string) bool {
		return bytes.Contains(text, []byte(key))
	})
}

// WithoutCopies leaves out each directory that has a second file for a cluster
// that files describe, as a checkout of the fleet's previous revision does.
func (c ClusterFiles) WithoutCopies(files []string) ClusterFiles {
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
	originals := ClusterFiles{}
	for name, described := range c {
		originals[name] = slices.DeleteFunc(slices.Clone(described), func(file string) bool { return isCopy[filepath.Dir(file)] })
	}
	return originals
}
