package workspace_test

import (
	"os"
	"path/filepath"
	"testing"

	"addgen.dev/addgen/internal/workspace"
)

func TestRoots(t *testing.T) {
	inDirectory(t, map[string]string{
		"cue.mod/module.cue": "", "schemas/outer/addon.cue": "",
		"repo/.git": "", "repo/bare/file": "",
		"repo/team/schemas/own/addon.cue": "", "repo/team/instances/eu/a.yaml": "",
		"repo/plain/instances/a.yaml": "", "repo/plain/schemas/_draft/addon.cue": "",
	})
	newAddon := func(dir string) string { return workspace.NewAddonDir(dir, "x") }
	for name, c := range map[string]struct {
		find      func(dir string) string
		dir, want string
	}{
		"the nearest project":                 {workspace.Project, "repo/team/instances/eu", "repo/team"},
		"no project beyond the repository":    {workspace.Project, "repo/plain/instances", ""},
		"a module beyond the repository":      {workspace.Module, "repo/bare", "."},
		"but none to write there":             {workspace.ModuleToWrite, "repo/bare", "repo/bare"},
		"a new module beside the addons":      {workspace.ModuleToWrite, "repo/team/instances", "repo/team"},
		"a first addon beside the instances":  {newAddon, "repo/plain/instances", "repo/plain/schemas/x"},
		"the instances that a file is one of": {workspace.InstancesAround, "repo/team/instances/eu/a.yaml", "repo/team/instances"},
	} {
		if got := filepath.ToSlash(c.find(filepath.FromSlash(c.dir))); got != c.want {
			t.Errorf("%s: got %q, want %q", name, got, c.want)
		}
	}

	top, _ := os.Getwd()
	file := filepath.Join(top, "repo/team/instances/eu/a.yaml")
	for folder, want := range map[string]string{"repo/team/instances/eu": "repo/team", "repo": "repo", "elsewhere": "repo/team"} {
		if got := workspace.SearchRoot(file, []string{filepath.Join(top, folder)}); got != filepath.Join(top, want) {
			t.Errorf("with the folder %s, an editor searches %s, want %s", folder, got, want)
		}
	}
}

func TestContains(t *testing.T) {
	for path, want := range map[string]bool{"a/b": true, "a/b/c": true, "a/bc": false, "a": false, "a/b/../c": false} {
		if got := workspace.Contains(filepath.FromSlash("a/b"), filepath.FromSlash(path)); got != want {
			t.Errorf("Contains(a/b, %s) = %v", path, got)
		}
	}
}
