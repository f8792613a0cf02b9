package schedule

import (
	"fmt"
	"slices"
	"strconv"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/component-helpers/scheduling/corev1/nodeaffinity"

	"addgen.dev/addgen/internal/data"
	"addgen.dev/addgen/internal/diag"
)

const requiredTerms = "requiredDuringSchedulingIgnoredDuringExecution"

// A demand is one thing that a pod asks of a node's labels.
type demand struct {
	corev1.NodeSelectorRequirement
	path     data.Path
	selector *nodeaffinity.LazyErrorNodeSelector
}

// A term is met by a node that meets all its demands.
type term []demand

// A selection is a nodeSelector joined with each term of the required node affinity. A node must meet one.
type selection []term

// nodeName is the key of demands on a node's name, which is often, but not always, its host name.
const nodeName = "metadata.name"

func newDemand(requirement corev1.NodeSelectorRequirement, path data.Path) (demand, error) {
	asked := requirement
	if asked.Key == nodeName { // a name can be longer than a label's value
		asked.Operator, asked.Values = corev1.NodeSelectorOpExists, nil
	}
	selector := &corev1.NodeSelector{NodeSelectorTerms: []corev1.NodeSelectorTerm{{MatchExpressions: []corev1.NodeSelectorRequirement{asked}}}}
	d := demand{requirement, path, nodeaffinity.NewLazyErrorNodeSelector(selector)}
	_, err := d.selector.Match(&corev1.Node{})
	return d, err
}

// selectionOf reports false for malformed terms, which are the rules' to report.
func selectionOf(spec *placement, path data.Path) (s selection, ok bool) {
	ok = true
	add := func(t term, requirement corev1.NodeSelectorRequirement, at data.Path) term {
		d, err := newDemand(requirement, at)
		ok = ok && err == nil
		return append(slices.Clip(t), d)
	}
	var common term
	for _, key := range data.SortedKeys(spec.NodeSelector) {
		requirement := corev1.NodeSelectorRequirement{Key: key, Operator: corev1.NodeSelectorOpIn, Values: []string{spec.NodeSelector[key]}}
		common = add(common, requirement, path.Key("nodeSelector", key))
	}
	if spec.Affinity == nil || spec.Affinity.NodeAffinity == nil || spec.Affinity.NodeAffinity.RequiredDuringSchedulingIgnoredDuringExecution == nil {
		return selection{common}, ok
	}
	for i, written := range spec.Affinity.NodeAffinity.RequiredDuringSchedulingIgnoredDuringExecution.NodeSelectorTerms {
		t, at := common, termsPath(path).Index(i)
		for j, requirement := range written.MatchExpressions {
			t = add(t, requirement, at.Key("matchExpressions").Index(j))
		}
		for j, requirement := range written.MatchFields {
			t = add(t, requirement, at.Key("matchFields").Index(j))
		}
		if len(t) > len(common) { // an empty term matches no node
			s = append(s, t)
		}
	}
	return s, ok
}

func termsPath(spec data.Path) data.Path {
	return spec.Key("affinity", "nodeAffinity", requiredTerms, "nodeSelectorTerms")
}

func (d demand) matches(labels map[string]string) bool {
	var node corev1.Node
	node.Labels = labels
	matches, _ := d.selector.Match(&node) // newDemand has seen any error
	return matches || d.Key == nodeName
}

// isUndecided reports whether the demand picks among nodes by names that the facts do not give.
func (d demand) isUndecided(group *nodeGroup) bool {
	return d.Key == nodeName || d.Key == corev1.LabelHostname && !group.named && len(d.Values) > 0
}

func (d demand) admits(group *nodeGroup) bool {
	return d.isUndecided(group) || d.matches(group.node.Labels)
}

func (s selection) admits(group *nodeGroup) bool {
	return slices.ContainsFunc(s, func(t term) bool {
		return !slices.ContainsFunc(t, func(d demand) bool { return !d.admits(group) })
	})
}

func (s selection) isUndecided(group *nodeGroup) bool {
	return slices.ContainsFunc(slices.Concat(s...), func(d demand) bool { return d.isUndecided(group) })
}

// contradiction returns the demands on one key that no node can meet at once, or nil.
func (t term) contradiction() term {
	for i, d := range t {
		onKey := filter(t[:i+1], func(other demand) bool { return other.Key == d.Key })
		if len(onKey) > 1 && !slices.ContainsFunc(onKey.witnesses(), onKey.matches) {
			return onKey
		}
	}
	return nil
}

func (t term) isPossible() bool { return t.contradiction() == nil }

func (t term) matches(labels map[string]string) bool {
	return !slices.ContainsFunc(t, func(d demand) bool { return !d.matches(labels) })
}

// witnesses returns labels of which some meet demands on one key, if any can: the key
// absent, a value that no demand names, each that one names, and the numbers next to those.
func (t term) witnesses() []map[string]string {
	key := t[0].Key
	all := []map[string]string{nil, {key: "?"}}
	for _, d := range t {
		for _, value := range d.Values {
			all = append(all, map[string]string{key: value})
			if number, err := strconv.Atoi(value); err == nil {
				all = append(all, map[string]string{key: strconv.Itoa(number + 1)}, map[string]string{key: strconv.Itoa(number - 1)})
			}
		}
	}
	return all
}

// controlPlaneDemand returns the index of a demand that only a control-plane node meets, or -1.
func (t term) controlPlaneDemand() int {
	return slices.IndexFunc(t, func(d demand) bool {
		return (d.Key == "node-role.kubernetes.io/control-plane" || d.Key == "node-role.kubernetes.io/master") && !d.matches(nil)
	})
}

func (t term) allowsWorkers() bool { return t.controlPlaneDemand() < 0 }

// namedDomains returns how many values of a topology key the selection leaves, or unlimited.
func (s selection) namedDomains(key string) int {
	names := map[[2]string]bool{}
	for _, t := range s {
		i := slices.IndexFunc(t, func(d demand) bool {
			return d.Operator == corev1.NodeSelectorOpIn && (d.Key == key || d.Key == nodeName && key == corev1.LabelHostname)
		})
		if i < 0 {
			return unlimited
		}
		for _, value := range t[i].Values {
			names[[2]string{t[i].Key, value}] = true
		}
	}
	return len(names)
}

func (s selection) paths() []data.Path {
	var paths []data.Path
	for _, d := range slices.Concat(s...) {
		paths = append(paths, d.path)
	}
	return paths
}

// String completes "a node with".
func (d demand) String() string {
	switch d.Operator {
	case corev1.NodeSelectorOpExists:
		return "the label " + d.Key
	case corev1.NodeSelectorOpDoesNotExist:
		return "no label " + d.Key
	case corev1.NodeSelectorOpNotIn:
		return fmt.Sprintf("%s other than %s", d.Key, diag.Choices(d.Values))
	case corev1.NodeSelectorOpGt:
		return fmt.Sprintf("%s above %s", d.Key, d.Values[0])
	case corev1.NodeSelectorOpLt:
		return fmt.Sprintf("%s below %s", d.Key, d.Values[0])
	}
	return fmt.Sprintf("%s %s", d.Key, diag.Choices(d.Values))
}

func (t term) String() string {
	words := make([]string, len(t))
	for i, d := range t {
		words[i] = d.String()
	}
	return diag.AllOf(words)
}
