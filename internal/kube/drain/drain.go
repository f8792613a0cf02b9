// Package drain finds the disruption budgets that would keep a node from ever being drained.
package drain

import (
	"fmt"
	"strings"

	"k8s.io/apimachinery/pkg/labels"

	"addgen.dev/addgen/internal/data"
	"addgen.dev/addgen/internal/diag"
	"addgen.dev/addgen/internal/kube"
	"addgen.dev/addgen/internal/kube/workload"
)

// A Budget is a PodDisruptionBudget.
type Budget struct {
	// Member is the object's index among those that are checked together.
	Member   int
	ID       kube.ID
	Spec     data.Map
	Selector labels.Selector
}

// covered sums up the pods of one selector. Those that finish by themselves delay a drain at most, and are left out.
type covered struct {
	// evicted are the workloads whose pods a drain evicts, which a DaemonSet's are not.
	evicted   []*workload.Workload
	daemonSet *workload.Workload
	// pods counts all, and scaled those of workloads with replicas. Either may be workload.Unknown.
	pods, scaled int
	first        *Budget
}

// Check compares each budget with the pods that it covers, when all of those are ready.
func Check(budgets []*Budget, index *workload.Index) []kube.Finding {
	var findings []kube.Finding
	byQuery, budgetOf := map[workload.Query]*covered{}, map[*workload.Workload]*Budget{}
	for _, budget := range budgets {
		query := workload.QueryOf(budget.ID.Namespace, budget.Selector)
		if byQuery[query] == nil {
			byQuery[query] = cover(budget, index)
		}
		c := byQuery[query]
		if len(c.evicted) == 0 {
			continue
		}
		if earlier, shared := c.earlierBudget(budget, budgetOf); earlier != nil {
			problem := kube.Warnf(diag.BlocksDrain, data.Keys("spec", "selector"),
				"%s and %s both cover the pods of %s, and the server evicts no pod that has two budgets", budget.ID, earlier.ID, shared.ID)
			problem.Hint, problem.OnKey = "remove one of them, or narrow its selector", true
			findings = append(findings, kube.Finding{Member: budget.Member, Other: earlier.Member, OtherPaths: []data.Path{problem.Path}, Problem: problem})
		} else if finding, blocks := c.check(budget); blocks {
			findings = append(findings, finding)
		}
	}
	return findings
}

func cover(budget *Budget, index *workload.Index) *covered {
	c := &covered{first: budget}
	add := func(sum *int, pods int) {
		if *sum == workload.Unknown || pods == workload.Unknown {
			*sum = workload.Unknown
		} else {
			*sum += pods
		}
	}
	for _, w := range index.Select(budget.ID.Namespace, budget.Selector) {
		if w.Replicas == 0 || w.Finishes() {
			continue
		}
		if add(&c.pods, w.Replicas); w.Scales() {
			add(&c.scaled, w.Replicas)
		}
		if w.IsDaemonSet() {
			c.daemonSet = w
		} else {
			c.evicted = append(c.evicted, w)
		}
	}
	return c
}

// earlierBudget returns another budget of one of the workloads, and records this one for the rest.
func (c *covered) earlierBudget(budget *Budget, budgetOf map[*workload.Workload]*Budget) (earlier *Budget, shared *workload.Workload) {
	if c.first != budget {
		return c.first, c.evicted[0]
	}
	for _, w := range c.evicted {
		if budgetOf[w] == nil {
			budgetOf[w] = budget
		} else if earlier == nil {
			earlier, shared = budgetOf[w], w
		}
	}
	return earlier, shared
}

// check follows the disruption controller, which rounds both percentages up.
func (c *covered) check(budget *Budget) (finding kube.Finding, blocks bool) {
	key := "minAvailable"
	if budget.Spec["maxUnavailable"] != nil {
		key = "maxUnavailable"
	}
	value, other := budget.Spec[key], c.evicted[0]
	percent, _ := value.(string)
	needsScale, share := key == "maxUnavailable" || strings.HasSuffix(percent, "%"), workload.Share(value, max(c.scaled, 1), true)
	path, reason, hint := data.Keys("spec", key), "", "use maxUnavailable: 1"
	var causes []data.Path
	switch {
	case value == nil:
		path, reason = data.Keys("spec"), "it has neither minAvailable nor maxUnavailable"
	case share == workload.Unknown:
	case needsScale && c.daemonSet != nil:
		other, hint = c.daemonSet, "narrow the selector, or give minAvailable as a number"
		path, reason = data.Keys("spec", "selector"), fmt.Sprintf("it also covers %s, which has no replicas to count from", c.daemonSet.ID)
	case needsScale && c.scaled == 0:
		reason, hint = "a bare Pod has no replicas to count from", "give minAvailable as a number, or run the pod in a Deployment"
	case key == "maxUnavailable":
		if share == 0 && c.pods == c.scaled {
			reason = "maxUnavailable is " + diag.Value(value)
		}
	case percent == "100%" && c.pods == c.scaled:
		reason = `minAvailable is "100%"`
	case c.pods != workload.Unknown && share >= c.pods:
		reason = fmt.Sprintf("minAvailable is %s, and it covers %s", diag.Value(value), diag.Count(c.pods, "pod"))
		hint, causes = "use maxUnavailable: 1, or run more replicas", []data.Path{data.Keys("spec", "replicas")}
	}
	problem := kube.Warnf(diag.BlocksDrain, path, "%s never lets a pod of %s be evicted, so its node cannot be drained: %s", budget.ID, c.evicted[0].ID, reason)
	problem.Hint = hint
	return kube.Finding{Member: budget.Member, Other: other.Member, OtherPaths: causes, Problem: problem}, reason != ""
}
