// Package cli is the command line, and the only package that prints.
//
// Results go to stdout and messages to stderr. A command that fails prints no result.
package cli

import (
	"errors"
	"fmt"
	"os"
	"strings"

	"github.com/spf13/cobra"

	"addgen.dev/addgen/internal/diag"
	"addgen.dev/addgen/internal/limit"
)

// An exitCode ends a command that has already said what there is to say.
type exitCode int

// The exit codes other than 0. For diff, 1 means different and 2 covers invalid input.
const (
	exitInvalid exitCode = 1
	exitTrouble exitCode = 2
)

func (c exitCode) Error() string { return fmt.Sprint("exit status ", int(c)) }

// Main runs the program and returns its exit code.
func Main() int {
	err := newRoot().Execute()
	if code, ok := errors.AsType[exitCode](err); ok || err == nil {
		return int(code)
	}
	for line := range strings.Lines("addgen: " + strings.TrimSpace(err.Error())) {
		fmt.Fprintln(os.Stderr, diag.Printable(strings.ReplaceAll(strings.TrimSuffix(line, "\n"), "\t", "  ")))
	}
	return int(exitTrouble)
}

func newRoot() *cobra.Command {
	root := &cobra.Command{
		Use:   "addgen",
		Short: "Check and export Kubernetes cluster addons",
		Long: `addgen checks the settings of Kubernetes cluster addons, and exports their manifests.

An instance is a YAML, JSON or CUE file that describes one cluster. A layer is a file
that instances extend. An addon is built in, a Helm chart, or CUE of your own.

Exit codes: 0 fine, 1 invalid, 2 could not run.`,
		Example: `  addgen init
  addgen vet
  addgen export instances/example.cue | kubectl apply --server-side -f -
  helm template ./chart | addgen check -`,
		Version:       release,
		SilenceErrors: true,
		SilenceUsage:  true,

		PersistentPreRunE: refuseEmpty,
	}
	root.SetFlagErrorFunc(func(cmd *cobra.Command, err error) error {
		return fmt.Errorf("%w\nsee `%s --help`", err, cmd.CommandPath())
	})
	group := func(title string, commands ...*cobra.Command) {
		root.AddGroup(&cobra.Group{ID: title, Title: title + ":"})
		for _, command := range commands {
			command.GroupID = title
		}
		root.AddCommand(commands...)
	}
	group("Set up a project", newInit(), newImport(), newNew(), newUpdate())
	group("Check and export", newVet(), newDiff(), newExport(), newCheck())
	group("Look things up", newExplain(), newValues(), newList(), newImages())
	root.AddCommand(newLSP(), newSchema(), newVersion())
	return root
}

// enforceLimits ends the process, as for invalid input, once a tracked file exceeds a limit.
func enforceLimits(cmd *cobra.Command) *limit.Watchdog { return enforceLimitsWith(cmd, printText) }

func enforceLimitsWith(cmd *cobra.Command, show func(*cobra.Command, []diag.Diagnostic, bool) error) *limit.Watchdog {
	return limit.Watch(func(runaway diag.Diagnostic) {
		_ = show(cmd, []diag.Diagnostic{runaway}, false) // the exit code tells the same
		os.Exit(int(exitInvalid))
	})
}
