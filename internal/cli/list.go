package cli

import (
	"bytes"
	"cmp"
	"fmt"
	"slices"
	"text/tabwriter"

	"github.com/spf13/cobra"

	"addgen.dev/addgen/internal/diag"
	"addgen.dev/addgen/internal/pipeline"
)

// An installation is one addon of one cluster.
type installation struct {
	Cluster    string `json:"cluster"`
	Kubernetes string `json:"kubernetes"`
	Addon      string `json:"addon"`
	Version    string `json:"version"`
	Newest     string `json:"newest"`
	Pinned     bool   `json:"pinned"`
}

func newList() *cobra.Command {
	cmd := &cobra.Command{
		Use:        "list [PATH...]",
		Short:      "List each cluster's addons and their versions",
		SuggestFor: []string{"ls", "status", "outdated"},
		Long: `List prints a row for each addon of each cluster. NEWEST is the newest known
release that fits the cluster, and PINNED says whether a layer sets the version.
It renders nothing, so a cluster that it lists may still fail vet.`,
		Example: `  addgen list
  addgen list --outdated -l env=prod
  addgen list --kubernetes-version 1.36 --format json`,
	}
	input := addFleetFlags(cmd)
	format := addChoice(cmd, "format", "what to print", "text", "json")
	outdated := cmd.Flags().Bool("outdated", false, "keep the rows whose version is not the newest")
	cmd.RunE = func(cmd *cobra.Command, paths []string) error {
		fleet, err := input.open(cmd, paths)
		if err != nil {
			return err
		}
		fleet.options.ReleasesOnly = true
		byCluster := make([][]installation, len(fleet.files))
		err = fleet.run(func(i int, cluster *pipeline.Cluster) error {
			for _, r := range cluster.Releases {
				if !*outdated || r.Version != r.Newest {
					byCluster[i] = append(byCluster[i], installation{cluster.Name, cluster.Kubernetes.String(), r.Addon, r.Version, r.Newest, r.Pinned})
				}
			}
			return nil
		})
		if err != nil {
			return err
		}
		rows := append([]installation{}, slices.Concat(byCluster...)...)
		slices.SortFunc(rows, func(a, b installation) int {
			return cmp.Or(cmp.Compare(a.Cluster, b.Cluster), cmp.Compare(a.Addon, b.Addon))
		})
		if format.value == "json" {
			return printJSON(cmd, rows)
		}
		return printResult(cmd, table(rows))
	}
	return cmd
}

// table aligns the rows under a heading. Without rows it is empty, which a script can test for.
func table(rows []installation) []byte {
	var text bytes.Buffer
	columns := tabwriter.NewWriter(&text, 0, 0, 2, ' ', 0)
	for i, row := range rows {
		if i == 0 {
			fmt.Fprintln(columns, "CLUSTER\tKUBERNETES\tADDON\tVERSION\tNEWEST\tPINNED")
		}
		pinned := "no"
		if row.Pinned {
			pinned = "yes"
		}
		fmt.Fprintf(columns, "%s\t%s\t%s\t%s\t%s\t%s\n", row.Cluster, row.Kubernetes, row.Addon, diag.Printable(row.Version), diag.Printable(row.Newest), pinned)
	}
	_ = columns.Flush() // a buffer takes all
	return text.Bytes()
}
