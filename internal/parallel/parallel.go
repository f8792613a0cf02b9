// Package parallel spreads numbered jobs over the processors.
//
// A goroutine takes job after job, in order. One for each job would have to
// grow anew the deep stack that CUE needs.
package parallel

import (
	"runtime"
	"sync/atomic"

	"golang.org/x/sync/errgroup"
)

// Each calls work for each index below count, until one fails.
func Each(count int, work func(index int) error) error {
	return EachWith(count, func(index int, _ *struct{}) error { return work(index) })
}

// EachWith is [Each] with a value that the jobs of one goroutine can reuse.
func EachWith[T any](count int, work func(index int, reused *T) error) error {
	var workers errgroup.Group
	var next atomic.Int64
	for range min(count, runtime.GOMAXPROCS(0)) {
		workers.Go(func() error {
			var reused T
			for i := int(next.Add(1)) - 1; i < count; i = int(next.Add(1)) - 1 {
				if err := work(i, &reused); err != nil {
					next.Store(int64(count))
					return err
				}
			}
			return nil
		})
	}
	return workers.Wait()
}
