package patch

import (
	"fmt"
	"reflect"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"k8s.io/apimachinery/pkg/util/yaml"

	"addgen.dev/addgen/internal/data"
	"addgen.dev/addgen/internal/kube"
)

var current = kube.Version{Minor: 34}

const (
	pod = `
apiVersion: v1
kind: Pod
metadata: {name: dns, labels: {app: dns}, finalizers: [a.io/x]}
spec:
  tolerations: [{key: a}]
  securityContext: {runAsUser: 1}
  volumes: [{name: run, emptyDir: {}}]
  containers:
  - name: resolver
    image: dns
    env: [{name: A, value: a}, {name: B, value: b}]
    ports: [{containerPort: 53}, {containerPort: 53, protocol: UDP}, {containerPort: 80, name: web}]
  - {name: exporter, image: metrics}
`
	widget = "{apiVersion: example.com/v1, kind: Widget, metadata: {name: a}, spec: {size: 1, mode: a, containers: [{name: a}]}}"
	budget = "{apiVersion: policy/v1, kind: PodDisruptionBudget, metadata: {name: a}, spec: {selector: {matchLabels: {a: b}}}}"
)

func parse(t testing.TB, text string) data.Map {
	t.Helper()
	var fields data.Map
	if err := yaml.Unmarshal([]byte(text), &fields); err != nil {
		t.Fatal(err)
	}
	return fields
}

func parsePath(t *testing.T, text string) data.Path {
	t.Helper()
	path, err := data.ParsePath(text)
	if err != nil {
		t.Fatal(err)
	}
	return path
}

func inResolver(fields string) string {
	return "spec: {containers: [{name: resolver, " + fields + "}]}"
}

// merges lists patches, each with a path in the result and the value that must be there.
var merges = []struct{ object, patch, path, want string }{
	{pod, "metadata: {name: dns, labels: {app: null, team: a}}", "metadata.labels", "{team: a}"},
	{pod, "metadata: {finalizers: [a.io/y]}", "metadata.finalizers", "[a.io/y, a.io/x]"},
	{pod, "metadata: {$deleteFromPrimitiveList/finalizers: [a.io/x]}", "metadata.finalizers", "[]"},
	{pod, "spec: {tolerations: [{key: b, value: null}, null]}", "spec.tolerations", "[{key: b}]"},
	{pod, "spec: {securityContext: {$patch: delete}}", "spec.securityContext", "null"},
	{pod, "spec: {securityContext: {$patch: replace, fsGroup: 2}}", "spec.securityContext", "{fsGroup: 2}"},
	{pod, "spec: {dnsConfig: {$patch: replace, searches: [a]}}", "spec.dnsConfig", "{searches: [a]}"},
	{pod, "spec: {volumes: [{name: run, $retainKeys: [name, hostPath], hostPath: {path: /}}]}", "spec.volumes", "[{name: run, hostPath: {path: /}}]"},
	{pod, "spec: {containers: [{name: exporter, image: new}]}", "spec.containers[1]", "{name: exporter, image: new}"},
	{pod, "spec: {containers: [{name: proxy, image: envoy}]}", "spec.containers[0]", "{name: proxy, image: envoy}"},
	{pod, "spec: {containers: [{name: exporter2, image: metrics, args: [-v]}]}", "spec.containers[0].name", "exporter2"},
	{pod, "spec: {containers: [{name: resolver, $patch: delete}]}", "spec.containers", "[{name: exporter, image: metrics}]"},
	{pod, "spec: {$setElementOrder/containers: [{name: exporter}, {name: resolver}]}", "spec.containers[0].name", "exporter"},
	{pod, inResolver("env: [{name: B, value: c}]"), "spec.containers[0].env", "[{name: A, value: a}, {name: B, value: c}]"},
	{pod, inResolver("env: [{$patch: replace}, {name: C}]"), "spec.containers[0].env", "[{name: C}]"},
	{pod, inResolver("env: [{name: A, $patch: delete}, {name: A}]"), "spec.containers[0].env[0]", "{name: A}"},
	{pod, inResolver("ports: [{containerPort: 80, hostPort: 80}]"), "spec.containers[0].ports",
		"[{containerPort: 53}, {containerPort: 53, protocol: UDP}, {containerPort: 80, hostPort: 80, name: web}]"},
	{budget, "spec: {selector: {matchLabels: {c: d}}}", "spec.selector", "{matchLabels: {c: d}}"},
	{widget, "spec: {mode: null, containers: [{name: b}]}", "spec", "{size: 1, containers: [{name: b}]}"},
}

func TestApply(t *testing.T) {
	for _, test := range merges {
		t.Run(test.patch, func(t *testing.T) {
			object, patch := parse(t, test.object), parse(t, test.patch)
			patched, problems := Apply(object, patch, current)
			if len(problems) > 0 {
				t.Fatal(problems)
			}
			if diff := cmp.Diff(parse(t, "want: "+test.want)["want"], data.At(patched, parsePath(t, test.path))); diff != "" {
				t.Errorf("(-want +got):\n%s", diff)
			}
			if !reflect.DeepEqual(object, parse(t, test.object)) || !reflect.DeepEqual(patch, parse(t, test.patch)) {
				t.Error("an argument was changed")
			}
		})
	}
}

func TestWholeFloatMatchesInteger(t *testing.T) {
	ports := data.Keys("spec", "containers").Index(0).Key("ports")
	patch := data.With(parse(t, inResolver("")), ports, []any{data.Map{"containerPort": 80.0}})
	patched, problems := Apply(parse(t, pod), patch.(data.Map), current)
	if got := data.At(patched, ports).([]any); len(problems) > 0 || len(got) != 3 {
		t.Errorf("got the ports %v and the problems %v", got, problems)
	}
}

// refusals lists patches, each with the path of its one problem and a part of the message or hint.
var refusals = []struct{ object, patch, path, want string }{
	{pod, "kind: Job", "kind", `cannot change kind from "Pod" to "Job"`},
	{pod, "metadata: {name: a}", "metadata.name", "cannot change the name"},
	{pod, "metadata: null", "metadata", "cannot remove the object's name"},
	{pod, "$patch: replace", "$patch", "whole object"},
	{pod, "$patch: delte", "$patch", `must be "delete"`},
	{pod, "{$patch: delete, spec: {hostNetwork: true}}", "spec", "no effect"},
	{pod, "spec: {toleration: null}", "spec.toleration", `did you mean "tolerations"?`},
	{pod, "spec: {affinity: {$patch: delete}}", "spec.affinity", "does not have"},
	{pod, "spec: {affinity: {nodeAffinity: null}}", "spec.affinity.nodeAffinity", "does not have"},
	{pod, "spec: {securityContext: {$patch: replaced}}", "spec.securityContext.$patch", `did you mean "replace"?`},
	{pod, "spec: {tolerations: [{key: a, $patch: delete}]}", "spec.tolerations[0].$patch", "has no effect"},
	{pod, "spec: {volumes: []}", "spec.volumes", "write null"},
	{pod, "spec: {volumes: [{name: run, $retainKeys: [name], nfs: {}}]}", "spec.volumes[0].$retainKeys", `leaves out "nfs"`},
	{pod, "metadata: {$deleteFromPrimitiveList/finalizers: [b]}", "metadata.$deleteFromPrimitiveList/finalizers[0]", "does not have it"},
	{pod, "metadata: {finalizers: [{}]}", "metadata.finalizers[0]", "must be strings"},
	{pod, "spec: {containers: [{name: resolvr, tty: true}]}", "spec.containers[0].name", `did you mean "resolver"?`},
	{pod, "spec: {containers: [{name: resolvr, image: new}]}", "spec.containers[0].name", `did you mean "resolver"?`},
	{pod, "spec: {containers: [{name: main, tty: true}]}", "spec.containers[0].name", "it has resolver and exporter"},
	{pod, "spec: {containers: [{image: new}]}", "spec.containers[0]", "merged by name, which this item lacks"},
	{pod, "spec: {containers: [{nam: resolver}]}", "spec.containers[0].nam", `did you mean "name"?`},
	{pod, "spec: {containers: [{name: {a: b}}]}", "spec.containers[0].name", "not a map"},
	{pod, "spec: {containers: [resolver]}", "spec.containers[0]", "must be a map"},
	{pod, inResolver("$patch: replace"), "spec.containers[0].$patch", "an item of its own"},
	{pod, inResolver("env: [{name: C, $patch: delete}]"), "spec.containers[0].env[0].name", "it has A and B"},
	{pod, inResolver("env: [{name: C}, {name: C}]"), "spec.containers[0].env[1].name", "two of its items"},
	{pod, inResolver("ports: [{containerPort: 53, name: a}]"), "spec.containers[0].ports[0].containerPort", "two of its items"},
	{pod, inResolver("ports: [{containerPort: 80, protocol: UDP, name: quic}]"), "spec.containers[0].ports[0].protocol", `replace the port named "web"`},
	{widget, "spec: {colour: null}", "spec.colour", "does not have"},
	{widget, "spec: {containers: [{$patch: replace}]}", "spec.containers[0].$patch", "JSON merge patch"},
}

func TestApplyRefuses(t *testing.T) {
	for _, test := range refusals {
		t.Run(test.patch, func(t *testing.T) {
			_, problems := Apply(parse(t, test.object), parse(t, test.patch), current)
			if len(problems) != 1 || problems[0].Path.String() != test.path || !strings.Contains(problems[0].Message+"; "+problems[0].Hint, test.want) {
				t.Errorf("got %v, want %q at %s", problems, test.want, test.path)
			}
		})
	}
}

func TestLocate(t *testing.T) {
	patch := parse(t, `
metadata: {labels: {app: null}}
spec:
  tolerations: [{key: b}, {key: c}]
  containers:
  - {name: exporter, securityContext: {privileged: true}}
  - {name: resolver, env: [{name: A, $patch: delete}, {name: B, value: c}], ports: [{$patch: replace}, {containerPort: 1}]}`)
	patched, problems := Apply(parse(t, pod), patch, current)
	if len(problems) > 0 {
		t.Fatal(problems)
	}
	for path, want := range map[string]string{
		"kind":                       " false",
		"metadata.labels.app":        "metadata.labels.app true",
		"spec.volumes[0].name":       "spec false",
		"spec.tolerations[1].effect": "spec.tolerations[1] true",
		"spec.containers[0].image":   "spec.containers[0] false",
		"spec.containers[0].securityContext.allowPrivilegeEscalation": "spec.containers[0].securityContext true",
		"spec.containers[1].env[0].value":                             "spec.containers[1].env[1].value true",
		"spec.containers[1].ports[0].containerPort":                   "spec.containers[1].ports[1].containerPort true",
	} {
		if place, exact := Locate(patched, patch, parsePath(t, path), current); fmt.Sprint(place, exact) != want {
			t.Errorf("%s: got %s %v, want %s", path, place, exact, want)
		}
	}
}

func FuzzApply(f *testing.F) {
	for _, test := range append(merges, refusals...) {
		f.Add(test.object, test.patch)
	}
	f.Fuzz(func(t *testing.T, objectText, patchText string) {
		var object, patch data.Map
		if yaml.Unmarshal([]byte(objectText), &object) != nil || yaml.Unmarshal([]byte(patchText), &patch) != nil {
			t.Skip()
		}
		patched, problems := Apply(object, patch, current)
		if len(problems) == 0 && patched != nil && !reflect.DeepEqual(tidy(prepare(patched)), any(patched)) {
			t.Errorf("nulls or instructions remain in %v", patched)
		}
		Locate(patched, patch, data.Keys("spec", "containers").Index(0).Key("env").Index(1), current)
	})
}
