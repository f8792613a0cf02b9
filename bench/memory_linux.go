package main

import (
	"os"
	"syscall"
)

func peakMemory(process *os.ProcessState) int64 {
	return process.SysUsage().(*syscall.Rusage).Maxrss * 1024
}
