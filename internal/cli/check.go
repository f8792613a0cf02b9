package cli

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/spf13/cobra"
	"k8s.io/apimachinery/pkg/util/validation"

	"addgen.dev/addgen/internal/check"
	"addgen.dev/addgen/internal/diag"
	"addgen.dev/addgen/internal/kube/api"
	"addgen.dev/addgen/internal/kube/validate"
	"addgen.dev/addgen/internal/pipeline"
)

type checkFlags struct {
	*reportFlags
	input              inputFlags
	cluster, namespace string
	crds               []string
}

func newCheck() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "check PATH...",
		Short: "Report every problem in plain Kubernetes manifests",
		Long: `Check gives any manifests the checks that vet gives an addon's objects, offline.

A PATH is a YAML or JSON file, a directory, or - for standard input. Files in a
directory that are not manifests, such as values and kustomizations, are skipped.`,
		Example: `  helm template ./chart | addgen check - --kubernetes-version 1.34
  addgen check manifests/ --crds crds/ --strict
  kustomize build overlays/prod | addgen check - --cluster instances/prod.cue`,
		ValidArgsFunction: cobra.FixedCompletions([]string{"yaml", "yml", "json"}, cobra.ShellCompDirectiveFilterFileExt),
	}
	c := checkFlags{reportFlags: addReportFlags(cmd)}
	flags := cmd.Flags()
	flags.StringVar(&c.input.kubernetesVersion, "kubernetes-version", "", "check for this `VERSION` (default: that of --cluster, else "+api.Newest.String()+")")
	flags.StringVar(&c.cluster, "cluster", "", "use the facts and waivers of the instance in `FILE`, and its project's policies")
	flags.StringArrayVar(&c.crds, "crds", nil, "take the CRDs in `PATH` as installed, to check custom resources; may be repeated")
	flags.StringVarP(&c.namespace, "namespace", "n", "", "the `NAMESPACE` of the objects that name none")
	cmd.RunE = c.run
	return cmd
}

func (c *checkFlags) run(cmd *cobra.Command, paths []string) error {
	if err := c.validate(cmd, paths); err != nil {
		return err
	}
	set, mistakes, err := c.target(cmd)
	if err != nil {
		return err
	} else if mistakes != nil {
		return cmp.Or(c.print(cmd, mistakes, false), error(exitInvalid))
	}
	set.Cluster.Namespace = c.namespace
	files, err := check.ReadFiles(paths, cmd.InOrStdin())
	if err != nil {
		return err
	}
	installed, err := check.ReadFiles(c.crds, cmd.InOrStdin())
	if err != nil {
		return err
	}
	result := set.Manifests(files, installed)
	diagnostics := slices.DeleteFunc(result.Diagnostics, func(d diag.Diagnostic) bool { return d.Severity == diag.Waived && !c.showWaived })
	if err := c.print(cmd, diagnostics, false); err != nil {
		return err
	}
	cmd.PrintErrln(closingLine(set, files, result))
	return c.verdict(diagnostics)
}

func (c *checkFlags) validate(cmd *cobra.Command, paths []string) error {
	switch {
	case len(paths) == 0:
		return errors.New("name the files or directories to check, or - for standard input; `addgen vet` checks instances")
	case slices.Contains(paths, "-") && slices.Contains(c.crds, "-"), c.cluster == "-":
		return errors.New("standard input can hold the manifests or the CRDs, and nothing else")
	case cmd.Flags().Changed("namespace") && validation.IsDNS1123Label(c.namespace) != nil:
		return fmt.Errorf("--namespace takes a namespace's name, not %q", c.namespace)
	}
	return nil
}

// target returns the cluster to check for, or the mistakes that keep its instance from describing one.
func (c *checkFlags) target(cmd *cobra.Command) (set check.Set, mistakes []diag.Diagnostic, err error) {
	if c.cluster == "" {
		enforceLimitsWith(cmd, c.print)
		version := api.Newest
		if cmd.Flags().Changed("kubernetes-version") {
			version, err = c.input.version()
		}
		return check.Set{Cluster: validate.ClusterOf(nil, version)}, nil, err
	}
	fleet, err := c.input.open(cmd, []string{c.cluster})
	if err != nil {
		return set, nil, err
	} else if len(fleet.files) > 1 {
		return set, nil, fmt.Errorf("--cluster takes one instance, and %s holds %d", c.cluster, len(fleet.files))
	}
	fleet.print = func(diagnostics []diag.Diagnostic) error { return c.print(cmd, diagnostics, false) }
	fleet.options.Policies = true
	return pipeline.New(fleet.options).Target(fleet.input, fleet.files[0])
}

// closingLine says what was checked, and what was not.
func closingLine(set check.Set, files check.Files, result check.Result) string {
	parts := []string{fmt.Sprintf("checked %s for Kubernetes %s", diag.Count(files.Count(), "object"), set.Cluster.Version)}
	if set.Cluster.Version.Minor > api.Newest.Minor {
		parts[0] += fmt.Sprintf(" as %s, the newest that addgen knows", api.Newest)
	}
	if result.ByDirectory {
		parts[0] += ", each directory on its own, since some hold the same objects"
	}
	if files.Skipped > 0 {
		parts = append(parts, fmt.Sprintf("skipped %s with no manifests", diag.Count(files.Skipped, "file")))
	}
	if files.Encrypted > 0 {
		parts = append(parts, fmt.Sprintf("skipped %s that SOPS has encrypted", diag.Count(files.Encrypted, "object")))
	}
	if result.WithoutCRD > 0 {
		parts = append(parts, fmt.Sprintf("checked only the metadata of %s with no CRD (see --crds)", diag.Count(result.WithoutCRD, "custom resource")))
	}
	return strings.Join(parts, "; ")
}
