//go:build !linux

package limit

import "math"

func freeAddressSpace() uint64 { return math.MaxUint64 }
