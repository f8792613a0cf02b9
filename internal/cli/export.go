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
	"addgen.dev/addgen/internal/kube"
	"addgen.dev/addgen/internal/output"
	"addgen.dev/addgen/internal/pipeline"
	"addgen.dev/addgen/internal/workspace"
)

type exportFlags struct {
	format       *choice
	dir          string
	writeSecrets bool
	output.Options
}

func newExport() *cobra.Command {
	cmd := &cobra.Command{
		Use:        "export [PATH...]",
		Short:      "Vet instances, then print or write their manifests",
		SuggestFor: []string{"build", "generate", "render", "template"},
		Long: `Export prints one cluster's manifests in apply order or, with -o, writes
DIR/CLUSTER/ADDON.yaml for any number of clusters.

It runs every check of vet first. If one fails, nothing is printed or written.`,
		Example: `  addgen export instances/prod.cue | kubectl apply --server-side -f -
  addgen export instances/prod.cue --set cluster.imagePullPolicy=Always --format json
  addgen export -o manifests --kustomization`,
	}
	input := addFleetFlags(cmd)
	export := exportFlags{format: addChoice(cmd, "format", "what to print", "yaml", "json")}
	flags := cmd.Flags()
	flags.StringVarP(&export.dir, "output", "o", "", "write each cluster's files under `DIR`")
	flags.StringSliceVar(&export.Addons, "addon", nil, "export only the addon `NAME`; may be repeated")
	flags.BoolVar(&export.Kustomization, "kustomization", false, "with -o, add a kustomization.yaml for each cluster")
	flags.BoolVar(&export.Prune, "prune", false, "with -o, remove the files of clusters that no longer exist")
	flags.BoolVar(&export.writeSecrets, "write-secrets", false, "with -o, allow credentials, in files of mode 0600")
	_ = cmd.MarkFlagDirname("output") // the flags exist
	_ = cmd.RegisterFlagCompletionFunc("addon", completeAddons)

	cmd.RunE = func(cmd *cobra.Command, paths []string) error {
		if err := export.validate(cmd); err != nil {
			return err
		}
		fleet, err := input.open(cmd, paths)
		if err != nil {
			return err
		}
		fleet.options.Only, fleet.options.Secrets = export.Addons, pipeline.ResolveSecrets
		fleet.options.YAML, fleet.options.Policies = export.format.value == "yaml", true
		if export.dir == "" {
			return export.print(fleet)
		}
		return export.write(fleet)
	}
	return cmd
}

func completeAddons(*cobra.Command, []string, string) ([]string, cobra.ShellCompDirective) {
	return addon.NewCatalog(addon.Options{}).With(addon.Project(workspace.Project("."))).Names(), cobra.ShellCompDirectiveNoFileComp
}

func (e *exportFlags) validate(cmd *cobra.Command) error {
	if !cmd.Flags().Changed("output") {
		for _, flag := range []string{"kustomization", "prune", "write-secrets"} {
			if cmd.Flags().Changed(flag) {
				return fmt.Errorf("--%s needs -o DIR", flag)
			}
		}
		return nil
	}
	switch {
	case e.dir == "json" || e.dir == "yaml":
		return fmt.Errorf("-o names a directory; use --format %s, or -o ./%[1]s", e.dir)
	case slices.Contains([]string{".yaml", ".yml", ".json"}, filepath.Ext(e.dir)):
		return fmt.Errorf("-o names a directory; for one file, use > %s, and for a directory of that name, -o %[1]s/", diag.ShellWord(e.dir))
	case e.format.value != "yaml":
		return errors.New("-o writes only YAML, since JSON cannot carry the comment that marks a file as addgen's")
	}
	return nil
}

// checkAddons refuses an --addon that no cluster has on, which would export nothing for it.
func checkAddons(wanted, enabled []string) error {
	slices.Sort(enabled)
	enabled = slices.Compact(enabled)
	for _, name := range wanted {
		if slices.Contains(enabled, name) {
			continue
		}
		if near := diag.Nearest(name, enabled); near != "" {
			return fmt.Errorf("no cluster has the addon %q on; %s", name, diag.DidYouMean(near))
		}
		return fmt.Errorf("no cluster has the addon %q on", name)
	}
	return nil
}

func (e *exportFlags) print(fleet *fleet) error {
	cluster, err := fleet.single("name one, or write them all with -o DIR")
	if err != nil {
		return err
	}
	if err := checkAddons(e.Addons, cluster.Addons); err != nil {
		return err
	}
	// Argo CD tells a plugin the version of the cluster that it will apply to.
	if actual, told := kube.ParseVersion(os.Getenv("KUBE_VERSION")); told && actual.Minor != cluster.Kubernetes.Minor {
		fleet.cmd.PrintErrf("warning: KUBE_VERSION is %s, but %s is exported for its kubernetesVersion, %s\n", actual, cluster.Name, cluster.Kubernetes)
	}
	manifests, err := encodeObjects(cluster.Objects, e.format.value)
	if err != nil {
		return err
	}
	return printResult(fleet.cmd, manifests)
}

func encodeObjects(members []pipeline.Member, format string) ([]byte, error) {
	if format == "json" {
		objects := make([]kube.Object, len(members))
		for i, member := range members {
			objects[i] = member.Data
		}
		return output.JSON(objects)
	}
	documents := make([]output.Document, len(members))
	for i, member := range members {
		var err error
		if documents[i], err = member.YAML(); err != nil {
			return nil, err
		}
	}
	return output.AppendStream(nil, documents), nil
}

func (e *exportFlags) write(fleet *fleet) error {
	switch {
	case !fleet.picksClusters():
		e.Gone = func(unread []string) ([]string, error) {
			files, err := fleet.locate(e.dir, unread)
			return fleet.gone(unread, files), err
		}
	case e.Prune && fleet.selects:
		return errors.New("--prune must see the whole fleet, since a cluster that is gone has no labels; leave out -l")
	case e.Prune:
		return errors.New("--prune must see the whole fleet; name no PATH, or the directory that holds every cluster")
	}
	if !e.writeSecrets {
		fleet.options.Secrets = pipeline.RefuseSecrets
	}
	clusters, enabled := make([]output.Cluster, len(fleet.files)), make([][]string, len(fleet.files))
	err := fleet.run(func(i int, cluster *pipeline.Cluster) (err error) {
		clusters[i], err = filesOf(cluster, e.writeSecrets)
		enabled[i] = cluster.Addons
		return err
	})
	if err != nil {
		return err
	}
	if err := checkAddons(e.Addons, slices.Concat(enabled...)); err != nil {
		return err
	}

	progress := startProgress(fleet.cmd, "writing", len(clusters))
	e.Progress, e.Waiting = progress.advance, announceWait(fleet.cmd, e.dir)
	summary, err := output.Write(e.dir, clusters, e.Options)
	progress.stop()
	if err != nil {
		return err
	}
	for _, name := range summary.Removed {
		fleet.cmd.PrintErrf("removed %s\n", diag.Printable(filepath.Join(e.dir, name)))
	}
	fleet.cmd.PrintErrf("%s: %s written, %d unchanged, %d removed\n",
		diag.Count(len(clusters), "cluster"), diag.Count(summary.Written, "file"), summary.Unchanged, len(summary.Removed))
	for _, name := range summary.Gone {
		dir := diag.Printable(filepath.Join(e.dir, name))
		switch {
		case e.Prune && len(e.Addons) > 0:
			fleet.cmd.PrintErrf("pruned only %s from %s, whose cluster no longer exists\n", strings.Join(e.Addons, ", "), dir)
		case e.Prune:
			fleet.cmd.PrintErrf("pruned %s, whose cluster no longer exists\n", dir)
		default:
			fleet.cmd.PrintErrf("warning: %s is of a cluster that no longer exists; --prune removes it\n", dir)
		}
	}
	return nil
}

func announceWait(cmd *cobra.Command, dir string) func() {
	return func() { cmd.PrintErrf("waiting for another process that is using %s\n", diag.Printable(dir)) }
}

func filesOf(cluster *pipeline.Cluster, mayHoldSecrets bool) (output.Cluster, error) {
	var files []output.File
	for _, member := range cluster.Objects {
		document, err := member.YAML()
		if err != nil {
			return output.Cluster{}, err
		}
		name := output.FileName(member.Addon, member.ID)
		index := slices.IndexFunc(files, func(file output.File) bool { return file.Name == name })
		if index < 0 {
			index = len(files)
			files = append(files, output.File{Name: name})
		}
		files[index].Documents = append(files[index].Documents, document)
		files[index].Secret = files[index].Secret || mayHoldSecrets && member.IsConfidential()
	}
	return output.Cluster{Name: cluster.Name, Files: files}, nil
}
