package cli

import (
	"fmt"
	"io"
	"os"
	"sync"
	"time"

	"github.com/spf13/cobra"
	"golang.org/x/term"

	"addgen.dev/addgen/internal/diag"
	"addgen.dev/addgen/internal/report"
)

func isTerminal(w io.Writer) bool {
	file, ok := w.(*os.File)
	return ok && term.IsTerminal(int(file.Fd())) && os.Getenv("TERM") != "dumb"
}

func wantsColor(w io.Writer) bool { return isTerminal(w) && os.Getenv("NO_COLOR") == "" }

func printText(cmd *cobra.Command, diagnostics []diag.Diagnostic, nameClusters bool) error {
	if len(diagnostics) == 0 {
		return nil
	}
	_, err := cmd.ErrOrStderr().Write(report.Text(diagnostics, report.TextOptions{Color: wantsColor(cmd.ErrOrStderr()), NameClusters: nameClusters}))
	return err
}

func printResult(cmd *cobra.Command, result []byte) error {
	_, err := cmd.OutOrStdout().Write(result)
	return err
}

// A progress counts clusters on a terminal, once a run has lasted long enough to be waited for.
type progress struct {
	terminal io.Writer // nil if there is none
	verb     string
	total    int

	mutex sync.Mutex
	done  int
	next  time.Time
	shown bool
}

func startProgress(cmd *cobra.Command, verb string, total int) *progress {
	p := &progress{verb: verb, total: total, next: time.Now().Add(500 * time.Millisecond)}
	if isTerminal(cmd.ErrOrStderr()) {
		p.terminal = cmd.ErrOrStderr()
	}
	return p
}

func (p *progress) advance() {
	p.mutex.Lock()
	defer p.mutex.Unlock()
	if p.done++; p.terminal != nil && time.Now().After(p.next) {
		fmt.Fprintf(p.terminal, "\r%s: %d of %d clusters", p.verb, p.done, p.total)
		p.next, p.shown = time.Now().Add(100*time.Millisecond), true
	}
}

func (p *progress) stop() {
	if p.shown {
		fmt.Fprint(p.terminal, "\r\x1b[K")
	}
}
