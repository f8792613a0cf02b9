package limit

import (
	"fmt"
	"os"
	"syscall"
)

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
