package cli

import (
	"errors"
	"fmt"
	"path/filepath"
	"strings"

	"github.com/spf13/cobra"

	"addgen.dev/addgen/internal/addon"
	"addgen.dev/addgen/internal/diag"
	"addgen.dev/addgen/internal/manifest"
	"addgen.dev/addgen/internal/newaddon"
	"addgen.dev/addgen/internal/workspace"
)

func newNew() *cobra.Command {
	var from []string
	var main, chart string
	cmd := &cobra.Command{
		Use:   "new NAME",
		Short: "Add an addon from a Helm chart, manifests or an example",
		Long: `New writes an addon into the project's schemas/NAME. By default that is a small,
commented example. With --chart it is a copy of a Helm chart, and with --from it is
your manifests, converted to CUE.

The export of a converted addon equals its manifests, and its namespace, images
and replicas can be set. The values of Secrets and other credentials are left out, and
become parameters. Test, delete and rollback hooks are left out too.`,
		Example: `  addgen new hello
  addgen new cert-manager --chart cert-manager-v1.19.0.tgz
  addgen new my-operator --from install.yaml
  kustomize build overlays/prod | addgen new my-app --from -`,
		Args: func(_ *cobra.Command, args []string) error {
			if len(args) != 1 {
				return errors.New("new takes one name, as in `addgen new my-addon` or `addgen new my-addon --from FILE`")
			}
			return addon.CheckName(args[0])
		},
		ValidArgsFunction: cobra.NoFileCompletions,
		RunE:              func(cmd *cobra.Command, args []string) error { return runNew(cmd, args[0], main, chart, from) },
	}
	cmd.Flags().StringArrayVar(&from, "from", nil, "convert the YAML or JSON manifests in `FILE`; - is standard input; may be repeated")
	cmd.Flags().StringVar(&main, "main", "", "with --from, the main `WORKLOAD`, or WORKLOAD/CONTAINER, whose image's tag is the version")
	cmd.Flags().StringVar(&chart, "chart", "", "use the Helm chart in the archive or directory at `PATH`")
	cmd.MarkFlagsMutuallyExclusive("from", "chart")
	return cmd
}

func runNew(cmd *cobra.Command, name, main, chart string, from []string) error {
	if main != "" && from == nil {
		return errors.New("--main takes the name of a workload in the manifests of --from")
	}
	draft := newaddon.Starter(name)
	if cmd.Flags().Changed("chart") {
		release, err := readRelease(cmd, chart)
		if err == nil {
			draft, err = newaddon.OfChart(name, release)
		}
		if err != nil {
			return err
		}
	} else if from != nil {
		enforceLimits(cmd)
		sources, err := readManifests(cmd, from)
		if err != nil {
			return err
		}
		var mistakes []diag.Diagnostic
		if draft, mistakes, err = newaddon.Convert(name, main, sources); err != nil {
			return err
		}
		if mistakes != nil {
			_ = printText(cmd, mistakes, false) // the exit code tells the same
		}
		if diag.HasErrors(mistakes) {
			return exitInvalid
		}
	}
	dir := workspace.NewAddonDir(".", name)
	if err := draft.Write(dir); err != nil {
		return err
	}
	_, err := fmt.Fprint(cmd.ErrOrStderr(), nextSteps(name, dir, draft))
	return err
}

func readManifests(cmd *cobra.Command, names []string) ([]*diag.Source, error) {
	sources := make([]*diag.Source, len(names))
	for i, name := range names {
		source, err := manifest.Open(name, cmd.InOrStdin())
		if err != nil {
			return nil, err
		}
		sources[i] = source
	}
	return sources, nil
}

func nextSteps(name, dir string, draft newaddon.Package) string {
	lines := []string{fmt.Sprintf("Wrote %s in %s.", diag.Count(len(draft.Files), "file"), filepath.ToSlash(dir))}
	if addon.NewCatalog(addon.Options{}).Has(name) {
		lines = append(lines, "In this project it replaces the built-in addon of that name.")
	}
	lines = append(lines, draft.Notes...)
	lines = append(lines, "", "Turn it on in an instance, and run `addgen vet`:", "", "  addons:", "    "+name+":")
	if draft.Settings == nil {
		lines[len(lines)-1] += " {}"
	}
	for _, setting := range draft.Settings {
		lines = append(lines, "      "+setting)
	}
	var text strings.Builder
	for _, line := range lines {
		text.WriteString(diag.Printable(line) + "\n")
	}
	return text.String()
}
