package project

import (
	"bytes"
	"crypto/rand"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path"
	"path/filepath"

	"addgen.dev/addgen/internal/addon"
	"addgen.dev/addgen/internal/cueschema"
	"addgen.dev/addgen/internal/data"
)

// WriteCUE brings the schemas in a module's cue.mod/gen up to date. It replaces
// and removes only files with the generated header, writes nothing if another is
// in the way, and follows no link out of dir.
func WriteCUE(dir string, c *addon.Catalog) (Result, error) {
	files, err := cueschema.Generate(c)
	if err != nil {
		return Result{}, err
	}
	root, err := os.OpenRoot(dir)
	if err != nil {
		return Result{}, err
	}
	defer root.Close()
	result, err := plan(root, files)
	if err != nil {
		return Result{}, err
	}
	if _, err := root.Lstat(moduleFile); errors.Is(err, fs.ErrNotExist) {
		files[moduleFile] = []byte(moduleText)
		result.Written = append(result.Written, moduleFile)
	}
	for _, name := range result.Written {
		if err := replace(root, name, files[name]); err != nil {
			return Result{}, err
		}
	}
	for _, name := range result.Removed {
		if err := root.Remove(name); err != nil {
			return Result{}, err
		}
	}
	return result, nil
}

func plan(root *os.Root, files map[string][]byte) (Result, error) {
	var result Result
	for _, name := range data.SortedKeys(files) {
		switch old, err := root.ReadFile(name); {
		case err != nil && !errors.Is(err, fs.ErrNotExist):
			return result, err
		case err == nil && !isGenerated(old):
			return result, fmt.Errorf("%s was not written by addgen; move it away, and try again", filepath.Join(root.Name(), name))
		case bytes.Equal(old, files[name]):
			result.Kept = append(result.Kept, name)
		default:
			result.Written = append(result.Written, name)
		}
	}
	others, err := fs.Glob(root.FS(), cueschema.Dir+"/cue/*/*.cue")
	for _, name := range others {
		if old, _ := root.ReadFile(name); files[name] == nil && isGenerated(old) {
			result.Removed = append(result.Removed, name)
		}
	}
	return result, err
}

func isGenerated(content []byte) bool {
	return bytes.HasPrefix(bytes.TrimPrefix(content, []byte("\uFEFF")), []byte(cueschema.Header))
}

// replace leaves the old file or the new one, whatever happens.
func replace(root *os.Root, name string, content []byte) error {
	if err := root.MkdirAll(path.Dir(name), 0o777); err != nil {
		return err
	}
	temporary := path.Join(path.Dir(name), ".addgen-"+rand.Text())
	err := root.WriteFile(temporary, content, 0o666)
	if err == nil {
		err = root.Rename(temporary, name)
	}
	if err != nil {
		_ = root.Remove(temporary) // the first error says what is wrong
	}
	return err
}
