package main

import (
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"runtime"
	"strings"

	"addgen.dev/addgen/internal/data"
	"addgen.dev/addgen/internal/kube"
)

// A release is a public chart as a cluster installs it. Its values hold the cluster's name, so
// that no two clusters render a chart alike.
type release struct{ chart, namespace, values string }

var stack = []release{
	{"cert-manager", "cert-manager", "{crds: {enabled: true}, podAnnotations: {cluster: <name>}}"},
	{"aws-load-balancer-controller", "kube-system", "{clusterName: <name>, enableCertManager: true}"},
	{"metallb", "metallb-system", "{controller: {podAnnotations: {cluster: <name>}}}"},
	{"karpenter", "kube-system", "{settings: {clusterName: <name>}}"},
	{"ingress-nginx", "ingress-nginx", "{controller: {podAnnotations: {cluster: <name>}}}"},
	{"tigera-operator", "tigera-operator", "{podAnnotations: {cluster: <name>}}"},
	{"external-dns", "external-dns", "{policy: upsert-only, txtOwnerId: <name>}"},
	{"cluster-autoscaler", "kube-system", "{autoDiscovery: {clusterName: <name>}}"},
	{"metrics-server", "kube-system", "{podAnnotations: {cluster: <name>}}"},
	{"coredns", "kube-system", "{podAnnotations: {cluster: <name>}}"},
}

const stackFleetSize = 100

// addon differs from the chart's name, which may be that of a built-in addon.
func (r release) addon() string { return r.chart + "-chart" }

func (r release) valuesFile(index int) string {
	return "values/" + clusterName(index) + "/" + r.chart + ".yaml"
}

func stackInstance(index int) string {
	// Tigera's operator installs its CRDs when it starts.
	text := []byte("cluster: {name: <name>, kubernetesVersion: '1.34', installedAPIs: [operator.tigera.io]}\naddons:\n")
	for _, r := range stack {
		text = fmt.Appendf(text, "  %s: {releaseName: %s, namespace: %s, values: %s}\n", r.addon(), r.chart, r.namespace, r.values)
	}
	return variablesOf(index).expand(string(text))
}

func stackFile(index int) string { return "stack/instances/" + clusterName(index) + ".yaml" }

// writeStack makes a project of the charts, and the same for Helm and helmfile.
func (b bench) writeStack() {
	helmfile := fmt.Appendf(nil, "helmBinary: %s\nkubeVersion: %s\nreleases:\n", b.tool("helm"), kubernetesRelease)
	for i := range 10 * stackFleetSize {
		b.write(strings.Replace(stackFile(i), "instances", "tenfold", 1), stackInstance(i))
	}
	for i := range stackFleetSize {
		b.write(stackFile(i), stackInstance(i))
		for _, r := range stack {
			b.write(r.valuesFile(i), variablesOf(i).expand(r.values))
		}
	}
	for _, r := range stack {
		chart := filepath.Join(b.charts, r.chart)
		b.output(b.command("", "new "+r.addon()+" --chart "+chart).in("stack"))
		helmfile = fmt.Appendf(helmfile, "  - {name: %s, namespace: %s, chart: %s, values: [%s]}\n", r.chart, r.namespace, chart, r.valuesFile(0))
	}
	b.write("helmfile.yaml", string(helmfile))
}

// helmStack renders the stack of some clusters, with a process for each release.
func (b bench) helmStack(clusters int) job {
	all := job{name: fmt.Sprintf("Helm, %d at a time", runtime.NumCPU())}
	for i := range clusters {
		for _, r := range stack {
			all.parts = append(all.parts, b.helm(r.chart, filepath.Join(b.charts, r.chart), r.namespace, "--values", r.valuesFile(i)))
		}
	}
	return all
}

func (b bench) compareStack() {
	export, helm := b.export(stackFile(0)), b.helmStack(1)
	helmfile := job{name: "helmfile", args: []string{
		b.tool("helmfile"), "template", "--skip-deps", "--include-crds", "--concurrency", fmt.Sprint(runtime.NumCPU()),
	}}
	want := installed(b.output(export))
	mustEqual("Helm", want, installed(b.output(helm)))
	mustEqual("helmfile", want, installed(b.output(helmfile)))
	b.table(fmt.Sprintf("Ten charts, %d objects", len(want)), b.runs/4+1, export, helm, helmfile)
}

func (b bench) compareStackFleet() {
	fleet := b.exportInto("addgen", "stack/instances", "out-stack")
	b.tableWithPeers(fmt.Sprintf("%d clusters of ten charts", stackFleetSize), fleet, b.helmStack(stackFleetSize))
}

func (b bench) timeStackCommands() {
	b.write("rendered.yaml", b.output(b.export(stackFile(0))))
	b.write("stack/changed.yaml", strings.Replace(stackInstance(0), "upsert-only", "sync", 1))
	b.table("Other commands, on ten charts", b.runs/4+1,
		b.command("`export`", "export "+stackFile(0)),
		b.command("`vet`", "vet "+stackFile(0)),
		b.command("`values`", "values "+stackFile(0)),
		b.command("`images`", "images "+stackFile(0)),
		b.command("`list`", "list "+stackFile(0)),
		b.command("`diff`", "diff stack/changed.yaml --against rendered.yaml").exits(1),
		b.command("`check`, of the export", "check rendered.yaml"),
		b.command("`explain`, of cert-manager", "explain "+stack[0].addon()).in("stack"),
		b.command("`schema`", "schema").in("stack"),
		b.newChart("`new --chart`, of cert-manager", stack[0]),
	)
	b.table("Fleets of ten charts", 1,
		b.command(fmt.Sprintf("`vet`, %d clusters", stackFleetSize), "vet stack/instances"),
		b.command("`vet`, ten times the clusters", "vet stack/tenfold"),
		b.command(fmt.Sprintf("`list`, %d clusters", stackFleetSize), "list stack/instances"),
	)
}

func (b bench) newChart(name string, r release) job {
	check(os.MkdirAll(filepath.Join(b.dir, "empty/schemas"), 0o755))
	j := b.command(name, "new "+r.addon()+" --chart "+filepath.Join(b.charts, r.chart)).in("empty")
	j.fresh = "empty/schemas/" + r.addon()
	return j
}

// installed returns the objects that an installation applies, without the namespaces that only addgen fills in.
func installed(manifests string) map[string]kube.Object {
	objects := objectsOf(manifests)
	maps.DeleteFunc(objects, func(_ string, object kube.Object) bool {
		_, isHook := kube.LifecycleHook(object)
		return isHook
	})
	for _, object := range objects {
		delete(data.Get[data.Map](object, "metadata"), "namespace")
	}
	return objects
}
