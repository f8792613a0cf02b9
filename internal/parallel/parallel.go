// Package parallel spreads numbered jobs over the processors.
//
// A goroutine takes job after job, in order, and the caller's is one of them. A
// goroutine for each job would have to grow anew the deep stack that CUE needs.
package parallel

import (
	"cmp"
	"runtime"
	"sync"
	"sync/atomic"

	"golang.org/x/sync/errgroup"
)

// Do calls work for each index below count.
func Do(count int, work func(index int)) {
	_ = Each(count, func(index int) error { // nothing fails
		work(index)
		return nil
	})
}

// Each calls work for each index below count, until one fails.
func Each(count int, work func(index int) error) error {
	return EachWith(count, func(index int, _ *struct{}) error { return work(index) })
}

// EachWith is [Each] with a value that the jobs of one goroutine can reuse.
func EachWith[T any](count int, work func(index int, reused *T) error) error {
	var next atomic.Int64
	takeJobs := func() error {
		var reused T
		for i := int(next.Add(1)) - 1; i < count; i = int(next.Add(1)) - 1 {
			if err := work(i, &reused); err != nil {
				next.Store(int64(count))
				return err
			}
		}
		return nil
	}
	var others errgroup.Group
	for range min(count, runtime.GOMAXPROCS(0)) - 1 {
		others.Go(takeJobs)
	}
	return cmp.Or(takeJobs(), others.Wait())
}

// Stages takes each item through the stages in turn. Every item starts a stage before
// any starts the next, so short last stages keep the processors busy to the end.
func Stages[T any](items []T, stages ...func(T)) {
	jobs := make([]func(), 0, len(items)*len(stages))
	for _, stage := range stages {
		for _, item := range items {
			previous := len(jobs) - len(items)
			jobs = append(jobs, sync.OnceFunc(func() {
				if previous >= 0 {
					jobs[previous]()
				}
				stage(item)
			}))
		}
	}
	Do(len(jobs), func(i int) { jobs[i]() })
}
