//go:build e2e

package e2e

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"testing"

	"github.com/google/go-cmp/cmp"

	"addgen.dev/addgen/internal/data"
	"addgen.dev/addgen/internal/kube"
)

// TestChartsRenderAsHelmDoes gives Helm two values files, and addgen two layers.
func TestChartsRenderAsHelmDoes(t *testing.T) {
	const api = "policy/v1/PodDisruptionBudget"
	cases := map[string][2]string{
		"defaults":  {`{}`, `{}`},
		"merging":   {`{resources: {limits: {cpu: 1}}, extraEnv: [{name: A, value: a}]}`, `{resources: {requests: {cpu: 0.5}}, extraEnv: [{name: B, value: "{{ .Release.Namespace }}"}]}`},
		"nulls":     {`{resources: {limits: {memory: 1Gi, cpu: 1}}, image: null}`, `{resources: {limits: {memory: null}}, image: {tag: v2}}`},
		"subcharts": {`{cache: {enabled: yes}, global: {registry: r.example.com}}`, `{tags: {sessions: true}, sessions: {size: 12345678}}`},
		"cluster":   {`{metrics: {enabled: true, sink: a}}`, `{budget: true, replicaCount: 2}`},
		"secret":    {`{auth: {enabled: true}}`, `{auth: {phrase: "ö: \"1\"\n"}}`},
	}
	helm, directory := toolPath(t, "helm", "helm"), repoPath(t, "tests", "testdata", "charts", "web")
	packed := t.TempDir()
	mustRun(t, exec.Command(helm, "package", directory, "--destination", packed))
	for _, chart := range []string{directory, filepath.Join(packed, "web-1.0.0.tgz")} {
		project := t.TempDir()
		run := func(program string, args ...string) string {
			command := exec.Command(program, args...)
			command.Dir = project
			stdout, _ := mustRun(t, command)
			return stdout
		}
		run(addgenPath(t), "new", "web", "--chart", chart)
		for name, values := range cases {
			for file, text := range map[string]string{
				"first.yaml": values[0], "second.yaml": values[1],
				"base.yaml": "addons: {web: {releaseName: shop, namespace: demo, values: " + values[0] + "}}",
				"one.yaml": fmt.Sprintf("{extends: [base.yaml], cluster: {name: one, kubernetesVersion: 1.33.2, installedAPIs: [%s]}, addons: {web: {values: %s}}}",
					api, values[1]),
			} {
				if err := os.WriteFile(filepath.Join(project, file), []byte(text), 0o644); err != nil {
					t.Fatal(err)
				}
			}
			want := installedBy(parseObjects(t, run(helm, "template", "shop", chart, "--namespace", "demo", "--include-crds",
				"--kube-version", "1.33.2", "--api-versions", api, "-f", "first.yaml", "-f", "second.yaml")))
			got := map[string]kube.Object{}
			for _, object := range parseObjects(t, run(addgenPath(t), "export", "one.yaml")) {
				got[kube.Identify(object).String()] = object
			}
			if difference := cmp.Diff(want, got); difference != "" {
				t.Errorf("%s, from %s (-helm +addgen):\n%s", name, filepath.Base(chart), difference)
			}
		}
	}
}

// installedBy returns, by name, what Helm makes of its own output in the namespace demo.
func installedBy(objects []kube.Object) map[string]kube.Object {
	installed := map[string]kube.Object{}
	for i := 0; i < len(objects); i++ {
		object, id := objects[i], kube.Identify(objects[i])
		if hook := data.Get[string](object, "metadata", "annotations", "helm.sh/hook"); id.Kind == "List" || hook == "test" || hook == "pre-delete" {
			objects = append(objects, data.Items[kube.Object](object, "items")...)
			continue
		}
		if data.DropNulls(object); id.Kind != "CustomResourceDefinition" {
			data.Get[data.Map](object, "metadata")["namespace"] = "demo"
		}
		installed[id.String()] = object
	}
	return installed
}
