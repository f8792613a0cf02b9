package worker

import (
	"path/filepath"
	"slices"
	"strings"

	"addgen.dev/addgen/internal/diag"
	"addgen.dev/addgen/internal/layer"
	"addgen.dev/addgen/internal/lsp/outline"
	"addgen.dev/addgen/internal/workspace"
)

// A summary is what a survey needs to know of a file. It comes from the
// outline, so a file keeps its role while it does not parse.
type summary struct {
	stamp stamp
	// looksLikeInstance is set if the file's own text says that it is one.
	looksLikeInstance bool
	// isBeginning is set for a file with no field yet.
	isBeginning  bool
	definesAddon bool
	extends      []string
	addons       []string
	// name is the cluster's name as it is written, or "".
	name string
}

func summarize(path, text string, addonNames func() []string) *summary {
	root := outline.Scan(outline.FormatOf(path), text).Root
	if addonDirOf(path) != "" {
		return &summary{definesAddon: root.Get("Addon") != nil || root.Get("#Params") != nil}
	}
	s := &summary{isBeginning: len(fieldsOf(root)) == 0, addons: root.Get("addons").Keys()}
	if root.Get("apiVersion") != nil && root.Get("kind") != nil {
		return s
	}
	for _, entry := range root.Get("extends").Values() {
		s.extends = append(s.extends, layer.Resolve(path, entry))
	}
	// In CUE, these only declare the name.
	if name := root.Get("cluster", "name").Value(); name != "string" && name != "_" && name != "null" {
		s.name = name
	}
	s.looksLikeInstance = looksLikeInstance(path, root, addonNames)
	return s
}

// fieldsOf leaves out CUE's helpers, and the $schema that any file may have.
func fieldsOf(node *outline.Node) []string {
	return slices.DeleteFunc(node.Keys(), func(key string) bool { return key == "" || strings.ContainsAny(key[:1], "_#$"+outline.Unknown) })
}

// looksLikeInstance tells instances, even faulty ones, from the files of other
// tools. Those also have fields called cluster, addons, extends or ignore, but
// mostly have others beside them.
func looksLikeInstance(path string, root *outline.Node, addonNames func() []string) bool {
	fields := fieldsOf(root)
	known := countKnown(fields, []string{"extends", "cluster", "addons", "extraObjects", "ignore"})
	addons, cluster := root.Get("addons").Keys(), fieldsOf(root.Get("cluster"))
	switch {
	case known == 0:
		return false
	case workspace.InstancesAround(path) != "", strings.Contains(root.Get("$schema").Value(), "addgen"):
		return true
	case strings.Contains(strings.ToLower(filepath.Base(path)), "values") && known < len(fields):
		return false // Helm's, which may well name the same addons
	case 2*known >= len(fields) && (root.Get("cluster", "kubernetesVersion") != nil || countKnown(addons, addonNames()) > 0):
		return true
	case strings.HasPrefix(filepath.Base(path), "values"), known < len(fields):
		return false
	}
	facts := []string{"name", "kubernetesVersion", "controlPlaneNodes", "seLinux", "imagePullPolicy", "registryMirrors", "installedAPIs"}
	return len(cluster) > 0 && countKnown(cluster, facts) == len(cluster) || len(addons)+len(root.Get("extraObjects").Keys()) > 0 ||
		slices.ContainsFunc(root.Get("extends").Values(), workspace.HasInstanceExtension) && outline.FormatOf(path) != outline.JSON
}

// countKnown counts the names that are known, or are a slip away from it.
func countKnown(names, known []string) int {
	const mostNames = 100 // more than any instance has, and each costs a search
	count := 0
	for _, name := range names[:min(len(names), mostNames)] {
		if slices.Contains(known, name) || diag.Misspelled(name, known) != "" {
			count++
		}
	}
	return count
}
