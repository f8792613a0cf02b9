package cli

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"addgen.dev/addgen/internal/diag"
	"addgen.dev/addgen/internal/importer"
	"addgen.dev/addgen/internal/layer"
)

func newImport() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "import --from kubespray|kops|helm FILE...",
		Short: "Print an instance for the settings of kubespray, kops or Helm",
		Long: `Import prints a CUE instance for a kubespray inventory, a kops Cluster or
the values of Helm charts. A FILE may be a directory or -, and later ones win.

It keeps the source's defaults where they differ from addgen's, and turns
credentials into references. A setting that it cannot carry over is a TODO,
which stops vet. So is what the source does not say, unless you give it with
--set, -f, --kubernetes-version or --fact. Software that addgen lacks is named,
with the step that adds it.`,
		Example: `  addgen import --from kubespray inventory/prod > instances/prod.cue
  kops get all prod.example.com -o yaml | addgen import --from kops - --fact account=123456789012
  addgen import --from helm values.yaml --set cluster.name=prod --kubernetes-version 1.34`,
	}
	input := addInputFlags(cmd)
	from := addChoice(cmd, "from", "the tool that the files are for", string(importer.Kubespray), string(importer.Kops), string(importer.Helm))
	from.value, cmd.Flag("from").DefValue = "", ""
	_ = cmd.MarkFlagRequired("from") // the flag exists
	addon := cmd.Flags().String("addon", "", "import only the addon `NAME`; for Helm, the one whose chart the values are for")
	facts := cmd.Flags().StringToString("fact", nil, "give `NAME=VALUE` for what the files cannot say: Helm's release and namespace, kops' account")
	cmd.Flag("fact").DefValue = "" // or help would give "[]" as the default
	cmd.RunE = func(cmd *cobra.Command, paths []string) error {
		if len(paths) == 0 {
			return errors.New("name the files to import, or - for standard input")
		}
		if slices.Contains(paths, "-") && slices.Contains(input.files, "-") {
			return errors.New("standard input can be a FILE or the layer of -f, not both")
		}
		track := enforceLimits(cmd).Track
		overrides, err := input.overrides(cmd, layer.NewLoader(layer.Options{Track: track}))
		if err != nil {
			return err
		}
		result, err := importer.Import(importer.Request{
			From: importer.Tool(from.value), Paths: paths, Stdin: cmd.InOrStdin(), Addon: *addon, Facts: *facts, Overrides: overrides, Track: track,
		})
		if err != nil {
			return err
		}
		return printImport(cmd, result, paths)
	}
	return cmd
}

func printImport(cmd *cobra.Command, result importer.Result, paths []string) error {
	if len(result.Diagnostics) > 0 {
		return errors.Join(printText(cmd, result.Diagnostics, false), exitInvalid)
	}
	for _, note := range result.Notes {
		cmd.PrintErrln(diag.Printable(note.String()))
	}
	if result.Text == nil {
		cmd.PrintErrln(diag.Printable(fmt.Sprintf("addgen: nothing in %s turns on an addon that addgen has", strings.Join(paths, ", "))))
		return exitInvalid
	}
	return printResult(cmd, result.Text)
}
