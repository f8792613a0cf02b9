// Package limit watches the time and memory that evaluating a cluster takes.
//
// CUE cannot be interrupted, so all that a watchdog can do about a runaway file
// is to name it and have the process end.
package limit

import (
	"fmt"
	"runtime/debug"
	"runtime/metrics"
	"slices"
	"sync"
	"sync/atomic"
	"time"

	"addgen.dev/addgen/internal/diag"
)

// The limits for one cluster. Time is processor time, so that a busy or paused machine refuses nothing.
const (
	Time   = 10 * time.Second
	Memory = 1 << 30
)

const pollInterval = 20 * time.Millisecond

// A Watchdog knows which files are being evaluated.
type Watchdog struct {
	mutex sync.Mutex
	// running is in the order of starting.
	running []*job
	clock   func() reading
	// charged is how far the jobs have been charged.
	charged reading
	// memory is the limit, which is lower if the process may not have that much.
	memory uint64
	// ceiling is the most for the whole process, whatever it is doing.
	ceiling uint64
	live    atomic.Uint64
	lean    atomic.Bool
}

type job struct {
	file string
	used time.Duration
	// baseline is the live heap when it started, which holds a fleet's other clusters.
	baseline uint64
}

// A reading is the processor time that the process had used at some moment.
type reading struct {
	at   time.Time
	used time.Duration
}

func readClock() reading { return reading{time.Now(), processorTime()} }

// Watch starts a watchdog that calls stop, once, with the diagnostic for a file
// that exceeds a limit. It also paces the process's garbage collector.
func Watch(stop func(diag.Diagnostic)) *Watchdog {
	// Running out prints a Go trace, so both leave room for what is allocated between two polls.
	free := freeAddressSpace()
	w := &Watchdog{clock: readClock, memory: min(Memory, free/4), ceiling: free / 3 * 2}
	debug.SetGCPercent(w.collectorPercent(0))
	// Runaway recursion must reach the memory limit before the runtime's own, which prints a trace.
	debug.SetMaxStack(2*Memory - 1)
	go func() {
		samples := []metrics.Sample{
			{Name: "/gc/heap/live:bytes"}, {Name: "/memory/classes/heap/objects:bytes"}, {Name: "/memory/classes/heap/stacks:bytes"},
		}
		for range time.Tick(pollInterval) {
			metrics.Read(samples)
			// Setting the percentage stops the world, so it is done only after a collection.
			if live := samples[0].Value.Uint64(); w.live.Swap(live) != live {
				debug.SetGCPercent(w.collectorPercent(live))
			}
			if diagnostic, exceeded := w.check(samples[1].Value.Uint64() + samples[2].Value.Uint64()); exceeded {
				stop(diagnostic)
				return
			}
		}
	}()
	return w
}

// Track notes that a file is being evaluated, until done is called.
func (w *Watchdog) Track(file string) (done func()) {
	j := &job{file: file, baseline: w.live.Load()}
	w.mutex.Lock()
	defer w.mutex.Unlock()
	w.charge()
	w.running = append(w.running, j)
	return func() {
		w.mutex.Lock()
		defer w.mutex.Unlock()
		w.charge()
		w.running = slices.DeleteFunc(w.running, func(other *job) bool { return other == j })
	}
}

// charge divides the processor time since the last charge among the running jobs,
// since Go keeps none for a goroutine. No job pays more than one processor's worth,
// or the collector's helpers would bring the limit nearer on a larger machine.
func (w *Watchdog) charge() {
	now := w.clock()
	for _, j := range w.running {
		j.used += min((now.used-w.charged.used)/time.Duration(len(w.running)), now.at.Sub(w.charged.at))
	}
	w.charged = now
}

// check blames the file that has run the longest.
func (w *Watchdog) check(memory uint64) (diag.Diagnostic, bool) {
	w.mutex.Lock()
	defer w.mutex.Unlock()
	if len(w.running) > 0 {
		w.charge()
		switch oldest := w.running[0]; {
		case memory > oldest.baseline+w.memory:
			return refusal(oldest.file, inWords(w.memory)), true
		case oldest.used > Time:
			return refusal(oldest.file, Time.String()+" of processor time"), true
		}
	}
	if memory <= w.ceiling {
		return diag.Diagnostic{}, false
	}
	return diag.Diagnostic{Problem: diag.Problem{
		Severity: diag.Error, Code: diag.LimitExceeded,
		Message: "the input takes more than " + inWords(w.ceiling),
		Hint:    "raise `ulimit -v`, or give addgen less at a time",
	}}, true
}

func inWords(memory uint64) string {
	if memory == Memory {
		return "1 GiB of memory"
	}
	return fmt.Sprintf("the %d MiB of memory that this process can afford", memory>>20)
}

// refusal returns the diagnostic for a file that needs more than a limit allows.
func refusal(file, limit string) diag.Diagnostic {
	return diag.Diagnostic{
		Problem: diag.Problem{
			Severity: diag.Error, Code: diag.LimitExceeded,
			Message: fmt.Sprintf("evaluating %s takes more than %s", file, limit),
			Hint:    "look in it, its layers, your own addons and your policies for a loop or range that runs away",
		},
		Span: diag.Span{Source: &diag.Source{Name: file}},
	}
}
