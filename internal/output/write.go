package output

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"addgen.dev/addgen/internal/parallel"
)

// Options say what an export was asked for.
type Options struct {
	// Kustomization adds a kustomization.yaml to each cluster's directory.
	Kustomization bool
	// Addons, if any, are the only ones whose files are touched.
	Addons []string
	// Gone, if set, is given the exported clusters that are not in this run, if
	// any, and returns those that no longer exist.
	Gone func(unread []string) ([]string, error)
	// Prune removes addgen's files of those.
	Prune bool
	// Progress, if set, is called once for each cluster, from several goroutines.
	Progress func()
	// Waiting, if set, is called if the export has to wait for the directory.
	Waiting func()
}

// A Summary says what an export did.
type Summary struct {
	// Written and Unchanged count files.
	Written, Unchanged int
	// Removed holds the sorted paths of files, as CLUSTER/NAME.
	Removed []string
	// Gone names the clusters that have files but no longer exist. With Prune, the files were removed.
	Gone []string
}

// A Conflict is something in the way of a file, that addgen must not replace.
type Conflict struct{ Path, Reason string }

// A ConflictError refuses an export before anything is written.
type ConflictError struct{ Conflicts []Conflict }

func (e *ConflictError) Error() string {
	const shown = 10
	var lines []string
	for _, conflict := range e.Conflicts[:min(len(e.Conflicts), shown)] {
		lines = append(lines, conflict.Path+" is "+conflict.Reason)
	}
	if more := len(e.Conflicts) - shown; more > 0 {
		lines = append(lines, fmt.Sprintf("and %d more", more))
	}
	return "nothing was written, because addgen replaces only its own files; move these away or export elsewhere:\n  " +
		strings.Join(lines, "\n  ")
}

// Write brings dir/CLUSTER/ADDON.yaml up to date. It plans every cluster, then
// writes every changed file under a temporary name, then renames them. So a
// conflict or a full disk leaves dir as it was, and a kill leaves only whole files.
// Exports to one directory take turns.
func Write(dir string, clusters []Cluster, options Options) (Summary, error) {
	if err := checkNames(clusters); err != nil {
		return Summary{}, err
	}
	if err := os.MkdirAll(dir, 0o777); err != nil {
		return Summary{}, err
	}
	unlock, err := lock(dir, options.Waiting)
	if err != nil {
		return Summary{}, err
	}
	defer unlock()
	root, err := os.OpenRoot(dir)
	if err != nil {
		return Summary{}, err
	}
	defer root.Close()

	plans, err := planAll(root, clusters, options)
	if err != nil {
		return Summary{}, err
	}
	gone, err := planGone(root, clusters, options)
	if err != nil {
		return Summary{}, err
	}
	if options.Prune {
		plans = append(plans, gone...)
	}
	if err := checkConflicts(dir, plans); err != nil {
		return Summary{}, err
	}
	if err := carryOut(root, plans, len(clusters), options.Progress); err != nil {
		return Summary{}, err
	}
	return summarise(plans, gone), nil
}

func checkNames(clusters []Cluster) error {
	isPlain := func(name string) bool {
		return filepath.IsLocal(name) && !strings.ContainsAny(name, `/\`) && !strings.HasPrefix(name, ".")
	}
	for _, cluster := range clusters {
		if !isPlain(cluster.Name) {
			return fmt.Errorf("%q cannot name a directory", cluster.Name)
		}
		for _, file := range cluster.Files {
			if !isPlain(file.Name) {
				return fmt.Errorf("%q cannot name a file", file.Name)
			}
		}
	}
	return nil
}

func planAll(root *os.Root, clusters []Cluster, options Options) ([]plan, error) {
	plans := make([]plan, len(clusters))
	err := parallel.EachWith(len(clusters), func(i int, memory *scratch) (err error) {
		plans[i], err = planCluster(root, clusters[i], options, memory)
		return within(root, clusters[i].Name, err)
	})
	return plans, err
}

// planGone plans the removal of the clusters that have files and no longer exist.
func planGone(root *os.Root, clusters []Cluster, options Options) ([]plan, error) {
	if options.Gone == nil {
		return nil, nil
	}
	entries, err := fs.ReadDir(root.FS(), ".")
	if err != nil {
		return nil, within(root, "", err)
	}
	exists := make(map[string]bool, len(clusters))
	for _, cluster := range clusters {
		exists[cluster.Name] = true
	}
	var unread []string
	plans := map[string]plan{}
	var memory scratch
	for _, entry := range entries {
		name := entry.Name()
		if !entry.IsDir() || exists[name] || strings.HasPrefix(name, ".") {
			continue
		}
		switch p, err := planCluster(root, Cluster{Name: name}, Options{Addons: options.Addons}, &memory); {
		case errors.Is(err, fs.ErrPermission): // someone else's, such as lost+found
		case err != nil:
			return nil, within(root, name, err)
		case len(p.stale) > 0:
			unread = append(unread, name)
			plans[name] = p
		}
	}
	if unread == nil {
		return nil, nil
	}
	names, err := options.Gone(unread)
	var gone []plan
	for _, name := range names {
		gone = append(gone, plans[name])
	}
	return gone, err
}

func checkConflicts(dir string, plans []plan) error {
	var conflicts []Conflict
	for _, p := range plans {
		for _, conflict := range p.conflicts {
			conflicts = append(conflicts, Conflict{filepath.Join(dir, conflict.Path), conflict.Reason})
		}
	}
	if conflicts != nil {
		return &ConflictError{conflicts}
	}
	return nil
}

// carryOut applies plans, of which those after the first live ones prune a cluster.
func carryOut(root *os.Root, plans []plan, live int, progress func()) error {
	err := parallel.EachWith(len(plans), func(i int, memory *scratch) error {
		if progress != nil && i < live {
			defer progress()
		}
		return within(root, plans[i].cluster, plans[i].stage(root, memory))
	})
	if err == nil {
		err = parallel.EachWith(len(plans), func(i int, _ *scratch) error {
			return within(root, plans[i].cluster, plans[i].commit(root))
		})
	}
	if err != nil {
		for _, p := range plans {
			p.discard(root)
		}
		return err
	}
	for _, p := range plans[live:] {
		_ = root.Remove(p.cluster) // fails, as it should, if the directory holds other files
	}
	return nil
}

func summarise(plans, gone []plan) Summary {
	var summary Summary
	for _, p := range plans {
		summary.Written += len(p.write)
		summary.Unchanged += p.unchanged
		for _, name := range p.stale {
			summary.Removed = append(summary.Removed, p.cluster+"/"+name)
		}
	}
	slices.Sort(summary.Removed)
	for _, p := range gone {
		summary.Gone = append(summary.Gone, p.cluster)
	}
	return summary
}

// within names the directory in an error, whose own path is relative to it.
func within(root *os.Root, cluster string, err error) error {
	if err == nil {
		return nil
	}
	return fmt.Errorf("%s: %w", filepath.Join(root.Name(), cluster), err)
}
