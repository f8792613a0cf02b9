package diff

import (
	"cmp"
	"crypto/sha256"
	"fmt"
	"slices"
	"sync"
	"sync/atomic"

	"addgen.dev/addgen/internal/kube"
	"addgen.dev/addgen/internal/memo"
)

// A Cluster is the new state of one cluster.
type Cluster struct {
	Name    string
	Version kube.Version
	Objects []Object
}

// An Object is a new object.
type Object struct {
	ID      kube.ID
	Addon   string
	Content kube.Object
	// YAML is the encoding that an export would write.
	YAML []byte
}

// Options say what a diff was asked for.
type Options struct {
	// Addons, if any, are the only ones whose exported objects count as deleted.
	Addons []string
	// Gone, if set, is given the exported clusters that are not in this run, if
	// any, and returns those that no longer exist.
	Gone func(unread []string) ([]string, error)
}

// A Comparison takes clusters one by one and keeps only their changes, so that a large fleet fits in memory.
type Comparison struct {
	baseline *Baseline
	options  Options

	sightings memo.Cache[*atomic.Bool]
	documents memo.Cache[document]
	changes   memo.Cache[*Change]

	mutex    sync.Mutex
	outcomes []outcome
}

// An outcome is the changes to one cluster, or why its old objects cannot be read.
type outcome struct {
	cluster string
	changes []*Change
	err     error
}

// Compare starts a comparison with the baseline.
func (b *Baseline) Compare(options Options) *Comparison {
	return &Comparison{baseline: b, options: options}
}

// Add compares a cluster. It is safe for concurrent use, and leaves errors to [Comparison.Report].
func (c *Comparison) Add(cluster Cluster) {
	changes, err := c.compare(cluster)
	c.mutex.Lock()
	defer c.mutex.Unlock()
	c.outcomes = append(c.outcomes, outcome{cluster.Name, changes, err})
}

// Report ends the comparison. It is the same in whatever order the clusters were added.
func (c *Comparison) Report() (*Report, error) {
	slices.SortFunc(c.outcomes, func(a, b outcome) int { return cmp.Compare(a.cluster, b.cluster) })
	names := make([]string, len(c.outcomes))
	for i, o := range c.outcomes {
		names[i] = o.cluster
	}
	added, err := c.baseline.added(names)
	if err != nil {
		return nil, err
	}
	report := &Report{Clusters: len(names), Added: added}
	if c.options.Gone != nil {
		if unread := c.baseline.unread(names); len(unread) > 0 {
			if report.Gone, err = c.options.Gone(unread); err != nil {
				return nil, err
			}
		}
	}
	for _, name := range report.Gone {
		c.Add(Cluster{Name: name})
	}
	for _, o := range c.outcomes {
		if o.err != nil {
			return nil, o.err
		}
	}
	report.group(c.outcomes)
	return report, nil
}

func (c *Comparison) compare(cluster Cluster) ([]*Change, error) {
	files, err := c.baseline.filesOf(cluster.Name)
	if err != nil {
		return nil, err
	}
	old, err := c.oldObjects(files, cluster.Objects)
	if err != nil {
		return nil, err
	}
	matches, unmatched, err := match(old, cluster.Objects)
	if err != nil {
		return nil, err
	}
	var changes []*Change
	for i, object := range cluster.Objects {
		if change := c.change(matches[i], object, cluster.Version); change != nil {
			changes = append(changes, change)
		}
	}
	for _, object := range unmatched {
		if !object.isKept && !IsByProduct(object.id, object.content) {
			changes = append(changes, deleted(*object))
		}
	}
	return changes, nil
}

// change compares each distinct pair once.
func (c *Comparison) change(old *oldObject, object Object, version kube.Version) *Change {
	oldKey := ""
	if old != nil {
		if oldKey = old.key; oldKey == "" {
			return nil
		}
	}
	key := fmt.Appendf(nil, "%s %s %d %x", oldKey, object.Addon, version.Minor, sha256.Sum256(object.YAML))
	return c.changes.Get(key, func() *Change {
		if old == nil {
			return created(object)
		}
		return pair{before: old.content, after: object.Content, id: object.ID, addon: object.Addon, version: version}.change()
	})
}
