package main

import (
	"os"
	"syscall"
)

func peakMemory(process *os.ProcessState) int64 {
	return process.SysUsage().(*syscall.Rusage).Maxrss * 1024
}

func ownPeakMemory() int64 {
	var usage syscall.Rusage
	check(syscall.Getrusage(syscall.RUSAGE_SELF, &usage))
	return usage.Maxrss * 1024
}
