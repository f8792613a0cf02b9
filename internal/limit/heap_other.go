//go:build !linux

package limit

// WarmHeap does nothing outside Linux.
func WarmHeap() {}

func affordable() uint64 { return Memory }
