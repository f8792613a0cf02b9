package cli

import (
	"fmt"
	"os"
	"strconv"

	"github.com/spf13/cobra"

	"addgen.dev/addgen/internal/data"
	"addgen.dev/addgen/internal/document"
	"addgen.dev/addgen/internal/kube"
	"addgen.dev/addgen/internal/layer"
)

// inputFlags are the flags of every command that reads instances.
type inputFlags struct {
	files, sets       []string
	kubernetesVersion string
	selectors         []string
}

// addFleetFlags adds the flags of a command that finds clusters.
func addFleetFlags(cmd *cobra.Command) *inputFlags {
	in := addInputFlags(cmd)
	cmd.Flags().StringArrayVarP(&in.selectors, "selector", "l", nil, "keep the clusters whose cluster.labels match `SELECTOR`, such as env=prod,tier!=edge")
	return in
}

func addInputFlags(cmd *cobra.Command) *inputFlags {
	in := &inputFlags{}
	flags := cmd.Flags()
	flags.StringArrayVarP(&in.files, "file", "f", nil, "merge `FILE` over each instance, as a last layer; - is standard input")
	flags.StringArrayVar(&in.sets, "set", nil, "set `PATH=VALUE` over every layer; the value is YAML")
	flags.StringVar(&in.kubernetesVersion, "kubernetes-version", "", "treat each cluster as being of this `VERSION`")
	cmd.ValidArgsFunction = cobra.FixedCompletions([]string{"cue", "yaml", "yml", "json"}, cobra.ShellCompDirectiveFilterFileExt)
	return in
}

func (in *inputFlags) overrides(cmd *cobra.Command, loader *layer.Loader) ([]*layer.Layer, error) {
	var layers []*layer.Layer
	for _, name := range in.files {
		override, err := readLayer(cmd, loader, name)
		if err != nil {
			return nil, err
		}
		if source := override.Source(); source.Path == "" && len(source.Text) == 0 && name != os.DevNull {
			return nil, fmt.Errorf("-f %s is empty, as when the command before a pipe fails; give {} for no settings", name)
		}
		layers = append(layers, override)
	}
	for _, argument := range in.sets {
		override, err := layer.Set(argument)
		if err != nil {
			return nil, err
		}
		layers = append(layers, override)
	}
	if !cmd.Flags().Changed("kubernetes-version") {
		return layers, nil
	}
	if _, err := in.version(); err != nil {
		return nil, err
	}
	setting := data.Keys("cluster", "kubernetesVersion").String() + "=" + strconv.Quote(in.kubernetesVersion)
	override, err := layer.SetAs("--kubernetes-version", setting)
	return append(layers, override), err
}

func (in *inputFlags) version() (kube.Version, error) {
	version, valid := kube.ParseVersion(in.kubernetesVersion)
	if !valid {
		return version, fmt.Errorf("--kubernetes-version takes a version such as 1.34, not %q", in.kubernetesVersion)
	}
	if version.Minor < kube.FirstSupported.Minor {
		return version, fmt.Errorf("--kubernetes-version takes %s or later, not %q", kube.FirstSupported, in.kubernetesVersion)
	}
	return version, nil
}

func readLayer(cmd *cobra.Command, loader *layer.Loader, name string) (*layer.Layer, error) {
	if name != "-" {
		return loader.File(name)
	}
	text, err := document.Read(cmd.InOrStdin(), document.MaxSize)
	return loader.Parse(name, text), err
}
