package schedule_test

import (
	"fmt"
	"testing"

	"addgen.dev/addgen/internal/kube"
	"addgen.dev/addgen/internal/kube/kubetest"
	"addgen.dev/addgen/internal/kube/schedule"
	"addgen.dev/addgen/internal/kube/workload"
)

const (
	node, zone = "kubernetes.io/hostname", "topology.kubernetes.io/zone"
	required   = "requiredDuringSchedulingIgnoredDuringExecution"
	// pools has three plain nodes in two zones, and a tainted one in a third.
	pools = `nodePools: {
		main: {nodes: 3, labels: {role: main, ` + zone + `: [a, b]}},
		gpu: {nodes: 1, labels: {role: gpu, kubernetes.io/arch: arm64, ` + zone + `: c}, taints: [{key: gpu, effect: NoSchedule}]}}`
	recreate = "strategy: {type: Recreate}"
)

func nodeTerms(terms string) string {
	return "affinity: {nodeAffinity: {" + required + ": {nodeSelectorTerms: [" + terms + "]}}}"
}

func podTerm(kind, app, key, more string) string {
	return fmt.Sprintf("affinity: {%s: {%s: [{labelSelector: {matchLabels: {app: %s}}, topologyKey: %s, %s}]}}", kind, required, app, key, more)
}

func spread(more string) string {
	return "topologySpreadConstraints: [{labelSelector: {matchLabels: {app: a}}, maxSkew: 1, whenUnsatisfiable: DoNotSchedule, topologyKey: " + zone + ", " + more + "}]"
}

func port(fields string) string {
	return "containers: [{name: main, ports: [{containerPort: 80, " + fields + "}]}]"
}

func TestCheck(t *testing.T) {
	a := func(spec, pod string) []string { return []string{kubetest.Workload("Deployment/a", spec, pod)} }
	daemon := func(name, pod string) string { return kubetest.Workload("DaemonSet/"+name, "", pod) }
	apart, hostPort := func(key string) string { return podTerm("podAntiAffinity", "a", key, "") }, port("hostPort: 80")
	for _, test := range []struct {
		name, facts string
		workloads   []string
		want        string
	}{
		{"any label without pools", "", a("", "nodeSelector: {role: db}"), ""},
		{"empty term", "", a("", nodeTerms("{}")), "error[unschedulable] ...an empty term of nodeSelectorTerms matches no node..."},
		{"contradiction", "", a("", "nodeSelector: {role: a}, "+nodeTerms("{matchExpressions: [{key: role, operator: DoesNotExist}]}")),
			`error[unschedulable] ...matchExpressions[0]: no node can take the pods: none can have both role "a" and no label role...`},
		{"numbers that leave one", "", a("", nodeTerms("{matchExpressions: [{key: size, operator: Gt, values: ['1']}, {key: size, operator: Lt, values: ['3']}]}")), ""},
		{"managed control plane", "controlPlaneNodes: 0", a("", "nodeSelector: {node-role.kubernetes.io/control-plane: ''}"),
			"error[unschedulable] ...they need a control-plane node, and cluster.controlPlaneNodes is 0..."},
		{"misspelled label", pools, a("", "nodeSelector: {role: mian}"),
			`error[unschedulable] spec.template.spec.nodeSelector.role: no node can take the pods: no pool has role "mian"; did you mean "main"?`},
		{"labels of different pools", pools, a("", "nodeSelector: {role: main, kubernetes.io/arch: arm64}"), "error[unschedulable] ... together; only the pool ..."},
		{"taint", pools, a("", "nodeSelector: {role: gpu}"),
			`error[unschedulable] ...they do not tolerate the taint gpu:NoSchedule of the pool "gpu"...; add the toleration {key: "gpu", operator: "Exists", effect: "NoSchedule"}`},
		{"toleration", pools, a("", "nodeSelector: {role: gpu}, tolerations: [{key: gpu, operator: Exists}]"), ""},
		{"no replicas", pools, a("replicas: 0", "nodeSelector: {role: db}"), ""},
		{"a node's name", pools, a("", "nodeSelector: {"+node+": one}"), ""},
		{"DaemonSet without nodes", pools, []string{daemon("a", "nodeSelector: {role: db}")}, ""},
		{"missing topology key", pools, a("", podTerm("podAffinity", "b", "rack", "")), "error[unschedulable] ...the topology key rack is no label of ..."},
		{"partner out of reach", pools, append(a("", podTerm("podAffinity", "b", node, "")), daemon("b", "nodeSelector: {role: gpu}, tolerations: [{operator: Exists}]")),
			"error[unschedulable] ...they must share a node with DaemonSet/b..."},

		{"too few nodes", pools, a("replicas: 4", apart(node)),
			`warning[unschedulable] spec.replicas: only 3 of the 4 pods can run: each pod needs its own node for its anti-affinity, and the pods can use only 3, in the pool "main"; ...`},
		{"too few zones", pools, a("replicas: 3", apart(zone)), "warning[unschedulable] spec.replicas: only 2 of the 3 pods can run: each pod needs its own zone ..."},
		{"spread counts a tainted zone", pools, a("replicas: 3", spread("")), "warning[unschedulable] ...only 2 of the 3 ...set nodeTaintsPolicy to Honor"},
		{"spread honours taints", pools, a("replicas: 3", spread("nodeTaintsPolicy: Honor")), ""},
		{"minDomains", pools, a("replicas: 3", spread("nodeTaintsPolicy: Honor, minDomains: 3")), "warning[unschedulable] ...fewer than its minDomains of 3..."},
		{"one zone holds two", pools, a("replicas: 2, "+recreate, podTerm("podAffinity", "a", zone, "")+", "+hostPort), ""},
		{"no zone holds three", pools, a("replicas: 3", podTerm("podAffinity", "a", zone, "")+", "+hostPort),
			"warning[unschedulable] spec.replicas: only 2 of the 3 pods can run: their affinity keeps the pods in one zone, but each pod needs its own node ..."},
		{"anti-affinity to a DaemonSet", pools, append(a("", podTerm("podAntiAffinity", "b", node, "")), daemon("b", "")),
			"warning[unschedulable] ...Deployment/a and DaemonSet/b cannot share a node for an anti-affinity..."},
		{"anti-affinity to all others", pools, append(a("", "affinity: {podAntiAffinity: {"+required+": [{labelSelector: {}, topologyKey: "+node+"}]}}"),
			kubetest.Workload("StatefulSet/many", "replicas: 9", ""), daemon("b", "")), "warning[unschedulable] ...Deployment/a and DaemonSet/b cannot share a node..."},

		{"no spare node", pools, a("replicas: 3", apart(node)), "warning[stalled-rollout] ...an update would never finish...; set spec.strategy.rollingUpdate.maxUnavailable to 1"},
		{"spare node", pools, a("replicas: 2", apart(node)), ""},
		{"old pod stops first", pools, a("replicas: 3, strategy: {rollingUpdate: {maxUnavailable: 34%}}", apart(node)), ""},
		{"apart only within a revision", pools, a("replicas: 3", podTerm("podAntiAffinity", "a", node, "matchLabelKeys: [pod-template-hash]")), ""},
		{"spare node taken", pools, append(a("replicas: 2", hostPort), kubetest.Workload("StatefulSet/b", "", hostPort)), "warning[stalled-rollout] ...StatefulSet/b leaves none spare..."},
		{"surging DaemonSet", "", []string{kubetest.Workload("DaemonSet/a", "updateStrategy: {rollingUpdate: {maxSurge: 1, maxUnavailable: 0}}", hostPort)},
			"warning[stalled-rollout] spec.updateStrategy.rollingUpdate.maxSurge: ...the host port 80..."},

		{"one port", "", []string{daemon("a", hostPort), daemon("b", "hostNetwork: true, "+port(""))},
			"warning[host-port-conflict] spec.template.spec.containers[0].ports[0].containerPort: DaemonSet/b and DaemonSet/a cannot share a node for the host port 80..."},
		{"parted by selectors", "", []string{daemon("a", "nodeSelector: {os: a}, "+hostPort), daemon("b", "nodeSelector: {os: b}, "+hostPort)}, ""},
		{"other protocol", pools, []string{daemon("a", hostPort), daemon("b", port("hostPort: 80, protocol: UDP"))}, ""},
		{"other address", pools, []string{daemon("a", port("hostPort: 80, hostIP: 192.0.2.1")), daemon("b", port("hostPort: 80, hostIP: 192.0.2.2"))}, ""},
		{"Deployment without pools", "", append(a("", hostPort), daemon("b", hostPort)), ""},
		{"Deployment can go elsewhere", pools, append(a(recreate, "tolerations: [{operator: Exists}], "+hostPort), daemon("b", hostPort)), ""},
		{"Deployment cannot", pools, append(a("", hostPort), daemon("b", hostPort)), "warning[host-port-conflict] ...between them they can use only 3 nodes..."},
	} {
		t.Run(test.name, func(t *testing.T) {
			needsOf := func(w *workload.Workload) *schedule.Needs { return schedule.NeedsOf(w, nil, kube.Version{Minor: 34}) }
			nodes := schedule.NodesOf(kubetest.Parse(t, "{"+test.facts+"}"))
			kubetest.ExpectFindings(t, schedule.Check(kubetest.Index(t, test.workloads...), needsOf, nodes), test.want)
		})
	}
}
