package limit

import (
	"bytes"
	"fmt"
	"os"
	"runtime"
	"syscall"
)

// WarmHeap asks for huge pages under the memory that evaluating one cluster
// takes. Touching it 4 KiB at a time is a fifth of a short run's time.
func WarmHeap() {
	const size, adviseHugePages = 32 << 20, 14
	// In the other modes, advice changes nothing.
	if mode, _ := os.ReadFile("/sys/kernel/mm/transparent_hugepage/enabled"); bytes.Contains(mode, []byte("[madvise]")) && affordable() >= Memory {
		_ = syscall.Madvise(make([]byte, size), adviseHugePages) // without it, the run is only slower
		runtime.GC()                                             // returns the block, advice and all, to the allocator
	}
}

// affordable returns how far the heap may grow under `ulimit -v`. It leaves room
// for a doubling or two between polls, since running out prints a Go trace.
func affordable() uint64 {
	var limit syscall.Rlimit
	if syscall.Getrlimit(syscall.RLIMIT_AS, &limit) != nil || limit.Cur > 16*Memory {
		return Memory
	}
	var pages uint64
	if statm, err := os.ReadFile("/proc/self/statm"); err == nil {
		_, _ = fmt.Sscan(string(statm), &pages) // unknown counts as none
	}
	return (limit.Cur - min(limit.Cur, pages*uint64(os.Getpagesize()))) / 4
}
