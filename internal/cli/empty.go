package cli

import (
	"errors"
	"fmt"
	"os"
	"slices"
	"strings"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"
)

// refuseEmpty refuses what an unset shell variable leaves of an argument or a
// flag's value. Taken for "not given", it would widen a run to every addon or cluster.
func refuseEmpty(cmd *cobra.Command, args []string) error {
	const cause = "; is a shell variable unset?"
	if cmd.DisableFlagParsing {
		return nil // a request for completion, which ends in the empty word
	}
	if slices.Contains(args, "") {
		return errors.New("an argument is empty" + cause)
	}
	// The values are read as they were typed, since a list drops an empty one.
	flags := pflag.NewFlagSet("", pflag.ContinueOnError)
	flags.AddFlagSet(cmd.Flags())
	return flags.ParseAll(os.Args[1:], func(flag *pflag.Flag, value string) error {
		parts := []string{value}
		if kind := flag.Value.Type(); kind == "stringSlice" || kind == "stringToString" {
			parts = strings.Split(strings.ReplaceAll(value, "=", ","), ",")
		}
		if slices.ContainsFunc(parts, func(part string) bool { return strings.TrimSpace(part) == "" }) {
			return fmt.Errorf("--%s has an empty value%s", flag.Name, cause)
		}
		return nil
	})
}
