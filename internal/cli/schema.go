package cli

import (
	"fmt"
	"path/filepath"

	"github.com/spf13/cobra"

	"addgen.dev/addgen/internal/addon"
	"addgen.dev/addgen/internal/cueschema"
	"addgen.dev/addgen/internal/diag"
	"addgen.dev/addgen/internal/jsonschema"
	"addgen.dev/addgen/internal/project"
	"addgen.dev/addgen/internal/workspace"
)

func newSchema() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "schema",
		Short: "Print the JSON Schema of instances, or write the CUE schemas",
		Long: `Schema describes instance files to editors and other tools, this project's own
addons included. Run it again when those or addgen change.

It prints a JSON Schema. With --format cue, it writes packages into cue.mod/gen,
so that stock CUE tools can check instances and addons that import them.`,
		Example: `  addgen schema > addgen.schema.json
  addgen schema --format cue`,
		Args: cobra.NoArgs,
	}
	format := addChoice(cmd, "format", "which schema", "json", "cue")
	cmd.RunE = func(cmd *cobra.Command, _ []string) error {
		addons := documentedCatalog(cmd, ".")
		defer warnOfBroken(cmd, addons)
		if format.value == "cue" {
			return writeCUESchemas(cmd, addons)
		}
		text, err := jsonschema.Generate(addons)
		if err != nil {
			return err
		}
		return printResult(cmd, text)
	}
	return cmd
}

func writeCUESchemas(cmd *cobra.Command, addons *addon.Catalog) error {
	module := workspace.ModuleToWrite(".")
	result, err := project.WriteCUE(module, addons)
	if err == nil {
		fmt.Fprintf(cmd.ErrOrStderr(), "%s: %s written, %d unchanged, %d removed\n", filepath.Join(module, cueschema.Dir),
			diag.Count(len(result.Written), "file"), len(result.Kept), len(result.Removed))
	}
	return err
}

func warnOfBroken(cmd *cobra.Command, addons *addon.Catalog) {
	for _, entry := range addons.Survey() {
		if entry.Addon == nil {
			fmt.Fprintf(cmd.ErrOrStderr(),
				"warning: the schema takes any settings for %[1]s, which has a mistake; `addgen explain %[1]s` shows it\n", diag.Printable(entry.Name))
		}
	}
}
