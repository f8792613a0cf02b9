package limit

import "runtime/debug"

// collectorPercent lets 96 to 128 MiB of garbage pile up, more with a larger live
// heap. CUE makes much of it, and Go's default would collect a small heap all the time.
func (w *Watchdog) collectorPercent(live uint64) int {
	const leastGarbage, mostGarbage, smallestHeap, leastPercent = 96 << 20, 128 << 20, 4 << 20, 50
	garbage := min(leastGarbage+live, mostGarbage, w.memory/2)
	if w.lean.Load() {
		garbage = 16 << 20
	}
	return max(int(100*garbage/max(live, smallestHeap)), leastPercent)
}

// StayLean trades some speed for a smaller heap, which suits a process that runs all day.
func (w *Watchdog) StayLean() {
	w.lean.Store(true)
	debug.SetGCPercent(w.collectorPercent(0))
}
