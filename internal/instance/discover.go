package instance

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"addgen.dev/addgen/internal/diag"
	"addgen.dev/addgen/internal/parallel"
)

// A candidate is a file that may be a cluster.
type candidate struct {
	name  string
	named bool // on the command line, not found in a directory
	layer *Layer
}

// Discover returns the cluster files at or under paths, sorted and each once.
// With no paths it searches instances/ or, without that, takes the files of the
// current directory. An error is one of I/O, or that there is no cluster.
func (l *Loader) Discover(paths []string) ([]string, error) {
	s := search{recursive: true, visited: map[string]bool{}}
	if len(paths) == 0 {
		paths = []string{"instances"}
		if info, err := os.Lstat("instances"); err != nil || info.Mode().IsRegular() {
			paths, s.recursive = []string{"."}, false
		}
	}
	for _, path := range paths {
		if err := s.add(path); err != nil {
			return nil, err
		}
	}
	candidates, err := l.readCandidates(s.found)
	if err != nil {
		return nil, err
	}
	clusters := l.clustersAmong(candidates)
	if len(clusters) == 0 && !s.recursive {
		return nil, errors.New("found no cluster file (.cue, .yaml, .yml or .json) here, and no instances/; name the directory that holds them")
	} else if len(clusters) == 0 {
		return nil, fmt.Errorf("found no cluster file (.cue, .yaml, .yml or .json) in %s", diag.OneOf(paths))
	}
	slices.Sort(clusters)
	return clusters, nil
}

// A search lists the files under the command line's paths.
type search struct {
	recursive bool
	visited   map[string]bool // targets of links to directories
	found     []candidate
}

func (s *search) add(path string) error {
	if info, err := os.Stat(path); err == nil && info.IsDir() {
		return s.addDir(path)
	}
	if err := checkLink(path); err != nil {
		return err
	}
	// Whether it exists is for Options.ReadFile to say.
	s.found = append(s.found, candidate{name: path, named: true})
	return nil
}

func (s *search) addDir(dir string) error {
	entries, err := os.ReadDir(dir)
	if err != nil {
		return &os.PathError{Op: "cannot read", Path: dir, Err: cause(err)}
	}
	if s.isRevisited(dir) {
		return nil
	}
	for _, entry := range entries {
		name, path := entry.Name(), filepath.Join(dir, entry.Name())
		switch {
		case name[0] == '.' || name[0] == '_':
		case !isDir(entry, path):
			if s.recursive && entry.Type()&os.ModeSymlink != 0 {
				if err := checkLink(path); err != nil {
					return err
				}
			}
			if HasInstanceExtension(name) && !isToolFile(name) {
				s.found = append(s.found, candidate{name: path})
			}
		case s.recursive && name != "cue.mod" && name != "schemas":
			if err := s.addDir(path); err != nil {
				return err
			}
		}
	}
	return nil
}

// checkLink refuses a link that leads nowhere. It may stand for any number of clusters, which are not gone.
func checkLink(path string) error {
	target, err := os.Readlink(path)
	if _, unreachable := os.Stat(path); err == nil && unreachable != nil {
		return fmt.Errorf("%s is a link to %s, which cannot be read: %w; mend the link, or remove it", path, target, cause(unreachable))
	}
	return nil
}

// isRevisited keeps links between directories from leading in a circle.
func (s *search) isRevisited(dir string) bool {
	dir = realPath(dir)
	revisited := s.visited[dir]
	s.visited[dir] = true
	return revisited
}

// realPath resolves a path as far as it can.
func realPath(path string) string {
	if absolute, err := filepath.Abs(path); err == nil {
		path = absolute
	}
	if target, err := filepath.EvalSymlinks(path); err == nil {
		path = target
	}
	return path
}

func isDir(entry os.DirEntry, path string) bool {
	if entry.Type()&os.ModeSymlink == 0 {
		return entry.IsDir()
	}
	info, err := os.Stat(path)
	return err == nil && info.IsDir()
}

func isToolFile(name string) bool {
	return strings.HasSuffix(name, ".schema.json") || strings.HasSuffix(name, "_tool.cue") ||
		name == "kustomization.yaml" || name == "kustomization.yml"
}

// readCandidates reads the files in parallel, and drops repeats and those that are plainly no instance.
func (l *Loader) readCandidates(found []candidate) ([]candidate, error) {
	var candidates []candidate
	index := map[string]int{}
	for _, c := range found {
		path, err := l.absolute(c.name)
		if err != nil {
			return nil, err
		}
		if i, repeated := index[path]; repeated {
			candidates[i].named = candidates[i].named || c.named
			continue
		}
		index[path] = len(candidates)
		candidates = append(candidates, c)
	}
	// errs keeps the failures in a stable order.
	errs := make([]error, len(candidates))
	parallel.Do(len(candidates), func(i int) {
		candidates[i].layer, errs[i] = l.readCandidate(candidates[i])
	})
	if err := cmp.Or(errs...); err != nil {
		return nil, err
	}
	return slices.DeleteFunc(candidates, func(c candidate) bool { return c.layer == nil }), nil
}

// readCandidate returns nil for a file that is plainly no instance. There can
// be a whole export of those, so the loader does not keep them.
func (l *Loader) readCandidate(c candidate) (*Layer, error) {
	layer, err := l.File(c.name)
	if err != nil || c.named || !layer.isForeign() {
		return layer, err
	}
	l.forget(layer)
	return nil, nil
}

// isForeign recognises Kubernetes manifests and CUE packages of helpers.
func (l *Layer) isForeign() bool {
	if l.isLibrary {
		return true
	}
	if l.Root != nil {
		isManifest := l.Root.Get("apiVersion") != nil && l.Root.Get("kind") != nil
		return isManifest && l.Root.Get("cluster") == nil && l.Root.Get("addons") == nil
	}
	// Several documents, or more than the size limit.
	startsLine := func(key string) bool {
		return bytes.HasPrefix(l.source.Text, []byte(key)) || bytes.Contains(l.source.Text, []byte("\n"+key))
	}
	return startsLine("apiVersion:") && startsLine("kind:") && !startsLine("cluster:") && !startsLine("extends:")
}

// clustersAmong leaves out the files that another extends and that have no cluster.name of their own.
func (l *Loader) clustersAmong(candidates []candidate) []string {
	extended := map[*Layer]bool{}
	var unreadable [][]byte
	for _, c := range candidates {
		l.markExtended(c.layer, extended)
		if c.layer.Root == nil {
			unreadable = append(unreadable, c.layer.source.Text)
		}
	}
	l.extended = extended
	var clusters []string
	var layers []candidate
	covered := map[*Layer]bool{}
	for _, c := range candidates {
		switch {
		case extended[c.layer] && !l.setsName(c.layer):
			layers = append(layers, c)
		case c.layer.Root != nil && isMentioned(c.name, unreadable) && !l.setsName(c.layer):
			// Its cluster does not parse, which is the one mistake to report.
			l.markExtended(c.layer, covered)
		default:
			clusters = append(clusters, c.name)
			l.markExtended(c.layer, covered)
		}
	}
	clusters = append(clusters, l.withInheritedNames(layers, clusters)...)
	// Files that only extend each other must still get their error.
	for _, c := range layers {
		if !covered[c.layer] {
			clusters = append(clusters, c.name)
			l.markExtended(c.layer, covered)
		}
	}
	return clusters
}

// withInheritedNames returns the extended files that are clusters by a name from below them.
// Of a chain with one name that is the last. A name that others share is a layer's placeholder.
func (l *Loader) withInheritedNames(extended []candidate, others []string) (clusters []string) {
	byName := map[string][]candidate{}
	for _, c := range extended {
		if name := l.nameOf(c.name); name != "" {
			byName[name] = append(byName[name], c)
		}
	}
	for i := 0; i < len(others) && len(byName) > 0; i++ {
		delete(byName, l.nameOf(others[i]))
	}
	for _, namesakes := range byName {
		below := map[*Layer]bool{}
		for _, c := range namesakes {
			l.markExtended(c.layer, below)
		}
		if last := slices.DeleteFunc(namesakes, func(c candidate) bool { return below[c.layer] }); len(last) == 1 {
			clusters = append(clusters, last[0].name)
		}
	}
	return clusters
}

// markExtended marks all that layer extends, directly or not.
func (l *Loader) markExtended(layer *Layer, marked map[*Layer]bool) {
	for _, link := range layer.extends {
		if base, err := l.File(link.Name); err == nil && !marked[base] {
			marked[base] = true
			l.markExtended(base, marked)
		}
	}
}

func isMentioned(name string, texts [][]byte) bool {
	return slices.ContainsFunc(texts, func(text []byte) bool { return bytes.Contains(text, []byte(filepath.Base(name))) })
}

func (l *Loader) setsName(layer *Layer) bool {
	defer l.track(layer.source.Name)()
	return layer.statesName() || layer.program != nil && layer.program.SetsName()
}

// statesName reports whether the layer sets cluster.name to plain data.
func (l *Layer) statesName() bool {
	name := l.Root.Get("cluster", "name")
	return name != nil && !name.IsNull()
}
