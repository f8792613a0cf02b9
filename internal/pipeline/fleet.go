package pipeline

import (
	"fmt"
	"slices"

	"addgen.dev/addgen/internal/data"
	"addgen.dev/addgen/internal/diag"
	"addgen.dev/addgen/internal/parallel"
)

// An outcome is what a fleet keeps of a cluster, which is little, so that a large one fits in memory.
type outcome struct {
	file, name  string
	nameSpan    diag.Span
	diagnostics []diag.Diagnostic
	// used holds the places of the waivers and the policies' texts that the cluster has a use for.
	used []diag.Span
}

// Fleet evaluates clusters in parallel and returns their diagnostics, each
// mistake once. It calls visit, from several goroutines, for each cluster that
// has no error, with the index of its file. An error is one of I/O, or visit's.
func (p *Pipeline) Fleet(input Input, files []string, visit func(int, *Cluster) error) ([]diag.Diagnostic, error) {
	outcomes := make([]outcome, len(files))
	err := parallel.Each(len(files), func(i int) error {
		cluster, err := p.cluster(input, files[i], len(files) == 1)
		if err != nil {
			return err
		}
		outcomes[i] = outcomeOf(cluster)
		input.Loader.Release(files[i])
		if diag.HasErrors(cluster.Diagnostics) {
			return nil
		}
		return visit(i, cluster)
	})
	if err != nil {
		return nil, err
	}
	return eachMistakeOnce(outcomes), nil
}

func outcomeOf(cluster *Cluster) outcome {
	o := outcome{file: cluster.File, name: cluster.Name, diagnostics: cluster.Diagnostics, used: slices.Concat(cluster.usedWaivers, cluster.metTexts)}
	if cluster.Name != "" {
		o.nameSpan = cluster.Written.Get("cluster", "name").Span
	}
	return o
}

// A mistake identifies a diagnostic across clusters. The message is no part of
// it, since that can name a cluster's own version or values.
type mistake struct {
	span diag.Span
	// file stands for the span's source where each addon that imports the file reads it anew.
	file string
	code diag.Code
	// waived tells the clusters that waive it from those that do not.
	waived bool
	// field tells apart the fields that are missing from one map.
	field data.Step
	// ordinal tells apart the problems that one cluster has with one value.
	ordinal int
}

func eachMistakeOnce(outcomes []outcome) []diag.Diagnostic {
	used := map[diag.Span]bool{}
	for _, o := range outcomes {
		for _, span := range o.used {
			used[span] = true
		}
	}
	merged := duplicateNames(outcomes)
	indexes := map[mistake]int{}
	for _, o := range outcomes {
		messages := map[string][]string{}
		for _, d := range o.diagnostics {
			if used[d.Span] && (d.Code == diag.UnusedWaiver || d.Code == diag.SuspiciousPolicy && d.Path != nil) {
				continue
			}
			key := mistake{span: d.Span, code: d.Code, waived: d.Severity == diag.Waived}
			if d.Code == diag.BrokenAddon {
				key.span.Source, key.file = nil, d.Span.File()
			}
			if len(d.Path) > 0 {
				key.field = d.Path[len(d.Path)-1]
			}
			place := fmt.Sprint(d.Path, d.Code, key.file, d.Span.Range)
			if key.ordinal = slices.Index(messages[place], d.Message); key.ordinal < 0 {
				key.ordinal = len(messages[place])
				messages[place] = append(messages[place], d.Message)
			}
			if index, seen := indexes[key]; seen {
				merged[index].Clusters = append(merged[index].Clusters, d.Clusters...)
			} else {
				indexes[key] = len(merged)
				merged = append(merged, d)
			}
		}
	}
	for i := range merged {
		slices.Sort(merged[i].Clusters)
		merged[i].Clusters = slices.Compact(merged[i].Clusters)
	}
	diag.Sort(merged)
	return merged
}

func duplicateNames(outcomes []outcome) []diag.Diagnostic {
	var diagnostics []diag.Diagnostic
	firsts := map[string]outcome{}
	for _, o := range outcomes {
		first, taken := firsts[o.name]
		if !taken || o.name == "" {
			firsts[o.name] = o
			continue
		}
		diagnostic := diag.Diagnostic{
			Problem: diag.Problem{
				Severity: diag.Error, Code: diag.DuplicateCluster, Path: data.Keys("cluster", "name"),
				Message: fmt.Sprintf("%s and %s both describe the cluster %q", first.file, o.file, o.name),
				Hint:    "give each its own cluster.name",
			},
			Span: o.nameSpan, Clusters: []string{o.name}, Harmless: []diag.Span{o.nameSpan, first.nameSpan},
		}
		if first.nameSpan != o.nameSpan {
			diagnostic.Notes = []diag.Note{{Message: "the other is named here", Span: first.nameSpan}}
		}
		diagnostics = append(diagnostics, diagnostic)
	}
	return diagnostics
}
