package schedule

import (
	"cmp"
	"fmt"
	"maps"
	"slices"

	"addgen.dev/addgen/internal/data"
	"addgen.dev/addgen/internal/diag"
	"addgen.dev/addgen/internal/kube"
)

// A crowd is several workloads of which no two can have pods in the same domain.
type crowd struct {
	key  string
	code diag.Code
	// cause completes "cannot share a node for".
	cause  string
	claims []claim
	// shares hold the claims that found room, one for each distinct room.
	shares []*share
	// overfull is set if some found none.
	overfull bool
}

// A claim is a tenant with the path of what puts it in a crowd.
type claim struct {
	*tenant
	path data.Path
}

type share struct {
	room  room
	taken int
	// first and last are the first and the latest claim.
	first, last claim
}

// newCrowd puts first the pods that have no choice of node, and last those that give theirs up again.
func newCrowd(key string, code diag.Code, cause string, claims []claim) *crowd {
	turn := func(c claim) int {
		switch {
		case c.IsDaemonSet():
			return 0
		case c.Finishes():
			return 2
		}
		return 1
	}
	claims = slices.Clone(claims)
	slices.SortStableFunc(claims, func(a, b claim) int { return cmp.Or(turn(a)-turn(b), a.Member-b.Member) })
	claims = slices.CompactFunc(claims, func(a, b claim) bool { return a.tenant == b.tenant })
	return &crowd{key: key, code: code, cause: cause, claims: claims}
}

// affinityCrowds returns, for each distinct term of anti-affinity, the workloads that it keeps apart.
func (c *checker) affinityCrowds() []*crowd {
	var keys []termKey
	owners, matched := map[termKey][]claim{}, map[termKey][]*tenant{}
	for _, t := range c.tenants {
		for _, term := range t.apart {
			if !c.hasPools || term.ownRevision || len(c.matching(t, term)) == 0 {
				continue
			}
			key := t.keyOf(term)
			if owners[key] == nil {
				keys, matched[key] = append(keys, key), c.matching(t, term)
			}
			owners[key] = append(owners[key], claim{t, term.path})
		}
	}
	var crowds []*crowd
	for _, key := range keys {
		if claims := keptApart(owners[key], matched[key], key.key); len(claims) > 1 {
			crowds = append(crowds, newCrowd(key.key, diag.Unschedulable, "an anti-affinity", claims))
		}
	}
	return crowds
}

// keptApart returns the workloads that both have a term and match it. Those that only have it
// can share a domain with each other, and so can those that only match it, so it adds of each the one that takes the most.
func keptApart(owners []claim, matched []*tenant, key string) []claim {
	takes := func(t *tenant) int {
		_, domains := t.demand(key)
		return domains
	}
	onlyMatches := map[*tenant]bool{}
	for _, t := range matched {
		onlyMatches[t] = true
	}
	var claims []claim
	var owner, other claim
	for _, candidate := range owners {
		if _, matches := onlyMatches[candidate.tenant]; matches {
			claims, onlyMatches[candidate.tenant] = append(claims, candidate), false
		} else if owner.tenant == nil || takes(candidate.tenant) > takes(owner.tenant) {
			owner = candidate
		}
	}
	for _, t := range matched {
		if onlyMatches[t] && (other.tenant == nil || takes(t) > takes(other.tenant)) {
			other = claim{t, t.Template.Key("metadata", "labels")}
		}
	}
	return append(claims, filter([]claim{owner, other}, func(c claim) bool { return c.tenant != nil })...)
}

// demand returns the domains of a key that the pods can use, and how many they take. That is none if they can go elsewhere.
func (t *tenant) demand(key string) (room, int) {
	r := roomOf(t.usable, key)
	switch {
	case t.troubled || slices.ContainsFunc(t.usable, func(group *nodeGroup) bool { return !group.has(key) }):
		return r, 0
	case t.IsDaemonSet() && t.Replicas > 0:
		return r, r.size()
	case t.excludes(key, false):
		return r, t.wanted
	}
	return r, 1
}

// blocker returns a share that, with those whose rooms lie within the two, leaves too few places in a room. If none does, it returns nil.
func (crowd *crowd) blocker(r room, wanted int) (blocking *share, places int) {
	for _, candidate := range crowd.shares {
		both := maps.Clone(r)
		if maps.Copy(both, candidate.room); len(both) == len(r)+len(candidate.room) {
			continue
		}
		taken := 0
		for _, s := range crowd.shares {
			if both.holds(s.room) {
				taken += s.taken
			}
		}
		if taken+wanted > both.size() {
			return candidate, both.size()
		}
	}
	return nil, 0
}

func (r room) holds(other room) bool {
	for d := range other {
		if r[d] == 0 {
			return false
		}
	}
	return true
}

// checkCrowd warns of each workload that finds no room beside those before it.
func (c *checker) checkCrowd(crowd *crowd) {
	if !c.hasPools {
		c.checkDaemonSets(crowd)
		return
	}
	for _, next := range crowd.claims {
		r, wanted := next.demand(crowd.key)
		if wanted == 0 {
			continue
		}
		if blocking, places := crowd.blocker(r, wanted); blocking != nil {
			crowd.overfull = true
			reason := fmt.Sprintf("between them they can use only %s", diag.Count(places, unit(crowd.key)))
			if shared := filter(next.usable, func(group *nodeGroup) bool { return slices.Contains(blocking.first.usable, group) }); next.IsDaemonSet() && len(shared) > 0 {
				reason = "both run on " + poolNames(shared)
			}
			c.reportRivals(crowd, next, blocking.first, reason, poolsFact)
		} else if !next.Finishes() {
			crowd.take(next, r, wanted)
		}
	}
}

func (crowd *crowd) take(c claim, r room, wanted int) {
	i := slices.IndexFunc(crowd.shares, func(s *share) bool { return maps.Equal(s.room, r) })
	if i < 0 {
		i, crowd.shares = len(crowd.shares), append(crowd.shares, &share{room: r, first: c})
	}
	crowd.shares[i].taken += wanted
	crowd.shares[i].last = c
}

// reportRivals places the finding in the later object, unless only the earlier has the anti-affinity.
func (c *checker) reportRivals(crowd *crowd, loser, rival claim, reason string, facts ...string) {
	if loser.troubled {
		return // two workloads often share several ports
	}
	loser.troubled = true
	onlyMatches := func(c claim) bool { return c.path.LastKey() == "labels" }
	if onlyMatches(loser) || rival.Member > loser.Member && !onlyMatches(rival) {
		loser, rival = rival, loser
	}
	problem := kube.Warnf(crowd.code, loser.path, "%s and %s cannot share a %s for %s, and %s", loser.ID, rival.ID, unit(crowd.key), crowd.cause, reason)
	problem.Hint, problem.Related = "give the pods more room, or prefer the anti-affinity instead of requiring it", loser.causes()
	if crowd.code == diag.HostPortConflict {
		problem.Hint = "change one of the ports, or give the two different nodes"
	}
	c.findings = append(c.findings, kube.Finding{
		Member: loser.Member, Other: rival.Member, OtherPaths: append([]data.Path{rival.path}, rival.causes()...), Facts: facts, Problem: problem,
	})
}

func (c claim) causes() []data.Path {
	return append([]data.Path{c.spec.Key("hostNetwork"), replicasPath}, c.placementPaths()...)
}

// checkRolloutsIn warns of the updates whose spare place another workload has taken.
func (c *checker) checkRolloutsIn(crowd *crowd) {
	for _, next := range crowd.claims {
		r, wanted := next.demand(crowd.key)
		if crowd.overfull || wanted == 0 || next.IsDaemonSet() || !next.excludes(crowd.key, true) || !next.surges() {
			continue
		}
		if blocking, _ := crowd.blocker(r, 1); blocking != nil {
			rival := crowd.rivalOf(next, blocking)
			reason := fmt.Sprintf("each pod needs its own %s for %s, and %s leaves none spare", unit(crowd.key), crowd.cause, rival.ID)
			finding := c.report(next.tenant, next.stalled(next.path, reason), poolsFact)
			finding.Other, finding.OtherPaths = rival.Member, append([]data.Path{rival.path}, rival.causes()...)
		}
	}
}

// rivalOf returns another claim, if it can from the blocking share.
func (crowd *crowd) rivalOf(c claim, blocking *share) claim {
	for _, s := range append([]*share{blocking}, crowd.shares...) {
		for _, rival := range []claim{s.first, s.last} {
			if rival.tenant != c.tenant {
				return rival
			}
		}
	}
	return c
}
