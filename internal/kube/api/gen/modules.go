package main

import (
	"archive/zip"
	"encoding/json"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"os/exec"
	"slices"
)

// The minor releases of Kubernetes that the tables cover.
const (
	oldest = 20
	newest = 38
)

// A module holds API types in the directories that match a pattern.
type module struct {
	path     string
	packages string
	// patches pins a patch release for some minors. A minor between two pins reads the later one.
	patches map[int]int
}

func modules() []module {
	everyMinor := map[int]int{
		20: 6, 21: 1, 22: 5, 23: 16, 24: 3, 25: 4, 26: 9, 27: 4, 28: 15, 29: 15,
		30: 14, 31: 14, 32: 13, 33: 13, 34: 13, 35: 12, 36: 8, 37: 2, 38: 0,
	}
	return []module{
		{"k8s.io/api", "*/v[0-9]*", everyMinor},
		{"k8s.io/apimachinery", "pkg/apis/meta/v1", everyMinor},
		{"k8s.io/kube-aggregator", "pkg/apis/apiregistration/v[0-9]*", map[int]int{20: 5, 38: 0}},
		{"k8s.io/apiextensions-apiserver", "pkg/apis/apiextensions/v[0-9]*", map[int]int{
			20: 5, 24: 2, 25: 4, 26: 9, 27: 6, 28: 6, 29: 6, 30: 14, 31: 14, 32: 13, 33: 13, 34: 13, 35: 12, 36: 8, 37: 2,
		}},
		{"k8s.io/apiextensions-api", "pkg/apis/apiextensions/v[0-9]*", map[int]int{38: 0}}, // where the types moved
	}
}

// query names the module at a minor release, or is "" outside the range of its pins.
func (m module) query(minor int) string {
	pinned := slices.Sorted(maps.Keys(m.patches))
	next, _ := slices.BinarySearch(pinned, minor)
	if minor < pinned[0] || next == len(pinned) {
		return ""
	}
	return fmt.Sprintf("%s@v0.%d.%d", m.path, pinned[next], m.patches[pinned[next]])
}

func download(query string) (fs.FS, error) {
	command := exec.Command("go", "mod", "download", "-json", query)
	command.Dir = os.TempDir() // outside addgen's module, whose go.sum must not change
	output, runErr := command.Output()

	// The command fails for a module that needs a newer Go to compile, but still names its archive.
	var result struct{ Zip, Error string }
	if err := json.Unmarshal(output, &result); err != nil || result.Zip == "" {
		return nil, fmt.Errorf("download %s: %s: %w", query, result.Error, runErr)
	}
	archive, err := zip.OpenReader(result.Zip)
	if err != nil {
		return nil, err
	}
	return fs.Sub(archive, query)
}
