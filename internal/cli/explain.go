package cli

import (
	"errors"
	"path/filepath"
	"strings"

	"github.com/spf13/cobra"

	"addgen.dev/addgen/internal/addon"
	"addgen.dev/addgen/internal/diag"
	"addgen.dev/addgen/internal/explain"
	"addgen.dev/addgen/internal/pipeline"
	"addgen.dev/addgen/internal/workspace"
)

func newExplain() *cobra.Command {
	cmd := &cobra.Command{
		Use:        "explain [ADDON[.PARAMETER]]",
		Short:      "List the addons, or document one or a parameter",
		SuggestFor: []string{"describe", "list"},
		Long: `Explain documents the built-in addons and those in this project's schemas/.

Further subjects are "instance", for a file's fields; "settings", for what every
addon takes; "codes", or one code or policy; and the path of any field.`,
		Example: `  addgen explain
  addgen explain settings
  addgen explain tolerations.effect
  addgen explain cluster.kubernetesVersion
  addgen explain untested-version`,
		Args: cobra.MaximumNArgs(1),
		ValidArgsFunction: func(cmd *cobra.Command, args []string, typed string) ([]string, cobra.ShellCompDirective) {
			if len(args) > 0 {
				return nil, cobra.ShellCompDirectiveNoFileComp
			}
			return explain.Complete(documentedCatalog(cmd, "."), policyCodes, typed), cobra.ShellCompDirectiveNoFileComp | cobra.ShellCompDirectiveNoSpace
		},
	}
	format := addChoice(cmd, "format", "what to print", "text", "markdown")
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		page, err := explain.Explain(documentedCatalog(cmd, "."), policyCodes, strings.Join(args, ""))
		if broken, ok := errors.AsType[*explain.BrokenError](err); ok {
			return errors.Join(printText(cmd, broken.Faults, false), exitInvalid)
		} else if err != nil {
			return err
		}
		if format.value == "markdown" {
			return printResult(cmd, page.Markdown())
		}
		return printResult(cmd, page.Text())
	}
	return cmd
}

func policyCodes() []diag.CodeInfo {
	return pipeline.New(pipeline.Options{Policies: true}).PolicyCodes(".")
}

// documentedCatalog returns the addons of the project that dir is in, with their
// comments. From then on, the command is held to the limits of one evaluation.
func documentedCatalog(cmd *cobra.Command, dir string) *addon.Catalog {
	project := workspace.Project(dir)
	enforceLimits(cmd).Track(filepath.Join(project, "schemas"))
	return addon.NewCatalog(addon.Options{Comments: true}).With(addon.Project(project))
}
