//go:build e2e

package e2e

import (
	"bytes"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"sync"
	"testing"
)

// repoPath returns the absolute path of a file in the repository.
func repoPath(t testing.TB, elements ...string) string {
	t.Helper()
	path, err := filepath.Abs(filepath.Join("..", filepath.Join(elements...)))
	if err != nil {
		t.Fatal(err)
	}
	return path
}

// glob returns the repository's files that match a pattern, which has to match some.
func glob(t testing.TB, pattern string) []string {
	t.Helper()
	paths, err := filepath.Glob(repoPath(t, pattern))
	if err != nil || len(paths) == 0 {
		t.Fatalf("no file matches %s (%v)", pattern, err)
	}
	return paths
}

// toolPath returns the path of a program that `scripts/install-tools tool` installs.
func toolPath(t testing.TB, tool, program string) string {
	t.Helper()
	path := repoPath(t, ".tools", tool, "bin", program)
	if _, err := os.Stat(path); err != nil {
		t.Fatalf("%s is missing: run scripts/install-tools %s", program, tool)
	}
	return path
}

var buildAddgen = sync.OnceValue(func() error {
	output, err := exec.Command("go", "build", "-C", "..", "-o", ".tools/addgen/bin/addgen", "./cmd/addgen").CombinedOutput()
	if err != nil {
		return fmt.Errorf("building addgen: %w\n%s", err, output)
	}
	return nil
})

// addgenPath builds cmd/addgen, once for all tests, and returns its path.
func addgenPath(t testing.TB) string {
	t.Helper()
	if err := buildAddgen(); err != nil {
		t.Fatal(err)
	}
	return toolPath(t, "addgen", "addgen")
}

// mustRun runs a command that has to succeed, and returns what it printed.
func mustRun(t testing.TB, command *exec.Cmd) (stdout, stderr string) {
	t.Helper()
	var out, messages bytes.Buffer
	command.Stdout, command.Stderr = &out, &messages
	if err := command.Run(); err != nil {
		t.Fatalf("%s: %v\n%s%s", command, err, &out, &messages)
	}
	return out.String(), messages.String()
}
