package workload_test

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"testing"

	"k8s.io/apimachinery/pkg/labels"

	"addgen.dev/addgen/internal/kube"
	"addgen.dev/addgen/internal/kube/kubetest"
	"addgen.dev/addgen/internal/kube/workload"
)

func TestSelectEqualsTryingEachWorkload(t *testing.T) {
	random, index := rand.New(rand.NewPCG(1, 0)), &workload.Index{}
	pick := func(choices ...string) string { return choices[random.IntN(len(choices))] }
	for i := range 60 {
		w := &workload.Workload{Member: i, ID: kube.ID{Namespace: pick("", "a", "b")}, Labels: workload.Labels{}}
		for range random.IntN(4) {
			w.Labels[pick("j", "k", "l")] = pick("", "x", "y", "z")
		}
		index.All = append(index.All, w)
	}
	requirement := func() string {
		return fmt.Sprintf(pick("%s", "!%s", "%s=x", "%s=", "%s in (x,z)", "%s notin (y)"), pick("j", "k", "l", "m"))
	}
	for range 500 {
		selector, err := labels.Parse(pick("", requirement(), requirement()+","+requirement()))
		if err != nil {
			t.Fatal(err)
		}
		namespace := pick("", "a", "c", workload.AnyNamespace)
		want := slices.DeleteFunc(slices.Clone(index.All), func(w *workload.Workload) bool {
			return namespace != workload.AnyNamespace && w.ID.Namespace != namespace || !selector.Matches(w.Labels)
		})
		if got := index.Select(namespace, selector); !slices.Equal(got, want) {
			t.Fatalf("%q in %q selects %d workloads, not %d", selector, namespace, len(got), len(want))
		}
	}
}

func TestAnAutoscalerDecidesTheReplicas(t *testing.T) {
	for _, test := range []struct {
		spec, autoscaler string
		builtIn          bool
		want             int
	}{
		{"", "minReplicas: 2, maxReplicas: 5", true, 2},
		{"replicas: 9", "maxReplicas: 5", true, 5},
		{"replicas: 0", "minReplicas: 2, maxReplicas: 5", true, 0},
		{"", "minReplicas: 0, maxReplicas: 5", true, workload.Unknown},
		{"", "maxReplicas: 5", false, workload.Unknown},
	} {
		w := kubetest.Index(t, kubetest.Workload("Deployment/a", test.spec, "")).All[0]
		if w.ScaleBy(kubetest.Parse(t, "{"+test.autoscaler+"}"), test.builtIn); w.Replicas != test.want {
			t.Errorf("%+v: got %d", test, w.Replicas)
		}
	}
}
