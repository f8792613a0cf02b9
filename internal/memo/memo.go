// Package memo remembers the results of pure functions, so that a fleet pays
// once for what its clusters share.
package memo

import "sync"

// A Cache is safe for concurrent use, and its zero value is ready. It forgets
// entries that have not been used lately, so its size is bounded.
type Cache[V any] struct {
	mutex    sync.Mutex
	capacity int
	// charged counts what the recent entries weigh beyond one each.
	charged       int
	recent, older map[string]*entry[V]
}

type entry[V any] struct {
	once  sync.Once
	value V
}

const leastCapacity = 512

// Reserve makes an unused entry outlive at least that many other keys.
func (c *Cache[V]) Reserve(keys int) {
	c.mutex.Lock()
	defer c.mutex.Unlock()
	c.capacity = max(c.capacity, keys)
}

// Charge counts a large new value as that many more keys, so that the cache holds fewer such.
func (c *Cache[V]) Charge(keys int) {
	c.mutex.Lock()
	defer c.mutex.Unlock()
	c.charged += keys
}

// Get returns the value for key, from compute if it has none. Concurrent calls
// with one key compute once.
func (c *Cache[V]) Get(key []byte, compute func() V) V {
	e := c.entry(key)
	e.once.Do(func() { e.value = compute() })
	return e.value
}

func (c *Cache[V]) entry(key []byte) *entry[V] {
	c.mutex.Lock()
	defer c.mutex.Unlock()
	if e := c.recent[string(key)]; e != nil {
		return e
	}
	e := c.older[string(key)]
	if e == nil {
		e = new(entry[V])
	}
	if c.recent == nil || len(c.recent)+c.charged >= max(c.capacity, leastCapacity) {
		c.older, c.recent, c.charged = c.recent, map[string]*entry[V]{}, 0
	}
	c.recent[string(key)] = e
	return e
}
