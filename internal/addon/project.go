package addon

import (
	"bytes"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"

	"k8s.io/apimachinery/pkg/util/validation"

	"addgen.dev/addgen/internal/cuepkg"
	"addgen.dev/addgen/internal/workspace"
)

// CheckName returns why an addon cannot have a name, or nil. The name is also
// that of the addon's exported file, and of its objects at first.
func CheckName(name string) error {
	if len(validation.IsDNS1035Label(name)) > 0 {
		return fmt.Errorf("%q cannot name an addon: use at most 63 lower-case letters, digits and inner hyphens, starting with a letter", name)
	}
	if name == "extra-objects" || name == "kustomization" {
		return fmt.Errorf("%q cannot name an addon: `export -o` keeps %[1]s.yaml for itself", name)
	}
	return nil
}

// Project returns the module in dir, or nil if dir is "".
func Project(dir string) *cuepkg.Module {
	if dir == "" {
		return nil
	}
	files := boundedFS{os.DirFS(dir)}
	return &cuepkg.Module{
		FS: files, Path: cuepkg.ModulePath(files), Parse: parseOwn,
		Name: func(path string) string { return filepath.Join(dir, filepath.FromSlash(path)) },
	}
}

// isUnchangedCheckout reports whether the project is addgen's own source, with an addon as it is built in.
func isUnchangedCheckout(project cuepkg.Module, addon string) bool {
	if project.Path != builtIn.Path {
		return false
	}
	pattern := workspace.AddonsDir + "/" + addon + "/*.cue"
	ours, _ := fs.Glob(builtIn.FS, pattern) // the pattern is valid
	theirs, _ := fs.Glob(project.FS, pattern)
	return slices.Equal(ours, theirs) && !slices.ContainsFunc(ours, func(name string) bool {
		embedded, _ := fs.ReadFile(builtIn.FS, name)
		text, err := fs.ReadFile(project.FS, name)
		return err != nil || !bytes.Equal(text, embedded)
	})
}
