package workspace

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"

	"addgen.dev/addgen/internal/diag"
	"addgen.dev/addgen/internal/parallel"
)

// A Reader tells what files say. [Discover] calls it from several goroutines.
type Reader interface {
	// Header reads a file. An error is one of I/O.
	Header(file string) (Header, error)
	// IsForeign reports whether a file is plainly no instance, as a manifest is.
	IsForeign(file string) bool
	// SetsName reports whether the file itself gives cluster.name a value, or tries to.
	SetsName(file string) bool
	// ClusterName returns the name that a file has with all that it extends, or "".
	ClusterName(file string) string
}

// A Header is how a file relates to others.
type Header struct {
	// Path is absolute.
	Path    string
	Extends []string
	// Unparsed is the text of a file that does not parse.
	Unparsed []byte
}

// Discover returns the cluster files at or under paths, sorted and each once.
// With no paths it searches instances/ or, without that, takes the files of the
// current directory. An error is one of I/O, or that there is no cluster.
func Discover(r Reader, paths []string) ([]string, error) {
	l := listing{visited: map[string]bool{}}
	if len(paths) == 0 {
		paths = []string{InstancesDir}
		if info, err := os.Lstat(InstancesDir); err != nil || info.Mode().IsRegular() {
			paths, l.flat = []string{"."}, true
		}
	}
	var named []string
	for _, path := range paths {
		if path == "-" {
			return nil, errors.New("a PATH cannot be standard input; give a layer as `-f -`, and manifests to `addgen check -`")
		}
		isDir, err := leadsToDir(path)
		if isDir {
			err = l.addDir(path)
		} else {
			l.files, named = append(l.files, path), append(named, path) // whether it exists is for r to say
		}
		if err != nil {
			return nil, err
		}
	}
	instances, err := readInstances(r, slices.Clone(l.files), named)
	if err != nil {
		return nil, err
	}
	clusters := ClustersAmong(r, instances)
	isData := func(file string) bool { return filepath.Ext(file) != ".cue" }
	switch {
	case len(instances) == 0 && slices.ContainsFunc(l.files, isData):
		return nil, fmt.Errorf("found no cluster file in %s, only Kubernetes manifests; check those with `addgen check`", diag.OneOf(paths))
	case len(clusters) == 0 && l.flat:
		return nil, errors.New("found no cluster file (.cue, .yaml, .yml or .json) here, and no instances/; name the directory that holds them")
	case len(clusters) == 0:
		return nil, fmt.Errorf("found no cluster file (.cue, .yaml, .yml or .json) in %s", diag.OneOf(paths))
	}
	return clusters, checkProjectLinks(clusters)
}

// readInstances reads files in parallel. It drops repeats, and the foreign ones that are not named.
func readInstances(r Reader, files, named []string) ([]string, error) {
	isNamed, seen := map[string]bool{}, map[string]bool{}
	for _, file := range named {
		isNamed[absolute(file)] = true
	}
	files = slices.DeleteFunc(files, func(file string) bool {
		file = absolute(file)
		repeated := seen[file]
		seen[file] = true
		return repeated
	})
	errs := make([]error, len(files)) // in a stable order
	parallel.Do(len(files), func(i int) {
		var header Header
		if header, errs[i] = r.Header(files[i]); errs[i] == nil && !isNamed[header.Path] && r.IsForeign(files[i]) {
			files[i] = ""
		}
	})
	return slices.DeleteFunc(files, func(file string) bool { return file == "" }), cmp.Or(errs...)
}

// ClustersAmong returns, sorted, the instances that no other extends or that have a cluster.name of their own.
func ClustersAmong(r Reader, instances []string) []string {
	headers, extended, covered := make(map[string]Header, len(instances)), map[string]bool{}, map[string]bool{}
	var unparsed [][]byte
	for _, file := range instances {
		headers[file], _ = r.Header(file) // what cannot be read extends nothing
		markBases(r, headers[file], extended)
		if text := headers[file].Unparsed; text != nil {
			unparsed = append(unparsed, text)
		}
	}
	var clusters, layers []string
	for _, file := range instances {
		mentions := func(text []byte) bool { return bytes.Contains(text, []byte(filepath.Base(file))) }
		switch header := headers[file]; {
		case extended[header.Path] && !r.SetsName(file):
			layers = append(layers, file)
			continue
		case header.Unparsed == nil && slices.ContainsFunc(unparsed, mentions) && !r.SetsName(file):
			// Its cluster does not parse, which is the one mistake to report.
		default:
			clusters = append(clusters, file)
		}
		markBases(r, headers[file], covered)
	}
	clusters = append(clusters, withInheritedNames(r, layers, clusters, headers)...)
	// Files that only extend each other must still get their error.
	for _, file := range layers {
		if !covered[headers[file].Path] {
			clusters = append(clusters, file)
			markBases(r, headers[file], covered)
		}
	}
	slices.Sort(clusters)
	return clusters
}

// withInheritedNames returns the extended files that are clusters by a name from below them.
// Of a chain with one name that is the last. A name that others share is a layer's placeholder.
func withInheritedNames(r Reader, extended, others []string, headers map[string]Header) (clusters []string) {
	byName := map[string][]string{}
	for _, file := range extended {
		if name := r.ClusterName(file); name != "" {
			byName[name] = append(byName[name], file)
		}
	}
	for i := 0; i < len(others) && len(byName) > 0; i++ {
		delete(byName, r.ClusterName(others[i]))
	}
	for _, namesakes := range byName {
		below := map[string]bool{}
		for _, file := range namesakes {
			markBases(r, headers[file], below)
		}
		if last := slices.DeleteFunc(namesakes, func(file string) bool { return below[headers[file].Path] }); len(last) == 1 {
			clusters = append(clusters, last[0])
		}
	}
	return clusters
}

// markBases marks the paths of all that a file extends, directly or not.
func markBases(r Reader, header Header, marked map[string]bool) {
	for _, file := range header.Extends {
		if base, err := r.Header(file); err == nil && !marked[base.Path] {
			marked[base.Path] = true
			markBases(r, base, marked)
		}
	}
}
