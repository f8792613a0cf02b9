package cli

import (
	"fmt"
	"runtime/debug"

	"cuelang.org/go/cue"
	"github.com/spf13/cobra"

	"addgen.dev/addgen/internal/kube/api"
)

// release is the newest version in the changelog.
const release = "v0.3.0"

func newVersion() *cobra.Command {
	return &cobra.Command{
		Use:     "version",
		Short:   "Print the versions of addgen, its CUE and the Kubernetes that it knows",
		Example: "  addgen version",
		Args:    cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) error {
			return printResult(cmd, fmt.Appendf(nil, "addgen %s\nCUE %s\nKubernetes 1.9 to %s; fields are checked for each release from %s\n",
				release, cueVersion(), api.Newest, api.Oldest))
		},
	}
}

func cueVersion() string {
	if info, ok := debug.ReadBuildInfo(); ok {
		for _, module := range info.Deps {
			if module.Path == "cuelang.org/go" {
				return module.Version
			}
		}
	}
	return cue.LanguageVersion()
}
