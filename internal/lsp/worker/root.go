package worker

import (
	"context"
	"io/fs"
	"os"
	"path/filepath"

	"addgen.dev/addgen/internal/addon"
	"addgen.dev/addgen/internal/dirs"
	"addgen.dev/addgen/internal/instance"
)

// rootOf returns the directory in which to look for the clusters that use a
// file: the widest of its workspace folders and its project or, outside those, its repository.
func rootOf(file string, folders []string) string {
	root := filepath.Dir(file)
	widen := func(dir string) bool {
		isWider := dir != "" && dirs.Contains(dir, root)
		if isWider {
			root = dir
		}
		return isWider
	}
	inWorkspace := false
	for _, folder := range folders {
		inWorkspace = widen(folder) || inWorkspace
	}
	if !inWorkspace {
		widen(repositoryOf(root))
	}
	widen(instancesDirOf(file))
	widen(addon.FindProject(filepath.Dir(file)))
	return root
}

// repositoryOf returns the top of the repository or CUE module that holds dir, or "".
func repositoryOf(dir string) string {
	return dirs.Nearest(dir, func(dir string) bool { return dirs.Has(dir, ".git", "cue.mod", "instances") })
}

// instancesDirOf returns the nearest directory called instances that holds a file, or "".
func instancesDirOf(path string) string {
	return dirs.Nearest(filepath.Dir(path), func(dir string) bool { return filepath.Base(dir) == "instances" })
}

// walk lists the CUE, YAML and JSON files under root, the nearest first.
func walk(ctx context.Context, root string) []string {
	const mostEntries = 100_000 // a workspace can be a whole home directory
	var found []string
	for queue, seen := []string{root}, 0; len(queue) > 0 && seen < mostEntries && ctx.Err() == nil; queue = queue[1:] {
		entries, _ := os.ReadDir(queue[0]) // what cannot be listed holds no cluster
		seen += len(entries)
		for _, entry := range entries {
			switch path := filepath.Join(queue[0], entry.Name()); {
			case entry.Name()[0] == '.', entry.Name() == "node_modules":
			case entry.IsDir():
				queue = append(queue, path)
			case entry.Type()&^fs.ModeSymlink == 0 && instance.HasInstanceExtension(path):
				found = append(found, path)
			}
		}
	}
	return found
}
