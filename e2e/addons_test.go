//go:build e2e

package e2e

import (
	"bytes"
	"errors"
	"net"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/txtar"

	"addgen.dev/addgen/internal/data"
	"addgen.dev/addgen/internal/kube"
	"addgen.dev/addgen/internal/kube/api"
)

// currentReleases are for today's addons, and oldRelease for the versions that they replace.
var currentReleases = []string{"1.34", "1.29"}

const oldRelease = "1.17"

// A variant is an instance from tests/testdata/addons.
type variant struct {
	name, path string
	isOld      bool
}

// TestVariantsApply stores each variant's objects in every server whose release suits it.
func TestVariantsApply(t *testing.T) {
	variants, applied := readVariants(t), map[string]bool{}
	for _, release := range append(slices.Clone(currentReleases), oldRelease) {
		t.Run(release, func(t *testing.T) {
			s := startServer(t, release)
			for _, v := range variants {
				// The old release also takes the variants that no current one allows.
				if release == oldRelease && applied[v.name] || release != oldRelease && v.isOld {
					continue
				}
				if objects, warnings, allowed := export(t, v.path, s.version); allowed {
					applied[v.name] = true
					t.Run(v.name, func(t *testing.T) { applyAndRemove(t, s, objects, warnings != "") })
				}
			}
		})
	}
	for _, v := range variants {
		if !applied[v.name] {
			t.Errorf("%s exports for none of the servers", v.name)
		}
	}
}

func applyAndRemove(t *testing.T, s *server, objects []kube.Object, addgenWarned bool) {
	for _, object := range forServer(objects) {
		id := kube.Identify(object)
		if id.Namespace != "" {
			s.mustApply(t, kube.Object{"apiVersion": "v1", "kind": "Namespace", "metadata": data.Map{"name": id.Namespace}})
		}
		switch answer := s.apply(t, object); {
		case !answer.accepted():
			t.Errorf("%s is refused: %s", id, answer.message)
		case len(answer.warnings) > 0 && !addgenWarned:
			t.Errorf("only the server warns of %s: %s", id, answer.warnings)
		}
		// Without controllers, a deleted namespace would never finish terminating.
		if id.Kind != "Namespace" {
			t.Cleanup(func() { s.send(t, http.MethodDelete, object, "?propagationPolicy=Background") })
		}
	}
}

// TestProdAppliesWithKubectl follows the README's way from an instance to a cluster.
func TestProdAppliesWithKubectl(t *testing.T) {
	s := startServer(t, currentReleases[0])
	manifests, warnings := mustRun(t, exec.Command(addgenPath(t), "export", repoPath(t, "instances", "prod.cue")))
	if warnings != "" {
		t.Errorf("addgen warns:\n%s", warnings)
	}
	for round := 1; round <= 2; round++ {
		apply := s.kubectl(t, "apply", "--server-side", "--validate=strict", "-f", "-")
		apply.Stdin = strings.NewReader(manifests)
		report, warnings := mustRun(t, apply)
		if got, want := strings.Count(report, "serverside-applied"), len(parseObjects(t, manifests)); got != want || want == 0 || warnings != "" {
			t.Errorf("round %d applied %d of %d objects:\n%s%s", round, got, want, report, warnings)
		}
	}
}

func readVariants(t *testing.T) []variant {
	var variants []variant
	for _, path := range glob(t, "tests/testdata/addons/*/*.txtar") {
		archive, err := txtar.ParseFile(path)
		if err != nil {
			t.Fatal(err)
		}
		index := slices.IndexFunc(archive.Files, func(file txtar.File) bool { return file.Name == "instance.yaml" })
		if index < 0 {
			t.Fatalf("%s has no instance.yaml", path)
		}
		instance := archive.Files[index].Data
		version, _ := kube.ParseVersion(data.Get[string](parseObjects(t, string(instance))[0], "cluster", "kubernetesVersion"))
		v := variant{
			name:  filepath.Base(filepath.Dir(path)) + "/" + strings.TrimSuffix(filepath.Base(path), ".txtar"),
			path:  filepath.Join(t.TempDir(), "instance.yaml"),
			isOld: version.Minor > 0 && version.Minor < 22,
		}
		if err := os.WriteFile(v.path, instance, 0o600); err != nil {
			t.Fatal(err)
		}
		variants = append(variants, v)
	}
	return variants
}

// export returns an instance's objects for a release, and reports whether its addons allow that release.
func export(t *testing.T, path string, version kube.Version) (objects []kube.Object, warnings string, allowed bool) {
	command := exec.Command(addgenPath(t), "export", path, "--kubernetes-version", version.String())
	var messages bytes.Buffer
	command.Stderr = &messages
	manifests, err := command.Output()
	// An addon's own rules may turn a release down, but its objects must never fail the checks.
	if exit, ok := errors.AsType[*exec.ExitError](err); ok && exit.ExitCode() == 1 && !strings.Contains(messages.String(), "-object") {
		return nil, messages.String(), false
	} else if err != nil {
		t.Fatalf("%s: %v\n%s", command, err, &messages)
	}
	return parseObjects(t, string(manifests)), messages.String(), true
}

// addonObjects returns the distinct objects that the variants and the example clusters have on a release.
func addonObjects(t *testing.T, version kube.Version) []kube.Object {
	paths := glob(t, "instances/*.*")
	for _, v := range readVariants(t) {
		paths = append(paths, v.path)
	}
	distinct := map[string]kube.Object{}
	for _, path := range paths {
		objects, _, _ := export(t, path, version)
		for _, object := range forServer(objects) {
			distinct[compact(object)] = object
		}
	}
	var objects []kube.Object
	for _, key := range data.SortedKeys(distinct) {
		objects = append(objects, distinct[key])
	}
	return objects
}

// forServer leaves out the objects of APIs that something else installs, and moves a Service's fixed address into the server's range.
func forServer(objects []kube.Object) []kube.Object {
	for i, object := range objects {
		if net.ParseIP(data.Get[string](object, "spec", "clusterIP")) != nil {
			objects[i] = data.With(object, data.Keys("spec", "clusterIP"), "10.96.0.10").(kube.Object)
		}
	}
	return slices.DeleteFunc(objects, func(object kube.Object) bool {
		_, isBuiltIn := api.KindOf(object)
		return !isBuiltIn
	})
}
