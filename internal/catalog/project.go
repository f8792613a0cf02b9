package catalog

import (
	"os"
	"path/filepath"

	"cuelang.org/go/mod/modfile"

	"addgen.dev/addgen/internal/cuepkg"
)

// FindProject returns the nearest directory, from dir up to the top of its
// repository or CUE module, that has addons in schemas/; or "". The result is
// relative if dir is.
func FindProject(dir string) string {
	for {
		if len(packagesIn(os.DirFS(dir))) > 0 {
			return dir
		}
		absolute, err := filepath.Abs(dir)
		if err != nil || filepath.Dir(absolute) == absolute || holds(dir, ".git") || holds(dir, "cue.mod") {
			return ""
		}
		dir = filepath.Join(dir, "..")
	}
}

func holds(dir, name string) bool {
	_, err := os.Lstat(filepath.Join(dir, name))
	return err == nil
}

// Project returns the module in dir, or nil if dir is "".
func Project(dir string) *cuepkg.Module {
	if dir == "" {
		return nil
	}
	module := &cuepkg.Module{
		FS:   os.DirFS(dir),
		Name: func(path string) string { return filepath.Join(dir, filepath.FromSlash(path)) },
	}
	// Only imports need the module's path, and they report it if they find nothing.
	name := module.Name("cue.mod/module.cue")
	if text, err := os.ReadFile(name); err == nil {
		if file, err := modfile.ParseNonStrict(text, name); err == nil {
			module.Path = file.ModulePath()
		}
	}
	return module
}
