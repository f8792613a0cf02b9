package diff

import (
	"slices"
	"strings"

	"addgen.dev/addgen/internal/diag"
	"addgen.dev/addgen/internal/kube"
)

// shownClusters is how many of a group's clusters are named outside JSON.
const shownClusters = 8

// An entry is one paragraph of a report for people.
type entry struct {
	Group
	// objects counts the groups that it stands for.
	objects int
}

// entries folds what would bury the other changes into an entry for each addon: the objects
// that come or go with a whole cluster, and those that only get the labels of a new release.
func (r *Report) entries() []entry {
	type key struct {
		action                 Action
		addon, clusters, lines string
	}
	oneSided, folded := r.oneSided(), map[key]int{}
	var entries []entry
	for _, group := range r.Groups {
		var shared []Field
		if group.onlyRelabels() {
			shared = group.Fields
		}
		if shared != nil || r.isFleet() && !slices.ContainsFunc(group.Clusters, func(name string) bool { return !oneSided[name] }) {
			change := &Change{Action: group.Action, Addon: group.Addon, Fields: shared}
			k := key{group.Action, group.Addon, strings.Join(group.Clusters, " "), strings.Join(change.lines(), "\n")}
			if i, found := folded[k]; found {
				entries[i].Change = change
				entries[i].objects++
				continue
			}
			folded[k] = len(entries)
		}
		entries = append(entries, entry{group, 1})
	}
	return entries
}

// releaseLabels are those in which charts stamp their version on every object.
var releaseLabels = []string{"helm.sh/chart", "chart", "app.kubernetes.io/version"}

func (c *Change) onlyRelabels() bool {
	isOther := func(f Field) bool {
		return !slices.ContainsFunc(releaseLabels, func(label string) bool { return f.under("metadata", "labels", label) })
	}
	return c.Action == Update && len(c.Fields) > 0 && len(c.Steps) == 0 && !slices.ContainsFunc(c.Fields, isOther)
}

// subject names an entry's objects, addon and clusters.
func (r *Report) subject(e entry, quote func(string) string) string {
	subject := diag.Count(e.objects, "object")
	if e.objects == 1 {
		subject = quote(describe(e.ID))
	}
	if e.Addon != "" {
		subject += " of " + quote(e.Addon)
	}
	if r.isFleet() {
		subject += " in " + abridge(e.Clusters, shownClusters, quote)
	}
	return subject
}

func describe(id kube.ID) string {
	return id.Kind + " " + strings.TrimPrefix(id.Namespace+"/", "/") + id.Name
}
