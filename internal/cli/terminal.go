package cli

import (
	"io"
	"os"

	"github.com/spf13/cobra"
	"golang.org/x/term"

	"addgen.dev/addgen/internal/data"
	"addgen.dev/addgen/internal/diag"
	"addgen.dev/addgen/internal/report"
)

func isTerminal(w io.Writer) bool {
	file, ok := w.(*os.File)
	return ok && term.IsTerminal(int(file.Fd())) && os.Getenv("TERM") != "dumb"
}

func wantsColor(w io.Writer) bool { return isTerminal(w) && os.Getenv("NO_COLOR") == "" }

func printText(cmd *cobra.Command, diagnostics []diag.Diagnostic, nameClusters bool) error {
	if len(diagnostics) == 0 {
		return nil
	}
	_, err := cmd.ErrOrStderr().Write(report.Text(diagnostics, report.TextOptions{Color: wantsColor(cmd.ErrOrStderr()), NameClusters: nameClusters}))
	return err
}

func printResult(cmd *cobra.Command, result []byte) error {
	_, err := cmd.OutOrStdout().Write(result)
	return err
}

func printJSON(cmd *cobra.Command, value any) error {
	text, err := data.JSON(value, "  ")
	if err != nil {
		return err
	}
	return printResult(cmd, text)
}
