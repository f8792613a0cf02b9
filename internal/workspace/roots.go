// Package workspace finds the files of a project: the directories that it
// starts from, and its clusters. What a file says, it asks a [Reader].
//
// A directory that it finds is relative if the one that it was given is.
package workspace

import (
	"cmp"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
)

// The directories that addgen knows by name.
const (
	InstancesDir = "instances"
	AddonsDir    = "schemas"
	PoliciesDir  = "policies"
	moduleDir    = "cue.mod"
	gitDir       = ".git"
)

// Project returns the nearest directory, from dir up to the top of its
// repository or CUE module, that has addons in schemas/; or "".
func Project(dir string) string {
	return nearest(dir, func(dir string) bool { return len(Addons(os.DirFS(dir))) > 0 }, gitDir, moduleDir)
}

// PolicyProjects returns all that [Project] would consider and that have CUE files in policies/
// or just below it, the nearest first. A directory of that name may hold something else, such as layers.
func PolicyProjects(dir string) (projects []string) {
	nearest(dir, func(dir string) bool {
		direct, _ := fs.Glob(os.DirFS(dir), PoliciesDir+"/*.cue") // the patterns are valid
		below, _ := fs.Glob(os.DirFS(dir), PoliciesDir+"/*/*.cue")
		if len(direct)+len(below) > 0 {
			projects = append(projects, dir)
		}
		return false
	}, gitDir, moduleDir)
	return projects
}

// checkProjectLinks fails for a broken link where the clusters' policies or addons
// belong. They would pass unchecked, or get a built-in addon in place of their own.
func checkProjectLinks(clusters []string) (err error) {
	seen := map[string]bool{}
	for _, file := range clusters {
		nearest(filepath.Dir(file), func(dir string) bool {
			if seen[dir] || err != nil {
				return true
			}
			seen[dir] = true
			names, _ := fs.Glob(os.DirFS(dir), AddonsDir+"/[^._]*") // the pattern is valid
			for _, name := range append(names, AddonsDir, PoliciesDir) {
				_, broken := leadsToDir(filepath.Join(dir, name))
				err = cmp.Or(err, broken)
			}
			return false
		}, gitDir, moduleDir)
	}
	return err
}

// Addons names the directories of a project's schemas/ that hold CUE files.
func Addons(project fs.FS) []string {
	var names []string
	entries, _ := fs.ReadDir(project, AddonsDir) // without the directory, there are none
	for _, entry := range entries {
		if matches, _ := fs.Glob(project, AddonsDir+"/"+entry.Name()+"/*.cue"); len(matches) > 0 && !IsHidden(entry.Name()) {
			names = append(names, entry.Name())
		}
	}
	return names
}

// NewAddonDir returns where a new addon belongs: beside the project's others, or else
// beside its instances or its CUE module, or else under dir.
func NewAddonDir(dir, name string) string {
	return filepath.Join(cmp.Or(Project(dir), nearest(dir, holds(InstancesDir, moduleDir), gitDir), dir), AddonsDir, name)
}

// Module returns the directory of the CUE module that dir is in, or "".
func Module(dir string) string { return nearest(dir, holds(moduleDir)) }

// ModuleToWrite is [Module] within dir's repository. Without one it returns where a new module
// belongs: beside the project's own addons, which a module further down would hide, or else in dir.
func ModuleToWrite(dir string) string {
	return cmp.Or(nearest(dir, holds(moduleDir), gitDir), Project(dir), dir)
}

// Repository returns the absolute top of the Git work tree or, outside one, the current directory.
func Repository() string {
	start, _ := os.Getwd() // without it, files keep the names that the user gave
	start, _ = filepath.EvalSymlinks(start)
	return cmp.Or(enclosing(start, holds(gitDir)), start)
}

// SearchRoot returns the directory in which to look for the clusters that use a file in an
// editor: the widest of the open folders and the file's project or, outside those, its repository.
func SearchRoot(file string, folders []string) string {
	root := filepath.Dir(file)
	if !slices.ContainsFunc(folders, func(folder string) bool { return Contains(folder, root) }) {
		folders = []string{enclosing(root, holds(gitDir, moduleDir, InstancesDir))}
	}
	for _, dir := range append([]string{InstancesAround(file), Project(root)}, folders...) {
		if dir != "" && Contains(dir, root) {
			root = dir
		}
	}
	return root
}

// InstancesAround returns the nearest directory called instances that holds a file, or "".
func InstancesAround(file string) string {
	return enclosing(filepath.Dir(file), func(dir string) bool { return filepath.Base(absolute(dir)) == InstancesDir })
}

// Contains reports whether path is dir or lies under it, going by their names alone.
func Contains(dir, path string) bool {
	relative, err := filepath.Rel(dir, path)
	return err == nil && filepath.IsLocal(relative)
}

// nearest returns the first wanted directory from dir upward, or "". It goes no further than one that holds one of tops.
func nearest(dir string, wanted func(dir string) bool, tops ...string) string {
	for ; !wanted(dir); dir = filepath.Join(dir, "..") {
		if isDiskRoot(dir) || holds(tops...)(dir) {
			return ""
		}
	}
	return dir
}

// enclosing is [nearest] for a directory that will be searched, which the whole disk must not be.
func enclosing(dir string, wanted func(dir string) bool) string {
	return nearest(dir, func(dir string) bool { return !isDiskRoot(dir) && wanted(dir) })
}

func isDiskRoot(dir string) bool {
	dir, err := filepath.Abs(dir)
	return err != nil || filepath.Dir(dir) == dir
}

// holds returns the test that a directory has an entry, even a dangling link, with one of the names.
func holds(names ...string) func(dir string) bool {
	return func(dir string) bool {
		return slices.ContainsFunc(names, func(name string) bool {
			_, err := os.Lstat(filepath.Join(dir, name))
			return err == nil
		})
	}
}

func absolute(path string) string {
	resolved, _ := filepath.Abs(path) // without a working directory, reading the path reports the error
	return cmp.Or(resolved, path)
}
