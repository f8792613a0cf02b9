package diff

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"addgen.dev/addgen/internal/diag"
	"addgen.dev/addgen/internal/kube"
)

// A Report is the changes to a fleet.
type Report struct {
	// Groups come most disruptive first, then in apply order.
	Groups []Group
	// Clusters counts the current clusters, and Unchanged those without a change.
	Clusters, Unchanged int
	// Added and Gone name the clusters that only one side has.
	Added, Gone []string
}

// A Group is one change and the clusters to which it happens.
type Group struct {
	*Change
	Clusters []string
	// ByName is set if the change has a placeholder for each cluster's own name.
	ByName bool
}

func (r *Report) group(outcomes []outcome) {
	// Clusters mostly share the change itself, which spares encoding it.
	byPointer, byContent := map[*Change]int{}, map[string]int{}
	for i, o := range outcomes {
		if o.changes == nil && i < r.Clusters {
			r.Unchanged++
		}
		for _, change := range o.changes {
			index, known := byPointer[change]
			if !known {
				content := change.content()
				if index, known = byContent[content]; !known {
					index = len(r.Groups)
					r.Groups = append(r.Groups, Group{Change: change})
				}
				byPointer[change], byContent[content] = index, index
			}
			r.Groups[index].Clusters = append(r.Groups[index].Clusters, o.cluster)
		}
	}
	r.Groups = groupByName(r.Groups)
	slices.SortStableFunc(r.Groups, func(a, b Group) int {
		return cmp.Or(
			cmp.Compare(slices.Index(Actions(), a.Action), slices.Index(Actions(), b.Action)),
			kube.CompareApplyOrder(a.ID, b.ID),
		)
	})
}

// isFleet reports whether the report has to say which clusters a change is for.
func (r *Report) isFleet() bool { return r.Clusters+len(r.Gone) > 1 }

// oneSided is the set of the clusters that are added or gone.
func (r *Report) oneSided() map[string]bool {
	set := map[string]bool{}
	for _, name := range slices.Concat(r.Added, r.Gone) {
		set[name] = true
	}
	return set
}

// summary is the report in one line. quote makes a name safe for the format.
func (r *Report) summary(quote func(string) string) string {
	if !r.isFleet() {
		return r.countActions()
	}
	phrases := []string{diag.Count(r.Unchanged, "cluster") + " unchanged"}
	if len(r.Added) > 0 {
		phrases = append(phrases, fmt.Sprintf("%d added (%s)", len(r.Added), abridge(r.Added, 3, quote)))
	}
	if len(r.Gone) > 0 {
		phrases = append(phrases, fmt.Sprintf("%d gone (%s)", len(r.Gone), abridge(r.Gone, 3, quote)))
	}
	return strings.Join(append(phrases, r.countClusters(quote)...), "; ")
}

func (r *Report) countActions() string {
	var phrases []string
	for _, action := range Actions() {
		if groups := slices.DeleteFunc(slices.Clone(r.Groups), func(g Group) bool { return g.Action != action }); len(groups) > 0 {
			phrases = append(phrases, fmt.Sprintf("%d to %s", len(groups), action))
		}
	}
	return cmp.Or(strings.Join(phrases, ", "), "no changes")
}

// countClusters says, for each action, how many of the clusters that stay have it, and for what.
func (r *Report) countClusters(quote func(string) string) []string {
	oneSided := r.oneSided()
	var phrases []string
	for _, action := range Actions() {
		clusters, named := map[string]bool{}, map[string]bool{}
		var names []string
		for _, group := range r.Groups {
			for _, cluster := range group.Clusters {
				if group.Action != action || oneSided[cluster] {
					continue
				}
				clusters[cluster] = true
				if !named[group.ID.Name] {
					named[group.ID.Name] = true
					names = append(names, group.ID.Name)
				}
			}
		}
		if len(names) > 0 {
			verb := string(action)
			if len(clusters) == 1 {
				verb += "s"
			}
			phrases = append(phrases, fmt.Sprintf("%d %s %s", len(clusters), verb, abridge(names, 3, quote)))
		}
	}
	return phrases
}

// abridge lists at most limit names.
func abridge(names []string, limit int, quote func(string) string) string {
	var shown []string
	for _, name := range names[:min(len(names), limit)] {
		shown = append(shown, quote(name))
	}
	if more := len(names) - limit; more > 0 {
		return fmt.Sprintf("%s and %d more", strings.Join(shown, ", "), more)
	}
	return strings.Join(shown, ", ")
}
