package cli

import (
	"fmt"
	"os"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"addgen.dev/addgen/internal/diag"
	"addgen.dev/addgen/internal/layer"
	"addgen.dev/addgen/internal/limit"
	"addgen.dev/addgen/internal/pipeline"
	"addgen.dev/addgen/internal/workspace"
)

// A fleet is the clusters that a command line names, ready to be evaluated.
type fleet struct {
	cmd *cobra.Command
	// paths are those of the command line, and files the clusters found there.
	paths, files []string
	// selects is set if a selector has picked among those.
	selects  bool
	input    pipeline.Input
	pipeline *pipeline.Pipeline
	options  pipeline.Options
	// print shows diagnostics, and invalid is the exit code if one is an error.
	print   func([]diag.Diagnostic) error
	invalid exitCode
}

func (in *inputFlags) open(cmd *cobra.Command, paths []string) (*fleet, error) {
	f := &fleet{cmd: cmd, paths: paths, invalid: exitInvalid}
	f.print = func(diagnostics []diag.Diagnostic) error { return printText(cmd, diagnostics, len(f.files) > 1) }
	f.options.Track = limit.Watch(func(runaway diag.Diagnostic) {
		_ = f.print([]diag.Diagnostic{runaway}) // the exit code tells the same
		os.Exit(int(f.invalid))
	}).Track

	f.pipeline = pipeline.New(f.options)

	var err error
	f.input.Loader = layer.NewLoader(layer.Options{Track: f.options.Track})
	if f.input.Overrides, err = in.overrides(cmd, f.input.Loader); err != nil {
		return nil, err
	}
	if f.files, err = workspace.Discover(f.input.Loader, paths); err != nil {
		return nil, err
	}
	// A layer given with -f may lie among the clusters, and is not one.
	if len(f.files) > 1 {
		f.files = slices.DeleteFunc(f.files, func(file string) bool {
			return !slices.Contains(paths, file) && slices.ContainsFunc(in.files, func(override string) bool { return sameFile(file, override) })
		})
	}
	if in.selectors != nil {
		err = f.narrow(strings.Join(in.selectors, ","))
	}
	return f, err
}

func sameFile(a, b string) bool {
	first, _ := os.Stat(a) // SameFile is false for a file that is not there
	second, _ := os.Stat(b)
	return os.SameFile(first, second)
}

// picksClusters reports whether the command line picks clusters by file or by label, and so says nothing of any other.
func (f *fleet) picksClusters() bool {
	return f.selects || slices.ContainsFunc(f.paths, func(path string) bool {
		info, err := os.Stat(path)
		return err != nil || !info.IsDir()
	})
}

// locate finds the files of the clusters that have manifests in dir and that the run did not read.
func (f *fleet) locate(dir string, unread []string) (workspace.ClusterFiles, error) {
	return workspace.Locate(f.cmd.Context(), f.input.Loader, f.paths, f.files, dir, unread)
}

// gone returns those of the unread clusters that no file describes, and tells of the others.
func (f *fleet) gone(unread []string, files workspace.ClusterFiles) (gone []string) {
	var living []string
	for _, name := range unread {
		if len(files[name]) == 0 {
			gone = append(gone, name)
		} else {
			living = append(living, name)
		}
	}
	if len(living) > 0 {
		f.cmd.PrintErrf("note: left out %s that this run did not read; %s still describes %s\n",
			diag.Count(len(living), "cluster"), diag.Printable(files[living[0]][0]), diag.Printable(living[0]))
	}
	return gone
}

// evaluate returns the fleet's diagnostics, and calls visit for each valid cluster.
func (f *fleet) evaluate(visit func(int, *pipeline.Cluster) error) ([]diag.Diagnostic, error) {
	progress := startProgress(f.cmd, "evaluating", len(f.files))
	defer progress.stop()
	return f.pipeline.With(f.options).Fleet(f.input, f.files, func(i int, cluster *pipeline.Cluster) error {
		defer progress.advance()
		return visit(i, cluster)
	})
}

// run evaluates the fleet and prints its diagnostics. It returns nil only if every cluster is valid.
func (f *fleet) run(visit func(int, *pipeline.Cluster) error) error {
	diagnostics, err := f.evaluate(visit)
	if err == nil {
		err = f.print(diagnostics)
	}
	if err == nil && diag.HasErrors(diagnostics) {
		return f.invalid
	}
	return err
}

// single evaluates a fleet of one cluster. Otherwise it fails with advice.
func (f *fleet) single(advice string) (only *pipeline.Cluster, err error) {
	if len(f.files) > 1 {
		return nil, fmt.Errorf("found %d clusters; %s", len(f.files), advice)
	}
	err = f.run(func(_ int, cluster *pipeline.Cluster) error {
		only = cluster
		return nil
	})
	return only, err
}
