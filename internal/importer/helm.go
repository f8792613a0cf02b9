package importer

import (
	"cmp"
	"fmt"
	"slices"

	"addgen.dev/addgen/internal/data"
	"addgen.dev/addgen/internal/diag"
	"addgen.dev/addgen/internal/tree"
)

// charts gives each document to the addon whose chart it configures, and layers those of one chart as Helm does.
func (r *run) charts(documents []*tree.Node, addons []*subject) ([]group, error) {
	var parts []chartValues
	for _, doc := range documents {
		parts = append(parts, r.splitByChart(doc, addons)...)
	}
	var certain []*subject
	for _, part := range parts {
		if len(part.candidates) == 1 {
			certain = append(certain, part.candidates[0])
		}
	}
	var groups []group
	for _, part := range parts {
		addon, err := part.owner(certain, addons)
		if err != nil {
			return nil, err
		}
		if i := slices.IndexFunc(groups, func(g group) bool { return g.addons[0] == addon }); i >= 0 {
			groups[i].values = overlay(groups[i].values, part.values)
		} else {
			groups = append(groups, group{part.values, []*subject{addon}})
		}
	}
	return groups, nil
}

// chartValues are values, and the addons that they fit best.
type chartValues struct {
	values     *tree.Node
	candidates []*subject
}

// splitByChart takes a parent chart's values apart, which have a key for each subchart.
func (r *run) splitByChart(doc *tree.Node, addons []*subject) []chartValues {
	var parts []chartValues
	for _, addon := range addons {
		if values := doc.Get(cmp.Or(addon.chart, addon.name())); values != nil && values.Kind == tree.Map {
			parts = append(parts, chartValues{values, []*subject{addon}})
		}
	}
	switch {
	case parts != nil:
		r.note(Remark, nil, doc.Span, "these are a parent chart's values, and only those under the subcharts' names are read")
		return parts
	case r.Addon != "":
		return []chartValues{{doc, addons}}
	}
	return []chartValues{{doc, bestFits(doc, addons)}}
}

// owner settles a tie in favour of the chart that other files configure.
func (v chartValues) owner(certain, addons []*subject) (*subject, error) {
	fitting := slices.DeleteFunc(slices.Clone(v.candidates), func(s *subject) bool { return !slices.Contains(certain, s) })
	if len(fitting) == 1 {
		return fitting[0], nil
	}
	file := v.values.Span.File()
	if len(v.candidates) == 0 {
		return nil, fmt.Errorf("the keys of %s fit no known chart\nif it is for one, name it with --addon: %s", file, diag.OneOf(namesOf(addons)))
	}
	return nil, fmt.Errorf("%s could hold the values of several charts\nname one with --addon: %s", file, diag.OneOf(namesOf(v.candidates)))
}

func namesOf(addons []*subject) []string {
	names := make([]string, len(addons))
	for i, addon := range addons {
		names[i] = addon.name()
	}
	return names
}

// bestFits returns the addons that know the most of a document's keys, among those that know half its top-level ones.
func bestFits(doc *tree.Node, addons []*subject) []*subject {
	var best []*subject
	most := 0
	for _, addon := range addons {
		keys := addon.knownKeys()
		score, strangers := 0, 0
		for _, field := range doc.Fields {
			path := data.Keys(field.Key)
			if known := keys.Get(field.Key); known != nil && !isOtherMap(field.Node, known) {
				score += 1 + sharedKeys(field.Node, known)
			} else if !isEmpty(field.Node) && !matchesAny(addon.ignores, path) {
				strangers++
			}
		}
		switch {
		case 2*strangers > len(doc.Fields) || score < most:
		case score > most:
			best, most = []*subject{addon}, score
		default:
			best = append(best, addon)
		}
	}
	return best
}

// isOtherMap reports whether two maps under one name have no key in common.
func isOtherMap(values, known *tree.Node) bool {
	return len(values.Fields) > 0 && len(known.Fields) > 0 && sharedKeys(values, known) == 0
}

func sharedKeys(values, known *tree.Node) int {
	count := 0
	for _, field := range values.Fields {
		if below := known.Get(field.Key); below != nil {
			count += 1 + sharedKeys(field.Node, below)
		}
	}
	return count
}
