package schedule

import (
	"fmt"
	"slices"

	corev1 "k8s.io/api/core/v1"

	"addgen.dev/addgen/internal/data"
	"addgen.dev/addgen/internal/diag"
	"addgen.dev/addgen/internal/kube"
)

// An exclusion gives each of a workload's pods a domain of its own.
type exclusion struct {
	key  string
	path data.Path
	// cause completes "each pod needs its own node for".
	cause string
}

// exclusions returns what keeps the pods apart or, with acrossRevisions, a new pod from the old ones.
func (t *tenant) exclusions(acrossRevisions bool) []exclusion {
	var all []exclusion
	if len(t.ports) > 0 {
		all = append(all, exclusion{corev1.LabelHostname, t.ports[0].path, t.ports[0].String()})
	}
	for _, term := range t.apart {
		if term.matchesOwn(t.Workload) && (!acrossRevisions || !term.ownRevision) {
			all = append(all, exclusion{term.key, term.path, "its anti-affinity"})
		}
	}
	return all
}

// excludes reports whether each pod needs its own domain of a key.
func (t *tenant) excludes(key string, acrossRevisions bool) bool {
	return slices.ContainsFunc(t.exclusions(acrossRevisions), func(e exclusion) bool { return e.key == key })
}

// A limit is the most pods of one workload that can run at once.
type limit struct {
	pods int
	// reason is a sentence.
	reason string
	// remedy says how to raise the limit.
	remedy string
	path   data.Path
	facts  []string
}

// capacity returns the lowest limit on the pods or, with acrossRevisions, on the old and new ones together.
func (c *checker) capacity(t *tenant, acrossRevisions bool) limit {
	lowest := c.limitOnUsable(t, acrossRevisions)
	for _, term := range t.near {
		// Pods that follow only each other all go where the first one went.
		if !c.hasPools || term.ownRevision && acrossRevisions || !term.matchesOwn(t.Workload) || len(c.matching(t, term)) > 1 {
			continue
		}
		var best limit
		for _, group := range t.usable {
			if l := c.limitBeside(t, group, term.key, acrossRevisions); l.pods >= best.pods {
				best = l
			}
		}
		if best.pods < lowest.pods {
			reason := fmt.Sprintf("their affinity keeps the pods in one %s, but %s", unit(term.key), best.reason)
			lowest = limit{best.pods, reason, "prefer the affinity instead of requiring it", term.path, best.facts}
		}
	}
	return lowest
}

// limitBeside returns the limit on pods that must stay in the domain of one of a group's nodes.
func (c checker) limitBeside(t *tenant, group *nodeGroup, key string, acrossRevisions bool) limit {
	confined := *t
	confined.usable = filter(t.usable, func(other *nodeGroup) bool { return other.node.Labels[key] == group.node.Labels[key] })
	if key == corev1.LabelHostname {
		one, rest := *group, *group
		one.count, rest.count = 1, group.count-1
		confined.usable = []*nodeGroup{&one}
		c.groups = filter(append(slices.Clip(c.groups), &one, &rest), func(other *nodeGroup) bool { return other != group && other.count > 0 })
	}
	return c.limitOnUsable(&confined, acrossRevisions)
}

// limitOnUsable is capacity for pods that can go to any of their usable nodes.
func (c *checker) limitOnUsable(t *tenant, acrossRevisions bool) limit {
	lowest := limit{pods: unlimited}
	lower := func(l limit) {
		if l.pods < lowest.pods {
			lowest = l
		}
	}
	for _, e := range t.exclusions(acrossRevisions) {
		among := func(count int, where string, facts ...string) limit {
			reason := fmt.Sprintf("each pod needs its own %s for %s, and %s", unit(e.key), e.cause, where)
			return limit{count, reason, "give the pods more " + unit(e.key) + "s", e.path, facts}
		}
		if count := c.openTerms(t).namedDomains(e.key); count != unlimited {
			lower(among(count, "the pods select only "+diag.Count(count, unit(e.key))))
		}
		if c.controlPlane != nil && e.key == corev1.LabelHostname && !slices.ContainsFunc(t.possible, term.allowsWorkers) {
			lower(among(*c.controlPlane, "the cluster has only "+diag.Count(*c.controlPlane, "control-plane node"), controlPlaneFact))
		}
		// The scheduler keeps no pods apart on nodes that lack the key.
		count, unlabelled := roomOf(t.usable, e.key).size(), filter(t.usable, func(group *nodeGroup) bool { return !group.has(e.key) })
		if c.hasPools && (len(unlabelled) == 0 || t.excludes(corev1.LabelHostname, acrossRevisions)) {
			count += countNodes(unlabelled)
			lower(among(count, fmt.Sprintf("the pods can use only %d, in %s", count, poolNames(t.usable)), poolsFact))
		}
	}
	for _, s := range t.spreads {
		// Another workload's pods could fill the emptiest domain.
		if c.hasPools && (s.ownRevision && !acrossRevisions || !s.ownRevision && len(c.matching(t, s.podTerm)) == 1) && s.matchesOwn(t.Workload) {
			lower(c.spreadLimit(t, s, acrossRevisions))
		}
	}
	return lowest
}

// spreadLimit lets each domain hold maxSkew more pods than the one that can hold the fewest.
func (c *checker) spreadLimit(t *tenant, s spread, acrossRevisions bool) limit {
	counted := filter(c.groups, func(group *nodeGroup) bool {
		hasKeys := !slices.ContainsFunc(t.spreads, func(s spread) bool { return !group.has(s.key) })
		return hasKeys && (s.countsUnselected || t.possible.admits(group)) && (s.countsTainted || t.tolerates(group))
	})
	if slices.ContainsFunc(counted, t.possible.isUndecided) {
		return limit{pods: unlimited}
	}
	domains, holds := roomOf(counted, s.key), map[domain]int{}
	for _, group := range t.usable {
		switch d, _ := group.domain(s.key); {
		case t.excludes(s.key, acrossRevisions):
			holds[d] = 1
		case t.excludes(corev1.LabelHostname, acrossRevisions):
			holds[d] += group.count
		default:
			holds[d] = unlimited
		}
	}
	fewest := unlimited
	for d := range domains {
		fewest = min(fewest, holds[d])
	}
	l := limit{path: s.path, facts: []string{poolsFact}, remedy: "set whenUnsatisfiable to ScheduleAnyway"}
	why := fmt.Sprintf("one %s has room for only %s", unit(s.key), diag.Count(fewest, "pod"))
	switch {
	case domains.size() < s.minDomains:
		fewest, why = 0, fmt.Sprintf("there are fewer than its minDomains of %d", s.minDomains)
	case fewest == 0:
		unusable := filter(counted, func(group *nodeGroup) bool { d, _ := group.domain(s.key); return holds[d] == 0 })
		why = "it also counts " + poolNames(unusable) + ", which the pods cannot use"
		if s.countsTainted && !t.tolerates(unusable[0]) {
			l.remedy = "set nodeTaintsPolicy to Honor"
		}
	case fewest == unlimited:
		return limit{pods: unlimited}
	}
	for d, places := range domains {
		l.pods += places * min(holds[d], fewest+s.maxSkew)
	}
	l.reason = fmt.Sprintf("the spread over %ss allows a skew of %d, and %s", unit(s.key), s.maxSkew, why)
	return l
}

// checkEnoughNodes warns of replicas that outnumber the domains that they need.
func (c *checker) checkEnoughNodes(t *tenant) {
	if t.troubled || t.wanted == 1 {
		return
	}
	l := c.capacity(t, false)
	if t.wanted <= l.pods {
		return
	}
	problem := kube.Warnf(diag.Unschedulable, l.path, "only %d of the %d pods can run: %s", l.pods, t.wanted, l.reason)
	problem.Hint, problem.Related = l.remedy, append([]data.Path{l.path}, t.placementPaths()...)
	if !t.IsDaemonSet() {
		problem.Path, problem.Hint = replicasPath, fmt.Sprintf("lower the replicas to %d, or %s", l.pods, l.remedy)
	}
	c.report(t, problem, l.facts...)
}

var replicasPath = data.Keys("spec", "replicas")
