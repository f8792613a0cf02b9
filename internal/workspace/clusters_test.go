package workspace_test

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"addgen.dev/addgen/internal/layer"
	"addgen.dev/addgen/internal/workspace"
)

// inDirectory makes a directory with the files the current one.
func inDirectory(t testing.TB, files map[string]string) {
	t.Chdir(t.TempDir())
	for name, text := range files {
		if err := os.MkdirAll(filepath.Dir(name), 0o755); err != nil {
			t.Fatal(err)
		}
		if err := os.WriteFile(name, []byte(text), 0o644); err != nil {
			t.Fatal(err)
		}
	}
}

func TestDiscover(t *testing.T) {
	const named, manifest = "cluster: {name: x}\n", "apiVersion: v1\nkind: ConfigMap\n"
	type files = map[string]string
	for name, c := range map[string]struct {
		files       files
		paths, want string
	}{
		"instances, recursively": {files{"top.yaml": named, "instances/b.yml": named, "instances/eu/a.cue": ""}, "", "instances/b.yml instances/eu/a.cue"},
		"only the current one":   {files{"a.yaml": named, "sub/b.yaml": named, "README.md": ""}, "", "a.yaml"},
		"each once, as named":    {files{"d/a.yaml": named, "d/b.yaml": named}, "./d/b.yaml d d/", "./d/b.yaml d/a.yaml"},
		"hidden unless named":    {files{"_a.yaml": named, "_b.yaml": named, ".c/c.yaml": named, "d.yaml": named}, ". _b.yaml", "_b.yaml d.yaml"},
		"layers": {files{
			"base.cue": `cluster: name: =~"^p"`, "_env.yaml": "extends: [base.cue]", "stray.yaml": "addons: {}",
			"prod.cue":    "extends: [\"_env.yaml\"]\n_n: \"prod\"\ncluster: name: _n",
			"canary.yaml": named + "extends: [prod.cue]",
		}, "", "canary.yaml prod.cue stray.yaml"},
		"an extended cluster with a name from below": {files{
			"_facts.yaml": "cluster: {name: prod}", "common.yaml": "extends: [_facts.yaml]", "prod.yaml": "extends: [common.yaml]",
			"between.yaml": "extends: [dr.yaml]", "dr.yaml": named + "extends: [prod.yaml]", "last.yaml": "extends: [between.yaml]\ncluster: {name: last}",
		}, "", "dr.yaml last.yaml prod.yaml"},
		"a layer between a name and its cluster": {files{
			"_facts.yaml": named, "common.yaml": "extends: [_facts.yaml]", "prod.yaml": "extends: [common.yaml]",
		}, "", "prod.yaml"},
		"an extended cluster with a computed name": {files{
			"_base.cue": `cluster: name: "in-\(cluster.region)"`, "env.yaml": "extends: [_base.cue]",
			"eu.yaml": "extends: [env.yaml]\ncluster: {region: eu}", "us.yaml": "extends: [eu.yaml]\ncluster: {region: us}",
		}, "", "eu.yaml us.yaml"},
		"what else lies there": {files{
			"a.yaml": named, "addgen.schema.json": "{}", "kustomization.yaml": "resources: []", "cue.mod/module.cue": "",
			"schemas/own/addon.cue": "", "lib/lib.cue": "package lib\n#A: {}\nregion: \"eu\"", "lib/names.cue": "package lib\nzone: \"a\"",
			"out/a/one.yaml": manifest, "out/a/two.yaml": manifest + "---\n" + manifest, "out/a/list.json": `{"apiVersion": "v1", "kind": "List"}`,
			"out/a/large.yaml": manifest + strings.Repeat("#", 5<<20),
		}, ".", "a.yaml"},
		"a package that is a cluster, however misspelled": {files{"a.cue": "package a\nclustr: {}"}, "", "a.cue"},
		"a broken cluster, not its base":                  {files{"base.yaml": "", "prod.yaml": "extends: [base.yaml]\n\tx"}, "", "prod.yaml"},
		"a broken base, by its cluster":                   {files{"base.yaml": "\tx: [", "prod.yaml": named + "extends: [base.yaml]"}, "", "prod.yaml"},
		"a circle":                                        {files{"a.yaml": "extends: [b.yaml]", "b.yaml": "extends: [a.yaml]"}, "", "a.yaml"},
		"nothing":                                         {files{"README.md": ""}, "", "found no cluster file (.cue, .yaml, .yml or .json) here, and no instances/; name the directory that holds them"},
		"a missing path":                                  {files{}, "a.yaml", "cannot read a.yaml: no such file or directory"},
	} {
		t.Run(name, func(t *testing.T) {
			inDirectory(t, c.files)
			found, err := workspace.Discover(layer.NewLoader(layer.Options{}), strings.Fields(c.paths))
			if err != nil {
				found = []string{err.Error()}
			}
			if got := filepath.ToSlash(strings.Join(found, " ")); got != c.want {
				t.Errorf("got %s, want %s", got, c.want)
			}
		})
	}
}

func TestDiscoverFollowsLinksOnce(t *testing.T) {
	inDirectory(t, map[string]string{"instances/a.yaml": "", "elsewhere/b.yaml": ""})
	for link, target := range map[string]string{"instances/loop": ".", "instances/more": "../elsewhere"} {
		if err := os.Symlink(target, link); err != nil {
			t.Skip(err)
		}
	}
	found, err := workspace.Discover(layer.NewLoader(layer.Options{}), nil)
	if got := strings.Join(found, " "); err != nil || got != "instances/a.yaml instances/more/b.yaml" {
		t.Errorf("got %s (%v)", got, err)
	}
}
