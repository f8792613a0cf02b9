package workspace

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
)

// HasInstanceExtension reports whether a file's name says that it is CUE, YAML or JSON.
func HasInstanceExtension(name string) bool {
	return slices.Contains([]string{".cue", ".yaml", ".yml", ".json"}, strings.ToLower(filepath.Ext(name)))
}

// IsHidden reports whether a name keeps a file or directory from being found as a cluster or an addon.
func IsHidden(name string) bool { return name[0] == '.' || name[0] == '_' }

func isToolFile(name string) bool {
	return strings.HasSuffix(name, ".schema.json") || strings.HasSuffix(name, "_tool.cue") ||
		name == "kustomization.yaml" || name == "kustomization.yml"
}

// A listing gathers the files that may be clusters. It follows links, and fails on what it cannot list.
type listing struct {
	// flat leaves out subdirectories.
	flat bool
	// visited holds the real paths of directories, since links can lead in a circle.
	visited map[string]bool
	files   []string
}

func (l *listing) addDir(dir string) error {
	entries, err := os.ReadDir(dir)
	if err != nil {
		return &os.PathError{Op: "cannot read", Path: dir, Err: errors.Unwrap(err)}
	}
	target := realPath(dir)
	if l.visited[target] {
		return nil
	}
	l.visited[target] = true
	for _, entry := range entries {
		name, path, isDir := entry.Name(), filepath.Join(dir, entry.Name()), entry.IsDir()
		if IsHidden(name) {
			continue
		}
		if entry.Type()&fs.ModeSymlink != 0 {
			if isDir, err = leadsToDir(path); err != nil && !l.flat {
				return err
			}
		}
		if !isDir && HasInstanceExtension(name) && !isToolFile(name) {
			l.files = append(l.files, path)
		} else if isDir && !l.flat && name != moduleDir && name != AddonsDir {
			if err := l.addDir(path); err != nil {
				return err
			}
		}
	}
	return nil
}

// leadsToDir fails for a link that leads nowhere. It may stand for any number of clusters, which are not gone.
func leadsToDir(path string) (bool, error) {
	info, err := os.Stat(path)
	if err == nil {
		return info.IsDir(), nil
	}
	if target, notLink := os.Readlink(path); notLink == nil {
		return false, fmt.Errorf("%s is a link to %s, which cannot be read: %w; mend the link, or remove it", path, target, errors.Unwrap(err))
	}
	return false, nil
}

func realPath(path string) string {
	target, _ := filepath.EvalSymlinks(absolute(path)) // a path that leads nowhere stands for itself
	return cmp.Or(target, absolute(path))
}

// Walk lists every CUE, YAML and JSON file under roots, the nearest first, until ctx ends. It
// passes over the entries that skip names, links to directories, and what cannot be listed.
func Walk(ctx context.Context, roots []string, skip func(name string) bool) (files []string) {
	visited := map[string]bool{}
	for queue := slices.Clone(roots); len(queue) > 0 && ctx.Err() == nil; queue = queue[1:] {
		dir := absolute(queue[0])
		if visited[dir] {
			continue
		}
		visited[dir] = true
		entries, _ := os.ReadDir(queue[0]) // such as lost+found, which is someone else's
		for _, entry := range entries {
			switch path := filepath.Join(queue[0], entry.Name()); {
			case skip(entry.Name()):
			case entry.IsDir():
				queue = append(queue, path)
			case entry.Type()&^fs.ModeSymlink == 0 && HasInstanceExtension(path):
				files = append(files, path)
			}
		}
	}
	return files
}
