package schedule

import (
	"maps"
	"slices"

	corev1 "k8s.io/api/core/v1"

	"addgen.dev/addgen/internal/data"
	"addgen.dev/addgen/internal/kube/workload"
)

// The cluster facts that findings rest on.
const (
	poolsFact        = "nodePools"
	controlPlaneFact = "controlPlaneNodes"
)

// Nodes is what is known of a cluster's nodes. The zero value knows nothing.
type Nodes struct {
	hasPools bool
	groups   []*nodeGroup
	// controlPlane is nil if their number is unknown, or the pools tell it.
	controlPlane *int
}

// A nodeGroup stands for the nodes of a pool that have the same labels, so that a pool's size costs nothing.
type nodeGroup struct {
	pool  string
	count int
	node  corev1.Node
	// named is set if the pool's labels give the nodes' host names.
	named bool
}

// NodesOf reads nodePools and controlPlaneNodes from a cluster's facts.
func NodesOf(facts data.Map) Nodes {
	pools := data.Entries[data.Map](facts, poolsFact)
	nodes := Nodes{hasPools: len(pools) > 0}
	for _, name := range data.SortedKeys(pools) {
		nodes.groups = append(nodes.groups, groupsOf(name, pools[name])...)
	}
	if count := workload.Count(facts[controlPlaneFact], workload.Unknown); count != workload.Unknown && !nodes.hasPools {
		nodes.controlPlane = &count
	}
	return nodes
}

func groupsOf(name string, pool data.Map) []*nodeGroup {
	size, values := workload.Count(pool["nodes"], 0), map[string][]string{}
	for key, value := range data.Get[data.Map](pool, "labels") {
		if one, isText := value.(string); isText {
			values[key] = []string{one}
		} else if several := data.Items[string](value); len(several) > 0 {
			values[key] = several
		}
	}
	// The labels repeat after the least common multiple of their lists' lengths.
	period := 1
	for _, list := range values {
		for step := period; period%len(list) != 0 && period < size; {
			period += step
		}
	}
	period = min(period, size)

	spec, _ := workload.Decode[corev1.NodeSpec](data.Map{"taints": pool["taints"]}) // the facts' schema reports a misfit
	spec.Taints = slices.DeleteFunc(spec.Taints, func(taint corev1.Taint) bool { return taint.Effect == corev1.TaintEffectPreferNoSchedule })
	var groups []*nodeGroup
	for i := range period {
		group := &nodeGroup{pool: name, count: (size-i-1)/period + 1, named: values[corev1.LabelHostname] != nil}
		labels := map[string]string{corev1.LabelHostname: "", corev1.LabelOSStable: "linux", corev1.LabelArchStable: "amd64"}
		for key, list := range values {
			labels[key] = list[i%len(list)]
		}
		// The kubelet still sets the labels' old names.
		group.node.Labels = map[string]string{"beta.kubernetes.io/os": labels[corev1.LabelOSStable], "beta.kubernetes.io/arch": labels[corev1.LabelArchStable]}
		maps.Copy(group.node.Labels, labels)
		group.node.Spec = *spec
		groups = append(groups, group)
	}
	return groups
}

func (g *nodeGroup) has(key string) bool {
	_, has := g.node.Labels[key]
	return has
}

// A domain is a value of a topology key, such as a zone. For the host name it is a group, with a place for each node.
type domain struct {
	value string
	group *nodeGroup
}

// A room tells how many places each domain has for pods that each need their own.
type room map[domain]int

func (g *nodeGroup) domain(key string) (d domain, places int) {
	if key == corev1.LabelHostname {
		return domain{group: g}, g.count
	}
	return domain{value: g.node.Labels[key]}, 1
}

// roomOf leaves out the nodes that lack the key.
func roomOf(groups []*nodeGroup, key string) room {
	r := room{}
	for _, group := range groups {
		if d, places := group.domain(key); group.has(key) {
			r[d] = places
		}
	}
	return r
}

func (r room) size() int {
	size := 0
	for _, places := range r {
		size += places
	}
	return size
}

func countNodes(groups []*nodeGroup) int { return roomOf(groups, corev1.LabelHostname).size() }

func filter[S ~[]T, T any](items S, keep func(T) bool) S {
	return slices.DeleteFunc(slices.Clone(items), func(item T) bool { return !keep(item) })
}
