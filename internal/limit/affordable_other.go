//go:build !linux

package limit

func affordable() uint64 { return Memory }
