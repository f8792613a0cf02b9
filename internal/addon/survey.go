package addon

import (
	"slices"

	"addgen.dev/addgen/internal/diag"
	"addgen.dev/addgen/internal/parallel"
)

// An Entry is an addon of a catalog, whether or not it loads.
type Entry struct {
	Name string
	// Addon is nil if there are Faults.
	Addon  *Addon
	Faults []diag.Diagnostic
}

// Survey loads every addon, in parallel, and returns them in order. It leaves
// out the packages of schemas/ that only hold helpers for others.
func (c *Catalog) Survey() []Entry {
	names := c.Names()
	entries := make([]Entry, len(names))
	parallel.Do(len(names), func(i int) {
		addon, faults := c.Addon(names[i])
		entries[i] = Entry{names[i], addon, faults}
	})
	return slices.DeleteFunc(entries, func(e Entry) bool { return e.Addon == nil && c.packages[e.Name].isHelper() })
}

// isHelper reports whether the package is sound CUE with no part of an addon.
func (a *Addon) isHelper() bool {
	a.lock.Lock()
	defer a.lock.Unlock()
	isPart := func(name string) bool { return a.field(name).Exists() }
	return !a.Replaces && a.root.Exists() && a.root.Err() == nil && !slices.ContainsFunc([]string{"Addon", "#Params", "Objects"}, isPart)
}
