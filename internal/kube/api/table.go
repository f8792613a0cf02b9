// Package api knows the built-in kinds of Kubernetes: which release serves
// each, and the names, types and list keys of their fields.
//
// Two generated tables cover all releases. Each is text: blocks sorted by their
// headings, with a row a line. A row has a name, a type and name=value
// attributes, of which since and until bound the minor releases that it holds for.
// A block is found by binary search, so a run decodes only the types that it meets.
package api

import (
	_ "embed"
	"iter"
	"sort"
	"strconv"
	"strings"

	"addgen.dev/addgen/internal/kube"
)

//go:generate go run ./gen

// Oldest and Newest are the releases whose types the tables hold. A cluster
// outside them is checked with the fields of the nearer one.
var (
	Oldest = kube.Version{Minor: 20}
	Newest = kube.Version{Minor: 38}
)

var (
	//go:embed kinds.txt
	kindTable table
	//go:embed types.txt
	typeTable table
)

type table string

const blockStart = "\n\n"

// block returns the rows under a heading, or "".
func (t table) block(heading string) string {
	after := func(offset int) string {
		_, rest, _ := strings.Cut(string(t[offset:]), blockStart)
		return rest
	}
	offset := sort.Search(len(t), func(offset int) bool {
		found, _, _ := strings.Cut(after(offset), "\n")
		return found == "" || found >= heading
	})
	found, rest, _ := strings.Cut(after(offset), "\n")
	if found != heading || !strings.HasPrefix(rest, "\t") {
		return ""
	}
	rows, _, _ := strings.Cut(rest, blockStart)
	return rows
}

// headings yields the heading of every block.
func (t table) headings() iter.Seq[string] {
	return func(yield func(string) bool) {
		_, blocks, _ := strings.Cut(string(t), blockStart)
		for block := range strings.SplitSeq(blocks, blockStart) {
			if heading, _, _ := strings.Cut(block, "\n"); !yield(heading) {
				return
			}
		}
	}
}

// A row is a line of a block.
type row struct {
	name, typ string
	// attributes has a space before each name=value.
	attributes string
}

func parseRow(line string) row {
	line = strings.TrimSpace(line)
	var r row
	if equals := strings.IndexByte(line, '='); equals >= 0 {
		start := strings.LastIndexByte(line[:equals], ' ')
		line, r.attributes = line[:start], line[start:]
	}
	r.name, r.typ, _ = strings.Cut(line, " ")
	return r
}

// attribute returns the value after a prefix such as " since=".
func (r row) attribute(prefix string) (string, bool) {
	_, rest, found := strings.Cut(r.attributes, prefix)
	value, _, _ := strings.Cut(rest, " ")
	return value, found
}

func (r row) minor(prefix string) int {
	text, found := r.attribute(prefix)
	if !found {
		return 0
	}
	minor, _ := strconv.Atoi(text) // generated
	return minor
}

func (r row) lifetime() Lifetime { return Lifetime{r.minor(" since="), r.minor(" until=")} }

// A Lifetime runs from the minor release Since up to, but not including, Until. Zero leaves an end open.
type Lifetime struct{ Since, Until int }

// Includes reports whether the version falls in the lifetime.
func (l Lifetime) Includes(version kube.Version) bool {
	return l.Since <= version.Minor && (l.Until == 0 || version.Minor < l.Until)
}
