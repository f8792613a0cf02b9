//go:build e2e

package e2e

import (
	"cmp"
	"flag"
	"fmt"
	"math/rand/v2"
	"net/http"
	"slices"
	"testing"

	"addgen.dev/addgen/internal/data"
	"addgen.dev/addgen/internal/diag"
	"addgen.dev/addgen/internal/kube"
	"addgen.dev/addgen/internal/kube/validate"
)

var poolsCount = flag.Int("pools", 3, "sets of node pools that the test against the scheduler tries, with 40 scenarios each")

// A question is one thing that addgen predicts of a scenario, in the order in which the cluster answers them.
type question string

const (
	admitted  question = "admitted"
	scheduled question = "scheduled"
	evictable question = "evictable"
	updated   question = "updated"
)

var questionOf = map[diag.Code]question{
	diag.PodSecurity: admitted, diag.Unschedulable: scheduled, diag.HostPortConflict: scheduled, diag.BlocksDrain: evictable, diag.StalledRollout: updated,
}

// A subject is a question about one workload or, without a name, about all.
type subject struct {
	question question
	workload string
}

// A run is a scenario in the cluster.
type run struct {
	scenario
	seed uint64
	// troubled holds the cluster's answers: true where something went wrong.
	troubled map[subject]bool
	// ended is set once a trouble makes the later questions pointless.
	ended bool
}

func (r *run) answer(s subject, troubled bool) {
	r.troubled[s] = r.troubled[s] || troubled
	r.ended = r.ended || troubled && s.question != evictable
}

// TestVetAgreesWithCluster generates workloads, and holds addgen's findings against what Kubernetes does with them.
func TestVetAgreesWithCluster(t *testing.T) {
	const scenariosPerPools = 40
	c, random := startCluster(t, currentReleases[0]), rand.New(rand.NewPCG(*seed, 0))
	tallies, avoidable := map[question]*tally{admitted: {}, scheduled: {}, evictable: {}, updated: {}}, map[question]int{}
	for range *poolsCount {
		pools := generator{random}.nodePools()
		c.setPools(t, pools)
		runs := make([]*run, scenariosPerPools)
		for i := range runs {
			runs[i] = c.newRun(random.Uint64())
		}
		c.play(t, runs)
		for _, r := range runs {
			foreseen := foresee(t, r.scenario, validate.ClusterOf(data.Map{"nodePools": pools}, c.version))
			for s, troubled := range r.troubled {
				finding, input := foreseen[s], compact(data.Map{"nodePools": pools, "objects": r.objects()})
				switch {
				case troubled && finding == "" && c.canAvoid(t, r, s):
					avoidable[s.question]++
					continue
				case troubled && finding == "":
					t.Logf("missed: not %v\n\t%s", s, input)
				case !troubled && finding != "":
					t.Errorf("false finding: %v, but addgen says: %s\n\t%s", s, finding, input)
				}
				tallies[s.question].add(troubled, finding != "")
			}
		}
	}
	var all tally
	for _, q := range []question{admitted, scheduled, evictable, updated} {
		t.Logf("seed %d, %s: %s; %d more failed only by where the pods landed", *seed, q, tallies[q], avoidable[q])
		all.failed, all.caught = all.failed+tallies[q].failed, all.caught+tallies[q].caught
	}
	all.mustBeEnough(t)
}

func (c *cluster) newRun(seed uint64) *run {
	c.runs++
	return &run{scenario: generator{rand.New(rand.NewPCG(seed, 0))}.scenario(c.runs), seed: seed, troubled: map[subject]bool{}}
}

// canAvoid reports whether a run's trouble goes away when its workloads come in another order, and
// the scheduler picks others of the nodes that suit them. No check of the manifests can foresee such a one.
func (c *cluster) canAvoid(t *testing.T, r *run, s subject) bool {
	const rounds, repeatsPerRound = 4, 6
	random := rand.New(rand.NewPCG(r.seed, 1))
	for range rounds {
		repeats := make([]*run, repeatsPerRound)
		for i := range repeats {
			repeats[i] = c.newRun(r.seed)
			written := slices.Clone(repeats[i].workloads)
			for to, from := range random.Perm(len(written)) {
				repeats[i].workloads[to] = c.steered(written[from], random)
			}
		}
		c.play(t, repeats)
		for _, repeat := range repeats {
			if troubled, asked := repeat.troubled[s]; asked && !troubled {
				return true
			}
		}
	}
	return false
}

// foresee returns a finding of addgen's for each subject that has one.
func foresee(t *testing.T, s scenario, facts validate.Cluster) map[subject]string {
	objects, foreseen := s.objects(), map[subject]string{}
	for _, finding := range findings(objects, facts) {
		about := subject{question: questionOf[finding.Code]}
		switch about.question {
		case admitted, updated:
			about.workload = kube.Identify(objects[finding.Member]).Name
		case "":
			if finding.Severity == diag.Error {
				t.Fatalf("%s in %s", finding.Message, compact(objects))
			}
		}
		foreseen[about] = cmp.Or(foreseen[about], finding.Message)
	}
	return foreseen
}

// play takes all runs through each step together: it adds their workloads one by one, tries to evict the pods, and updates the workloads one by one.
func (c *cluster) play(t *testing.T, runs []*run) {
	eachWorkload := func(step func(*run, kube.Object), then func(r *run, workload kube.Object, pods []kube.Object)) {
		for i := 0; ; i++ {
			active := slices.DeleteFunc(slices.Clone(runs), func(r *run) bool { return r.ended || i >= len(r.workloads) })
			if len(active) == 0 {
				return
			}
			for _, r := range active {
				step(r, r.workloads[i])
			}
			pods := c.settledPods(t, "app")
			for _, r := range active {
				then(r, r.workloads[i], pods)
			}
		}
	}
	for _, r := range runs {
		c.mustApply(t, r.namespace)
		for _, workload := range r.workloads {
			r.answer(subject{admitted, kube.Identify(workload).Name}, !c.admits(t, workload))
		}
		for _, budget := range r.budgets {
			c.mustApply(t, budget)
		}
	}
	eachWorkload(func(_ *run, workload kube.Object) { c.mustApply(t, workload) }, func(r *run, last kube.Object, pods []kube.Object) {
		if kube.Identify(last) != kube.Identify(r.workloads[len(r.workloads)-1]) {
			return
		}
		r.answer(subject{question: scheduled}, slices.ContainsFunc(r.workloads, func(workload kube.Object) bool { return !isComplete(workload, pods) }))
		for _, workload := range r.workloads {
			if !r.ended && len(r.budgets) > 0 && workload["kind"] != "DaemonSet" { // a drain leaves a DaemonSet's pods
				r.answer(subject{question: evictable}, !c.evicts(t, podsOf(workload, pods)[0]))
			}
		}
	})
	eachWorkload(func(_ *run, workload kube.Object) { c.mustApply(t, withUpdate(workload)) }, func(r *run, workload kube.Object, pods []kube.Object) {
		r.answer(subject{updated, kube.Identify(workload).Name}, !isComplete(withUpdate(workload), pods))
	})
	for _, r := range runs {
		for _, object := range slices.Concat(r.workloads, r.budgets) {
			c.send(t, http.MethodDelete, object, "?propagationPolicy=Background")
		}
	}
}

func withUpdate(workload kube.Object) kube.Object {
	return data.With(workload, data.Keys("spec", "template", "metadata", "labels", "updated"), "true").(kube.Object)
}

func podsOf(workload kube.Object, pods []kube.Object) []kube.Object {
	id := kube.Identify(workload)
	return slices.DeleteFunc(slices.Clone(pods), func(pod kube.Object) bool {
		return kube.Identify(pod).Namespace != id.Namespace || data.Get[string](pod, "metadata", "labels", "app") != id.Name
	})
}

// isComplete reports whether a workload's pods are all there, running and made from its template.
func isComplete(workload kube.Object, pods []kube.Object) bool {
	pods, wanted := podsOf(workload, pods), cmp.Or(data.Get[int64](workload, "spec", "replicas"), 1)
	revision := func(holder any) string { return fmt.Sprint(data.Get[any](holder, "metadata", "labels", "updated")) }
	return (workload["kind"] == "DaemonSet" || int64(len(pods)) == wanted) && !slices.ContainsFunc(pods, func(pod kube.Object) bool {
		return data.Get[string](pod, "status", "phase") != "Running" || revision(pod) != revision(data.Get[any](workload, "spec", "template"))
	})
}
