package cli

import (
	"fmt"
	"io"
	"sync"
	"time"

	"github.com/spf13/cobra"
)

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
	p.done++
	if p.terminal != nil && time.Now().After(p.next) {
		fmt.Fprintf(p.terminal, "\r%s: %d of %d clusters", p.verb, p.done, p.total)
		p.next, p.shown = time.Now().Add(100*time.Millisecond), true
	}
}

func (p *progress) stop() {
	if p.shown {
		fmt.Fprint(p.terminal, "\r\x1b[K")
	}
}
