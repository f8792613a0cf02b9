// Package newaddon writes the first version of a user's own addon: a small
// example, or the CUE for manifests that exist already.
package newaddon

import (
	"embed"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"cuelang.org/go/cue/format"

	"addgen.dev/addgen/internal/cuetext"
	"addgen.dev/addgen/internal/diag"
)

// A Package is the source of an addon.
type Package struct {
	// Files holds the text of each file, by name.
	Files map[string]string
	// Notes tell the author where an export will differ from the manifests, and why.
	Notes []string
	// Settings are the lines of YAML that an instance needs under the addon's name.
	Settings []string
}

//go:embed starter
var starter embed.FS

// Starter returns a small, commented addon.
func Starter(name string) Package {
	rename := strings.NewReplacer("package starter", "package "+packageName(name), "STARTER", name)
	files := map[string]string{}
	entries, _ := starter.ReadDir("starter") // embedded files can be read
	for _, entry := range entries {
		text, _ := starter.ReadFile("starter/" + entry.Name())
		files[entry.Name()] = rename.Replace(string(text))
	}
	return Package{Files: files}
}

func packageName(addon string) string {
	name := strings.ReplaceAll(addon, "-", "")
	if isKeyword(name) {
		return name + "addon"
	}
	return name
}

// add formats a file as `cue fmt` does, and adds it.
func (p Package) add(name, text string) error {
	formatted, err := format.Source([]byte(text))
	if err != nil {
		return fmt.Errorf("formatting %s: %w", name, err)
	}
	// CUE can be longer and deeper than the manifests were.
	if parsed, why := cuetext.Parse(diag.NewSource(name, formatted)); parsed == nil {
		return fmt.Errorf("cannot convert the manifests: %s", why.Message)
	}
	p.Files[name] = string(formatted)
	return nil
}

// Write makes dir, which must not exist, with all of the package's files or not at all.
func (p Package) Write(dir string) error {
	if _, err := os.Lstat(dir); err == nil {
		return fmt.Errorf("%s exists already; choose another name, or remove it", dir)
	} else if !errors.Is(err, fs.ErrNotExist) {
		return err
	}
	if err := os.MkdirAll(filepath.Dir(dir), 0o777); err != nil {
		return err
	}
	// The dot hides it from the catalog, should a kill leave it behind.
	scratch, err := os.MkdirTemp(filepath.Dir(dir), ".new-")
	if err != nil {
		return err
	}
	defer os.RemoveAll(scratch)

	// Unlike scratch, a directory inside it has the user's usual permissions.
	draft := filepath.Join(scratch, "addon")
	for name, text := range p.Files {
		file := filepath.Join(draft, filepath.FromSlash(name))
		if err := os.MkdirAll(filepath.Dir(file), 0o777); err != nil {
			return err
		}
		if err := os.WriteFile(file, []byte(text), 0o666); err != nil {
			return err
		}
	}
	return os.Rename(draft, dir)
}
