package check

import (
	"bytes"
	"path/filepath"
	"slices"
	"strings"

	"addgen.dev/addgen/internal/data"
	"addgen.dev/addgen/internal/diag"
	"addgen.dev/addgen/internal/document"
	"addgen.dev/addgen/internal/kube"
	"addgen.dev/addgen/internal/manifest"
	"addgen.dev/addgen/internal/tree"
)

// This file finds what looks like a manifest, but is only an input of kustomize, Helm or another tool.

// kustomizeParts returns the absolute paths of the files that kustomizations name as
// something other than resources: patches, transformers, and the files of generators.
func kustomizeParts(files []file) map[string]bool {
	parts := map[string]bool{}
	for _, f := range files {
		if !manifest.IsKustomization(f.name) {
			continue
		}
		document.YAML(&diag.Source{Name: f.name, Text: f.source.Text}).Root.Walk(nil, func(path data.Path, node *tree.Node) bool {
			if entry, isText := node.Value.(string); isText && len(path) > 0 && path[0].Key != "resources" {
				parts[filepath.Join(filepath.Dir(f.source.Path), entry[strings.Index(entry, "=")+1:])] = true // a generator takes KEY=FILE
			}
			return true
		})
	}
	return parts
}

// chartDirectories returns, as absolute paths, the directories that have a Chart.yaml.
func chartDirectories(files []file) map[string]bool {
	charts := map[string]bool{}
	for _, f := range files {
		if filepath.Base(f.name) == "Chart.yaml" {
			charts[filepath.Dir(f.source.Path)] = true
		}
	}
	return charts
}

// isTemplateOf also knows a template that is valid YAML, as one is whose actions are all in quotes.
func (f file) isTemplateOf(charts map[string]bool) bool {
	for dir := filepath.Dir(f.source.Path); dir != filepath.Dir(dir); dir = filepath.Dir(dir) {
		if filepath.Base(dir) == "templates" && charts[filepath.Dir(dir)] {
			return bytes.Contains(f.source.Text, []byte("{{"))
		}
	}
	return false
}

// toolGroups are the API groups of files that have metadata as objects do, and that no server takes.
var toolGroups = []string{"audit.k8s.io", "backstage.io", "eksctl.io", "k3d.io", "skaffold"}

func (f file) isForAnotherTool() bool {
	isForCluster := func(o manifest.Object) bool {
		return !slices.Contains(toolGroups, kube.Identify(o.Data).Group) &&
			data.Get[string](o.Data, "metadata", "annotations", "config.kubernetes.io/local-config") != "true"
	}
	return len(f.Objects) > 0 && !slices.ContainsFunc(f.Objects, isForCluster)
}
