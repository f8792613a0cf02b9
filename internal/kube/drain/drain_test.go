package drain_test

import (
	"fmt"
	"testing"

	"addgen.dev/addgen/internal/data"
	"addgen.dev/addgen/internal/kube"
	"addgen.dev/addgen/internal/kube/drain"
	"addgen.dev/addgen/internal/kube/kubetest"
	"addgen.dev/addgen/internal/kube/workload"
)

func TestCheck(t *testing.T) {
	workloads := []string{
		kubetest.Workload("Deployment/one", "", ""), kubetest.Workload("StatefulSet/three", "replicas: 3", ""), kubetest.Workload("Deployment/idle", "replicas: 0", ""),
		kubetest.Workload("DaemonSet/agent", "", ""), "{apiVersion: v1, kind: Pod, metadata: {name: bare, namespace: apps, labels: {app: bare}}}",
	}
	budget := func(apps, limit string) string {
		return fmt.Sprintf("{selector: {matchExpressions: [{key: app, operator: In, values: [%s]}]}, %s}", apps, limit)
	}
	for _, test := range []struct {
		budgets []string
		want    string
	}{
		{[]string{budget("one", "minAvailable: 1")}, "warning[blocks-drain] spec.minAvailable: PodDisruptionBudget/0 never lets a pod of Deployment/one be evicted, " +
			"so its node cannot be drained: minAvailable is 1, and it covers 1 pod; use maxUnavailable: 1, or run more replicas"},
		{[]string{budget("one", "maxUnavailable: 1%")}, ""},
		{[]string{budget("three", "minAvailable: 66%")}, ""},
		{[]string{budget("three", "minAvailable: 67%")}, `...minAvailable is "67%", and it covers 3 pods...`},
		{[]string{budget("three", "maxUnavailable: 0%")}, `warning[blocks-drain] spec.maxUnavailable: ...`},
		{[]string{budget("three", "")}, "...neither minAvailable nor maxUnavailable..."},
		{[]string{budget("one, three", "minAvailable: 3")}, ""},
		{[]string{budget("idle", "minAvailable: 1"), budget("agent", "maxUnavailable: 0"), budget("elsewhere", "maxUnavailable: 0")}, ""},
		{[]string{budget("one, agent", "minAvailable: 5")}, ""},
		{[]string{budget("one, agent", "maxUnavailable: 1")}, "warning[blocks-drain] spec.selector: ...it also covers DaemonSet/agent..."},
		{[]string{budget("bare", "maxUnavailable: 1")}, "...a bare Pod has no replicas to count from..."},
		{[]string{budget("one", "maxUnavailable: 1"), budget("three", "maxUnavailable: 1")}, ""},
		{[]string{budget("three", "maxUnavailable: 1"), budget("one, three", "maxUnavailable: 1")},
			"warning[blocks-drain] spec.selector: PodDisruptionBudget/1 and PodDisruptionBudget/0 both cover the pods of StatefulSet/three..."},
	} {
		t.Run(fmt.Sprint(test.budgets), func(t *testing.T) {
			var budgets []*drain.Budget
			for i, text := range test.budgets {
				spec, id := kubetest.Parse(t, text), kube.ID{Kind: "PodDisruptionBudget", Namespace: "apps", Name: fmt.Sprint(i)}
				budgets = append(budgets, &drain.Budget{ID: id, Spec: spec, Selector: workload.Selector(data.Get[data.Map](spec, "selector"))})
			}
			kubetest.ExpectFindings(t, drain.Check(budgets, kubetest.Index(t, workloads...)), test.want)
		})
	}
}
