package cli

import (
	"slices"

	"github.com/spf13/cobra"

	"addgen.dev/addgen/internal/data"
	"addgen.dev/addgen/internal/diag"
	"addgen.dev/addgen/internal/kube"
	"addgen.dev/addgen/internal/pipeline"
)

func newImages() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "images [PATH...]",
		Short: "List the images that clusters pull, one a line",
		Long: `Images lists each image of the clusters' objects once, as the clusters pull it.
To see the sources of mirrored images, turn the mirrors off with --set.`,
		Example: `  addgen images
  addgen images instances/prod.cue --set cluster.registryMirrors=null`,
	}
	input := addInputFlags(cmd)
	cmd.RunE = func(cmd *cobra.Command, paths []string) error {
		fleet, err := input.open(cmd, paths)
		if err != nil {
			return err
		}
		byCluster := make([][]string, len(fleet.files))
		err = fleet.run(func(i int, cluster *pipeline.Cluster) error {
			for _, object := range cluster.Objects {
				for _, container := range kube.Containers(object.Data) {
					byCluster[i] = append(byCluster[i], data.Get[string](container, "image"))
				}
			}
			return nil
		})
		if err != nil {
			return err
		}
		images := slices.Concat(byCluster...)
		slices.Sort(images)
		var lines []byte
		for _, image := range slices.Compact(images) {
			lines = append(lines, diag.Printable(image)+"\n"...)
		}
		return printResult(cmd, lines)
	}
	return cmd
}
