package cli

import (
	"errors"
	"fmt"
	"slices"

	"github.com/spf13/cobra"

	"addgen.dev/addgen/internal/diag"
	"addgen.dev/addgen/internal/diff"
	"addgen.dev/addgen/internal/output"
	"addgen.dev/addgen/internal/pipeline"
)

// exitDifferent is diff's use of exit code 1, as in kubectl.
const exitDifferent exitCode = 1

type diffFlags struct {
	format  *choice
	against string
	failOn  []string
	diff.Options
}

func newDiff() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "diff [PATH...] --against PATH",
		Short: "Show what applying the instances would change",
		Long: `Diff compares what export would produce with an export directory or any other
manifests, offline. It says for each object whether applying would create, delete
or update it, restart its pods, or be refused unless you recreate it.

Exit codes: 0 same, 1 different, 2 invalid or could not run.`,
		Example: `  addgen diff --against manifests
  addgen diff --against manifests --format markdown --fail-on recreate,delete
  helm template ./chart | addgen diff instances/prod.cue --against -`,
	}
	input := addFleetFlags(cmd)
	d := diffFlags{format: addChoice(cmd, "format", "what to print", "text", "json", "markdown")}
	flags := cmd.Flags()
	flags.StringVar(&d.against, "against", "", "compare with the manifests in the file or directory `PATH`; - is standard input")
	flags.StringSliceVar(&d.failOn, "fail-on", nil, "exit 1 only for an `ACTION` in this list: "+diag.OneOf(actionNames()))
	flags.StringSliceVar(&d.Addons, "addon", nil, "compare only the addon `NAME`; may be repeated")
	_ = cmd.RegisterFlagCompletionFunc("addon", completeAddons) // the flags exist
	_ = cmd.RegisterFlagCompletionFunc("fail-on", cobra.FixedCompletions(actionNames(), cobra.ShellCompDirectiveNoFileComp))

	cmd.RunE = func(cmd *cobra.Command, paths []string) error {
		if err := d.validate(input); err != nil {
			return err
		}
		fleet, err := input.open(cmd, paths)
		if err != nil {
			return err
		}
		report, err := d.compare(fleet)
		if err != nil {
			return err
		}
		return d.print(cmd, report)
	}
	return cmd
}

func actionNames() (names []string) {
	for _, action := range diff.Actions() {
		names = append(names, string(action))
	}
	return names
}

func (d *diffFlags) validate(input *inputFlags) error {
	switch {
	case d.against == "":
		return errors.New("diff needs --against PATH: an export directory, a file of manifests, or - for standard input")
	case d.against == "-" && slices.Contains(input.files, "-"):
		return errors.New("-f and --against cannot both read standard input")
	}
	for _, action := range d.failOn {
		if !slices.Contains(actionNames(), action) {
			return fmt.Errorf("--fail-on takes %s, not %q", diag.OneOf(actionNames()), action)
		}
	}
	return nil
}

func (d *diffFlags) baseline(cmd *cobra.Command) (*diff.Baseline, error) {
	if d.against == "-" {
		return diff.Read("standard input", cmd.InOrStdin())
	}
	return diff.Open(d.against)
}

func (d *diffFlags) compare(fleet *fleet) (*diff.Report, error) {
	defer output.Hold(d.against, announceWait(fleet.cmd, d.against))()
	baseline, err := d.baseline(fleet.cmd)
	if err != nil {
		return nil, err
	}
	if !fleet.picksClusters() {
		// In doubt an export keeps a cluster's files, but a diff shows their deletion.
		d.Gone = func(unread []string) ([]string, error) {
			files, err := fleet.locate(d.against, unread)
			return fleet.gone(unread, files.WithoutCopies(fleet.files)), err
		}
	}
	fleet.invalid = exitTrouble
	fleet.options.Only, fleet.options.Secrets, fleet.options.Policies = d.Addons, pipeline.ResolveSecrets, true
	comparison, enabled := baseline.Compare(d.Options), make([][]string, len(fleet.files))
	err = fleet.run(func(i int, cluster *pipeline.Cluster) error {
		objects := make([]diff.Object, len(cluster.Objects))
		for j, member := range cluster.Objects {
			document, err := member.YAML()
			if err != nil {
				return err
			}
			objects[j] = diff.Object{ID: member.ID, Addon: member.Addon, Content: member.Data, YAML: document.AppendTo(nil)}
		}
		comparison.Add(diff.Cluster{Name: cluster.Name, Version: cluster.Kubernetes, Objects: objects})
		enabled[i] = cluster.Addons
		return nil
	})
	if err != nil {
		return nil, err
	}
	if err := checkAddons(d.Addons, slices.Concat(enabled...)); err != nil {
		return nil, err
	}
	return comparison.Report()
}

func (d *diffFlags) print(cmd *cobra.Command, report *diff.Report) (err error) {
	var result []byte
	switch d.format.value {
	case "json":
		result, err = report.JSON()
	case "markdown":
		result = report.Markdown()
	default:
		result = report.Text(wantsColor(cmd.OutOrStdout()))
	}
	if err == nil {
		err = printResult(cmd, result)
	}
	fails := func(g diff.Group) bool { return len(d.failOn) == 0 || slices.Contains(d.failOn, string(g.Action)) }
	if err == nil && slices.ContainsFunc(report.Groups, fails) {
		return exitDifferent
	}
	return err
}
