package cli

import (
	"cmp"
	"fmt"
	"path/filepath"
	"slices"
	"strings"
	"sync"

	"github.com/spf13/cobra"

	"addgen.dev/addgen/internal/addon"
	"addgen.dev/addgen/internal/cueschema"
	"addgen.dev/addgen/internal/diag"
	"addgen.dev/addgen/internal/project"
)

func newInit() *cobra.Command {
	return &cobra.Command{
		Use:   "init [DIR]",
		Short: "Start a project with a cluster, the schemas and editor settings",
		Long: `Init writes a commented example cluster, the JSON and CUE schemas and editor
settings into DIR, or the current directory.

It overwrites nothing, and adds no example to a project that has clusters.`,
		Example: `  addgen init clusters
  cd clusters && addgen vet`,
		Args:              cobra.MaximumNArgs(1),
		ValidArgsFunction: cobra.FixedCompletions(nil, cobra.ShellCompDirectiveFilterDirs),
		RunE: func(cmd *cobra.Command, args []string) error {
			dir := cmp.Or(strings.Join(args, ""), ".")
			addons := sync.OnceValue(func() *addon.Catalog { return documentedCatalog(cmd, dir) })
			result, err := project.Init(dir, addons)
			listFiles(cmd, "created %s\n", dir, result.Written)
			listFiles(cmd, "kept %s, which exists\n", dir, result.Kept)
			warnOfBroken(cmd, addons())
			return err
		},
	}
}

// listFiles names the generated CUE packages once.
func listFiles(cmd *cobra.Command, format, dir string, files []string) {
	slices.Sort(files)
	for i, file := range files {
		if strings.HasPrefix(file, cueschema.Dir) {
			files[i] = cueschema.Dir
		}
	}
	for _, file := range slices.Compact(files) {
		fmt.Fprintf(cmd.ErrOrStderr(), format, diag.Printable(filepath.Join(dir, file)))
	}
}
