package limit

import (
	"testing"
	"time"
)

// idle returns a watchdog that neither polls nor paces the collector.
func idle() *Watchdog { return &Watchdog{running: map[*job]bool{}, memory: Memory} }

func expectVerdict(t *testing.T, w *Watchdog, memory uint64, want string) {
	t.Helper()
	if diagnostic, exceeded := w.check(memory); exceeded != (want != "") || diagnostic.Message != want {
		t.Errorf("with %d bytes: got %q, want %q", memory, diagnostic.Message, want)
	}
}

func TestMemoryCountsFromTheStartOfAFile(t *testing.T) {
	const fleet = 3 * Memory
	w := idle()
	w.live.Store(fleet)
	done := w.Track("prod.cue")
	expectVerdict(t, w, fleet+Memory, "")
	expectVerdict(t, w, fleet+Memory+1, "evaluating prod.cue takes more than 1 GiB of memory")
	done()
	expectVerdict(t, w, fleet+Memory+1, "")
}

func TestTheLongestRunningFileIsBlamed(t *testing.T) {
	w := idle()
	w.running[&job{file: "slow.cue", started: time.Now().Add(-2 * Time)}] = true
	w.running[&job{file: "slower.cue", started: time.Now().Add(-3 * Time)}] = true
	defer w.Track("new.cue")()
	expectVerdict(t, w, 0, "evaluating slower.cue takes more than 10s")
}
