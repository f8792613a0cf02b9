//go:build e2e

package e2e

import (
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
)

// An addon whose namespace is an extra object needs that object applied first.
var ownNamespace = []string{
	"--set", "extraObjects.own={apiVersion: v1, kind: Namespace, metadata: {name: storage}}",
	"--set", "addons.aws-ebs-csi-driver.namespace=storage",
}

// addgenOnProd returns a command that runs addgen on the example cluster.
func addgenOnProd(t *testing.T, args ...string) *exec.Cmd {
	t.Helper()
	return exec.Command(addgenPath(t), append(append(args, repoPath(t, "instances", "prod.cue")), ownNamespace...)...)
}

// mustEqualProd fails if the manifests differ from the example cluster's objects.
func mustEqualProd(t *testing.T, manifests string) {
	t.Helper()
	command := addgenOnProd(t, "diff", "--against", "-")
	command.Stdin = strings.NewReader(manifests)
	mustRun(t, command)
}

func onlyCluster(t *testing.T, out string) string {
	t.Helper()
	dirs, err := filepath.Glob(filepath.Join(out, "*"))
	if err != nil || len(dirs) != 1 {
		t.Fatalf("%s holds %v: %v", out, dirs, err)
	}
	return dirs[0]
}

func TestKustomizeBuildsAnExport(t *testing.T) {
	out := t.TempDir()
	mustRun(t, addgenOnProd(t, "export", "-o", out, "--kustomization"))
	mustRun(t, addgenOnProd(t, "export", "-o", out, "--addon", "aws-ebs-csi-driver"))
	built, _ := mustRun(t, exec.Command(toolPath(t, "kustomize", "kustomize"), "build", onlyCluster(t, out)))
	mustEqualProd(t, built)
}

func TestAnAppliedDirectoryShowsNoDifference(t *testing.T) {
	s, out := startServer(t, "1.34"), t.TempDir()
	mustRun(t, addgenOnProd(t, "export", "-o", out))
	dir := onlyCluster(t, out)
	mustRun(t, s.kubectl(t, "apply", "-f", dir))
	for _, format := range []string{"yaml", "json"} {
		live, _ := mustRun(t, s.kubectl(t, "get", "-f", dir, "--show-managed-fields", "-o", format))
		mustEqualProd(t, live)
	}
}
