// Package schedule finds the pods that no node would take, and the updates that would never finish.
//
// It reports only what holds in whatever order the scheduler takes the pods,
// with each pool at its largest. It knows nothing of the nodes' CPU and memory.
package schedule

import (
	"fmt"
	"math"
	"slices"

	"addgen.dev/addgen/internal/data"
	"addgen.dev/addgen/internal/diag"
	"addgen.dev/addgen/internal/kube"
	"addgen.dev/addgen/internal/kube/workload"
)

const unlimited = math.MaxInt

// A tenant is a workload among a cluster's nodes.
type tenant struct {
	*workload.Workload
	*Needs
	// suited are the nodes that the pods select and tolerate, and usable those of them that their other terms leave.
	suited, usable []*nodeGroup
	// wanted is the number of pods, or 1 if there is some unknown number.
	wanted int
	// troubled is set once the tenant has a finding, after which any other might only follow from it.
	troubled bool
}

type checker struct {
	Nodes
	index    *workload.Index
	tenants  []*tenant
	byMember map[int]*tenant
	matched  map[termKey][]*tenant
	reached  map[termKey]room
	findings []kube.Finding
}

// Check places the workloads on the nodes. needsOf may return nil, to leave one out.
// If the pools tell the number of a DaemonSet's pods, Check sets its Replicas.
func Check(index *workload.Index, needsOf func(*workload.Workload) *Needs, nodes Nodes) []kube.Finding {
	c := &checker{Nodes: nodes, index: index, byMember: map[int]*tenant{}, matched: map[termKey][]*tenant{}, reached: map[termKey]room{}}
	for _, w := range index.All {
		if needs := needsOf(w); needs != nil {
			c.admit(&tenant{Workload: w, Needs: needs})
		}
	}
	for _, t := range c.tenants {
		c.checkSomeNode(t)
		c.checkEnoughNodes(t)
	}
	crowds := slices.Concat(c.portCrowds(), c.affinityCrowds())
	for _, crowd := range crowds {
		c.checkCrowd(crowd)
	}
	for _, t := range c.tenants {
		c.checkRollout(t)
	}
	for _, crowd := range crowds {
		c.checkRolloutsIn(crowd)
	}
	return c.findings
}

// admit leaves out a workload that makes no pods.
func (c *checker) admit(t *tenant) {
	t.suited = filter(c.groups, func(group *nodeGroup) bool { return t.possible.admits(group) && t.tolerates(group) })
	t.usable = t.suited
	switch {
	case !t.IsDaemonSet():
	case len(c.openTerms(t)) == 0:
		t.Replicas = 0
	case c.hasPools && !slices.ContainsFunc(t.suited, t.possible.isUndecided):
		t.Replicas = countNodes(t.suited)
	}
	if t.Replicas != 0 {
		t.wanted = max(t.Replicas, 1)
		c.tenants, c.byMember[t.Member] = append(c.tenants, t), t
	}
}

// openTerms returns the terms that some node could meet, whatever the pools.
func (c *checker) openTerms(t *tenant) selection {
	if c.controlPlane != nil && *c.controlPlane == 0 {
		return filter(t.possible, term.allowsWorkers)
	}
	return t.possible
}

// report adds a tenant's first finding. The result is valid until the next call.
func (c *checker) report(t *tenant, problem diag.Problem, facts ...string) *kube.Finding {
	t.troubled = true
	c.findings = append(c.findings, kube.Finding{Member: t.Member, Other: kube.NoMember, Facts: facts, Problem: problem})
	return &c.findings[len(c.findings)-1]
}

// A termKey is the same for terms that match the same pods.
type termKey struct {
	query           workload.Query
	namespaces, key string
}

func (t *tenant) keyOf(term podTerm) termKey {
	if term.namespaceSelector == nil && len(term.namespaces) == 0 {
		return termKey{query: workload.QueryOf(t.ID.Namespace, term.selector), key: term.key}
	}
	namespaces := fmt.Sprint(term.namespaces, term.namespaceSelector != nil, term.namespaceSelector)
	return termKey{workload.QueryOf(workload.AnyNamespace, term.selector), namespaces, term.key}
}

// matching returns the tenants whose pods a term of t matches.
func (c *checker) matching(t *tenant, term podTerm) []*tenant {
	if _, selects := term.selector.Requirements(); !selects {
		return nil
	}
	key := t.keyOf(term)
	matched, known := c.matched[key]
	if known {
		return matched
	}
	namespace := t.ID.Namespace
	if key.namespaces != "" {
		namespace = workload.AnyNamespace
	}
	for _, w := range c.index.Select(namespace, term.selector) {
		if other := c.byMember[w.Member]; other != nil && term.covers(t.ID.Namespace, w.ID.Namespace) {
			matched = append(matched, other)
		}
	}
	c.matched[key] = matched
	return matched
}

// placementPaths lead to what decides which nodes the pods can use.
func (t *tenant) placementPaths() []data.Path {
	return append(t.selection.paths(), t.spec.Key("tolerations"))
}

func poolNames(groups []*nodeGroup) string {
	const mostNamed = 4
	var names []string
	for _, group := range groups {
		names = append(names, fmt.Sprintf("%q", group.pool))
	}
	if names = slices.Compact(names); len(names) == 1 {
		return "the pool " + names[0]
	}
	if len(names) > mostNamed {
		names = append(names[:mostNamed-1], fmt.Sprintf("%d more", len(names)-mostNamed+1))
	}
	return "the pools " + diag.AllOf(names)
}
