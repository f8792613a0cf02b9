package cli

import (
	"slices"

	"github.com/spf13/cobra"

	"addgen.dev/addgen/internal/diag"
	"addgen.dev/addgen/internal/report"
	"addgen.dev/addgen/internal/workspace"
)

// reportFlags are those of the commands whose result is diagnostics.
type reportFlags struct {
	format             *choice
	strict, showWaived bool
}

func addReportFlags(cmd *cobra.Command) *reportFlags {
	r := &reportFlags{format: addChoice(cmd, "format", "how to report", "text", "json", "github", "sarif")}
	cmd.Flags().BoolVar(&r.strict, "strict", false, "fail on warnings too")
	cmd.Flags().BoolVar(&r.showWaived, "show-waived", false, "also list what the waivers under ignore cover")
	return r
}

func (r *reportFlags) print(cmd *cobra.Command, diagnostics []diag.Diagnostic, nameClusters bool) error {
	switch r.format.value {
	case "json":
		return printResult(cmd, report.JSON(diagnostics))
	case "github":
		return printResult(cmd, report.GitHub(diagnostics, workspace.Repository()))
	case "sarif":
		return printResult(cmd, report.SARIF(diagnostics, workspace.Repository(), release))
	}
	return printText(cmd, diagnostics, nameClusters)
}

// verdict returns the exit code that diagnostics call for, or nil.
func (r *reportFlags) verdict(diagnostics []diag.Diagnostic) error {
	if slices.ContainsFunc(diagnostics, func(d diag.Diagnostic) bool {
		return d.Severity == diag.Error || r.strict && d.Severity == diag.Warning
	}) {
		return exitInvalid
	}
	return nil
}
