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

// entries folds the objects that come or go with a whole cluster into an entry
// for each addon, since they would bury the changes to the clusters that stay.
func (r *Report) entries() []entry {
	type key struct {
		action          Action
		addon, clusters string
	}
	oneSided, folded := r.oneSided(), map[key]int{}
	var entries []entry
	for _, group := range r.Groups {
		if r.isFleet() && !slices.ContainsFunc(group.Clusters, func(name string) bool { return !oneSided[name] }) {
			k := key{group.Action, group.Addon, strings.Join(group.Clusters, " ")}
			if i, found := folded[k]; found {
				entries[i].Change = &Change{Action: group.Action, Addon: group.Addon}
				entries[i].objects++
				continue
			}
			folded[k] = len(entries)
		}
		entries = append(entries, entry{group, 1})
	}
	return entries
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
