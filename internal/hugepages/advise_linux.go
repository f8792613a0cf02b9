package hugepages

import (
	"bytes"
	"os"
	"runtime"
	"syscall"
)

// heapSize is what exporting one cluster takes.
const heapSize = 24 << 20

// Allocating so large a block starts a collection, which returns it, advice and all, to the allocator.
// On one processor, that collection gets no turn until the block is garbage. If any of this fails,
// the run is only slower.
func init() {
	// In the other modes, advice changes nothing.
	if mode, _ := os.ReadFile("/sys/kernel/mm/transparent_hugepage/enabled"); bytes.Contains(mode, []byte("[madvise]")) {
		defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(1))
		_ = syscall.Madvise(make([]byte, heapSize), syscall.MADV_HUGEPAGE)
	}
}
