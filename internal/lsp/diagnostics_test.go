package lsp_test

import (
	"fmt"
	"os"
	"strings"
	"testing"

	"addgen.dev/addgen/internal/lsp/protocol"
)

func TestErrorAppearsAndClears(t *testing.T) {
	e := start(t, nil)
	for name, text := range (files{
		"a/prod.yaml": head + ebs + "    replicas: 0\n",
		"b/prod.cue":  cueHead + "\n\n\n\n" + cueEBS + "replicas: 0\n",
		"c/prod.json": `{"cluster": {"name": "prod", "kubernetesVersion": "1.34"},` + "\n\n\n\n\n" + `"addons": {"aws-ebs-csi-driver": {"replicas": 0}}}`,
	}) {
		e.put(name, text)
		at := e.await(name, "6 invalid-value")[0].Range
		e.apply(name, protocol.TextEdit{Range: at, NewText: "2"})
		e.await(name)
		e.apply(name, protocol.TextEdit{Range: at, NewText: `"2`})
		e.await(name, "6 syntax")
		e.close(name)
		e.await(name)
	}
}

func TestColumnsCountUTF16(t *testing.T) {
	e := start(t, nil)
	const line = `addons: {aws-ebs-csi-driver: {podAnnotations: {a: "é😀"}, replicas: 0}}`
	rest := strings.ReplaceAll("\n"+head, "\n", "\r\n")
	for mark, column := range map[string]int{"": 68, "\uFEFF": 69} {
		e.put("prod.yaml", mark+line+rest)
		got := e.await("prod.yaml", "1 invalid-value")[0].Range
		if got.Start.Character != column || got.End.Character != column+1 {
			t.Errorf("with the mark %q, the range is %v; want column %d", mark, got, column)
		}
	}
}

func TestOtherFilesGetNoDiagnostics(t *testing.T) {
	e := start(t, files{"instances/prod.yaml": head + ebs, "tsconfig.base.json": "{}"})
	for name, text := range (files{
		"instances/map.yaml":       "apiVersion: v1\nkind: ConfigMap\n---\nbroken: [",
		"eksctl.yaml":              "apiVersion: eksctl.io/v1alpha5\nkind: ClusterConfig\naddons:\n- name: aws-ebs-csi-driver\n",
		".github/workflows/ci.yml": "on: push\njobs: {a: {steps: []}}\n",
		".travis.yml":              "language: go\naddons:\n  apt: {packages: [make]}\n",
		"package.json":             `{"name": "x", "version": "1.0.0"`,
		"tsconfig.json":            `{"extends": ["./tsconfig.base.json"]}`,
		"renovate.json":            `{"$schema": "https://example.com/renovate.json", "extends": ["config:recommended"]}`,
		"chart/values.yaml":        "cluster:\n  name: default\n",
		"chart/values-prod.yaml":   "image: x\naddons:\n  aws-ebs-csi-driver: {enabled: true}\n",
		"cilium.yaml":              "cluster: {name: default, id: 0}\n",
		"talos.yaml":               "version: v1alpha1\nmachine: {}\ncluster: {name: a, kubernetesVersion: b}\n",
		"lib/other.cue":            "package lib\n\nport: 1 & 2\n",
		"schemas/api/types.cue":    "package api\n\n#User: {name: strin}\n",
		"instances/empty.yaml":     "",
	}) {
		e.put(name, text)
		e.await(name)
	}
}

func TestFaultyInstancesAreStillRecognised(t *testing.T) {
	e := start(t, nil)
	e.put("a.yaml", head+"adons:\n  aws-ebs-csi-driver:\n")
	e.await("a.yaml", "4 unknown-field")
	e.put("b.cue", "cluster: name: \"b\"\n"+cueEBS+"{}\n")
	e.await("b.cue", "1 missing-field")
	e.put("c.yaml", "extends: [absent.yaml]\n")
	e.await("c.yaml", "1 invalid-extends")
}

func TestLayerIsJudgedThroughItsClusters(t *testing.T) {
	const removed = "extraObjects:\n  budget:\n    apiVersion: policy/v1beta1\n    kind: PodDisruptionBudget\n    metadata: {name: a, namespace: a}\n"
	fleet := fleetOf(0)
	// Only the last is too new for the object, and is in no first sample.
	for name := range strings.FieldsSeq("a b c d e") {
		fleet["instances/"+name+".yaml"] = memberOfFleet(name, "1.20")
	}
	fleet["instances/z.yaml"] = memberOfFleet("z", "1.34")
	e := start(t, fleet)
	e.put("instances/base.yaml", removed)
	if got := e.await("instances/base.yaml", "3 removed-api")[0].Message; !strings.HasSuffix(got, "\naffects z") {
		t.Errorf("the message does not name the cluster: %s", got)
	}
	e.put("instances/base.yaml", ebs+"    replicas: 0\n")
	e.awaitThat("instances/base.yaml", "one error for all", func(d []protocol.Diagnostic) bool {
		return len(d) == 1 && strings.HasSuffix(d[0].Message, "affects a, b, c and 3 more")
	})
}

func TestUnsavedLayerRefreshesCluster(t *testing.T) {
	e := start(t, files{"base.cue": cueEBS + "{}\n"})
	e.put("prod.yaml", "extends: [base.cue]\n"+head+ebs+"    replicas: 1\n")
	e.await("prod.yaml")
	e.put("base.cue", cueEBS+"replicas: >=2\n")
	if related := e.await("prod.yaml", "7 broken-constraint")[0].Related; len(related) != 1 || related[0].Location.URI.Path() != e.path("base.cue") {
		t.Errorf("the notes are %+v", related)
	}
	e.close("base.cue")
	e.await("prod.yaml")
}

func TestUnsavedImportRefreshesCluster(t *testing.T) {
	e := start(t, files{
		"cue.mod/module.cue": "module: \"example.com/fleet\"\nlanguage: version: \"v0.16.0\"\n",
		"sizes/sizes.cue":    "package sizes\n\nlarge: 3\n",
	})
	e.put("prod.cue", "import \"example.com/fleet/sizes\"\n"+cueHead+cueEBS+"replicas: sizes.large\n")
	e.await("prod.cue")
	e.put("sizes/sizes.cue", "package sizes\n\nlarge: 0\n")
	e.await("prod.cue", "3 invalid-value")
	e.put("sizes/sizes.cue", "package sizes\n\nlarge: )\n")
	e.await("sizes/sizes.cue", "3 syntax")
}

func TestChangesOnDisk(t *testing.T) {
	for _, watches := range []bool{true, false} {
		e := launch(t, fleetOf(1))
		e.initialize(object{"workspace": object{"didChangeWatchedFiles": object{"dynamicRegistration": watches}}})
		e.put("instances/c0000.yaml", memberOfFleet("c0000", "1.34"))
		e.await("instances/c0000.yaml")
		e.write("instances/base.yaml", ebs+"    replicas: 0\n")
		if watches {
			e.notify("workspace/didChangeWatchedFiles", object{"changes": []object{}})
		}
		e.await("instances/base.yaml", "3 invalid-value")

		e.must(os.Remove(e.path("instances/base.yaml")))
		e.notify("textDocument/didSave", object{"textDocument": e.id("instances/c0000.yaml")})
		e.await("instances/c0000.yaml", "1 invalid-extends")
		e.await("instances/base.yaml")
	}
}

func TestLoneLayerIsNotNagged(t *testing.T) {
	e := start(t, nil)
	e.put("base.yaml", "addons:\n  calico-kube-controllers:\n  aws-node-termination-handler: {mode: queue}\nignore: {untested-version: soon}\n")
	e.await("base.yaml")
	e.put("base.yaml", ebs+"    replica: 2\n")
	e.await("base.yaml", "3 unknown-field")
	e.put("base.cue", "cluster: name: =~\"^prod-\"\n"+cueEBS+`{labels: a: "\(cluster.name)", labels: b: "\(cluster.kubernetesVersion)", replicas: >=1}`)
	e.await("base.cue")
	e.put("base.cue", cueEBS+"{labels: a: cluster.name\nreplicas: 0}")
	e.await("base.cue", "2 invalid-value")
}

func TestDuplicateNameIsBlamedOnTheOpenFile(t *testing.T) {
	e := start(t, files{"instances/z.yaml": head + ebs, "examples/z.yaml": head + ebs})
	e.put("instances/a.yaml", head+ebs)
	if got := e.await("instances/a.yaml", "2 duplicate-cluster")[0].Message; strings.Contains(got, e.dir) {
		t.Errorf("files are not named from the project: %s", got)
	}
}

func TestSecretReferencesAreNotFollowed(t *testing.T) {
	e := start(t, nil)
	e.put("prod.yaml", head+"addons:\n  aws-node-termination-handler:\n    webhookURL: {fromFile: absent.txt}\n")
	e.await("prod.yaml")
}

func TestOwnAddon(t *testing.T) {
	const addon = "schemas/greeter/addon.cue"
	e := start(t, nil)
	e.put("instances/prod.yaml", head+"addons:\n  greeter: {who: me}\n")
	e.await("instances/prod.yaml", "5 unknown-addon")

	e.write(addon, ownAddon)
	e.notify("workspace/didChangeWatchedFiles", object{"changes": []object{}})
	e.await("instances/prod.yaml", "5 unknown-field")

	e.put(addon, strings.ReplaceAll(ownAddon, "whom", "who"))
	e.await("instances/prod.yaml")
	e.put(addon, strings.Replace(ownAddon, "| string", "| strin", 1))
	e.await(addon, "7 broken-addon")
	e.close(addon)
	e.await(addon)
	e.await("instances/prod.yaml", "5 unknown-field")
}

// doubling returns fields of which the last, _big, needs a terabyte.
func doubling() string {
	text := fmt.Appendf(nil, "_s0: %q\n", strings.Repeat("x", 1<<10))
	for i := range 30 {
		text = fmt.Appendf(text, "_s%d: _s%d + _s%[2]d\n", i+1, i)
	}
	return string(text) + "_big: _s30\n"
}

func TestEndlessFileIsDroppedByTheNextEdit(t *testing.T) {
	e := start(t, nil)
	const loops = "import \"list\"\n_n: list.Range(0, 2000, 1)\n_none: [for a in _n for b in _n for c in _n if a < 0 {a}]\n"
	e.put("prod.cue", cueHead+cueEBS+"{}\n")
	e.await("prod.cue")
	var hover *protocol.Hover
	e.ask("hover", "prod.cue", loops+cueHead+cueEBS+"repl‸icas: len(_none)\n", &hover)
	if hover == nil {
		t.Error("no hover while the file runs away")
	}
	e.put("prod.cue", cueHead+cueEBS+"replicas: 0\n")
	e.await("prod.cue", "2 invalid-value")
}

func TestUncheckedClusterSaysWhy(t *testing.T) {
	e := start(t, files{"base.yaml": "addons: [\n"})
	e.put("prod.yaml", memberOfFleet("prod", "1.34"))
	if got := e.await("prod.yaml", "1 syntax")[0]; got.Severity != protocol.Information || got.Related[0].Location.URI.Path() != e.path("base.yaml") {
		t.Errorf("the notice is %+v", got)
	}
}

func TestRunawayFile(t *testing.T) {
	e := start(t, nil)
	e.put("prod.cue", doubling()+cueHead+cueEBS+"replicas: len(_big)\n")
	e.await("prod.cue", "1 limit-exceeded")
	e.put("prod.cue", cueHead+cueEBS+"replicas: 0\n")
	e.await("prod.cue", "2 invalid-value")
}

func TestRunawayAddon(t *testing.T) {
	addon := strings.Replace(ownAddon, "\nAddon: {summary: \"Greets.\"", "\n"+doubling()+`Addon: {summary: "\(len(_big))"`, 1)
	e := start(t, files{"schemas/greeter/addon.cue": addon})
	var list *protocol.CompletionList
	e.ask("completion", "prod.yaml", head+"addons:\n  greeter:\n    w‸: 1\n", &list)
	if list != nil {
		t.Errorf("the addon offers %+v", list)
	}
	e.await("prod.yaml", "1 limit-exceeded")
	e.ask("completion", "prod.yaml", head+"addons:\n  ‸\n", &list)
	if find(list, "greeter") == nil {
		t.Errorf("the addons are %+v", list)
	}
}

func TestPoliciesFollowTheirBuffers(t *testing.T) {
	const policy = "package policies\n\nPolicies: few: {\n\tmatch: kind: \"Deployment\"\n\tmessage: \"m\"\n\tobject: spec: %s\n}\n"
	e := start(t, files{"policies/p.cue": fmt.Sprintf(policy, "replicas?: <5")})
	e.put("policies/p.cue", fmt.Sprintf(policy, "replicsa?: <5"))
	e.await("policies/p.cue", "6 broken-policy")
	e.put("policies/p.cue", fmt.Sprintf(policy, "replicas?: <5"))
	e.await("policies/p.cue")

	e.put("instances/prod.yaml", head+ebs+"    replicas: 7\n")
	e.await("instances/prod.yaml", "6 few")
	e.put("policies/p.cue", fmt.Sprintf(policy, "replicas?: <9"))
	e.await("instances/prod.yaml")
	e.put("policies/p.cue", fmt.Sprintf(policy, "replicas?: <"))
	e.await("policies/p.cue", "7 syntax")
}
