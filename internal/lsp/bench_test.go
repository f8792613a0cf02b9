package lsp_test

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"addgen.dev/addgen/internal/lsp/protocol"
)

// The addons of a typical cluster, with a place for one number that is new and one that is 0 or 1.
const (
	typicalYAML = ebs + `    podAnnotations: {edit: "%d"}
    replicas: %d
  aws-node-termination-handler: {mode: queue, externalPermissions: true, queueURL: "https://sqs.eu-west-1.amazonaws.com/123456789012/nth"}
  calico-kube-controllers: {datastore: kdd}
  ceph-csi-rbd: {clusterID: a, monitors: ["10.0.0.1:6789"]}
`
	typicalCUE = cueHead + cueEBS + `{podAnnotations: "edit%d": cluster.name, replicas: %d}
addons: "aws-node-termination-handler": {mode: "queue", externalPermissions: true, queueURL: "https://sqs.eu-west-1.amazonaws.com/123456789012/\(cluster.name)"}
addons: "calico-kube-controllers": datastore: "kdd"
addons: "ceph-csi-rbd": {clusterID: "c%[1]d", monitors: ["10.0.0.1:6789"]}
`
)

func configMaps(count int) string {
	text := []byte("extraObjects:\n")
	for i := range count {
		text = fmt.Appendf(text, "  c%d: {apiVersion: v1, kind: ConfigMap, metadata: {name: c%[1]d, namespace: default}, data: {a: b}}\n", i)
	}
	return string(text)
}

// edit makes a text that no earlier edit did, which is valid if n is odd, and waits for its diagnostics.
func (e *editor) edit(name, template string, n int) {
	e.put(name, fmt.Sprintf(template, n, n%2))
	e.awaitThat(name, "an error in every other edit", func(d []protocol.Diagnostic) bool { return len(d) == 1-n%2 })
}

// BenchmarkEdit times from sending an edit to receiving its diagnostics, through the real processes.
func BenchmarkEdit(b *testing.B) {
	const addon, user = "schemas/greeter/addon.cue", "instances/user.yaml"
	for _, test := range []struct{ name, file, template string }{
		{"YAML", "instances/prod.yaml", head + typicalYAML},
		{"CUE", "instances/prod.cue", typicalCUE},
		{"LayerOf1000", "instances/base.yaml", typicalYAML},
		{"With500Objects", "instances/prod.yaml", head + typicalYAML + configMaps(500)},
		{"OwnAddon", addon, ownAddon + "_edit: %d\nObjects: more: [_]: objects: [[0], []][%d]\n"},
	} {
		b.Run(test.name, func(b *testing.B) {
			onDisk := fleetOf(1000)
			onDisk[addon], onDisk[user] = ownAddon, memberOfFleet("user", "1.34")
			e := start(b, onDisk)
			if test.file == addon {
				e.put(user, head+fmt.Sprintf(typicalYAML, 0, 1)+"  greeter: {}\n")
			}
			e.edit(test.file, test.template, 0)
			var times []time.Duration
			for b.Loop() {
				started := time.Now()
				e.edit(test.file, test.template, len(times)+1)
				times = append(times, time.Since(started))
			}
			slices.Sort(times)
			b.ReportMetric(times[len(times)/2].Seconds()*1e3, "ms-median")
			b.ReportMetric(times[len(times)*99/100].Seconds()*1e3, "ms-p99")
		})
	}
}

// BenchmarkMemory reports the peak resident memory of the server and its
// workers in each fifth of 10,000 edits, of which every tenth also asks for completions.
func BenchmarkMemory(b *testing.B) {
	const edits, parts = 10_000, 5
	if _, err := os.Stat("/proc/thread-self/children"); err != nil {
		b.Skip("this system does not list a process's children in /proc")
	}
	e := start(b, nil)
	for b.Loop() {
		for part := range parts {
			peak := 0
			for n := part * edits / parts; n < (part+1)*edits/parts; n++ {
				e.edit("prod.cue", typicalCUE, n)
				if n%10 == 0 {
					at := protocol.Position{Line: 1, Character: len(cueEBS) + 1}
					e.call("textDocument/completion", object{"textDocument": e.id("prod.cue"), "position": at}, nil)
					peak = max(peak, residentBytes(fmt.Sprint(e.server.Process.Pid)))
				}
			}
			b.ReportMetric(float64(peak>>20), fmt.Sprintf("MiB-part%d", part+1))
		}
	}
}

// residentBytes includes the process's children.
func residentBytes(pid string) int {
	var size, pages int
	text, _ := os.ReadFile("/proc/" + pid + "/statm")
	_, _ = fmt.Sscan(string(text), &size, &pages) // a worker that has just ended counts for nothing
	total := pages * os.Getpagesize()
	threads, _ := filepath.Glob("/proc/" + pid + "/task/*/children")
	for _, thread := range threads {
		children, _ := os.ReadFile(thread)
		for child := range strings.FieldsSeq(string(children)) {
			total += residentBytes(child)
		}
	}
	return total
}
