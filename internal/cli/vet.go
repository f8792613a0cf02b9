package cli

import (
	"cmp"
	"path/filepath"

	"github.com/spf13/cobra"

	"addgen.dev/addgen/internal/diag"
	"addgen.dev/addgen/internal/pipeline"
	"addgen.dev/addgen/internal/workspace"
)

func newVet() *cobra.Command {
	cmd := &cobra.Command{
		Use:        "vet [PATH...]",
		Short:      "Report every problem in instances and their objects",
		SuggestFor: []string{"lint", "validate"},
		Long: `Vet checks each cluster's parameters, its addons' rules and the final objects, offline.

A PATH is a file or a directory. With none, vet reads instances/ if it exists,
else the files in the current directory. It follows no secret reference.`,
		Example: `  addgen vet
  addgen vet instances/prod.cue --kubernetes-version 1.36
  addgen vet --format github --strict`,
	}
	input := addFleetFlags(cmd)
	reporting := addReportFlags(cmd)
	cmd.RunE = func(cmd *cobra.Command, paths []string) error {
		fleet, err := input.open(cmd, paths)
		if err != nil {
			return err
		}
		fleet.options.ShowWaived, fleet.options.Policies = reporting.showWaived, true
		fleet.options.WholeFleet = !fleet.selects && (len(paths) == 0 || filepath.Base(paths[0]) == workspace.InstancesDir)
		fleet.print = func(diagnostics []diag.Diagnostic) error {
			return reporting.print(cmd, diagnostics, len(fleet.files) > 1)
		}
		diagnostics, err := fleet.evaluate(func(int, *pipeline.Cluster) error { return nil })
		if err == nil {
			err = fleet.print(diagnostics)
		}
		return cmp.Or(err, reporting.verdict(diagnostics))
	}
	return cmd
}
