package lsp_test

import (
	"errors"
	"strings"
	"testing"

	"github.com/sourcegraph/jsonrpc2"

	"addgen.dev/addgen/internal/lsp/protocol"
)

func find(list *protocol.CompletionList, label string) *protocol.CompletionItem {
	for i := 0; list != nil && i < len(list.Items); i++ {
		if list.Items[i].Label == label {
			return &list.Items[i]
		}
	}
	return nil
}

func TestCompletion(t *testing.T) {
	const nth, json = "addons:\n  aws-node-termination-handler:\n", `{"addons": {"aws-ebs-csi-driver": {`
	const oci = "addons:\n  oci-cloud-controller-manager:\n"
	e := start(t, files{"instances/layers/base.cue": "", "schemas/greeter/addon.cue": ownAddon})
	for _, test := range []struct {
		format, text string
		// The edit of the item with label must leave want in the text.
		label, want, absent string
	}{
		{"yaml", "‸", "cluster", "cluster:", ""},
		{"yaml", head + "ad‸", "addons", "\naddons:", "cluster"},
		{"yaml", "cluster:\n  ‸\n  name: a\n", "kubernetesVersion", "  kubernetesVersion: \n", "name"},
		{"yaml", "cluster:\n  kubernetesVersion: ‸\n", "1.30", `: "1.30"`, ""},
		{"yaml", "addons:\n  aws-‸\n", "aws-ebs-csi-driver", "  aws-ebs-csi-driver:\n", ""},
		{"yaml", "addons:\n  greeter:\n    ‸", "whom", "whom: ", "replicas"},
		{"yaml", "cluster: [\n" + ebs + "    rep‸l: 2 # }\n    labels: \"\n", "replicas", "    replicas: 2 #", "labels"},
		{"yaml", ebs + "    resources:\r\n      ‸\r\n", "csi-provisioner", "      csi-provisioner:\r\n", "replicas"},
		{"yaml", ebs + "    version: v1.6‸\n", "v1.64.0", "version: v1.64.0\n", ""},
		{"yaml", ebs + "    volumeSnapshots: ‸", "true", "volumeSnapshots: true", ""},
		{"yaml", ebs + "    tolerations:\n    - key: a\n      ‸", "effect", "      effect: ", "key"},
		{"yaml", ebs + "    tolerations:\n      - {key: 😀, effect: ‸}", "NoExecute", "😀, effect: NoExecute}", ""},
		{"yaml", ebs + "    affinity:\n      podAffinity:\n        pre‸", "preferredDuringSchedulingIgnoredDuringExecution", "Execution:", ""},
		{"yaml", nth + "    mode: 'q‸'\n", "queue", "mode: 'queue'\n", ""},
		{"yaml", nth + "    webhookURL: {‸", "fromEnv", "{fromEnv: ", ""},
		{"yaml", oci + "    podAnnotations:\n      a: |\n        ‸\n", "", "", "version"},
		{"yaml", oci + "    # ‸\n", "", "", "version"},
		{"yaml", "ignore:\n  ‸", "untested-version", "untested-version: ", "syntax"},
		{"yaml", "extends:\n- layers/‸", "layers/base.cue", "- layers/base.cue", ""},
		{"yaml", "extraObjects:\n  a:\n    re‸\n    kind: StorageClass\n", "reclaimPolicy", "reclaimPolicy: ", "kind"},
		{"yaml", "extraObjects:\n  a: {kind: Deployment, apiVersion: ‸}", "apps/v1", "apiVersion: apps/v1}", "apps/v1beta1"},
		{"cue", "addons: ‸", "ceph-csi-rbd", `addons: "ceph-csi-rbd": `, ""},
		{"cue", "addons: {\n\taws-e‸\n", "aws-ebs-csi-driver", "\t\"aws-ebs-csi-driver\": \n", ""},
		{"cue", `addons: "aws‸": {}`, "aws-ebs-csi-driver", `addons: "aws-ebs-csi-driver": {}`, ""},
		{"cue", cueEBS + "{\n\tlabels: a: \"\\(cluster.name)}\"\n\tif true {\n\t\t‸\n", "replicas", "\t\treplicas: \n", ""},
		{"cue", cueEBS + "{version: \"v1.‸, replicas: 2}\n", "v1.64.0", `version: "v1.64.0", replicas`, ""},
		{"cue", cueEBS + "env: ‸", "ebs-plugin", `env: "ebs-plugin": `, ""},
		{"cue", cueEBS + "tolerations: [{key: \"a\"}, {operator: ‸}]", "Exists", `operator: "Exists"}`, ""},
		{"cue", `addons: "aws-node-termination-handler"?: mode: *"imds" | ‸`, "queue", `| "queue"`, ""},
		{"cue", `addons: "aws"‸: {}`, "", "", "ceph-csi-rbd"},
		{"cue", "_helper: {‸}\n" + cueHead, "", "", "addons"},
		{"json", json + `"rep‸"}}}`, "replicas", `{"replicas": }`, ""},
		{"json", json + "\n\"replicas\": 2,\n‸", "version", `"version": `, "replicas"},
		{"json", `{"cluster": {"imagePullPolicy": ‸`, "Always", `: "Always"`, ""},
	} {
		name := "instances/prod." + test.format
		var list *protocol.CompletionList
		e.ask("completion", name, test.text, &list)
		if find(list, test.absent) != nil {
			t.Errorf("%q offers %s", test.text, test.absent)
		}
		if item := find(list, test.label); item == nil && test.label != "" {
			t.Errorf("%q does not offer %s: %+v", test.text, test.label, list)
		} else if item != nil {
			if got := e.apply(name, item.TextEdit); !strings.Contains(got, test.want) {
				t.Errorf("%q becomes %q, without %q", test.text, got, test.want)
			}
		}
	}
	var list *protocol.CompletionList
	e.ask("completion", "ci.yaml", "on: push\n‸", &list)
	if list != nil {
		t.Errorf("a workflow gets %+v", list)
	}
}

func TestCompletionFromObjects(t *testing.T) {
	e := start(t, nil)
	e.put("prod.yaml", head+ebs)
	e.await("prod.yaml")
	for text, label := range map[string]string{
		"    workloads: {‸":                                                       "ebs-csi-node",
		"    workloads: {ebs-csi-node: {env: {‸":                                  "node-driver-registrar",
		"    workloads: {ebs-csi-node: {affinity: {nodeAffinity: {‸":              "requiredDuringSchedulingIgnoredDuringExecution",
		"    serviceAccounts: {‸":                                                 "ebs-csi-node-sa",
		"    patches: {‸":                                                         "Deployment/ebs-csi-controller",
		"    patches:\n      DaemonSet/ebs-csi-node:\n        spec:\n          ‸": "updateStrategy",
	} {
		var list *protocol.CompletionList
		e.ask("completion", "prod.yaml", head+ebs+text, &list)
		if find(list, label) == nil {
			t.Errorf("%q does not offer %s: %+v", text, label, list)
		}
	}
}

func TestCompletionOffersAccountsByTheAddonsNames(t *testing.T) {
	e := start(t, nil)
	e.put("prod.yaml", head+ebs+"    serviceAccounts: {ebs-csi-node-sa: {name: mine}, ebs-csi-controller-sa: {create: false}}\n")
	e.await("prod.yaml")
	var list *protocol.CompletionList
	e.ask("completion", "prod.yaml", head+ebs+"    serviceAccounts: {‸", &list)
	if find(list, "ebs-csi-node-sa") == nil || find(list, "ebs-csi-controller-sa") == nil || find(list, "mine") != nil {
		t.Errorf("got %+v", list)
	}
}

func TestHover(t *testing.T) {
	e := start(t, files{"schemas/greeter/addon.cue": ownAddon})
	const secret = "https://hooks.example.com/s3cr3t"
	for text, want := range map[string][]string{
		"addons: {greeter: {wh‸om: me}}":                                       {"whom: string\n\nWhom to greet.\n\nTakes a string.\n\nDefault: \"world\""},
		"addons: {gree‸ter: {}}":                                               {"greeter: addon\n\nGreets."},
		ebs + "    replicas: ‸2":                                               {"replicas: integer", "How many", "at least 1"},
		ebs + "    ver‸sion: [":                                                {"Known versions: ", "Default version on Kubernetes 1.34: v"},
		"  imagePull‸Policy: Always":                                           {`"Always"`, `Default: "IfNotPresent"`},
		"ignore: {untested-‸version: a}":                                       {"flags and permissions are known"},
		"addons:\n  aws-node-termination-handler:\n    webhookURL: ‸" + secret: {"A secret"},
	} {
		var hover protocol.Hover
		e.ask("hover", "prod.yaml", head+text, &hover)
		for _, part := range want {
			if got := hover.Contents.Value; !strings.Contains(got, part) || strings.Contains(got, "s3cr3t") {
				t.Errorf("%q: want %q and no secret in %q", text, part, got)
			}
		}
	}
}

func TestHoverInMarkdownKeepsText(t *testing.T) {
	e := launch(t, files{"schemas/greeter/addon.cue": strings.Replace(ownAddon, "Whom to greet.", "A <name> or *.", 1)})
	e.initialize(object{"textDocument": object{"hover": object{"contentFormat": []string{"markdown", "plaintext"}}}})
	var hover protocol.Hover
	e.ask("hover", "prod.cue", "addons: greeter: ‸whom: \"me\"", &hover)
	if got := hover.Contents; got.Kind != protocol.Markdown || !strings.HasPrefix(got.Value, "`whom`: string\n\nA \\<name> or \\*.") {
		t.Errorf("the hover is %+v", got)
	}
}

func TestQuickFixes(t *testing.T) {
	e := start(t, files{"layers/base.yaml": ebs})
	const json = `{"cluster": {"name": "prod", "kubernetesVersion": "1.34"}, "addons": {"aws-ebs-csi-driver": `
	for _, test := range [][3]string{
		{"a/prod.yaml", head + ebs + "    replica: 2\n", "    replicas: 2\n"},
		{"a/prod.yaml", head + "  imagePullPolicy: always # 😀\n" + ebs, "Policy: Always # 😀"},
		{"a/prod.yaml", "extends: [../layers/bsae.yaml]\n" + head, "[../layers/base.yaml]"},
		{"b/prod.cue", cueHead + "addons: awsebscsidriver: {}\n", `addons: "aws-ebs-csi-driver": {}`},
		{"b/prod.cue", cueHead + cueEBS + "replica: 2\n", " replicas: 2\n"},
		{"b/prod.cue", strings.Replace(cueHead, `"1.34"`, "1.30", 1) + cueEBS + "{}", `Version: "1.30"}`},
		{"c/prod.json", json + `{"replica": 2}}}`, `{"replicas": 2}`},
	} {
		name := test[0]
		e.put(name, test[1])
		at := e.awaitThat(name, "one mistake", func(d []protocol.Diagnostic) bool { return len(d) == 1 })[0].Range
		var actions []protocol.CodeAction
		e.call("textDocument/codeAction", object{"textDocument": e.id(name), "range": protocol.Range{Start: at.End, End: at.End}}, &actions)
		if len(actions) != 1 {
			t.Fatalf("%q has the fixes %+v", test[1], actions)
		}
		if got := e.apply(name, actions[0].Edit.Changes[protocol.FileURI(e.path(name))][0]); !strings.Contains(got, test[2]) {
			t.Errorf("%q becomes %q", test[1], got)
		}
		e.await(name)
	}
}

func TestDefinition(t *testing.T) {
	e := start(t, files{"base.cue": ""})
	for _, test := range []struct {
		name, text string
		found      bool
	}{
		{"sub/a.yaml", "extends:\n  - ../ba‸se.cue\ncluster: [", true},
		{"a.cue", `extends: ["x.cue", "base.cue‸"]`, true},
		{"a.json", `{"extends": ["‸absent.cue"]}`, false},
		{"b.yaml", "cluster: {name: ‸base.cue}", false},
	} {
		var locations []protocol.Location
		e.ask("definition", test.name, test.text, &locations)
		if found := len(locations) > 0; found != test.found || found && locations[0].URI.Path() != e.path("base.cue") {
			t.Errorf("%q leads to %v", test.text, locations)
		}
	}
}

func TestFormatting(t *testing.T) {
	e := start(t, nil)
	for text, want := range map[string]string{
		"a:   1 // é\nlong: {\nb: 2}": "a: 1 // é\nlong: {\n\tb: 2\n}\n",
		"\uFEFFa:   1\r\nbb: 2\r\n":   "\uFEFFa:  1\r\nbb: 2\r\n",
		"a:   {":                      "a:   {",
	} {
		var edits []protocol.TextEdit
		e.ask("formatting", "a.cue", text, &edits)
		for _, edit := range edits {
			text = e.apply("a.cue", edit)
		}
		if text != want {
			t.Errorf("got %q, want %q", text, want)
		}
	}
}

func TestLifecycle(t *testing.T) {
	e := launch(t, nil)
	refuses := func(method string, params any, code int64) {
		t.Helper()
		if failure, _ := errors.AsType[*jsonrpc2.Error](e.conn.Call(t.Context(), method, params, nil)); failure == nil || failure.Code != code {
			t.Errorf("%s gives %v, want the code %d", method, failure, code)
		}
	}
	refuses("shutdown", nil, protocol.CodeNotInitialized)
	e.initialize(object{})
	refuses("initialize", object{}, jsonrpc2.CodeInvalidRequest)
	refuses("$/unheardOf", nil, jsonrpc2.CodeMethodNotFound)
	refuses("textDocument/hover", nil, jsonrpc2.CodeInvalidParams)
	e.notify("$/cancelRequest", object{"id": "unknown"})
	e.call("textDocument/hover", object{"textDocument": object{"uri": "untitled:1"}}, nil)
	e.put("prod.yaml", head+ebs)
	e.call("shutdown", nil, nil)
	refuses("textDocument/hover", object{}, jsonrpc2.CodeInvalidRequest)
	e.notify("exit", nil)
	e.must(e.server.Wait())

	e = start(t, nil)
	e.notify("exit", nil)
	_ = e.server.Wait()
	if e.server.ProcessState.ExitCode() != 1 {
		t.Errorf("exit without shutdown gives %v", e.server.ProcessState)
	}
}
