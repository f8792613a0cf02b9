// Package project writes the files that a user's project has besides its
// clusters: the starter, the schemas and editor settings.
package project

import (
	"embed"
	"errors"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"addgen.dev/addgen/internal/addon"
	"addgen.dev/addgen/internal/cueschema"
	"addgen.dev/addgen/internal/data"
	"addgen.dev/addgen/internal/jsonschema"
	"addgen.dev/addgen/internal/layer"
	"addgen.dev/addgen/internal/workspace"
)

//go:embed all:starter
var starter embed.FS

const (
	// schemaFile ends in .schema.json, so that it is not taken for a cluster.
	schemaFile = "addgen.schema.json"

	moduleFile = "cue.mod/module.cue"
	moduleText = "module: \"example.com/clusters\"\nlanguage: version: \"v0.16.0\"\n"
)

// A Result lists files by their paths in the project.
type Result struct {
	Written, Kept, Removed []string
}

// Init starts a project in dir, and keeps every file that is there. It calls
// addons once dir is a CUE module, which decides whose addons it sees.
//
// Clusters in dir must work as before. So they get no example, which would join
// them or hide them from commands that look in instances/ first; and no module
// that would hide the module or the addons above dir.
func Init(dir string, addons func() *addon.Catalog) (Result, error) {
	var result Result
	inUse := hasClusters(dir)
	isModule := !inUse || filepath.Clean(workspace.ModuleToWrite(dir)) == filepath.Clean(dir)
	files := map[string][]byte{}
	var err error
	if isModule {
		if err := result.create(dir, map[string][]byte{moduleFile: []byte(moduleText)}); err != nil {
			return result, err
		}
		if files, err = cueschema.Generate(addons()); err != nil {
			return result, err
		}
	}
	if files[schemaFile], err = jsonschema.Generate(addons()); err != nil {
		return result, err
	}
	if err := addStarter(files); err != nil {
		return result, err
	}
	maps.DeleteFunc(files, func(name string, _ []byte) bool { return inUse && strings.HasPrefix(name, workspace.InstancesDir+"/") })
	err = result.create(dir, files)
	return result, err
}

func (r *Result) create(dir string, files map[string][]byte) error {
	for _, name := range data.SortedKeys(files) {
		switch err := create(filepath.Join(dir, name), files[name]); {
		case err == nil:
			r.Written = append(r.Written, name)
		case errors.Is(err, fs.ErrExist):
			r.Kept = append(r.Kept, name)
		default:
			return err
		}
	}
	return nil
}

func addStarter(files map[string][]byte) error {
	return fs.WalkDir(starter, "starter", func(name string, entry fs.DirEntry, err error) error {
		if err == nil && !entry.IsDir() {
			files[strings.TrimPrefix(name, "starter/")], err = starter.ReadFile(name)
		}
		return err
	})
}

func hasClusters(dir string) bool {
	isVisible := func(entry fs.DirEntry) bool { return entry.Name()[0] != '.' }
	if entries, _ := os.ReadDir(filepath.Join(dir, workspace.InstancesDir)); slices.ContainsFunc(entries, isVisible) {
		return true
	}
	loader := layer.NewLoader(layer.Options{})
	entries, _ := os.ReadDir(dir) // a new directory has none
	return slices.ContainsFunc(entries, func(entry fs.DirEntry) bool {
		if !isVisible(entry) || !workspace.HasInstanceExtension(entry.Name()) {
			return false
		}
		file, err := loader.File(filepath.Join(dir, entry.Name()))
		// One that does not parse may be a cluster.
		return err == nil && (file.Root == nil || file.Root.Get("cluster") != nil || file.Root.Get("addons") != nil)
	})
}

// create fails with [fs.ErrExist] if anything, even a dangling link, has this name.
func create(name string, content []byte) error {
	if err := os.MkdirAll(filepath.Dir(name), 0o777); err != nil {
		return err
	}
	file, err := os.OpenFile(name, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o666)
	if err != nil {
		return err
	}
	_, err = file.Write(content)
	if err = errors.Join(err, file.Close()); err != nil {
		_ = os.Remove(name) // the next run would keep half a file
	}
	return err
}
