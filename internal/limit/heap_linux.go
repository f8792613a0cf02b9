package limit

import (
	"bytes"
	"os"
	"runtime"
	"syscall"
)

// WarmHeap asks for huge pages under the memory that evaluating one cluster
// takes. Touching it 4 KiB at a time is a fifth of a short run's time.
func WarmHeap() {
	const size, adviseHugePages = 32 << 20, 14
	// In the other modes, advice changes nothing.
	if mode, _ := os.ReadFile("/sys/kernel/mm/transparent_hugepage/enabled"); bytes.Contains(mode, []byte("[madvise]")) {
		_ = syscall.Madvise(make([]byte, size), adviseHugePages) // without it, the run is only slower
		runtime.GC()                                             // returns the block, advice and all, to the allocator
	}
}
