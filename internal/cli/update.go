package cli

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"addgen.dev/addgen/internal/addon"
	"addgen.dev/addgen/internal/diag"
	"addgen.dev/addgen/internal/newaddon"
	"addgen.dev/addgen/internal/parallel"
	"addgen.dev/addgen/internal/pipeline"
	"addgen.dev/addgen/internal/workspace"
)

func newUpdate() *cobra.Command {
	var source string
	cmd := &cobra.Command{
		Use:   "update NAME --chart PATH",
		Short: "Add a release of an addon's Helm chart",
		Long: `Update copies a release of a chart beside the others in schemas/NAME/charts, and
changes no other file. It names the clusters that follow because they pin no version.`,
		Example: `  helm pull jetstack/cert-manager --version v1.20.0
  addgen update cert-manager --chart cert-manager-v1.20.0.tgz`,
		Args: func(_ *cobra.Command, args []string) error {
			if len(args) != 1 {
				return errors.New("update takes one name, as in `addgen update my-addon --chart PATH`")
			}
			return addon.CheckName(args[0])
		},
		RunE: func(cmd *cobra.Command, args []string) error { return runUpdate(cmd, args[0], source) },
	}
	cmd.Flags().StringVar(&source, "chart", "", "the chart's archive or directory, at `PATH`")
	_ = cmd.MarkFlagRequired("chart") // the flag exists
	return cmd
}

func runUpdate(cmd *cobra.Command, name, source string) error {
	dir := workspace.NewAddonDir(".", name)
	if !pipeline.New(pipeline.Options{}).Catalog(".").IsChart(name) {
		return fmt.Errorf("the project has no addon %s that is a chart; `addgen new %[1]s --chart PATH` starts one", name)
	}
	release, err := readRelease(cmd, source)
	if err == nil {
		err = release.AddTo(dir)
	}
	if errors.Is(err, newaddon.ErrUnchanged) {
		cmd.PrintErrf("%s has %s already.\n", name, diag.Printable(release.Version))
		return nil
	} else if err != nil {
		return err
	}
	lines := append([]string{fmt.Sprintf("Added %s in %s.", release.Version, filepath.ToSlash(filepath.Join(dir, addon.ChartsDir, release.Entry)))}, release.Notes...)
	if clusters, err := new(inputFlags).open(cmd, instancesOfProject()); err == nil { // a project may have none yet
		lines = append(lines, clusters.followers(name, release.Version))
	}
	for _, line := range lines {
		cmd.PrintErrln(diag.Printable(line))
	}
	return nil
}

// readRelease keeps to the limits, since it runs the chart's templates.
func readRelease(cmd *cobra.Command, source string) (newaddon.Release, error) {
	defer enforceLimits(cmd).Track(source)()
	return newaddon.ReadRelease(source)
}

// instancesOfProject returns the paths that find the project's clusters from any directory in it.
func instancesOfProject() []string {
	if dir := filepath.Join(workspace.Project("."), workspace.InstancesDir); exists(dir) {
		return []string{dir}
	}
	return nil
}

// followers says which clusters now get a version of an addon without asking for it.
func (f *fleet) followers(name, version string) string {
	p, names := pipeline.New(f.options), make([]string, len(f.files))
	parallel.Do(len(f.files), func(i int) {
		if cluster, gets := p.DefaultVersion(f.input, f.files[i], name); gets == version {
			names[i] = cluster
		}
	})
	if names = slices.DeleteFunc(names, func(name string) bool { return name == "" }); len(names) == 0 {
		return fmt.Sprintf("No cluster follows by itself. Set `version: %q` in one, and review it with `addgen vet` and `addgen diff`.", version)
	}
	slices.Sort(names)
	return fmt.Sprintf("These clusters pin no version, and follow: %s. Review them with `addgen vet` and `addgen diff`.", strings.Join(names, ", "))
}

func exists(path string) bool {
	_, err := os.Stat(path)
	return err == nil
}
