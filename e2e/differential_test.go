//go:build e2e

package e2e

import (
	"errors"
	"flag"
	"fmt"
	"io"
	"net/http"
	"os"
	"slices"
	"testing"

	"golang.org/x/sync/errgroup"

	"addgen.dev/addgen/internal/diag"
	"addgen.dev/addgen/internal/kube"
	"addgen.dev/addgen/internal/kube/validate"
)

var (
	seed          = flag.Uint64("seed", 1, "seed of the differential tests")
	mutationCount = flag.Int("mutations", 2000, "built-in objects sent to each server, with half as many custom resources and a fifth as many CRDs")
)

// TestVetAgreesWithServer mutates valid objects, and holds addgen's verdict on each against the real server's.
func TestVetAgreesWithServer(t *testing.T) {
	for _, release := range currentReleases {
		t.Run(release, func(t *testing.T) {
			// These plugins judge an object by what else the cluster holds, which no offline check can know.
			j := judges{server: startServer(t, release, "--disable-admission-plugins=NamespaceLifecycle,ServiceAccount,Priority,RuntimeClass")}
			t.Run("built-in", func(t *testing.T) {
				shipped, seeds := addonObjects(t, j.version), readObjects(t, "e2e/testdata/seeds/*.yaml")
				j.compare(t, *mutationCount, shipped, seeds, readObjects(t, "internal/kube/rules/testdata/*.yaml"))
			})
			definitions, resources := readObjects(t, "e2e/testdata/custom/*.crd.yaml"), readObjects(t, "e2e/testdata/custom/resources.yaml")
			t.Run("definitions", func(t *testing.T) {
				j.compare(t, *mutationCount/5, definitions, readObjects(t, "e2e/testdata/custom/rules.yaml"))
			})
			t.Run("custom", func(t *testing.T) {
				for _, definition := range definitions {
					j.mustApply(t, definition)
					j.definitions = append(j.definitions, validate.Installed(definition, j.version))
				}
				for _, resource := range resources {
					j.waitFor(t, "the CRD of "+kube.Identify(resource).String(), func() bool { return j.dryRun(t, resource).status != http.StatusNotFound })
				}
				j.compare(t, *mutationCount/2, resources)
			})
		})
	}
}

// A tally counts the cases that failed in Kubernetes, and those of them that addgen foresaw.
type tally struct{ tried, failed, caught int }

func (t *tally) add(failed, foreseen bool) {
	t.tried++
	if failed {
		t.failed++
	}
	if failed && foreseen {
		t.caught++
	}
}

func (t *tally) String() string {
	return fmt.Sprintf("%d tried, %d failed, %d caught", t.tried, t.failed, t.caught)
}

// mustBeEnough allows misses up to 1% of the failures, rounded up.
func (t *tally) mustBeEnough(test *testing.T) {
	if t.caught == 0 || t.failed-t.caught > (t.failed+99)/100 {
		test.Errorf("addgen caught %d of %d failures, and must catch 99%%", t.caught, t.failed)
	}
}

// judges are a server and addgen, which both know the same CRDs.
type judges struct {
	*server
	definitions []validate.Member
}

// A trial is a mutated object with both verdicts on it.
type trial struct {
	change string
	server answer
	// refusal is addgen's first error, or "".
	refusal string
}

func (j judges) compare(t *testing.T, count int, sources ...[]kube.Object) {
	var all, wellTyped tally
	for _, trial := range j.runTrials(t, count, sources) {
		all.add(!trial.server.accepted(), trial.refusal != "")
		if trial.server.accepted() || trial.server.status == http.StatusUnprocessableEntity {
			wellTyped.add(!trial.server.accepted(), trial.refusal != "")
		}
		if trial.server.accepted() && trial.refusal != "" {
			t.Errorf("false refusal of %s\n\taddgen: %s", trial.change, trial.refusal)
		} else if !trial.server.accepted() && trial.refusal == "" {
			t.Logf("missed %s\n\tserver: %.600s", trial.change, trial.server.message)
		}
	}
	t.Logf("seed %d: %s; of the well-typed objects, %s", *seed, &all, &wellTyped)
	all.mustBeEnough(t)
}

// runTrials takes its objects in equal parts from the sources.
func (j judges) runTrials(t *testing.T, count int, sources [][]kube.Object) []trial {
	m := newMutator(*seed, slices.Concat(sources...))
	// Any object is a source of fields, but mutating one that is invalid already would flatter the figures.
	for i := range sources {
		sources[i] = j.validObjects(t, sources[i])
	}
	trials := make([]trial, count)
	var requests errgroup.Group
	requests.SetLimit(4)
	for i := range trials {
		original := pick(m.random, sources[i%len(sources)])
		object, change := m.mutate(original)
		if m.random.IntN(5) == 0 { // some rules show only when two fields change
			var second string
			object, second = m.mutate(object)
			change += ", then " + second
		}
		trials[i] = trial{change: fmt.Sprintf("%s, %s", kube.Identify(original), change), refusal: j.vet(object)}
		requests.Go(func() (err error) {
			trials[i].server, err = j.exchange(http.MethodPatch, object, dryRunQuery)
			if errors.Is(err, io.EOF) { // 1.29 hangs up on a few malformed CRDs
				trials[i].server, err = answer{status: http.StatusInternalServerError, message: err.Error()}, nil
			}
			return err
		})
	}
	if err := requests.Wait(); err != nil {
		t.Fatal(err)
	}
	return trials
}

// validObjects returns the objects that the server accepts, and fails if addgen judges any otherwise.
func (j judges) validObjects(t *testing.T, objects []kube.Object) []kube.Object {
	return slices.DeleteFunc(slices.Clone(objects), func(object kube.Object) bool {
		answer, refusal := j.dryRun(t, object), j.vet(object)
		if answer.accepted() != (refusal == "") {
			t.Errorf("the verdicts differ on %.600s\n\tserver: %s\n\taddgen: %s", compact(object), answer.message, refusal)
		}
		return !answer.accepted()
	})
}

// vet returns the first error that addgen finds in a cluster's only object, or "".
func (j judges) vet(object kube.Object) string {
	for _, finding := range findings([]kube.Object{object}, validate.Cluster{Version: j.version}, j.definitions...) {
		// Pods that no node can take are stored all the same.
		if finding.Severity == diag.Error && finding.Code != diag.Unschedulable {
			return fmt.Sprintf("%s: %s", finding.Path, finding.Message)
		}
	}
	return ""
}

// findings returns all that addgen finds in the objects of a cluster, which may have some CRDs already.
func findings(objects []kube.Object, facts validate.Cluster, definitions ...validate.Member) []kube.Finding {
	var all []kube.Finding
	var members []validate.Member
	for i, object := range objects {
		report := validate.Object(object, facts.Version)
		members = append(members, validate.Member{Report: report})
		for _, problem := range report.Problems {
			all = append(all, kube.Finding{Member: i, Problem: problem})
		}
	}
	return append(all, validate.Set(append(members, definitions...), facts)...)
}

func readObjects(t *testing.T, pattern string) []kube.Object {
	var objects []kube.Object
	for _, path := range glob(t, pattern) {
		manifests, err := os.ReadFile(path)
		if err != nil {
			t.Fatal(err)
		}
		objects = append(objects, parseObjects(t, string(manifests))...)
	}
	return objects
}
