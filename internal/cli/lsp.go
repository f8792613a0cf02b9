package cli

import (
	"errors"
	"log"
	"os"
	"os/exec"

	"github.com/spf13/cobra"

	"addgen.dev/addgen/internal/lsp"
	"addgen.dev/addgen/internal/lsp/worker"
)

func newLSP() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "lsp",
		Short: "Run the language server, for editors",
		Long: `Lsp speaks the Language Server Protocol on standard input and output.

It shows vet's diagnostics while you type an instance in CUE, YAML or JSON, and
offers completion, hover, quick fixes, go-to-definition and CUE formatting.
It follows no secret reference and uses no network.`,
		Example: "  addgen lsp",
		Args:    cobra.NoArgs,
	}
	cmd.Flags().Bool("stdio", true, "use standard input and output, the only transport; some editors pass this")
	isWorker := cmd.Flags().Bool("worker", false, "evaluate for a running server")
	cmd.Flags().Lookup("worker").Hidden = true
	cmd.RunE = func(cmd *cobra.Command, _ []string) error {
		stream := worker.Duplex{Reader: os.Stdin, WriteCloser: os.Stdout}
		if *isWorker {
			worker.Serve(stream)
			return nil
		}
		program, err := os.Executable()
		if err != nil {
			return err
		}
		err = lsp.Serve(stream, lsp.Options{Version: release, Log: log.New(cmd.ErrOrStderr(), "addgen: ", 0), Worker: func() *exec.Cmd {
			child := exec.Command(program, "lsp", "--worker")
			child.Stderr = os.Stderr
			return child
		}})
		if errors.Is(err, lsp.ErrNoShutdown) {
			return exitInvalid // the protocol's exit code for this
		}
		return err
	}
	return cmd
}
