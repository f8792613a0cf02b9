package schedule

import (
	"cmp"
	"fmt"
	"slices"

	corev1 "k8s.io/api/core/v1"

	"addgen.dev/addgen/internal/data"
	"addgen.dev/addgen/internal/diag"
	"addgen.dev/addgen/internal/kube"
)

// checkSomeNode reports pods that no node can take, and narrows the nodes that the others can use.
func (c *checker) checkSomeNode(t *tenant) {
	switch {
	case len(t.selection) == 0:
		problem := nowhere(termsPath(t.spec), "an empty term of nodeSelectorTerms matches no node")
		problem.Hint = "give it matchExpressions, or remove the node affinity"
		c.report(t, problem)
	case len(t.possible) == 0:
		contradiction := t.selection[0].contradiction()
		problem := contradiction.problem("none can have both %s", contradiction)
		problem.Hint = "a node must meet the nodeSelector and all of one term; put alternatives in terms of their own"
		c.report(t, problem)
	case len(c.openTerms(t)) == 0:
		first := t.possible[0]
		problem := nowhere(first[first.controlPlaneDemand()].path, "they need a control-plane node, and cluster.controlPlaneNodes is 0")
		problem.Hint = "let them run on other nodes: a managed control plane takes no pods"
		c.report(t, problem, controlPlaneFact)
	case !c.hasPools:
	case len(t.suited) > 0:
		c.checkTopology(t)
	case slices.ContainsFunc(c.groups, t.possible.admits):
		c.report(t, t.explainTaints(filter(c.groups, t.possible.admits)), poolsFact)
	default:
		c.report(t, c.explainLabels(t), poolsFact)
	}
}

func nowhere(path data.Path, format string, args ...any) diag.Problem {
	return kube.Errorf(diag.Unschedulable, path, "no node can take the pods: "+format, args...)
}

// problem blames the last demand, and relates the others.
func (t term) problem(format string, args ...any) diag.Problem {
	last := len(t) - 1
	problem := nowhere(t[last].path, format, args...)
	problem.Related = selection{t[:last]}.paths()
	return problem
}

// explainLabels names the fewest demands of the first term that no node meets.
func (c *checker) explainLabels(t *tenant) diag.Problem {
	if len(c.groups) == 0 {
		problem := nowhere(t.spec, "every pool of cluster.nodePools has 0 nodes")
		problem.Hint = "give as nodes the most that a pool can have"
		return problem
	}
	unmet := t.possible[0]
	for i := range slices.Backward(unmet) {
		if rest := slices.Delete(slices.Clone(unmet), i, i+1); !slices.ContainsFunc(c.groups, selection{rest}.admits) {
			unmet = rest
		}
	}
	problem := unmet.problem("no pool has %s", unmet)
	if last := len(unmet) - 1; last > 0 {
		problem.Message += " together"
		problem.Hint = fmt.Sprintf("only %s can offer %s", poolNames(filter(c.groups, unmet[last].admits)), unmet[last])
	} else {
		c.suggestLabel(&problem, unmet[0])
	}
	if len(t.possible) > 1 && !unmet[len(unmet)-1].isInNodeSelector(t.spec) {
		problem.Message += ", and none meets another of the terms"
		problem.Related = t.possible.paths()
	}
	return problem
}

func (d demand) isInNodeSelector(spec data.Path) bool { return d.path[len(spec)].Key == "nodeSelector" }

func (c *checker) suggestLabel(problem *diag.Problem, d demand) {
	keys, values := map[string]bool{}, map[string]bool{}
	for _, group := range c.groups {
		for key, value := range group.node.Labels {
			if keys[key] = true; key == d.Key {
				values[value] = true
			}
		}
	}
	if len(values) == 0 {
		problem.Hint = cmp.Or(diag.DidYouMean(diag.Misspelled(d.Key, data.SortedKeys(keys))), "correct the label or, if nodes have it, add it to their pool in cluster.nodePools")
		return
	}
	problem.Hint = fmt.Sprintf("in cluster.nodePools it is %s", diag.Choices(data.SortedKeys(values)))
	if d.Operator == corev1.NodeSelectorOpIn && len(d.Values) == 1 {
		if near := diag.Misspelled(d.Values[0], data.SortedKeys(values)); near != "" {
			problem.Hint = diag.DidYouMean(near)
		}
	}
}

// explainTaints names a taint of the selected nodes, if it can the one that a toleration was meant for.
func (t *tenant) explainTaints(selected []*nodeGroup) diag.Problem {
	written := data.Get[[]any](t.Spec(), "tolerations")
	group, path := selected[0], t.spec.Key("tolerations")
	for _, candidate := range slices.Backward(selected) {
		taint, _ := t.barringTaint(candidate)
		if i := slices.IndexFunc(written, func(toleration any) bool {
			return diag.Misspelled(data.Get[string](toleration, "key"), []string{taint.Key}) != ""
		}); i >= 0 {
			group, path = candidate, t.spec.Key("tolerations").Index(i)
		}
	}
	related := t.placementPaths()
	if written == nil && len(related) > 1 {
		path = related[len(related)-2] // the last demand
	}
	taint, _ := t.barringTaint(group)
	problem := nowhere(path, "they do not tolerate the taint %s of the pool %q", taint.ToString(), group.pool)
	if others := filter(selected, func(other *nodeGroup) bool { return other.pool != group.pool }); len(others) > 0 {
		problem.Message += ", nor those of " + poolNames(others)
	}
	if len(selected) > 0 && len(related) > 1 {
		problem.Message += ", and they select no other"
	}
	value := `operator: "Exists"`
	if taint.Value != "" {
		value = fmt.Sprintf("value: %q", taint.Value)
	}
	problem.Hint, problem.Related = fmt.Sprintf("add the toleration {key: %q, %s, effect: %q}", taint.Key, value, taint.Effect), related
	return problem
}

// checkTopology leaves the nodes that have each topology key that the pods need, and that their partners can reach.
func (c *checker) checkTopology(t *tenant) {
	terms := slices.Clone(t.near)
	for _, s := range t.spreads {
		terms = append(terms, s.podTerm)
	}
	for _, term := range terms {
		before := t.usable
		if t.usable = filter(before, func(group *nodeGroup) bool { return group.has(term.key) }); len(t.usable) == 0 {
			problem := nowhere(term.path.Key("topologyKey"), "the topology key %s is no label of %s", term.key, poolNames(before))
			c.suggestLabel(&problem, demand{NodeSelectorRequirement: corev1.NodeSelectorRequirement{Key: term.key}})
			problem.Related = t.placementPaths()
			c.report(t, problem, poolsFact)
			return
		}
	}
	for _, term := range t.near {
		partners := c.matching(t, term)
		if len(partners) == 0 || term.matchesOwn(t.Workload) {
			continue // the partners may be in the cluster already, or the first pod may go anywhere
		}
		reached := c.reach(t.keyOf(term), partners)
		if len(reached) == 0 {
			continue // the partners' own mistake
		}
		t.usable = filter(t.usable, func(group *nodeGroup) bool {
			d, _ := group.domain(term.key)
			return reached[d] > 0
		})
		if len(t.usable) == 0 {
			problem := nowhere(term.path, "they must share a %s with %s, and can use none of its", unit(term.key), partners[0].ID)
			problem.Hint, problem.Related = "give both the same nodeSelector and tolerations", t.placementPaths()
			finding := c.report(t, problem, poolsFact)
			finding.Other, finding.OtherPaths = partners[0].Member, partners[0].placementPaths()
			return
		}
	}
}

// reach returns the domains where some of a term's partners can run.
func (c *checker) reach(key termKey, partners []*tenant) room {
	if c.reached[key] == nil {
		var groups []*nodeGroup
		for _, partner := range partners {
			groups = append(groups, partner.suited...)
		}
		c.reached[key] = roomOf(groups, key.key)
	}
	return c.reached[key]
}

// unit names the domains of a topology key.
func unit(key string) string {
	switch key {
	case corev1.LabelHostname:
		return "node"
	case corev1.LabelTopologyZone, corev1.LabelFailureDomainBetaZone:
		return "zone"
	case corev1.LabelTopologyRegion, corev1.LabelFailureDomainBetaRegion:
		return "region"
	}
	return key + " value"
}
