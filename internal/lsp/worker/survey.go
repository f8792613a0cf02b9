package worker

import (
	"cmp"
	"context"
	"fmt"
	"hash/fnv"
	"maps"
	"path/filepath"
	"slices"

	"addgen.dev/addgen/internal/workspace"
)

// A Survey asks how open files are to be judged.
type Survey struct {
	Files   []string
	Folders []string
	// OpenOnly skips the search for clusters among the files that are not open.
	OpenOnly bool
}

// A Plan says how a file is judged. It is zero for one that is no part of any instance, addon or policy.
type Plan struct {
	Judged bool
	// Root is the directory that was searched. Messages name files from there.
	Root string
	// Clusters are the files to evaluate. A layer that no cluster extends stands in for one.
	Clusters []string
	// IsCluster is set if the file itself describes a cluster.
	IsCluster bool
	// OpenInputs lists the open files that the verdict depends on.
	OpenInputs []string
	// Stamp changes with the set of all such files, and with those that are not open.
	Stamp uint64
}

// A project is the files under one root.
type project struct {
	*graph
	root                string
	clusters, libraries []string
}

func (x *index) survey(ctx context.Context, request Survey) (map[string]Plan, error) {
	g := newGraph(x)
	projects, plans, trees := map[string]*project{}, map[string]Plan{}, map[string]uint64{}
	for _, file := range request.Files {
		root := workspace.SearchRoot(file, request.Folders)
		if projects[root] == nil {
			paths := slices.Collect(maps.Keys(x.files.buffers))
			if !request.OpenOnly {
				paths = append(paths, walk(ctx, root)...)
			}
			projects[root] = g.project(ctx, root, paths)
		}
		if err := ctx.Err(); err != nil {
			return nil, err
		}
		plan := projects[root].plan(file)
		if plan.Judged && !request.OpenOnly {
			plan.Stamp += x.addonsStamp(plan.Clusters, trees)
		}
		plans[file] = plan
	}
	if !request.OpenOnly {
		x.summaries = g.summaries // forgets the files that are gone
	}
	return plans, nil
}

// addonsStamp covers the files of the clusters' own addons that are no CUE, such as charts. It adds each project to known.
func (x *index) addonsStamp(clusters []string, known map[string]uint64) (sum uint64) {
	dirs := map[string]bool{}
	for _, cluster := range clusters {
		dirs[filepath.Dir(cluster)] = true
	}
	for dir := range dirs {
		project := workspace.Project(dir)
		if _, found := known[project]; !found && project != "" {
			known[project] = x.addons.refreshTree(project)
		}
		sum += known[project]
	}
	return sum
}

// walk lists the files under root, but gives up on a folder that is a whole home directory.
func walk(ctx context.Context, root string) []string {
	ctx, stop := context.WithCancel(ctx)
	defer stop()
	entriesLeft := 100_000
	return workspace.Walk(ctx, []string{root}, func(name string) bool {
		if entriesLeft--; entriesLeft == 0 {
			stop()
		}
		return name[0] == '.' || name == "node_modules"
	})
}

func (g *graph) project(ctx context.Context, root string, paths []string) *project {
	slices.Sort(paths)
	paths = slices.Compact(paths)
	for _, path := range paths {
		g.summary(path)
		if ctx.Err() != nil {
			return nil
		}
	}
	return &project{g, root, g.clustersAmong(paths), filter(paths, g.isLibrary)}
}

func filter(paths []string, keep func(string) bool) []string {
	return slices.DeleteFunc(slices.Clone(paths), func(path string) bool { return !keep(path) })
}

func (p *project) plan(file string) Plan {
	plan := Plan{Root: p.root, IsCluster: slices.Contains(p.clusters, file)}
	if dir := addonDirOf(file); dir != "" {
		plan.Clusters = p.usersOf(dir)
		plan.Judged = len(plan.Clusters) > 0 ||
			slices.ContainsFunc(p.libraries, func(path string) bool { return filepath.Dir(path) == dir && p.summary(path).definesAddon })
	} else if project := policyProjectOf(file); project != "" && !p.isInstance(file) {
		plan.Judged = true
		plan.Clusters = filter(p.clusters, func(cluster string) bool { return workspace.Contains(project, cluster) })
	} else {
		plan.Clusters = filter(p.clusters, func(cluster string) bool { return slices.Contains(p.stack(cluster), file) })
		if len(plan.Clusters) == 0 && p.isInstance(file) {
			plan.Clusters = []string{file}
		}
		if plan.IsCluster {
			// Of two clusters with one name the later is blamed, which should be the one in view.
			plan.Clusters = append(p.namesakesOf(file), plan.Clusters...)
		}
		plan.Judged = len(plan.Clusters) > 0
	}
	if !plan.Judged {
		return Plan{}
	}
	p.addInputs(&plan)
	return plan
}

// usersOf returns the clusters that name the addon in a directory.
func (p *project) usersOf(dir string) []string {
	return filter(p.clusters, func(cluster string) bool {
		return workspace.Contains(filepath.Dir(filepath.Dir(dir)), cluster) &&
			p.anyLayer(cluster, func(s *summary) bool { return slices.Contains(s.addons, filepath.Base(dir)) })
	})
}

// namesakesOf returns the other clusters that seem to have a file's name, and that one run of vet would read with it.
func (p *project) namesakesOf(file string) []string {
	fleetOf := func(path string) string { return cmp.Or(workspace.InstancesAround(path), filepath.Dir(path)) }
	name := p.summary(file).name
	return filter(p.clusters, func(other string) bool {
		return name != "" && p.summary(other).name == name && fleetOf(other) == fleetOf(file) && !slices.Contains(p.stack(other), file)
	})
}

func (p *project) addInputs(plan *Plan) {
	inputs := slices.Clone(p.libraries)
	for _, cluster := range plan.Clusters {
		inputs = append(inputs, p.stack(cluster)...)
	}
	slices.Sort(inputs)
	hash := fnv.New64a()
	fmt.Fprintln(hash, plan.Clusters)
	for _, path := range slices.Compact(inputs) {
		stamp := p.summary(path).stamp
		fmt.Fprintln(hash, path, stamp.size, stamp.modified)
		if stamp.buffer != nil {
			plan.OpenInputs = append(plan.OpenInputs, path)
		}
	}
	plan.Stamp = hash.Sum64()
}
