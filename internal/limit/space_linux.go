package limit

import (
	"fmt"
	"math"
	"os"
	"syscall"
)

// freeAddressSpace returns how much more the process may map under `ulimit -v`.
func freeAddressSpace() uint64 {
	var limit syscall.Rlimit
	if syscall.Getrlimit(syscall.RLIMIT_AS, &limit) != nil {
		return math.MaxUint64
	}
	var pages uint64
	if statm, err := os.ReadFile("/proc/self/statm"); err == nil {
		_, _ = fmt.Sscan(string(statm), &pages) // unknown counts as none
	}
	return limit.Cur - min(limit.Cur, pages*uint64(os.Getpagesize()))
}
