//go:build e2e

package e2e

import (
	"fmt"
	"math/rand/v2"
	"slices"

	"addgen.dev/addgen/internal/data"
	"addgen.dev/addgen/internal/kube"
)

const (
	hostnameKey = "kubernetes.io/hostname"
	archKey     = "kubernetes.io/arch"
	zoneKey     = "topology.kubernetes.io/zone"
	required    = "requiredDuringSchedulingIgnoredDuringExecution"
	preferred   = "preferredDuringSchedulingIgnoredDuringExecution"
)

// A generator makes node pools, and workloads for them. It knows nothing of addgen's checks.
type generator struct{ *rand.Rand }

func (g generator) chance(percent int) bool   { return g.IntN(100) < percent }
func (g generator) oneOf(choices ...any) any  { return pick(g.Rand, choices) }
func (g generator) upTo(most int) int64       { return 1 + g.Int64N(int64(most)) }
func (g generator) someOf(choices ...any) any { return choices[g.IntN(len(choices)):] }

// sometimes sets a field, at a path of keys, in some of the cases.
func (g generator) sometimes(percent int, fields data.Map, value any, keys ...string) {
	if !g.chance(percent) {
		return
	}
	for _, key := range keys[:len(keys)-1] {
		if fields[key] == nil {
			fields[key] = data.Map{}
		}
		fields = fields[key].(data.Map)
	}
	fields[keys[len(keys)-1]] = value
}

// nodePools returns a value for the cluster fact of that name.
func (g generator) nodePools() data.Map {
	pools, hasZones := data.Map{}, g.chance(85)
	for i, name := range []string{"main", "system", "batch"}[:g.upTo(3)] {
		pool := data.Map{"nodes": g.upTo(4), "labels": data.Map{"role": name}}
		if hasZones {
			g.sometimes(90, pool, g.someOf("c", "b", "a"), "labels", zoneKey)
		}
		g.sometimes(25, pool, "arm64", "labels", archKey)
		g.sometimes(60, pool, g.oneOf("4", "5", "6"), "labels", "generation")
		g.sometimes([]int{10, 60, 60}[i], pool, []any{data.Map{"key": "dedicated", "value": name, "effect": g.effect()}}, "taints")
		pools[name] = pool
	}
	return pools
}

func (g generator) effect() any {
	return g.oneOf("NoSchedule", "NoSchedule", "NoExecute", "PreferNoSchedule")
}
func (g generator) role() any { return g.oneOf("main", "main", "system", "batch") }

// A scenario is a namespace with some workloads and their budgets.
type scenario struct {
	namespace          kube.Object
	workloads, budgets []kube.Object
}

func (s scenario) objects() []kube.Object {
	return slices.Concat([]kube.Object{s.namespace}, s.workloads, s.budgets)
}

// scenario takes a number for its namespace and host ports, so that many can share the nodes and not meet.
func (g generator) scenario(number int) scenario {
	namespace, labels := fmt.Sprint("scenario-", number), data.Map{}
	if g.chance(25) {
		labels["pod-security.kubernetes.io/"+g.oneOf("enforce", "enforce", "enforce", "warn").(string)] = g.oneOf("baseline", "restricted")
		g.sometimes(30, labels, g.oneOf("latest", "v1.18", "v1.21", "v1.24", "v1.30"), "pod-security.kubernetes.io/enforce-version")
	}
	s := scenario{namespace: kube.Object{"apiVersion": "v1", "kind": "Namespace", "metadata": data.Map{"name": namespace, "labels": labels}}}
	apps := []any{"a", "b", "c"}[:g.oneOf(1, 1, 1, 2, 2, 3).(int)]
	object := func(apiVersion string, kind, name any, spec data.Map) kube.Object {
		return kube.Object{"apiVersion": apiVersion, "kind": kind, "metadata": data.Map{"name": name, "namespace": namespace}, "spec": spec}
	}
	for _, app := range apps {
		kind := g.oneOf("Deployment", "Deployment", "Deployment", "StatefulSet", "DaemonSet")
		container := data.Map{"name": "main", "image": "example.com/main:1"}
		pod := data.Map{"containers": []any{container}, "terminationGracePeriodSeconds": int64(0)}
		g.selectNodes(pod)
		g.placeAmongPods(pod, kind, app, apps)
		g.takeHostPort(pod, container, int64(1024+2*number))
		if len(labels) > 0 {
			g.secure(pod, container)
		}
		spec := g.workloadSpec(kind)
		spec["selector"], spec["template"] = selecting(app), data.Map{"metadata": data.Map{"labels": data.Map{"app": app}}, "spec": pod}
		s.workloads = append(s.workloads, object("apps/v1", kind, app, spec))
		if g.chance(40) {
			s.budgets = append(s.budgets, object("policy/v1", "PodDisruptionBudget", app, g.budgetSpec(app)))
		}
	}
	return s
}

func selecting(app any) data.Map { return data.Map{"matchLabels": data.Map{"app": app}} }

func (g generator) workloadSpec(kind any) data.Map {
	spec := data.Map{}
	switch kind {
	case "DaemonSet":
		g.sometimes(30, spec, data.Map{"maxSurge": g.oneOf(int64(1), "50%"), "maxUnavailable": int64(0)}, "updateStrategy", "rollingUpdate")
		return spec
	case "StatefulSet":
		g.sometimes(40, spec, "Parallel", "podManagementPolicy")
	case "Deployment":
		g.sometimes(50, spec, g.oneOf(
			data.Map{"type": "Recreate"},
			data.Map{"rollingUpdate": data.Map{"maxUnavailable": g.oneOf(int64(0), int64(0), int64(1), "10%", "34%", "50%")}},
			data.Map{"rollingUpdate": data.Map{"maxUnavailable": g.oneOf(int64(1), "10%"), "maxSurge": g.oneOf(int64(0), int64(2), "1%", "100%")}},
		), "strategy")
	}
	g.sometimes(85, spec, g.upTo(4), "replicas")
	return spec
}

func (g generator) budgetSpec(app any) data.Map {
	spec := data.Map{"selector": selecting(app)}
	g.sometimes(15, spec, data.Map{}, "selector")
	if g.chance(50) {
		g.sometimes(95, spec, g.oneOf(int64(0), int64(1), int64(1), int64(2), int64(3), "50%", "67%", "100%"), "minAvailable")
	} else {
		spec["maxUnavailable"] = g.oneOf(int64(0), int64(1), int64(1), int64(2), "0%", "10%")
	}
	return spec
}

func (g generator) selectNodes(pod data.Map) {
	g.sometimes(12, pod, g.role(), "nodeSelector", "role")
	g.sometimes(8, pod, g.oneOf("amd64", "amd64", "arm64"), "nodeSelector", archKey)
	var terms []any
	for range g.upTo(2) {
		var demands []any
		for range g.upTo(2) {
			demands = append(demands, g.oneOf(
				data.Map{"key": "role", "operator": g.oneOf("In", "NotIn"), "values": []any{g.role()}},
				data.Map{"key": zoneKey, "operator": g.oneOf("In", "In", "NotIn"), "values": g.someOf("c", "b", "a")},
				data.Map{"key": "generation", "operator": g.oneOf("Gt", "Lt"), "values": []any{g.oneOf("4", "5", "6")}},
				data.Map{"key": g.oneOf("generation", zoneKey), "operator": g.oneOf("Exists", "DoesNotExist")},
			))
		}
		terms = append(terms, data.Map{"matchExpressions": demands})
	}
	g.sometimes(15, pod, terms, "affinity", "nodeAffinity", required, "nodeSelectorTerms")
	toleration := g.oneOf(data.Map{"operator": "Exists"}, data.Map{"key": "dedicated", "operator": "Exists"}, data.Map{"key": "dedicated", "value": g.role()})
	g.sometimes(30, toleration.(data.Map), g.effect(), "effect")
	g.sometimes(50, pod, []any{toleration}, "tolerations")
}

func (g generator) placeAmongPods(pod data.Map, kind, app any, apps []any) {
	term := func(selected any) data.Map {
		return data.Map{"topologyKey": g.oneOf(hostnameKey, hostnameKey, zoneKey), "labelSelector": selecting(selected)}
	}
	apart := term(g.oneOf(app, app, g.oneOf(apps...)))
	g.sometimes(12, apart, data.Map{}, "labelSelector")
	g.sometimes(6, pod, []any{data.Map{"weight": int64(1), "podAffinityTerm": term(app)}}, "affinity", "podAntiAffinity", preferred)
	if kind == "DaemonSet" {
		g.sometimes(5, pod, []any{apart}, "affinity", "podAntiAffinity", required)
		return
	}
	spread := data.Merge(term(app), data.Map{"maxSkew": g.oneOf(int64(1), int64(1), int64(2)), "whenUnsatisfiable": "DoNotSchedule"})
	g.sometimes(15, spread, 1+g.upTo(2), "minDomains")
	g.sometimes(30, spread, g.oneOf("Honor", "Ignore"), "nodeTaintsPolicy")
	g.sometimes(15, spread, g.oneOf("Honor", "Ignore"), "nodeAffinityPolicy")
	if kind == "Deployment" {
		g.sometimes(15, apart, []any{"pod-template-hash"}, "matchLabelKeys")
		g.sometimes(25, spread, []any{"pod-template-hash"}, "matchLabelKeys")
	}
	g.sometimes(30, pod, []any{apart}, "affinity", "podAntiAffinity", required)
	g.sometimes(6, pod, []any{term(g.oneOf(apps...))}, "affinity", "podAffinity", required)
	g.sometimes(20, pod, []any{spread}, "topologySpreadConstraints")
}

func (g generator) takeHostPort(pod, container data.Map, first int64) {
	if !g.chance(30) {
		return
	}
	port := data.Map{"containerPort": g.oneOf(first, first, first, first+1)}
	g.sometimes(15, port, "UDP", "protocol")
	if container["ports"] = []any{port}; g.chance(30) {
		pod["hostNetwork"] = true
	} else {
		g.sometimes(85, port, port["containerPort"], "hostPort")
		g.sometimes(20, port, g.oneOf("0.0.0.0", "192.0.2.1", "192.0.2.2"), "hostIP")
	}
}

// secure gives a pod most of what the strictest level asks for, and now and then something that a level forbids.
func (g generator) secure(pod, container data.Map) {
	const context = "securityContext"
	g.sometimes(92, g.oneOf(pod, container).(data.Map), true, context, "runAsNonRoot")
	g.sometimes(92, g.oneOf(pod, container).(data.Map), g.oneOf("RuntimeDefault", "RuntimeDefault", "RuntimeDefault", "Unconfined"), context, "seccompProfile", "type")
	g.sometimes(92, container, []any{"ALL"}, context, "capabilities", "drop")
	g.sometimes(20, container, []any{g.oneOf("NET_BIND_SERVICE", "CHOWN", "NET_ADMIN")}, context, "capabilities", "add")
	g.sometimes(20, g.oneOf(pod, container).(data.Map), g.oneOf(int64(0), int64(1000)), context, "runAsUser")
	g.sometimes(20, pod, []any{g.oneOf(
		data.Map{"name": "data"}, data.Map{"name": "data", "hostPath": data.Map{"path": "/data"}}, data.Map{"name": "data", "nfs": data.Map{"server": "a", "path": "/"}},
	)}, "volumes")
	if g.chance(4) {
		pod[g.oneOf("hostPID", "hostIPC").(string)] = true
	} else if pod["hostNetwork"] == nil { // the server refuses sysctls in the host's namespaces
		g.sometimes(10, pod, []any{data.Map{"name": g.oneOf("net.ipv4.tcp_keepalive_time", "kernel.msgmax"), "value": "1"}}, context, "sysctls")
	}
	g.sometimes(6, pod, []any{data.Map{"name": "first", "image": "example.com/first:1"}}, "initContainers")
	if g.chance(92) {
		g.sometimes(100, container, false, context, "allowPrivilegeEscalation")
	} else {
		g.sometimes(50, container, true, context, "privileged")
	}
}
