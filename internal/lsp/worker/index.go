package worker

import (
	"path/filepath"
	"slices"
	"strings"

	"addgen.dev/addgen/internal/diag"
	"addgen.dev/addgen/internal/instance"
)

// An index summarises each file once for each state of it.
type index struct {
	files     *files
	addons    *addons
	summaries map[string]*summary
}

func (x *index) summary(path string) *summary {
	now := x.files.stamp(path)
	if known := x.summaries[path]; known != nil && known.stamp == now {
		return known
	}
	s := &summary{}
	if instance.HasInstanceExtension(path) {
		raw, _ := x.files.read(path) // a file that cannot be read has no role of its own
		s = summarize(path, string(diag.NewSource(path, raw).Text), func() []string {
			return x.addons.pipelineFor(path).Catalog(filepath.Dir(path)).Names()
		})
	}
	if x.summaries == nil {
		x.summaries = map[string]*summary{}
	}
	s.stamp, x.summaries[path] = now, s
	return s
}

func (x *index) isInstance(path string) bool { return newGraph(x).isInstance(path) }

// A graph is the files of one survey, each looked at once, linked by extends.
type graph struct {
	index     *index
	summaries map[string]*summary
	stacks    map[string][]string
}

func newGraph(x *index) *graph { return &graph{x, map[string]*summary{}, map[string][]string{}} }

func (g *graph) summary(path string) *summary {
	if g.summaries[path] == nil {
		g.summaries[path] = g.index.summary(path)
	}
	return g.summaries[path]
}

// stack returns a file and all that it extends, directly or not.
func (g *graph) stack(path string) []string {
	if g.stacks[path] == nil {
		stack, seen := []string{path}, map[string]bool{path: true}
		for i := 0; i < len(stack); i++ {
			for _, base := range g.summary(stack[i]).extends {
				if !seen[base] {
					stack = append(stack, base)
					seen[base] = true
				}
			}
		}
		g.stacks[path] = stack
	}
	return g.stacks[path]
}

// anyLayer reports whether the file, or one that it extends, passes a test.
func (g *graph) anyLayer(path string, passes func(*summary) bool) bool {
	return slices.ContainsFunc(g.stack(path), func(layer string) bool { return passes(g.summary(layer)) })
}

func (g *graph) isInstance(path string) bool {
	return g.anyLayer(path, func(s *summary) bool { return s.looksLikeInstance })
}

// clustersAmong follows the rule of [instance.Loader.Discover], but leaves out the files that lead to no name.
func (g *graph) clustersAmong(paths []string) []string {
	instances := slices.DeleteFunc(slices.Clone(paths), func(path string) bool { return isSkipped(filepath.Base(path)) || !g.isInstance(path) })
	extended := map[string]bool{}
	for _, path := range instances {
		for _, layer := range g.stack(path)[1:] {
			extended[layer] = true
		}
	}
	return slices.DeleteFunc(instances, func(path string) bool {
		return g.summary(path).name == "" && (extended[path] || !g.anyLayer(path, func(s *summary) bool { return s.name != "" }))
	})
}

func isSkipped(name string) bool { return name[0] == '.' || name[0] == '_' }

// isLibrary reports whether a file may be CUE that an instance imports or an addon is made of.
func (g *graph) isLibrary(path string) bool {
	return strings.HasSuffix(path, ".cue") && !g.isInstance(path)
}
