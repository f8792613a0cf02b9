package tests

import (
	"encoding/base64"
	"encoding/json"
	"fmt"
	"math/rand/v2"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"unicode"

	"cuelang.org/go/cue/literal"
	"github.com/google/go-cmp/cmp"
	"sigs.k8s.io/yaml"

	"addgen.dev/addgen/internal/data"
	"addgen.dev/addgen/internal/diag"
	"addgen.dev/addgen/internal/layer"
	"addgen.dev/addgen/internal/output"
	"addgen.dev/addgen/internal/pipeline"
	"addgen.dev/addgen/internal/report"
)

// inMemory returns an input that reads the given texts, by base name.
func inMemory(files map[string]string) pipeline.Input {
	return pipeline.Input{Loader: layer.NewLoader(layer.Options{
		ReadFile: func(path string) ([]byte, error) { return []byte(files[filepath.Base(path)]), nil },
	})}
}

func evaluateText(t *testing.T, name, text string) *pipeline.Cluster {
	t.Helper()
	cluster, err := shared.Cluster(inMemory(map[string]string{name: text}), name)
	if err != nil {
		t.Fatal(err)
	}
	return cluster
}

func pick[T any](random *rand.Rand, choices ...T) T { return choices[random.IntN(len(choices))] }

// randomCluster varies what templates inspect, what they copy, and what Go applies.
func randomCluster(random *rand.Rand, name, text string) data.Map {
	return data.Map{
		"cluster": data.Map{
			"name": name, "kubernetesVersion": pick(random, "1.31", "1.33", "1.34", "1.34.3"), "controlPlaneNodes": 3,
			"imagePullPolicy": pick(random, "Always", "IfNotPresent"),
			"registryMirrors": pick(random, data.Map{}, data.Map{"quay.io": "mirror.example.com/" + name}),
		},
		"addons": data.Map{
			"aws-ebs-csi-driver": data.Map{
				"version": pick(random, "v1.50.0", "v1.64.0"), "replicas": 1 + random.IntN(3),
				"credentialsSecret": pick(random, "aws", name), "namespace": pick(random, "kube-system", "storage"),
				"clusterID": name, "extraArgs": data.Map{"ebs-plugin": []any{"--user-agent-extra=" + pick(random, "shared", name)}},
				"podAnnotations": data.Map{"note": text},
				"patches":        data.Map{"DaemonSet/ebs-csi-node": data.Map{"spec": data.Map{"minReadySeconds": random.IntN(2)}}},
			},
			"aws-node-termination-handler": pick(random, data.Map{"taintNode": true}, data.Map{
				"mode": "queue", "queueURL": "https://sqs.eu-west-1.amazonaws.com/123456789012/" + name,
				"externalPermissions": true, "roleARN": "arn:aws:iam::123456789012:role/" + pick(random, "shared", name),
			}),
			"ceph-csi-rbd": data.Map{"clusterID": name, "clusterName": pick(random, "shared", name), "monitors": []any{"192.0.2.1:6789"}},
			"calico-kube-controllers": data.Map{
				"datastore": "kdd", "logLevel": pick(random, "info", "debug"),
				"env": data.Map{"calico-kube-controllers": data.Map{"NOTE": text}},
			},
		},
	}
}

func asJSON(value any) string {
	text, _ := json.MarshalIndent(value, "", " ")
	return string(text)
}

// TestFleetEqualsClustersAlone shows that sharing work between clusters and goroutines changes nothing.
func TestFleetEqualsClustersAlone(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	files := map[string]string{"base.cue": `addons: "aws-ebs-csi-driver": {labels: owner: cluster.name, replicas: >=1}`}
	var names []string
	for i := range 24 {
		cluster := randomCluster(random, fmt.Sprint("c", i), pick(random, "a", "b"))
		cluster["extends"] = []string{"base.cue"}
		names = append(names, fmt.Sprintf("c%d.json", i))
		files[names[i]] = asJSON(cluster)
	}

	together := make([]string, len(names))
	diagnostics, err := pipeline.New(pipeline.Options{YAML: true}).Fleet(inMemory(files), names, func(i int, cluster *pipeline.Cluster) error {
		together[i] = manifests(t, cluster)
		return nil
	})
	if err != nil || diag.HasErrors(diagnostics) {
		t.Fatalf("%v\n%s", err, report.Text(diagnostics, report.TextOptions{}))
	}
	for i, name := range names {
		alone, err := pipeline.New(pipeline.Options{YAML: true}).Cluster(inMemory(files), name)
		if err != nil {
			t.Fatal(err)
		}
		if difference := cmp.Diff(manifests(t, alone), together[i]); difference != "" {
			t.Errorf("%s (-alone +in the fleet):\n%s", name, difference)
		}
	}
}

func awkwardText(random *rand.Rand) string {
	var text strings.Builder
	for range 1 + random.IntN(4) {
		text.WriteString(pick(random, "yes", "null", "1e3", "0o7", "1:20", "2027-01-02", " ", "\n", "\r\n", "\t", ": ", " #", "- ", "---", `"`, "'", `\`,
			`\(x)`, "${x}", "{{ x }}", "*a", "&a", "!", "%", "é", "😀", "\u2028", "\u0085", "\x1b[2J", "::stop::", "`", "<b>", "|"))
	}
	return text.String()
}

// TestFormatsAgree shows that CUE, YAML and JSON give the same objects, in which a user's text is unchanged.
func TestFormatsAgree(t *testing.T) {
	for seed := range uint64(60) {
		text := awkwardText(rand.New(rand.NewPCG(seed, 3)))
		clusterWith := func(text string) data.Map { return randomCluster(rand.New(rand.NewPCG(seed, 4)), "prod", text) }
		inYAML, err := output.YAML(clusterWith(text))
		if err != nil {
			t.Fatal(err)
		}
		// The hidden field takes the CUE through the evaluator.
		inCUE := "_text: " + literal.String.Quote(text) + strings.Trim(strings.ReplaceAll(asJSON(clusterWith("TEXT")), `"TEXT"`, "_text"), "{}")

		fromJSON := evaluateText(t, "prod.json", asJSON(clusterWith(text)))
		for name, source := range map[string]string{"prod.yaml": string(inYAML), "prod.cue": inCUE} {
			got := evaluateText(t, name, source)
			if difference := cmp.Diff(manifests(t, fromJSON), manifests(t, got)); difference != "" || diag.HasErrors(got.Diagnostics) {
				t.Fatalf("%s with %q: %s(-JSON +this):\n%s", name, text, findings(got, ""), difference)
			}
		}
		if got := exportedNote(t, fromJSON); got != text {
			t.Errorf("%q reads back as %q", text, got)
		}
	}
}

// exportedNote returns the annotation of [randomCluster] as kubectl would read it.
func exportedNote(t *testing.T, cluster *pipeline.Cluster) string {
	for _, object := range cluster.Objects {
		var read data.Map
		if document, _ := object.YAML(); object.ID.String() == "Deployment/ebs-csi-controller" && yaml.Unmarshal(document.AppendTo(nil), &read) == nil {
			return data.Get[string](read, "spec", "template", "metadata", "annotations", "note")
		}
	}
	t.Fatal("no readable Deployment")
	return ""
}

// TestTextStaysTextInReports shows that a user's text cannot steer a terminal or a workflow.
func TestTextStaysTextInReports(t *testing.T) {
	random := rand.New(rand.NewPCG(5, 6))
	for range 200 {
		text := awkwardText(random)
		cluster := evaluateText(t, "prod.json", asJSON(data.Map{
			"cluster": data.Map{"name": "prod", "kubernetesVersion": "1.34", text: 1},
			"addons":  data.Map{"aws-ebs-csi-driver": data.Map{"replicas": text, "labels": data.Map{text + "!": "x"}}},
		}))
		terminal := string(report.Text(cluster.Diagnostics, report.TextOptions{}))
		if strings.ContainsFunc(terminal, func(r rune) bool { return r != '\n' && !unicode.IsGraphic(r) }) || strings.Count("\n"+terminal, "\nerror[") != 3 {
			t.Fatalf("for %q:\n%s", text, terminal)
		}
		annotations := string(report.GitHub(cluster.Diagnostics, ""))
		if strings.Count("\n"+annotations, "\n::error ") != 3 || strings.Count(annotations, "\n") != 3 || strings.Contains(annotations, "\r") {
			t.Fatalf("for %q:\n%s", text, annotations)
		}
	}
}

// TestPlantedSecretStaysInSecrets damages instances at random, outside the
// secret itself, and looks for it in all that addgen would show.
func TestPlantedSecretStaysInSecrets(t *testing.T) {
	const secret = "PLANTED0"
	inCUE := `cluster: {name: "prod", kubernetesVersion: "1.34"}
addons: "aws-node-termination-handler": {taintNode: true, webhookURL: "https://example.com/` + secret + `", logLevel: "debug"}
extraObjects: key: {apiVersion: "v1", kind: "Secret", metadata: {name: "key", namespace: "default"}, stringData: {key: "` + secret + `"}}
`
	inYAML := `cluster: {name: prod, kubernetesVersion: 1.34}
addons:
  aws-node-termination-handler: {taintNode: true, webhookURL: "https://example.com/` + secret + `", logLevel: debug}
extraObjects:
  key:
    apiVersion: v1
    kind: Secret
    metadata: {name: key, namespace: default}
    data: {key: "` + secret + `"}
`
	random := rand.New(rand.NewPCG(7, 8))
	for range 3000 {
		name, text := "prod.cue", inCUE
		if random.IntN(2) == 0 {
			name, text = "prod.yaml", inYAML
		}
		at := random.IntN(len(text))
		text = text[:at] + pick(random, "", "", "x", " ", ":", ",", "{", "}", "[", `"`, "\n", "1") + text[at+random.IntN(2):]
		cluster := evaluateText(t, name, text)

		shown := string(report.Text(cluster.Diagnostics, report.TextOptions{})) + string(report.JSON(cluster.Diagnostics))
		if !diag.HasErrors(cluster.Diagnostics) {
			shown += string(report.Values(cluster.Values()))
			cluster.Objects = slices.DeleteFunc(cluster.Objects, func(object pipeline.Member) bool { return object.ID.IsSecret() })
			shown += manifests(t, cluster)
		}
		if strings.Contains(shown, secret) || strings.Contains(shown, base64.StdEncoding.EncodeToString([]byte(secret))[:8]) {
			t.Fatalf("the secret in\n%s\nshows in\n%s", text, shown)
		}
	}
}
