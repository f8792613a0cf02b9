package limit

import (
	"testing"
	"time"
)

// idle returns a watchdog that neither polls nor paces the collector, and the means to move its clocks.
func idle() (w *Watchdog, pass func(wall, processor time.Duration)) {
	var now reading
	return &Watchdog{clock: func() reading { return now }, memory: Memory, ceiling: 8 * Memory},
		func(wall, processor time.Duration) { now = reading{now.at.Add(wall), now.used + processor} }
}

func expectVerdict(t *testing.T, w *Watchdog, memory uint64, want string) {
	t.Helper()
	if diagnostic, exceeded := w.check(memory); exceeded != (want != "") || diagnostic.Message != want {
		t.Errorf("with %d bytes: got %q, want %q", memory, diagnostic.Message, want)
	}
}

func TestMemoryCountsFromTheStartOfAFile(t *testing.T) {
	const fleet = 3 * Memory
	w, _ := idle()
	w.live.Store(fleet)
	done := w.Track("prod.cue")
	expectVerdict(t, w, fleet+Memory, "")
	expectVerdict(t, w, fleet+Memory+1, "evaluating prod.cue takes more than 1 GiB of memory")
	done()
	expectVerdict(t, w, fleet+Memory+1, "")
}

func TestTheCeilingHoldsWhileNoFileIsTracked(t *testing.T) {
	w, _ := idle()
	expectVerdict(t, w, w.ceiling, "")
	expectVerdict(t, w, w.ceiling+1, "the input takes more than the 8192 MiB of memory that this process can afford")
}

func TestOnlyProcessorTimeCounts(t *testing.T) {
	w, pass := idle()
	pass(time.Hour, time.Hour) // before the file's turn
	defer w.Track("prod.cue")()
	pass(time.Hour, Time)
	expectVerdict(t, w, 0, "")
	pass(time.Second, time.Second)
	expectVerdict(t, w, 0, "evaluating prod.cue takes more than 10s of processor time")
}

func TestOtherClustersDoNotCount(t *testing.T) {
	w, pass := idle()
	defer w.Track("slow.cue")()
	for range 1000 {
		done := w.Track("quick.cue")
		pass(time.Second, 2*Time/1000)
		done()
	}
	expectVerdict(t, w, 0, "")
	defer w.Track("new.cue")()
	pass(time.Second, time.Second)
	expectVerdict(t, w, 0, "evaluating slow.cue takes more than 10s of processor time")
}

func TestMoreProcessorsDoNotBringTheLimitNearer(t *testing.T) {
	w, pass := idle()
	defer w.Track("prod.cue")()
	pass(Time, 16*Time)
	expectVerdict(t, w, 0, "")
}

func TestWorkMovesTheProcessorClock(t *testing.T) {
	start, deadline := processorTime(), time.Now().Add(time.Minute)
	for processorTime() <= start {
		if time.Now().After(deadline) {
			t.Fatal("the clock stands still")
		}
	}
}
