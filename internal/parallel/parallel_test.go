package parallel

import (
	"errors"
	"runtime"
	"slices"
	"sync/atomic"
	"testing"
)

func TestEachJobRunsOnce(t *testing.T) {
	for _, count := range []int{0, 1, 1000} {
		runs := make([]int, count)
		err := Each(count, func(i int) error {
			runs[i]++
			return nil
		})
		if err != nil || !slices.Equal(runs, slices.Repeat([]int{1}, count)) {
			t.Errorf("%d jobs ran %v times: %v", count, runs, err)
		}
	}
}

func TestAFailureEndsTheWork(t *testing.T) {
	failure := errors.New("failure")
	var started atomic.Int64
	err := Each(100*runtime.GOMAXPROCS(0), func(int) error {
		started.Add(1)
		return failure
	})
	if !errors.Is(err, failure) || started.Load() > int64(runtime.GOMAXPROCS(0)) {
		t.Errorf("started %d jobs: %v", started.Load(), err)
	}
}

func TestAWorkerReusesItsValue(t *testing.T) {
	var fresh atomic.Int64
	err := EachWith(100*runtime.GOMAXPROCS(0), func(_ int, used *bool) error {
		if !*used {
			fresh.Add(1)
		}
		*used = true
		return nil
	})
	if err != nil || fresh.Load() > int64(runtime.GOMAXPROCS(0)) {
		t.Errorf("made %d values: %v", fresh.Load(), err)
	}
}

func TestAnItemGoesThroughTheStagesInTurn(t *testing.T) {
	for _, count := range []int{0, 1, 2, 100} {
		trails := make([]*string, count)
		for i := range trails {
			trails[i] = new("")
		}
		mark := func(letter string) func(*string) {
			return func(trail *string) {
				before := *trail
				runtime.Gosched() // gives a later stage the chance to overtake
				*trail = before + letter
			}
		}
		Stages(trails, mark("a"), mark("b"), mark("c"))
		for i, trail := range trails {
			if *trail != "abc" {
				t.Errorf("item %d of %d went through %q", i, count, *trail)
			}
		}
	}
}
