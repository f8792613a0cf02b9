package cli

import (
	"github.com/spf13/cobra"

	"addgen.dev/addgen/internal/report"
)

func newValues() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "values [PATH]",
		Short: "Print a cluster's final parameters and the line that set each",
		Long: `Values prints each final value of one cluster, with the file and line that set
it, or "default". The paths are those that --set takes. Secrets are not shown.`,
		Example: `  addgen values instances/prod.cue
  addgen values instances/prod.cue | grep replicas`,
		Args: cobra.MaximumNArgs(1),
	}
	input := addFleetFlags(cmd)
	format := addChoice(cmd, "format", "what to print", "text", "json")
	cmd.RunE = func(cmd *cobra.Command, paths []string) error {
		fleet, err := input.open(cmd, paths)
		if err != nil {
			return err
		}
		cluster, err := fleet.single("name one")
		if err != nil {
			return err
		}
		if format.value == "json" {
			return printResult(cmd, report.ValuesJSON(cluster.Values()))
		}
		return printResult(cmd, report.Values(cluster.Values()))
	}
	return cmd
}
