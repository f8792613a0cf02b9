package hugepages

import (
	"bytes"
	"os"
	"runtime"
	"syscall"
)

// heapSize is what exporting one cluster takes.
const heapSize = 24 << 20

func init() {
	// In the other modes, advice changes nothing.
	if mode, _ := os.ReadFile("/sys/kernel/mm/transparent_hugepage/enabled"); bytes.Contains(mode, []byte("[madvise]")) {
		_ = syscall.Madvise(make([]byte, heapSize), syscall.MADV_HUGEPAGE) // without it, the run is only slower
		runtime.GC()                                                       // returns the block, advice and all, to the allocator
	}
}
