package chart

import (
	"context"
	"fmt"
	"maps"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"helm.sh/helm/v4/pkg/chart/common"
	valuesutil "helm.sh/helm/v4/pkg/chart/common/util"
	"helm.sh/helm/v4/pkg/chart/v2/loader"
	chartutil "helm.sh/helm/v4/pkg/chart/v2/util"
	"helm.sh/helm/v4/pkg/engine"
	kyaml "k8s.io/apimachinery/pkg/util/yaml"

	"addgen.dev/addgen/internal/data"
	"addgen.dev/addgen/internal/kube"
)

// fleet reads every part of a request, and changes its own defaults as it runs.
const fleet = `-- Chart.yaml --
apiVersion: v2
name: demo
version: 1.0.0
dependencies:
  - {name: sub, version: 1.x, alias: one, condition: one.enabled, import-values: [shared]}
  - {name: sub, version: 1.x, alias: two, tags: [extra]}
-- values.yaml --
{nested: {mark: a, items: [{mark: a}]}, text: plain}
-- templates/a.yaml --
{{ $_ := set .Values.nested "mark" (print .Values.nested.mark "b") }}
{{ range .Values.nested.items }}{{ $_ := set . "mark" (print .mark "b") }}{{ end }}
{apiVersion: v1, kind: ConfigMap, metadata: {name: values}, data: {a: {{ toJson .Values | quote }}, b: "{{ .Values.count }}"}}
---
{apiVersion: v1, kind: ConfigMap, metadata: {name: release}, data: {a: "{{ .Release.Name }} {{ .Release.Namespace }} {{ .Capabilities.KubeVersion }}"}}
---
{apiVersion: v1, kind: ConfigMap, metadata: {name: apis}, data: {a: "{{ .Capabilities.APIVersions.Has "a.io/v1" }} {{ tpl .Values.text . }}"}}
---
{apiVersion: v1, kind: ConfigMap, metadata: {name: constant}}
-- charts/sub/Chart.yaml --
{apiVersion: v2, name: sub, version: 1.2.0}
-- charts/sub/values.yaml --
{size: 1, exports: {shared: {imported: a}}, global: {own: a}}
-- charts/sub/ask --
{{ .Capabilities.APIVersions.Has "c.io/v1" }}
-- charts/sub/crds/a.yaml --
{apiVersion: v1, kind: ConfigMap, metadata: {name: crd}}
-- charts/sub/templates/a.yaml --
{{ $_ := set .Values.global "own" (print .Values.global.own "b") }}
{apiVersion: v1, kind: ConfigMap, metadata: {name: {{ .Chart.Name }}}, data: {a: {{ toJson .Values | quote }}, b: "{{ tpl (.Files.Get "ask" | trim) . }}"}}
`

func TestSharedWorkGivesWhatHelmDoesAfresh(t *testing.T) {
	dir, random := write(t, fleet), rand.New(rand.NewPCG(14, 0))
	c, err := Load(dir)
	must(t, err)
	pick := func(choices ...string) string { return choices[random.IntN(len(choices))] }
	choices := [][]string{
		{"demo", "other"},
		{"apps", "system"},
		{"33", "34"},
		{"", "a.io/v1", "b.io/v1", "c.io/v1", "a.io/v1 b.io/v1 d.io/v1"},
		{"", "count: 1", "count: '1'", "count: 1000000", "count: 1.5", "count: null"},
		{"", "one: {enabled: false}", "one: {size: null}", "one: {exports: {shared: {imported: b}}}"},
		{"", "tags: {extra: false}", "global: {own: c}", "nested: {mark: null}"},
		{"", `text: '{{ .Capabilities.APIVersions.Has "b.io/v1" }}'`, `text: '{{ has "d.io/v1" .Capabilities.APIVersions }}'`},
	}
	now := make([]string, len(choices))
	for i := range now {
		now[i] = choices[i][0]
	}
	for range 200 {
		// Each request is one step from the last, where a key that lacks something would show.
		i := random.IntN(len(now))
		now[i] = pick(choices[i]...)
		values := strings.Join(now[4:], "\n") + "\nalways: 1"
		r := request(t, values)
		r.Release, r.Namespace, r.APIs = now[0], now[1], strings.Fields(now[3])
		r.Kubernetes.Minor = map[string]int{"33": 33, "34": 34}[now[2]]
		objects, complete := c.Objects(r)
		want, got := plainly(t, dir, r, values), map[string]kube.Object{}
		for _, object := range objects {
			got[kube.Identify(object.Data).Name] = object.Data
		}
		if difference := cmp.Diff(want, got); !complete || len(objects) != len(want) || difference != "" {
			t.Fatalf("%q gives %d objects, want %d (-want +got):\n%s", now, len(objects), len(want), difference)
		}
	}
}

// plainly uses nothing but Helm, and returns the objects by name.
func plainly(t *testing.T, dir string, r Request, valuesFile string) map[string]kube.Object {
	t.Helper()
	loaded, err := loader.LoadDir(dir)
	must(t, err)
	values, err := loader.LoadValues(strings.NewReader(valuesFile))
	must(t, err)
	must(t, chartutil.ProcessDependencies(loaded, values))
	version, err := common.ParseKubeVersion(fmt.Sprintf("v1.%d.0", r.Kubernetes.Minor))
	must(t, err)
	capabilities := &common.Capabilities{KubeVersion: *version, APIVersions: slices.Concat(common.DefaultVersionSet, r.APIs)}
	top, err := valuesutil.ToRenderValues(loaded, values, common.ReleaseOptions{Name: r.Release, Namespace: r.Namespace}, capabilities)
	must(t, err)
	files, err := engine.Engine{}.RenderWithContext(context.Background(), loaded, top)
	must(t, err)
	for _, crd := range loaded.CRDObjects() {
		files[crd.Filename] = string(crd.File.Data)
	}
	objects := map[string]kube.Object{}
	for text := range maps.Values(files) {
		for document := range strings.SplitSeq(text, "\n---") {
			var object kube.Object
			must(t, kyaml.Unmarshal([]byte("---\n"+document), &object))
			objects[kube.Identify(object).Name] = object
		}
	}
	return objects
}

func TestSecrecyFindsJustWhatSecretsHold(t *testing.T) {
	uses := []struct {
		actions  string
		isSecret bool
	}{
		{`{{ $s = print $s %s }}`, true},
		{`{{ $s = print $s (sha256sum (toString %s)) }}`, true},
		{`{{ $_ := %s }}`, false},
		// A change to this one makes the chart fail.
		{`{{ if not (hasSuffix "." %s) }}{{ fail "changed" }}{{ end }}`, false},
	}
	for seed := range uint64(8) {
		random := rand.New(rand.NewPCG(seed, 0))
		r, actions, want := request(t, ""), `{{ $s := "" }}`, map[string]bool{}
		for range 20 {
			path := data.Keys(fmt.Sprint("a", random.IntN(3)), fmt.Sprint("b", random.IntN(3)), fmt.Sprint("c", len(want)))
			use := uses[random.IntN(len(uses))]
			values := []any{fmt.Sprint("text-", len(want), "."), int64(5)}
			if !use.isSecret {
				values = values[:1]
			}
			r.Values = data.With(r.Values, path, values[random.IntN(len(values))]).(data.Map)
			actions, want[path.String()] = fmt.Sprint(actions, fmt.Sprintf(use.actions, ".Values."+path.String())), use.isSecret
		}
		secrecy := load(t, "-- templates/a.yaml --\n{{ define \"s\" }}"+actions+"{{ $s }}{{ end }}\n"+
			"{apiVersion: v1, kind: Secret, metadata: {name: a}, stringData: {a: '{{ include \"s\" . }}'}}").Secrecy(r)
		for name, isSecret := range want {
			if got := secrecy.Conceals(data.Keys(strings.Split(name, ".")...)); got != isSecret {
				t.Errorf("seed %d: %s is concealed: %t", seed, name, got)
			}
		}
	}
}
