//go:build e2e

package e2e

import (
	"flag"
	"fmt"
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
	mutationSeed  = flag.Uint64("seed", 1, "seed of the differential test")
	mutationCount = flag.Int("mutations", 4000, "objects that the differential test sends to each server")
)

// A trial is a mutated object with both verdicts on it.
type trial struct {
	object kube.Object
	change string
	server answer
	// refusal is addgen's first error, or "".
	refusal string
}

// TestVetAgreesWithServer mutates valid objects, and holds addgen's verdict on each against the real server's.
func TestVetAgreesWithServer(t *testing.T) {
	const leastCaught = 0.99
	for _, release := range currentReleases {
		t.Run(release, func(t *testing.T) {
			// These plugins judge an object by what else the cluster holds, which no offline check can know.
			s := startServer(t, release, "--disable-admission-plugins=NamespaceLifecycle,ServiceAccount,Priority,RuntimeClass")
			var all, invalid tally
			for _, trial := range runTrials(t, s) {
				all.add(trial)
				if trial.server.status == http.StatusUnprocessableEntity {
					invalid.add(trial)
				}
				if trial.server.accepted() && trial.refusal != "" {
					t.Errorf("false refusal of %s\n\taddgen: %s", trial.change, trial.refusal)
				} else if !trial.server.accepted() && trial.refusal == "" {
					t.Logf("missed %s\n\tserver: %.400s", trial.change, trial.server.message)
				}
			}
			t.Logf("seed %d, %d objects: caught %s refusals, and %s among the well-typed objects", *mutationSeed, *mutationCount, all, invalid)
			if all.refused == 0 || float64(all.caught) < leastCaught*float64(all.refused) {
				t.Errorf("addgen caught less than %.0f%% of the refusals", 100*leastCaught)
			}
		})
	}
}

// A tally counts the server's refusals, and those that addgen shares.
type tally struct{ refused, caught int }

func (t *tally) add(trial trial) {
	if !trial.server.accepted() {
		t.refused++
		if trial.refusal != "" {
			t.caught++
		}
	}
}

func (t tally) String() string { return fmt.Sprintf("%d of %d", t.caught, t.refused) }

// runTrials takes its objects in equal parts from the addons, the seeds and the cases of the rules' own tests.
func runTrials(t *testing.T, s *server) []trial {
	shipped, seeds := addonObjects(t, s.version), readObjects(t, "e2e/testdata/seeds/*.yaml")
	cases := readObjects(t, "internal/kube/rules/testdata/*.yaml")
	m := newMutator(*mutationSeed, slices.Concat(shipped, seeds, cases))
	// Any object is a source of fields, but mutating one that is invalid already would flatter the figures.
	sources := [][]kube.Object{validObjects(t, s, shipped), validObjects(t, s, seeds), validObjects(t, s, cases)}

	trials := make([]trial, *mutationCount)
	var requests errgroup.Group
	requests.SetLimit(4)
	for i := range trials {
		original := pick(m, sources[i%len(sources)])
		object, change := m.mutate(original)
		if m.random.IntN(5) == 0 { // some rules show only when two fields change
			var second string
			object, second = m.mutate(object)
			change += ", then " + second
		}
		trials[i] = trial{object: object, change: fmt.Sprintf("%s, %s", kube.Identify(original), change), refusal: vet(object, s.version)}
		requests.Go(func() (err error) {
			trials[i].server, err = s.exchange(http.MethodPatch, object, dryRunQuery)
			return err
		})
	}
	if err := requests.Wait(); err != nil {
		t.Fatal(err)
	}
	return trials
}

// validObjects returns the objects that the server accepts, and fails if addgen judges any otherwise.
func validObjects(t *testing.T, s *server, objects []kube.Object) []kube.Object {
	return slices.DeleteFunc(slices.Clone(objects), func(object kube.Object) bool {
		answer, refusal := s.dryRun(t, object), vet(object, s.version)
		if answer.accepted() != (refusal == "") {
			t.Errorf("the verdicts differ on %.600s\n\tserver: %s\n\taddgen: %s", compact(object), answer.message, refusal)
		}
		return !answer.accepted()
	})
}

// vet returns the first error that addgen finds in a cluster's only object, or "".
func vet(object kube.Object, version kube.Version) string {
	report := validate.Object(object, version)
	problems := slices.Clone(report.Problems)
	for _, finding := range validate.Set([]validate.Member{{Report: report}}, validate.Cluster{Version: version}) {
		problems = append(problems, finding.Problem)
	}
	for _, problem := range problems {
		if problem.Severity == diag.Error {
			return fmt.Sprintf("%s: %s", problem.Path, problem.Message)
		}
	}
	return ""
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
