package cli

import (
	"slices"

	"github.com/spf13/cobra"

	"addgen.dev/addgen/internal/diag"
	"addgen.dev/addgen/internal/pipeline"
	"addgen.dev/addgen/internal/report"
)

func newVet() *cobra.Command {
	cmd := &cobra.Command{
		Use:        "vet [PATH...]",
		Short:      "Report every problem in instances and their objects",
		SuggestFor: []string{"check", "lint", "validate"},
		Long: `Vet checks each cluster's parameters, its addons' rules and the final objects, offline.

A PATH is a file or a directory. With none, vet reads instances/ if it exists,
else the files in the current directory. It follows no secret reference.`,
		Example: `  addgen vet
  addgen vet instances/prod.cue --kubernetes-version 1.36
  addgen vet --format github --strict`,
	}
	input := addInputFlags(cmd)
	format := addChoice(cmd, "format", "how to report", "text", "json", "github", "sarif")
	strict := cmd.Flags().Bool("strict", false, "fail on warnings too")
	showWaived := cmd.Flags().Bool("show-waived", false, "also list what the waivers under ignore cover")
	cmd.RunE = func(cmd *cobra.Command, paths []string) error {
		fleet, err := input.open(cmd, paths)
		if err != nil {
			return err
		}
		fleet.options.ShowWaived = *showWaived
		if format.value != "text" {
			fleet.print = func(diagnostics []diag.Diagnostic) error {
				return printResult(cmd, encodeReport(format.value, diagnostics))
			}
		}
		diagnostics, err := fleet.evaluate(func(int, *pipeline.Cluster) error { return nil })
		if err == nil {
			err = fleet.print(diagnostics)
		}
		if err == nil && (diag.HasErrors(diagnostics) || *strict && slices.ContainsFunc(diagnostics, isWarning)) {
			return exitInvalid
		}
		return err
	}
	return cmd
}

func isWarning(d diag.Diagnostic) bool { return d.Severity == diag.Warning }

func encodeReport(format string, diagnostics []diag.Diagnostic) []byte {
	switch format {
	case "github":
		return report.GitHub(diagnostics, repositoryRoot())
	case "sarif":
		return report.SARIF(diagnostics, repositoryRoot(), release)
	default:
		return report.JSON(diagnostics)
	}
}
