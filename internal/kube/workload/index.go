package workload

import (
	"slices"

	"k8s.io/apimachinery/pkg/labels"
	"k8s.io/apimachinery/pkg/selection"
)

// AnyNamespace searches all namespaces. None can have this name.
const AnyNamespace = "*"

// An Index finds workloads by the labels of their pods, without trying each selector on each.
type Index struct {
	// All are in the order of their members.
	All []*Workload

	// holders is made on the first search.
	holders  map[label][]*Workload
	selected map[Query][]*Workload
}

// A label without a value stands for all with its key, and one without a key for its whole namespace.
type label struct {
	namespace, key, value string
	hasValue              bool
}

// A Query identifies a search. What is computed from a search's result can be kept under it.
type Query struct{ namespace, selector string }

// QueryOf returns the same for selectors that are written alike.
func QueryOf(namespace string, selector labels.Selector) Query {
	return Query{namespace, selector.String()}
}

// Select returns the workloads of a namespace whose pods match. The caller must not change the result.
func (x *Index) Select(namespace string, selector labels.Selector) []*Workload {
	if x.holders == nil {
		x.build()
	}
	query := QueryOf(namespace, selector)
	selected, known := x.selected[query]
	if known {
		return selected
	}
	for _, w := range x.narrowest(namespace, selector, 0) {
		if selector.Matches(w.Labels) {
			selected = append(selected, w)
		}
	}
	x.selected[query] = selected
	return selected
}

// Resembling returns some workloads of a namespace that meet the selector's rarest requirement, or any if none meets one.
func (x *Index) Resembling(namespace string, selector labels.Selector) []*Workload {
	const mostCompared = 32
	if x.holders == nil {
		x.build()
	}
	candidates := x.holders[label{namespace: namespace}]
	if len(candidates) > mostCompared {
		candidates = x.narrowest(namespace, selector, 1)
	}
	return candidates[:min(len(candidates), mostCompared)]
}

// narrowest returns the workloads that meet the one requirement which the fewest do, but at least so many.
func (x *Index) narrowest(namespace string, selector labels.Selector, least int) []*Workload {
	best := x.holders[label{namespace: namespace}]
	requirements, _ := selector.Requirements()
	for _, requirement := range requirements {
		var holders []*Workload
		switch values := requirement.ValuesUnsorted(); {
		case requirement.Operator() == selection.NotIn || requirement.Operator() == selection.DoesNotExist:
			continue
		case len(values) == 0:
			holders = x.holders[label{namespace: namespace, key: requirement.Key()}]
		case len(values) == 1:
			holders = x.holders[label{namespace, requirement.Key(), values[0], true}]
		default:
			for value := range requirement.Values() {
				holders = append(holders, x.holders[label{namespace, requirement.Key(), value, true}]...)
			}
			slices.SortFunc(holders, func(a, b *Workload) int { return a.Member - b.Member })
		}
		if least <= len(holders) && len(holders) < len(best) {
			best = holders
		}
	}
	return best
}

func (x *Index) build() {
	x.holders, x.selected = map[label][]*Workload{}, map[Query][]*Workload{}
	for _, w := range x.All {
		hold := func(l label) { x.holders[l] = append(x.holders[l], w) }
		for _, namespace := range []string{w.ID.Namespace, AnyNamespace} {
			hold(label{namespace: namespace})
			for key := range w.Labels {
				hold(label{namespace: namespace, key: key})
				hold(label{namespace, key, w.Labels.Get(key), true})
			}
		}
	}
}
