package hugepages

import (
	"bytes"
	"math"
	"os"
	"runtime"
	"syscall"
)

const (
	hugePage = 2 << 20
	// heapSize is what a large run takes. Only the pages that a run touches cost memory.
	heapSize = 128 * hugePage
)

// head stays unused, so that the heap goes on in a huge page that is advised as a whole. Go next collects
// at twice the live heap, so its size also spares the libraries a collection while they start.
var head []byte

// Allocating the large block starts a collection, which returns it, advice and all, to the allocator.
// On one processor, that collection gets no turn until the block is garbage. If any of this fails,
// the run is only slower.
func init() {
	if needsAdvice() && !isAddressSpaceLimited() {
		defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(1))
		head = make([]byte, 4*hugePage)
		_ = syscall.Madvise(head, syscall.MADV_HUGEPAGE)
		_ = syscall.Madvise(make([]byte, heapSize), syscall.MADV_HUGEPAGE)
	}
}

// needsAdvice is false where Linux gives huge pages always, or never.
func needsAdvice() bool {
	mode, _ := os.ReadFile("/sys/kernel/mm/transparent_hugepage/enabled")
	return bytes.Contains(mode, []byte("[madvise]"))
}

func isAddressSpaceLimited() bool {
	var limit syscall.Rlimit
	return syscall.Getrlimit(syscall.RLIMIT_AS, &limit) == nil && limit.Cur != math.MaxUint64
}
