//go:build e2e

package e2e

import (
	"bufio"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
)

// TestAirGap runs the scripts of docs/guides/images.md between two registries on loopback.
func TestAirGap(t *testing.T) {
	guide, err := os.ReadFile(repoPath(t, "docs", "guides", "images.md"))
	if err != nil {
		t.Fatal(err)
	}
	dir, crane := t.TempDir(), toolPath(t, "crane", "crane")
	path := strings.Join([]string{filepath.Dir(addgenPath(t)), filepath.Dir(crane), os.Getenv("PATH")}, ":")
	shell := func(script string) string {
		command := exec.Command("sh", "-ec", script)
		command.Dir, command.Env = dir, []string{"HOME=" + dir, "PATH=" + path}
		stdout, _ := mustRun(t, command)
		return strings.TrimSpace(stdout)
	}
	scripts := map[string]string{}
	for _, block := range regexp.MustCompile("(?s)```sh file=(\\S+)\n(.*?)```").FindAllSubmatch(guide, -1) {
		scripts[string(block[1])] = string(block[2])
	}
	upstream, stopUpstream := serveRegistry(t, crane)
	mirror, _ := serveRegistry(t, crane)

	// The tag is an index of two images, as for two architectures.
	digest := shell(fmt.Sprintf(`for part in one two; do
		echo $part >$part && tar -cf $part.tar $part && crane append --oci-empty-base -f $part.tar -t %[1]s/app:$part >&2
	done
	crane index append -m %[1]s/app:one -m %[1]s/app:two -t %[1]s/app:v0.8.0 >&2
	crane tag %[1]s/app:one latest >&2
	crane digest %[1]s/app:v0.8.0`, upstream))
	shell(fmt.Sprintf(`mkdir instances && cat >instances/vault.yaml <<END
cluster: {name: vault, kubernetesVersion: 1.34, labels: {network: air-gapped}, registryMirrors: {"%[1]s": "%[2]s/copy"}}
addons: {metrics-server: {version: v0.8.0, images: {metrics-server: {repository: "%[1]s/app"}}}}
extraObjects:
  tagless: {apiVersion: v1, kind: Pod, metadata: {name: p, namespace: default}, spec: {containers: [
    {name: latest, image: "%[1]s/app"}, {name: digest, image: "%[1]s/app@$(crane digest %[1]s/app:two)"}]}}
END`, upstream, mirror))

	shell(scripts["pin.sh"])
	shell("echo 'extends: [_digests.json]' >>instances/vault.yaml")
	shell(scripts["save.sh"])
	stopUpstream()
	shell(scripts["pin.sh"]) // it asks for no digest that it has
	shell(scripts["load.sh"])

	image := mirror + "/copy/app:v0.8.0@" + digest
	if manifests := shell("addgen export"); !strings.Contains(manifests, "image: "+image) {
		t.Errorf("the export does not use %s:\n%s", image, manifests)
	}
	if got := shell("addgen images | xargs -n 1 crane digest"); len(strings.Fields(got)) != 3 || !strings.Contains(shell("addgen images"), "app:latest@") {
		t.Errorf("the mirror has %s", got)
	}
	shell("crane pull --format oci " + image + " pulled")
}

// serveRegistry starts an empty registry, and returns its address.
func serveRegistry(t *testing.T, crane string) (address string, stop func()) {
	t.Helper()
	server := exec.Command(crane, "registry", "serve", "--address", "127.0.0.1:0")
	log, err := server.StderrPipe()
	if err == nil {
		err = server.Start()
	}
	if err != nil {
		t.Fatal(err)
	}
	stop = func() { _, _ = server.Process.Kill(), server.Wait() } // it may have stopped already
	t.Cleanup(stop)
	lines := bufio.NewScanner(log)
	lines.Scan()
	port := regexp.MustCompile(`port (\d+)`).FindStringSubmatch(lines.Text())
	if port == nil {
		t.Fatalf("the registry starts with %q", lines.Text())
	}
	go func() {
		for lines.Scan() { // a full pipe would stall it
		}
	}()
	return "127.0.0.1:" + port[1], stop
}
