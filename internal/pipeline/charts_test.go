package pipeline_test

import (
	"fmt"
	"math/rand/v2"
	"path/filepath"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/rogpeppe/go-internal/txtar"

	"addgen.dev/addgen/internal/data"
	"addgen.dev/addgen/internal/pipeline"
)

// link is a chart that serves an API if it finds the one that it needs, and tells what it found.
const link = `-- schemas/%[1]s/addon.cue --
package %[1]s
Addon: {summary: "A link", chart: "link"}
#Params: {}
-- schemas/%[1]s/charts/link/Chart.yaml --
{apiVersion: v2, name: link, version: 1.0.0}
-- schemas/%[1]s/charts/link/values.yaml --
{scope: "", always: false}
-- schemas/%[1]s/charts/link/templates/all.yaml --
{{ $found := .Capabilities.APIVersions.Has "%[2]s.example.com/v1/Thing" }}
{apiVersion: v1, kind: ConfigMap, metadata: {name: %[1]s}, data: {image: "quay.io/a/b:v1"}}
{{ if $found }}
---
{apiVersion: %[2]s.example.com/v1, kind: Thing, metadata: {name: %[1]s}}
{{ end }}
{{ if and .Values.scope (or $found .Values.always) }}
---
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata: {name: things.%[1]s.example.com}
spec:
  group: %[1]s.example.com
  scope: {{ .Values.scope }}
  names: {kind: Thing, plural: things}
  versions: [{name: v1, served: true, storage: true, schema: {openAPIV3Schema: {type: object}}}]
{{ end }}
`

// A chart is rendered again only if the APIs that others serve matter to it, and clusters share its objects.
func TestChartsOfAFleetSeeTheirOwnCluster(t *testing.T) {
	dir, chain := t.TempDir(), []string{"first", "c", "a", "b"}
	for i, name := range chain[1:] {
		if err := txtar.Write(txtar.Parse(fmt.Appendf(nil, link, name, chain[i])), dir); err != nil {
			t.Fatal(err)
		}
	}
	shared, random := pipeline.New(pipeline.Options{}), rand.New(rand.NewPCG(14, 0))
	for range 60 {
		want, addons, served := map[string]string{}, "", ""
		mirror := []string{"quay.io", "one.example.com", "two.example.com"}[random.IntN(3)]
		for _, name := range chain[1:] {
			scope, always := []string{"", "Cluster", "Namespaced"}[random.IntN(3)], random.IntN(2) == 0
			addons = fmt.Sprintf("%s  %s: {namespace: apps, values: {scope: %q, always: %t}}\n", addons, name, scope, always)
			want["ConfigMap/"+name] = "apps" + mirror + "/a/b:v1"
			if served != "" {
				want["Thing/"+name] = map[string]string{"Namespaced": "apps"}[served]
			} else if !always {
				scope = ""
			}
			if served = scope; served != "" {
				want["CustomResourceDefinition/things."+name+".example.com"] = ""
			}
		}
		text := "cluster: {name: a, kubernetesVersion: '1.34', registryMirrors: {quay.io: " + mirror + "}}\naddons:\n" + addons
		result, got := evaluate(t, shared, files{"a.yaml": text}, filepath.Join(dir, "a.yaml")), map[string]string{}
		for _, object := range result.Objects {
			got[object.ID.String()] = object.ID.Namespace + data.Get[string](object.Data, "data", "image")
		}
		if difference := cmp.Diff(want, got); difference != "" || len(result.Diagnostics) > 0 {
			t.Fatalf("%s%q (-want +got):\n%s", text, summary(result.Diagnostics), difference)
		}
	}
}
