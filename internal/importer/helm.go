package importer

import (
	"cmp"
	"fmt"
	"slices"

	"addgen.dev/addgen/internal/data"
	"addgen.dev/addgen/internal/diag"
	"addgen.dev/addgen/internal/tree"
)

// chartValues are one file's values for one chart.
type chartValues struct {
	values *tree.Node
	// addon is nil if the keys do not tell.
	addon *subject
	// key is where a parent chart holds them, if one does.
	key string
}

// charts gives each document to the addon whose chart it configures, and layers those of one chart as Helm does.
func (r *run) charts(documents []*tree.Node, addons []*subject) ([]group, error) {
	var parts []chartValues
	var parent *tree.Node
	for _, doc := range documents {
		if textOf(doc.Get("apiVersion")) != "" && textOf(doc.Get("kind")) != "" {
			return nil, invalid(diag.WrongType, doc.Span, "the file holds a Kubernetes object, not a chart's values",
				"`helm get values RELEASE -o yaml` prints those of a release")
		}
		addon := markedBy(doc, addons)
		if r.Addon != "" {
			addon = addons[0]
		}
		subcharts := subchartsIn(doc, addons, addon == nil)
		if subcharts == nil {
			parts = append(parts, chartValues{values: doc, addon: addon})
			continue
		}
		parts, parent = append(parts, subcharts...), overlay(parent, doc)
	}
	layered, err := r.layerByChart(parts, addons)
	if err != nil {
		return nil, err
	}
	if parent != nil {
		r.noteParent(parent, parts)
	}
	var groups []group
	for _, chart := range layered {
		if chart.key == "" || r.isSubchartOn(&chart) {
			groups = append(groups, group{chart.values, []*subject{chart.addon}})
		}
	}
	return groups, nil
}

// subchartsIn returns the values that a parent chart holds under the addons' charts' names, or under aliases too.
func subchartsIn(doc *tree.Node, addons []*subject, aliases bool) []chartValues {
	var parts []chartValues
	for _, field := range doc.Fields {
		i := slices.IndexFunc(addons, func(s *subject) bool { return cmp.Or(s.chart, s.name()) == field.Key })
		switch {
		case field.Node.Kind != tree.Map:
		case i >= 0 && (!aliases || addons[i].knowsMostOf(field.Node)):
			parts = append(parts, chartValues{field.Node, addons[i], field.Key})
		case aliases:
			if addon := markedBy(field.Node, addons); addon != nil && addon.strangersIn(field.Node) == 0 {
				parts = append(parts, chartValues{field.Node, addon, field.Key})
			}
		}
	}
	return parts
}

// layerByChart merges the values of each chart.
func (r *run) layerByChart(parts []chartValues, addons []*subject) ([]chartValues, error) {
	var layered []chartValues
	for _, part := range parts {
		if part.addon == nil {
			var err error
			if part.addon, err = r.companionOf(part.values, parts, addons); err != nil {
				return nil, err
			}
		}
		switch i := slices.IndexFunc(layered, func(other chartValues) bool { return other.addon == part.addon }); {
		case i < 0:
			layered = append(layered, part)
		case part.key != "" && layered[i].key != "" && part.key != layered[i].key:
			return nil, invalid(diag.DuplicateKey, part.values.Span,
				fmt.Sprintf("%s and %s are two releases of %s, and an instance holds one", layered[i].key, part.key, part.addon.name()), "import each on its own")
		default:
			layered[i].values, layered[i].key = overlay(layered[i].values, part.values), cmp.Or(layered[i].key, part.key)
		}
	}
	return layered, nil
}

// companionOf places values that have no mark: with the one chart of the other files that knows all their keys.
func (r *run) companionOf(values *tree.Node, parts []chartValues, addons []*subject) (*subject, error) {
	fitting := slices.DeleteFunc(slices.Clone(addons), func(s *subject) bool { return s.strangersIn(values) > 0 })
	others := slices.DeleteFunc(slices.Clone(fitting), func(s *subject) bool {
		return !slices.ContainsFunc(parts, func(part chartValues) bool { return part.addon == s && part.key == "" })
	})
	const orNew = "for a chart that addgen lacks, run `addgen new NAME --chart CHART` first"
	switch file := values.Span.File(); {
	case len(others) == 1:
		r.note(Remark, others[0].root, diag.Span{}, file+" is taken to be for the same release as the other files")
		return others[0], nil
	case len(fitting) == 0:
		return nil, fmt.Errorf("the keys of %s fit no known chart\nif it is for one, name it with --addon: %s\n%s", file, diag.OneOf(namesOf(addons)), orNew)
	default:
		return nil, fmt.Errorf("%s could hold the values of several charts\nname one with --addon: %s\n%s", file, diag.OneOf(namesOf(fitting)), orNew)
	}
}

func namesOf(addons []*subject) []string {
	names := make([]string, len(addons))
	for i, addon := range addons {
		names[i] = addon.name()
	}
	return names
}

// isSubchartOn reads and removes the switch that parent charts have by convention.
func (r *run) isSubchartOn(chart *chartValues) bool {
	flag := chart.values.Get("enabled")
	on, isFlag := boolean(textOf(flag))
	if !isFlag {
		return true
	}
	rest := *chart.values
	rest.Fields = slices.DeleteFunc(slices.Clone(rest.Fields), func(field tree.Field) bool { return field.Key == "enabled" })
	chart.values = &rest
	if !on {
		r.note(Remark, nil, flag.Span, chart.addon.name()+" is left out, as its subchart is off")
	}
	return on
}

// noteParent accounts for the keys of a parent chart that hold no addon's values.
func (r *run) noteParent(parent *tree.Node, parts []chartValues) {
	r.note(Remark, nil, parent.Span, "these are a parent chart's values, and only those under the subcharts' names are read")
	for _, field := range parent.Fields {
		one := setting{data.Keys(field.Key), field.Node}
		switch {
		case field.Key == "tags" && slices.ContainsFunc(field.Node.Fields, func(tag tree.Field) bool { return isFalse(tag.Node) }):
			r.lose(nil, []setting{one}, "only the parent's Chart.yaml says which subcharts a tag turns off; remove those")
		case r.Addon != "" || field.Node.Kind != tree.Map || isFalse(field.Node.Get("enabled")) || field.Key == "global" || field.Key == "tags":
		case !slices.ContainsFunc(parts, func(part chartValues) bool { return part.key == field.Key }):
			r.note(NotImported, nil, one.span(), fmt.Sprintf("%s: if it is a subchart, add it with `addgen new %[1]s --chart CHART`", field.Key))
		}
	}
}

func isFalse(node *tree.Node) bool {
	value, isFlag := boolean(textOf(node))
	return isFlag && !value
}
