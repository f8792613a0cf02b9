package validate

import (
	"fmt"
	"slices"
	"strings"

	"addgen.dev/addgen/internal/diag"
)

// names finds, among any number of names, the few that a misspelled one may stand for. A nil one has none.
type names struct {
	// forward is sorted on the first search, and backward then holds the same names, each reversed.
	forward, backward []string
}

// An index holds names by some key.
type index[K comparable] map[K]*names

func (x index[K]) add(key K, name string) {
	if x[key] == nil {
		x[key] = &names{}
	}
	x[key].add(name)
}

func (n *names) add(name string) { n.forward, n.backward = append(n.forward, name), nil }

func (n *names) sort() {
	if n.backward != nil {
		return
	}
	slices.Sort(n.forward)
	n.forward = slices.Compact(n.forward)
	for _, name := range n.forward {
		n.backward = append(n.backward, reversed(name))
	}
	slices.Sort(n.backward)
}

// around returns the names that start or end most like the given one. A misspelling leaves one of its ends intact.
func (n *names) around(name string) []string {
	const eachSide = 6
	if n == nil {
		return nil
	}
	if n.sort(); len(n.forward) <= 4*eachSide {
		return n.forward
	}
	window := func(sorted []string, name string) []string {
		i, _ := slices.BinarySearch(sorted, name)
		return sorted[max(i-eachSide, 0):min(i+eachSide, len(sorted))]
	}
	near := slices.Clone(window(n.forward, name))
	for _, name := range window(n.backward, reversed(name)) {
		near = append(near, reversed(name))
	}
	return near
}

// String lists the first few names.
func (n *names) String() string {
	const mostListed = 12
	if n.sort(); len(n.forward) > mostListed {
		return fmt.Sprintf("%s and %d more", strings.Join(n.forward[:mostListed-2], ", "), len(n.forward)-mostListed+2)
	}
	return diag.AllOf(n.forward)
}

func reversed(text string) string {
	bytes := []byte(text)
	slices.Reverse(bytes)
	return string(bytes)
}
