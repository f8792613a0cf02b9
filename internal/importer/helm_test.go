package importer

import (
	"strings"
	"testing"
	"unicode/utf16"
)

const (
	ebs        = "aws-ebs-csi-driver"
	handler    = "aws-node-termination-handler"
	controller = "Deployment/ebs-csi-controller"
	pod        = "spec.template.spec."
)

var digest = "sha256:" + strings.Repeat("a", 64)

func fromValues(t *testing.T, addon, values string) outcome {
	t.Helper()
	inProject(t, "")
	return imported(t, Request{From: Helm, Addon: addon, Paths: []string{"-"}, Stdin: strings.NewReader(values)})
}

func TestValuesOfOtherChartsAreRefused(t *testing.T) {
	for name, values := range map[string]string{
		"any chart":           "replicas: 2\nnodeSelector: {pool: system}\ntolerations: [{key: a, operator: Exists}]",
		"a controller":        "controller: {replicaCount: 2, resources: {limits: {cpu: 1}}}",
		"another CSI driver":  "controller: {region: eu-west-1}\nnode: {logLevel: 2}\nstorageClasses: [{name: efs, parameters: {provisioningMode: efs-ap}}]",
		"CephFS":              "csiConfig: [{clusterID: a, monitors: [b]}]\nstorageClass: {pool: data, fsName: myfs}",
		"an AWS controller":   "awsRegion: eu-west-1\nserviceAccount: {create: false, name: a}",
		"a namesake":          "coredns: {image: a, config: b, plugin: c}",
		"a mark among others": "queueURL: a\nkafka: {b: c}\nredis: {d: e}",
	} {
		result, err := Import(Request{From: Helm, Paths: []string{"-"}, Stdin: strings.NewReader(values)})
		if err == nil || !strings.Contains(err.Error(), "--addon") {
			t.Errorf("%s: got %v\n%s", name, err, result.Text)
		}
	}
}

func TestMarksTellTheChart(t *testing.T) {
	for values, want := range map[string]string{
		"controller: {extraVolumeTags: {a: b}}":                  ebs,
		"image: {repository: mirror.example.com/a/" + ebs + "}":  ebs,
		"USER-SUPPLIED VALUES:\ntaintNode: true":                 handler,
		"args: [--kubelet-insecure-tls]":                         "metrics-server",
		"autoDiscovery: {clusterName: a}":                        "cluster-autoscaler",
		"storage: {controller: {k8sTagClusterId: a}}\nweb: true": ebs,
	} {
		if o := fromValues(t, "", values); o.cluster.Written.Get("addons", want) == nil {
			t.Errorf("%s is not taken for %s:\n%s", values, want, o.Text)
		}
	}
}

func TestSubcharts(t *testing.T) {
	inProject(t, `
-- base.yaml --
aws-ebs-csi-driver: {enabled: true, controller: {replicaCount: 1}}
aws-node-termination-handler: {enabled: false}
external-dns: {policy: sync}
velero: {enabled: false}
-- prod-values.yaml --
aws-ebs-csi-driver: {enabled: false}
aws-node-termination-handler: {enabled: true}
-- tags.yaml --
aws-node-termination-handler: {}
tags: {spot: false}
`)
	o := imported(t, Request{From: Helm, Paths: []string{"base.yaml", "prod-values.yaml"}}).passes()
	o.has(controller, "kind", "null")
	o.has("DaemonSet/"+handler, "kind", `"DaemonSet"`)
	if !o.says(NotImported, "addgen new external-dns --chart") || o.says(NotImported, "velero") {
		t.Errorf("want only external-dns named: %v", o.Notes)
	}
	imported(t, Request{From: Helm, Paths: []string{"tags.yaml"}}).stopsAt("tags.yaml:2: tags")
}

func TestValuesReachTheObjects(t *testing.T) {
	const ceph = "csiConfig: [{clusterID: a, monitors: [192.0.2.1:6789]}, {clusterID: b, monitors: [192.0.2.2:6789]}]\n"
	for _, test := range []struct{ name, addon, values, object, path, want string }{
		{
			"a sidecar's digest", ebs, "sidecars: {provisioner: {image: {repository: example.com/p, tag: 'v6.0.0@" + digest + "'}}}",
			controller, pod + "containers[1].image", `"example.com/p:v6.0.0@` + digest + `"`,
		},
		{
			"the version's digest", "metrics-server", "image: {repository: example.com/m, tag: 'v0.8.0@" + digest + "'}",
			"Deployment/metrics-server", pod + "containers[0].image", `"example.com/m:v0.8.0@` + digest + `"`,
		},
		{"an existing account", ebs, "controller: {serviceAccount: {create: false, name: storage}}", controller, pod + "serviceAccountName", `"storage"`},
		{"an existing account is not made", ebs, "controller: {serviceAccount: {create: false}}", "ServiceAccount/ebs-csi-controller-sa", "kind", "null"},
		{
			"the account that a role trusts", "cluster-autoscaler", "autoDiscovery: {clusterName: a}\nawsRegion: eu-west-1\nimage: {tag: v1.34.0}",
			"Deployment/cluster-autoscaler", pod + "serviceAccountName", `"cluster-autoscaler-aws-cluster-autoscaler"`,
		},
		{"tolerations replace", ebs, "controller: {tolerations: [{key: a, operator: Exists}]}", controller, pod + "tolerations", `[{"key":"a","operator":"Exists"}]`},
		{"a removed limit", ebs, "controller: {resources: {limits: null}}", controller, pod + "containers[1].resources.limits", "null"},
		{"nothing to remove", handler, "resources: {requests: {cpu: 1m}}", "DaemonSet/" + handler, pod + "containers[0].resources", `{"requests":{"cpu":"1m"}}`},
		{"a removed user", ebs, "controller: {securityContext: null}", controller, pod + "securityContext", "null"},
		{"a removed affinity", ebs, "node: {affinity: null}", "DaemonSet/ebs-csi-node", pod + "affinity", "null"},
		{
			"a class of a second Ceph cluster", "ceph-csi-rbd", ceph + "storageClass: {create: true, clusterID: b, encrypted: 'true', encryptionKMSID: k}\nencryptionKMSConfig: {k: {encryptionKMSType: metadata}}",
			"StorageClass/csi-rbd-sc", "parameters.clusterID", `"b"`,
		},
		{"no budget", "metrics-server", "replicas: 2", "PodDisruptionBudget/metrics-server", "kind", "null"},
		{
			"two patches of one container", ebs, "controller: {envFrom: [{configMapRef: {name: a}}], containerSecurityContext: {runAsUser: 7}}",
			controller, pod + "containers[0].envFrom", `[{"configMapRef":{"name":"a"}}]`,
		},
	} {
		t.Run(test.name, func(t *testing.T) {
			fromValues(t, test.addon, test.values).passes().has(test.object, test.path, test.want)
		})
	}
}

func TestLinesOfTextStayAsTheyAre(t *testing.T) {
	for _, text := range []string{`"a\n\n\tb \n"`, `"\n \"\"\"\\(a)\r\n\"\"\""`, `"a\n\n\n\n// b\n\\"`} {
		fromValues(t, handler, "podAnnotations: {a: "+text+"}").passes().has("DaemonSet/"+handler, "spec.template.metadata.annotations.a", text)
	}
}

func TestWhatIsLostStopsVet(t *testing.T) {
	fromValues(t, ebs, "controller: {enableMetrics: true}\nfips: true").stopsAt("controller.enableMetrics", "fips")
	fromValues(t, ebs, "controller: {replicaCount: many}").stopsAt("controller.replicaCount")
	fromValues(t, handler, "targetNodeOs: windows").stopsAt("targetNodeOs")

	o := fromValues(t, handler, "extraEnv: [{name: API_TOKEN, value: hunter2}]")
	if o.stopsAt("it looks like a credential"); strings.Contains(string(o.Text), "hunter2") {
		t.Errorf("the instance holds the credential:\n%s", o.Text)
	}
}

func TestWhatHadNoEffectPasses(t *testing.T) {
	if o := fromValues(t, handler, "workers: 3\nheartbeatInterval: 60").passes(); !o.says(NotCarried, "workers") || !o.says(NotCarried, "heartbeatInterval") {
		t.Errorf("the idle settings are not listed: %v", o.Notes)
	}
}

// savedForms returns text as editors and shells save it.
func savedForms(text string) map[string]string {
	crlf := strings.ReplaceAll(text, "\n", "\r\n")
	wide := []byte{0xff, 0xfe}
	for _, unit := range utf16.Encode([]rune(crlf)) {
		wide = append(wide, byte(unit), byte(unit>>8))
	}
	return map[string]string{
		"BOM": "\ufeff" + text, "CRLF": crlf, "UTF-16": string(wide),
		"no last newline": strings.TrimSpace(text), "trailing blanks": strings.ReplaceAll(text, "\n", " \t\n"),
	}
}

func TestFilesAsTheyAreSaved(t *testing.T) {
	for tool, text := range map[Tool]string{
		Helm:      "taintNode: yes\nwebhookHeaders: a\nnodeSelector:\n  a: b\n",
		Kops:      kopsCluster,
		Kubespray: "[kube_control_plane]\na\tip=192.0.2.1\nb\n\n[all:vars]\ndns_mode=coredns\ncoredns_colour=red\n",
	} {
		instance := func(text string) string {
			result, err := Import(Request{From: tool, Paths: []string{"-"}, Stdin: strings.NewReader(text)})
			if err != nil || result.Text == nil {
				t.Fatalf("%s: %q: %v, %v", tool, text, err, result.Diagnostics)
			}
			return string(result.Text)
		}
		want := instance(text)
		for name, saved := range savedForms(text) {
			if got := instance(saved); got != want {
				t.Errorf("%s with %s gives\n%s\nwant\n%s", tool, name, got, want)
			}
		}
	}
}
