package output_test

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"addgen.dev/addgen/internal/kube"
	"addgen.dev/addgen/internal/output"
)

// files maps a path to its content or, after "-> ", to where it links.
type files map[string]string

func (f files) create(t *testing.T) string {
	t.Helper()
	dir := t.TempDir()
	for name, content := range f {
		path := filepath.Join(dir, name)
		check(t, os.MkdirAll(filepath.Dir(path), 0o777))
		if target, isLink := strings.CutPrefix(content, "-> "); isLink {
			check(t, os.Symlink(target, path))
		} else {
			check(t, os.WriteFile(path, []byte(content), 0o644))
		}
	}
	return dir
}

// expect also fails on an empty directory.
func (f files) expect(t *testing.T, dir string) {
	t.Helper()
	got := files{}
	check(t, fs.WalkDir(os.DirFS(dir), ".", func(name string, entry fs.DirEntry, err error) error {
		path := filepath.Join(dir, name)
		if target, notLink := os.Readlink(path); notLink == nil {
			got[name] = "-> " + target
		} else if content, notFile := os.ReadFile(path); notFile == nil {
			got[name] = string(content)
		} else if entries, _ := os.ReadDir(path); entry.IsDir() && len(entries) == 0 {
			got[name] = "an empty directory"
		}
		return err
	}))
	if diff := cmp.Diff(f, got); diff != "" {
		t.Error(diff)
	}
}

func check(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func cluster(name string, addons ...string) output.Cluster {
	c := output.Cluster{Name: name}
	for _, addon := range addons {
		c.Files = append(c.Files, output.File{Name: addon, Documents: []output.Document{{"a: 1\n"}, {"b: 2\n"}}})
	}
	return c
}

const (
	fresh     = output.Header + "a: 1\n---\nb: 2\n"
	old       = output.Header + "a: 0\n"
	encrypted = output.Header + "data:\n  key: ENC[AES256_GCM,data:x]\nsops:\n  mac: ENC[x]\n"
	mine      = "kind: Mine\n"
)

func listing(names ...string) string {
	return output.Header + "apiVersion: kustomize.config.k8s.io/v1beta1\nkind: Kustomization\nresources:\n- " +
		strings.Join(names, ".yaml\n- ") + ".yaml\n"
}

func TestWrite(t *testing.T) {
	for name, test := range map[string]struct {
		before, after files
		clusters      []output.Cluster
		options       output.Options
		want          output.Summary
	}{
		"new, changed, unchanged and stale files": {
			before:   files{"p/b.yaml": old, "p/c.yaml": fresh, "p/d.yaml": old},
			clusters: []output.Cluster{cluster("p", "a", "b", "c"), cluster("q", "a")},
			after:    files{"p/a.yaml": fresh, "p/b.yaml": fresh, "p/c.yaml": fresh, "q/a.yaml": fresh},
			want:     output.Summary{Written: 3, Unchanged: 1, Removed: []string{"p/d.yaml"}},
		},
		"other people's files stay": {
			before:   files{"p/m.yaml": mine, "p/s.yaml": encrypted, "p/l.yaml": "-> ../q/a.yaml", "p/a.bak": old, "p/sub/a.yaml": old, "q/a.yaml": old},
			clusters: []output.Cluster{cluster("p")},
			after:    files{"p/m.yaml": mine, "p/s.yaml": encrypted, "p/l.yaml": "-> ../q/a.yaml", "p/a.bak": old, "p/sub/a.yaml": old, "q/a.yaml": old},
		},
		"a Windows checkout": {
			before:   files{"p/a.yaml": strings.ReplaceAll(old, "\n", "\r\n"), "p/b.yaml": "\uFEFF" + old},
			clusters: []output.Cluster{cluster("p", "a")},
			after:    files{"p/a.yaml": fresh},
			want:     output.Summary{Written: 1, Removed: []string{"p/b.yaml"}},
		},
		"leftovers of a killed run": {
			before:   files{"p/a.yaml": fresh, "p/.a.ABCDEFGH.addgen-tmp": "# Gen", "p/.a.addgen-tmp": "-> a.yaml"},
			clusters: []output.Cluster{cluster("p", "a")},
			after:    files{"p/a.yaml": fresh},
			want:     output.Summary{Unchanged: 1},
		},
		"some addons, with the kustomization kept right": {
			before:   files{"p/b.yaml": old, "p/c.yaml": old, "p/extra-objects.yaml": old, "p/kustomization.yaml": listing("b", "c", "extra-objects")},
			clusters: []output.Cluster{cluster("p", "a"), cluster("q")},
			options:  output.Options{Addons: []string{"a", "b"}},
			after:    files{"p/a.yaml": fresh, "p/c.yaml": old, "p/extra-objects.yaml": old, "p/kustomization.yaml": listing("a", "c", "extra-objects")},
			want:     output.Summary{Written: 2, Removed: []string{"p/b.yaml"}},
		},
		"a kustomization": {
			clusters: []output.Cluster{cluster("p", "b", "a"), cluster("q")},
			options:  output.Options{Kustomization: true},
			after:    files{"p/a.yaml": fresh, "p/b.yaml": fresh, "p/kustomization.yaml": listing("a", "b")},
			want:     output.Summary{Written: 3},
		},
		"a kustomization that is no longer asked for": {
			before:   files{"p/a.yaml": fresh, "p/kustomization.yaml": listing("a"), "q/kustomization.yaml": mine},
			clusters: []output.Cluster{cluster("p", "a"), cluster("q")},
			after:    files{"p/a.yaml": fresh, "q/kustomization.yaml": mine},
			want:     output.Summary{Unchanged: 1, Removed: []string{"p/kustomization.yaml"}},
		},
		"a cluster that is gone is reported": {
			before:  files{"gone/a.yaml": old, "docs/m.yaml": mine, ".git/a.yaml": old},
			options: output.Options{Gone: allGone},
			after:   files{"gone/a.yaml": old, "docs/m.yaml": mine, ".git/a.yaml": old},
			want:    output.Summary{Gone: []string{"gone"}},
		},
		"pruning": {
			before:  files{"g/a.yaml": old, "g/kustomization.yaml": listing("a"), "h/a.yaml": old, "h/m.yaml": mine, "l": "-> .k", ".k/a.yaml": old},
			options: output.Options{Gone: allGone, Prune: true},
			after:   files{"h/m.yaml": mine, "l": "-> .k", ".k/a.yaml": old},
			want:    output.Summary{Removed: []string{"g/a.yaml", "g/kustomization.yaml", "h/a.yaml"}, Gone: []string{"g", "h"}},
		},
		"no pruning without the whole fleet": {
			before:  files{"g/a.yaml": old},
			options: output.Options{Prune: true},
			after:   files{"g/a.yaml": old},
		},
	} {
		t.Run(name, func(t *testing.T) {
			dir := test.before.create(t)
			got, err := output.Write(dir, test.clusters, test.options)
			check(t, err)
			if diff := cmp.Diff(test.want, got); diff != "" {
				t.Error(diff)
			}
			test.after.expect(t, dir)
		})
	}
}

func TestConflictsStopEverything(t *testing.T) {
	before := files{
		"out/ok/a.yaml": old, "out/ok/stale.yaml": old,
		"out/p/a.yaml": mine, "out/p/b.yaml": encrypted, "out/p/c.yaml": "-> ../../outside/a.yaml", "out/p/d.yaml/x": "",
		"out/p/kustomization.yaml": mine, "out/q": "-> ../outside", "out/r": "", "outside/a.yaml": old,
	}
	dir := before.create(t)
	t.Chdir(dir)
	clusters := []output.Cluster{cluster("new", "a"), cluster("ok", "a"), cluster("p", "a", "b", "c", "d"), cluster("q", "a"), cluster("r", "a")}
	_, err := output.Write("out", clusters, output.Options{Kustomization: true})
	refusal, ok := errors.AsType[*output.ConflictError](err)
	if !ok {
		t.Fatalf("got %v", err)
	}
	want := []output.Conflict{
		{"out/p/a.yaml", "a file that addgen did not write"}, {"out/p/b.yaml", "encrypted with SOPS"},
		{"out/p/c.yaml", "a link"}, {"out/p/d.yaml", "a directory"},
		{"out/p/kustomization.yaml", "a file that addgen did not write"},
		{"out/q", "a link, not a directory"}, {"out/r", "a file, not a directory"},
	}
	if diff := cmp.Diff(want, refusal.Conflicts); diff != "" {
		t.Error(diff)
	}
	before.expect(t, dir)
}

func TestUnusableNames(t *testing.T) {
	for _, c := range []output.Cluster{cluster("..", "a"), cluster("p", "../a"), cluster("p", "kustomization"), cluster("p", "a", "a")} {
		if _, err := output.Write(t.TempDir(), []output.Cluster{c}, output.Options{}); err == nil {
			t.Errorf("%v was written", c)
		}
	}
}

func TestSecretFilesArePrivateAndUnchangedOnesUntouched(t *testing.T) {
	dir := files{"p/same.yaml": fresh, "p/changed.yaml": old}.create(t)
	before, err := os.Stat(filepath.Join(dir, "p/same.yaml"))
	check(t, err)
	c := cluster("p", "new", "changed", "same")
	for i := range c.Files {
		c.Files[i].Secret = true
	}
	_, err = output.Write(dir, []output.Cluster{c}, output.Options{})
	check(t, err)
	for _, file := range c.Files {
		info, err := os.Stat(filepath.Join(dir, "p", file.Name+".yaml"))
		check(t, err)
		if info.Mode() != 0o600 {
			t.Errorf("%s has mode %v", file.Name, info.Mode())
		}
		if file.Name == "same" && (!os.SameFile(before, info) || !info.ModTime().Equal(before.ModTime())) {
			t.Error("an unchanged file was rewritten")
		}
	}
}

func TestNamespacesSortFirst(t *testing.T) {
	namespace, class := kube.ID{Kind: "Namespace"}, kube.ID{Kind: "StorageClass"}
	if first := output.FileName("", namespace); first >= output.FileName("aws", class) || output.AddonOf(first+".yaml") != "" {
		t.Errorf("extra namespaces go to %s", first)
	}
}

func BenchmarkWrite(b *testing.B) {
	document := []byte(strings.Repeat("key: a value of a usual length\n", 50))
	clusters := make([]output.Cluster, 1000)
	for i := range clusters {
		clusters[i] = cluster(fmt.Sprint("c", i), "a", "b", "c", "d")
		for j := range clusters[i].Files {
			clusters[i].Files[j].Documents = slices.Repeat([]output.Document{{string(document)}}, 8)
		}
	}
	b.ReportAllocs()
	for b.Loop() {
		_, err := output.Write(b.TempDir(), clusters, output.Options{})
		check(b, err)
	}
}

func allGone(unread []string) ([]string, error) { return unread, nil }
