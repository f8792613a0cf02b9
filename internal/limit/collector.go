package limit

import "runtime/debug"

// collectorPercent lets garbage pile up, since CUE makes much of it and Go's default would collect a small heap
// all the time. A larger live heap gets more, as it takes longer to scan, until the whole nears largeHeap.
func (w *Watchdog) collectorPercent(live uint64) int {
	const leastGarbage, largeHeap, smallestHeap, leastPercent = 128 << 20, 320 << 20, 4 << 20, 50
	garbage := min(max(leastGarbage, min(leastGarbage+2*live, largeHeap-min(live, largeHeap))), w.memory/2)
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
