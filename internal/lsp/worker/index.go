package worker

import (
	"path/filepath"
	"slices"
	"strings"

	"addgen.dev/addgen/internal/diag"
	"addgen.dev/addgen/internal/workspace"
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
	if workspace.HasInstanceExtension(path) {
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

// stack returns a file and all that it extends, directly or not, the nearest and latest first.
func (g *graph) stack(path string) []string {
	if g.stacks[path] == nil {
		stack, seen := []string{path}, map[string]bool{path: true}
		for i := 0; i < len(stack); i++ {
			for _, base := range slices.Backward(g.summary(stack[i]).extends) {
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

// clustersAmong leaves out the files that lead to no name, which an editor takes for layers.
func (g *graph) clustersAmong(paths []string) []string {
	instances := filter(paths, func(path string) bool { return !workspace.IsHidden(filepath.Base(path)) && !g.IsForeign(path) })
	return filter(workspace.ClustersAmong(g, instances), func(path string) bool { return g.ClusterName(path) != "" })
}

// Header implements [workspace.Reader].
func (g *graph) Header(path string) (workspace.Header, error) {
	return workspace.Header{Path: path, Extends: g.summary(path).extends}, nil
}

// IsForeign implements [workspace.Reader].
func (g *graph) IsForeign(path string) bool { return !g.isInstance(path) }

// SetsName implements [workspace.Reader].
func (g *graph) SetsName(path string) bool { return g.summary(path).name != "" }

// ClusterName implements [workspace.Reader], with the nearest name as it is written.
func (g *graph) ClusterName(path string) string {
	if i := slices.IndexFunc(g.stack(path), g.SetsName); i >= 0 {
		return g.summary(g.stack(path)[i]).name
	}
	return ""
}

// isLibrary reports whether a file may be CUE that an instance imports or an addon is made of.
func (g *graph) isLibrary(path string) bool {
	return strings.HasSuffix(path, ".cue") && !g.isInstance(path)
}
