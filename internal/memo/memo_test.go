package memo

import (
	"fmt"
	"sync"
	"sync/atomic"
	"testing"
)

func TestConcurrentCallsComputeOnce(t *testing.T) {
	var cache Cache[int64]
	var computed atomic.Int64
	var callers sync.WaitGroup
	for range 16 {
		callers.Go(func() {
			if got := cache.Get([]byte("key"), func() int64 { return computed.Add(1) }); got != 1 {
				t.Errorf("got the result of computation %d", got)
			}
		})
	}
	callers.Wait()
}

func TestOnlyUnusedEntriesAreForgotten(t *testing.T) {
	const capacity = 2 * leastCapacity
	var cache Cache[int]
	cache.Reserve(capacity)
	computed := map[string]int{}
	get := func(key string) int {
		return cache.Get([]byte(key), func() int {
			computed[key]++
			return computed[key]
		})
	}
	get("unused")
	for i := range 4 * capacity {
		if i%capacity == 0 {
			get("used")
		}
		get(fmt.Sprint(i))
	}
	if used, unused := get("used"), get("unused"); used != 1 || unused != 2 {
		t.Errorf("computed the used entry %d times and the unused one %d, want 1 and 2", used, unused)
	}
}

func TestLargeEntriesAreForgottenSooner(t *testing.T) {
	var cache Cache[int]
	for i, key := range []string{"a", "b", "c", "a"} {
		got := cache.Get([]byte(key), func() int {
			cache.Charge(leastCapacity)
			return i
		})
		if got != i {
			t.Errorf("%s is still that of call %d", key, got)
		}
	}
}
