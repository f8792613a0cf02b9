//go:build e2e

package e2e

import (
	"encoding/json"
	"fmt"
	"maps"
	"math/rand/v2"
	"net/http"
	"os"
	"strings"
	"sync"
	"testing"
	"time"

	"addgen.dev/addgen/internal/data"
	"addgen.dev/addgen/internal/kube"
)

// A cluster is a server with the real scheduler and controllers. Its nodes are only objects, and the test marks their pods ready.
type cluster struct {
	*server
	// nodes are those of the current pools, whose number in the run is the value of their label poolsLabel.
	nodes []kube.Object
	pools int
	// probes and runs count those that were made.
	probes, runs int
}

const (
	poolsLabel = "e2e/pools"
	// steeredScheduler refuses the same nodes as the default one. Among the rest it follows only a pod's preferred node affinity.
	steeredScheduler = "steered"
	schedulerConfig  = `apiVersion: kubescheduler.config.k8s.io/v1
kind: KubeSchedulerConfiguration
clientConnection: {kubeconfig: %q, qps: 1000, burst: 1000}
leaderElection: {leaderElect: false}
profiles:
  - schedulerName: default-scheduler
  - {schedulerName: %s, plugins: {score: {disabled: [{name: "*"}], enabled: [{name: NodeAffinity}]}}}
`
)

func startCluster(t *testing.T, release string) *cluster {
	c := &cluster{server: startServer(t, release, "--disable-admission-plugins=ServiceAccount,TaintNodesByCondition")}
	if err := os.WriteFile(c.file("scheduler.yaml"), fmt.Appendf(nil, schedulerConfig, c.file("kubeconfig"), steeredScheduler), 0o600); err != nil {
		t.Fatal(err)
	}
	c.start(t, "kube-scheduler", "--config="+c.file("scheduler.yaml"), "--secure-port=0", "--pod-max-in-unschedulable-pods-duration=30s")
	// With one worker, a controller takes its work in order, which probe relies on.
	c.start(t, "kube-controller-manager", "--kubeconfig="+c.file("kubeconfig"), "--secure-port=0", "--leader-elect=false",
		"--kube-api-qps=1000", "--kube-api-burst=1000", "--controllers=deployment,replicaset,statefulset,daemonset,disruption,garbagecollector",
		"--concurrent-deployment-syncs=1", "--concurrent-replicaset-syncs=1", "--concurrent-statefulset-syncs=1", "--concurrent-daemonset-syncs=1")
	var kubelet sync.WaitGroup
	kubelet.Go(func() {
		for t.Context().Err() == nil { // the server may end a watch at any time
			c.startPods()
			time.Sleep(pollInterval)
		}
	})
	t.Cleanup(kubelet.Wait)
	return c
}

// startPods marks each pod ready once it has a node. It ignores failures, since a pod may be gone by then.
func (c *cluster) startPods() {
	response, err := c.open(http.MethodGet, "/api/v1/pods?watch=true&fieldSelector=spec.nodeName!=,status.phase=Pending", nil)
	if err != nil {
		return
	}
	defer response.Body.Close()
	for events := json.NewDecoder(response.Body); ; {
		var event struct {
			Type   string
			Object kube.Object
		}
		if events.Decode(&event) != nil {
			return
		}
		if event.Type == "ADDED" {
			id := kube.Identify(event.Object)
			_, _ = c.request(http.MethodPatch, fmt.Sprintf("/api/v1/namespaces/%s/pods/%s/status?fieldManager=kubelet&force=true", id.Namespace, id.Name), kube.Object{
				"apiVersion": "v1", "kind": "Pod", "metadata": data.Map{"uid": data.Get[string](event.Object, "metadata", "uid")},
				"status": data.Map{"phase": "Running", "conditions": []any{data.Map{"type": "Ready", "status": "True"}}},
			})
		}
	}
}

// setPools replaces the nodes with those that cluster.nodePools describes.
func (c *cluster) setPools(t *testing.T, pools data.Map) {
	for _, node := range c.nodes {
		c.send(t, http.MethodDelete, node, "")
	}
	c.nodes, c.pools = nil, c.pools+1
	for _, pool := range data.SortedKeys(pools) {
		for i := range int(data.Get[int64](pools, pool, "nodes")) {
			name := fmt.Sprintf("%s-%d-%d", pool, c.pools, i)
			labels := data.Map{poolsLabel: fmt.Sprint(c.pools), hostnameKey: name, "kubernetes.io/os": "linux", archKey: "amd64"}
			for key, value := range data.Get[data.Map](pools, pool, "labels") {
				if turns, isList := value.([]any); isList {
					value = turns[i%len(turns)]
				}
				labels[key] = value
			}
			node := kube.Object{
				"apiVersion": "v1", "kind": "Node", "metadata": data.Map{"name": name, "labels": labels},
				"spec": data.Map{"taints": data.Get[any](pools, pool, "taints")}, "status": data.Map{"allocatable": data.Map{"pods": "9999"}},
			}
			if answer := c.mustRequest(t, http.MethodPost, "/api/v1/nodes", node); !answer.accepted() {
				t.Fatal(answer.message)
			}
			c.nodes = append(c.nodes, node)
		}
	}
	c.probe(t)
}

// probe gives each controller, and the scheduler, new work, and waits until that is done. They have then done all that they had before.
func (c *cluster) probe(t *testing.T) {
	waiting, sent, patience := c.sendProbes(t), time.Now(), 15*time.Second
	c.waitFor(t, "the probes", func() bool {
		for len(waiting) > 0 {
			live := c.send(t, http.MethodGet, waiting[0], "").body
			status, wanted := data.Get[data.Map](live, "status"), data.Get[data.Map](waiting[0], "status")
			if status["observedGeneration"] == data.Get[any](live, "metadata", "generation") && compact(data.Merge(status, wanted)) == compact(status) {
				waiting = waiting[1:]
				continue
			}
			if time.Since(sent) > patience { // on a very busy machine, one can get stuck
				t.Logf("probing again, since %s has the status %s", kube.Identify(live), compact(status))
				waiting, sent, patience = c.sendProbes(t), time.Now(), 2*patience
			}
			return false
		}
		return true
	})
}

// sendProbes changes an object for each controller, and returns them with the status that they are to reach.
func (c *cluster) sendProbes(t *testing.T) []kube.Object {
	c.probes++
	workload := func(kind, spec, status string) string {
		return fmt.Sprintf(`{apiVersion: apps/v1, kind: %s, metadata: {name: probe}, status: {%s}, spec: {%s, selector: {matchLabels: {probe: %[1]s}}, template: {
			metadata: {labels: {probe: %[1]s, number: "%[4]d"}},
			spec: {nodeSelector: {%s: "%d"}, tolerations: [{operator: Exists}], terminationGracePeriodSeconds: 0, containers: [{name: a, image: a}]}}}}`,
			kind, status, spec, c.probes, poolsLabel, c.pools)
	}
	probes := parseObjects(t, strings.Join([]string{
		workload("DaemonSet", "updateStrategy: {type: OnDelete}", fmt.Sprint("numberReady: ", len(c.nodes))),
		workload("Deployment", "revisionHistoryLimit: 0", "replicas: 1, updatedReplicas: 1, readyReplicas: 1"),
		workload("StatefulSet", "replicas: 0", ""),
		fmt.Sprintf("{apiVersion: policy/v1, kind: PodDisruptionBudget, metadata: {name: probe}, spec: {minAvailable: %d}}", c.probes),
	}, "\n---\n"))
	for _, probe := range probes {
		c.mustApply(t, data.Without(probe, "status"))
	}
	return probes
}

// settledPods waits until the pods with a label have come to rest, and returns them. It measures
// rest in probes, not in seconds, so that a busy machine takes longer and sees the same.
func (c *cluster) settledPods(t *testing.T, label string) (pods []kube.Object) {
	const quietProbes = 2
	var before map[string]string
	for quiet := 0; quiet < quietProbes; quiet++ {
		c.probe(t)
		pods = data.Items[kube.Object](c.mustRequest(t, http.MethodGet, "/api/v1/pods?labelSelector="+label, nil).body, "items")
		phases := map[string]string{}
		for _, pod := range pods {
			phases[data.Get[string](pod, "metadata", "uid")] = data.Get[string](pod, "spec", "nodeName") + data.Get[string](pod, "status", "phase")
		}
		if before == nil || !maps.Equal(phases, before) {
			quiet, before = -1, phases
		}
	}
	return pods
}

// steered returns a workload whose pods rank the nodes in a random order. They demand what they did before.
func (c *cluster) steered(workload kube.Object, random *rand.Rand) kube.Object {
	var ranking []any
	for rank, i := range random.Perm(len(c.nodes)) {
		isNode := data.Map{"key": hostnameKey, "operator": "In", "values": []any{kube.Identify(c.nodes[i]).Name}}
		ranking = append(ranking, data.Map{"weight": int64(rank + 1), "preference": data.Map{"matchExpressions": []any{isNode}}})
	}
	pod := data.Keys("spec", "template", "spec")
	ranked := data.With(workload, pod.Key("affinity", "nodeAffinity", preferred), ranking)
	return data.With(ranked, pod.Key("schedulerName"), steeredScheduler).(kube.Object)
}

// admits reports whether the server would create a workload's pods.
func (c *cluster) admits(t *testing.T, workload kube.Object) bool {
	template := data.Get[data.Map](workload, "spec", "template")
	answer := c.dryRun(t, data.Merge(template, data.Map{"apiVersion": "v1", "kind": "Pod", "metadata": workload["metadata"]}))
	if !answer.accepted() && answer.status != http.StatusForbidden {
		t.Fatalf("%s\n%s", answer.message, compact(workload))
	}
	return answer.accepted()
}

// evicts reports whether the server would evict a pod, as kubectl drain asks it to.
func (c *cluster) evicts(t *testing.T, pod kube.Object) bool {
	id := kube.Identify(pod)
	eviction := kube.Object{"apiVersion": "policy/v1", "kind": "Eviction", "metadata": data.Map{"name": id.Name}}
	return c.mustRequest(t, http.MethodPost, fmt.Sprintf("/api/v1/namespaces/%s/pods/%s/eviction?dryRun=All", id.Namespace, id.Name), eviction).accepted()
}
