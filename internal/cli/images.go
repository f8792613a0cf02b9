package cli

import (
	"cmp"
	"slices"

	"github.com/spf13/cobra"

	"addgen.dev/addgen/internal/diag"
	"addgen.dev/addgen/internal/pipeline"
)

// An imageUse is an image before and after mirroring, and the clusters that pull it so.
type imageUse struct {
	Source   string   `json:"source"`
	Image    string   `json:"image"`
	Clusters []string `json:"clusters"`
}

func newImages() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "images [PATH...]",
		Short: "List the images that clusters pull, one a line",
		Long: `Images lists each image of the clusters' objects once, as the clusters pull it.
JSON also gives its source before mirroring, and the clusters that pull it.`,
		Example: `  addgen images
  addgen images -l network=air-gapped --format json`,
	}
	input := addFleetFlags(cmd)
	format := addChoice(cmd, "format", "what to print", "text", "json")
	cmd.RunE = func(cmd *cobra.Command, paths []string) error {
		fleet, err := input.open(cmd, paths)
		if err != nil {
			return err
		}
		fleet.options.Images = true
		byCluster := make([][]imageUse, len(fleet.files))
		err = fleet.run(func(i int, cluster *pipeline.Cluster) error {
			for _, pull := range cluster.Pulls {
				byCluster[i] = append(byCluster[i], imageUse{pull.Source.String(), pull.Image.String(), []string{cluster.Name}})
			}
			return nil
		})
		if err != nil {
			return err
		}
		uses := joinUses(slices.Concat(byCluster...))
		if format.value == "json" {
			return printJSON(cmd, uses)
		}
		var lines []byte
		for _, use := range slices.CompactFunc(uses, func(a, b imageUse) bool { return a.Image == b.Image }) {
			lines = append(lines, diag.Printable(use.Image)+"\n"...)
		}
		return printResult(cmd, lines)
	}
	return cmd
}

// joinUses sorts the uses of single clusters, and makes one of those that differ only in the cluster.
func joinUses(uses []imageUse) []imageUse {
	slices.SortFunc(uses, func(a, b imageUse) int {
		return cmp.Or(cmp.Compare(a.Image, b.Image), cmp.Compare(a.Source, b.Source), slices.Compare(a.Clusters, b.Clusters))
	})
	joined := []imageUse{}
	for _, use := range uses {
		if last := len(joined) - 1; last >= 0 && joined[last].Image == use.Image && joined[last].Source == use.Source {
			joined[last].Clusters = append(joined[last].Clusters, use.Clusters...)
		} else {
			joined = append(joined, use)
		}
	}
	return joined
}
