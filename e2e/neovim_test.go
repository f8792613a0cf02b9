//go:build e2e

package e2e

import (
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"testing"
)

// Neovim runs with the set-up that the docs give. The astral character before
// the mistake makes bytes, characters and UTF-16 columns all differ.
func TestNeovim(t *testing.T) {
	guide, err := os.ReadFile(repoPath(t, "docs", "guides", "editors.md"))
	if err != nil {
		t.Fatal(err)
	}
	setUp := regexp.MustCompile("(?s)```lua\n(.*?)```").FindSubmatch(guide)[1]
	const cluster = `cluster: {name: "prod", kubernetesVersion: "1.34"}` + "\n"
	const addons = `addons: {"aws-ebs-csi-driver": {podAnnotations: {mood: "é😀"}, replica: 2}}` + "\n"
	const want = "error: unknown-field on replica\nfixed: replicas: 2\ncompleted: volumeSnapshots:\n"

	for _, name := range []string{"prod.cue", "prod.yaml"} {
		t.Run(name, func(t *testing.T) {
			dir := t.TempDir()
			for file, text := range map[string][]byte{"init.lua": setUp, name: []byte(cluster + addons)} {
				if err := os.WriteFile(filepath.Join(dir, file), text, 0o644); err != nil {
					t.Fatal(err)
				}
			}
			nvim := exec.Command(toolPath(t, "neovim", "nvim"), "--headless", "--clean", "-n", "-u", "init.lua", name,
				"-S", repoPath(t, "e2e", "testdata", "neovim.lua"))
			nvim.Dir = dir
			nvim.Env = []string{"HOME=" + dir, "PATH=" + filepath.Dir(addgenPath(t))}
			if got, messages := mustRun(t, nvim); got != want {
				t.Errorf("Neovim saw\n%swant\n%s%s", got, want, messages)
			}
		})
	}
}
