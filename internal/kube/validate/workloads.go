package validate

import (
	"cmp"

	"addgen.dev/addgen/internal/data"
	"addgen.dev/addgen/internal/kube"
	"addgen.dev/addgen/internal/kube/drain"
	"addgen.dev/addgen/internal/kube/podsecurity"
	"addgen.dev/addgen/internal/kube/schedule"
	"addgen.dev/addgen/internal/kube/workload"
)

// checkWorkloads follows the members' pods: whether they are admitted, placed, selected and can be evicted.
func (s *set) checkWorkloads() {
	workloads := s.workloads()
	s.addUnlessExplained(schedule.Check(workloads, s.needsOf, s.Nodes)...)
	for _, w := range workloads.All {
		if w.Replicas != 0 || w.IsDaemonSet() {
			s.checkPodSecurity(w)
		}
	}
	var budgets []*drain.Budget
	selecting := selectorChecker{set: s, workloads: workloads, ports: map[workload.Query]*portNames{}}
	for i, id := range s.ids {
		selector := s.members[i].Report.selector
		if selector == nil || id.Kind == "" {
			continue
		}
		selecting.check(i, selector)
		if id.Kind == "PodDisruptionBudget" {
			budgets = append(budgets, &drain.Budget{Member: i, ID: id, Spec: data.Get[data.Map](s.object(i), "spec"), Selector: selector})
		}
	}
	s.addUnlessExplained(drain.Check(budgets, workloads)...)
}

// workloads returns the members that make pods, with the replicas that their autoscalers leave them.
func (s *set) workloads() *workload.Index {
	workloads, byName := &workload.Index{}, map[kube.ID]*workload.Workload{}
	for i, id := range s.ids {
		if w := workload.Of(i, id, s.object(i)); w != nil {
			id.Group = ""
			workloads.All, byName[id] = append(workloads.All, w), w
		}
	}
	for i, id := range s.ids {
		spec := data.Get[data.Map](s.object(i), "spec")
		if target := data.Get[data.Map](spec, "scaleTargetRef"); target != nil && id.Kind != "" {
			name := kube.ID{Kind: cmp.Or(data.Get[string](target, "kind"), "Deployment"), Namespace: id.Namespace, Name: data.Get[string](target, "name")}
			if w := byName[name]; w != nil && w.Scales() {
				w.ScaleBy(spec, !s.members[i].Report.custom)
			}
		}
	}
	return workloads
}

func (s *set) needsOf(w *workload.Workload) *schedule.Needs {
	if name := data.Get[string](w.Spec(), "runtimeClassName"); name != "" {
		if class, found := s.byID[kube.ID{Group: "node.k8s.io", Kind: "RuntimeClass", Name: name}]; found {
			return schedule.NeedsOf(w, s.object(class), s.Version)
		}
	}
	return s.members[w.Member].Report.needs
}

func (s *set) checkPodSecurity(w *workload.Workload) {
	namespace, finding := cmp.Or(w.ID.Namespace, "default"), Finding{Member: w.Member, Other: kube.NoMember}
	var labels data.Map
	member, isMember := s.byID[kube.ID{Kind: "Namespace", Name: namespace}]
	if isMember {
		labels = data.Get[data.Map](s.object(member), "metadata", "labels")
	}
	standard, enforced := podsecurity.StandardOf(labels, cmp.Or(s.PodSecurity[namespace], s.PodSecurity["*"]), s.Version)
	if !enforced {
		return
	}
	refusals := &s.members[w.Member].Report.refusals
	known, checked := refusals.Load(standard)
	if !checked {
		known = standard.Check(w)
		refusals.Store(standard, known)
	}
	refusal := known.(*podsecurity.Refusal)
	if refusal == nil {
		return
	}
	byLabel := labels[podsecurity.LevelLabel] != nil
	if finding.Problem = refusal.Problem(namespace, byLabel); byLabel {
		finding.Other, finding.OtherPaths = member, []data.Path{data.Keys("metadata", "labels", podsecurity.LevelLabel)}
	} else {
		finding.Facts = []string{"podSecurity"}
	}
	s.addUnlessExplained(finding)
}
