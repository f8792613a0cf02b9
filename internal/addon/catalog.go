// Package addon loads addons, built in or the user's own, and evaluates their templates.
package addon

import (
	"io/fs"
	"maps"
	"sync"

	"addgen.dev/addgen"
	"addgen.dev/addgen/internal/cuepkg"
	"addgen.dev/addgen/internal/data"
	"addgen.dev/addgen/internal/diag"
	"addgen.dev/addgen/internal/schema"
	"addgen.dev/addgen/internal/workspace"
)

var builtIn = cuepkg.Module{FS: addgen.Sources, Path: addgen.ModulePath}

// Library returns addgen's own module, which a project's CUE can import from.
func Library() cuepkg.Module { return builtIn }

// Options say what a catalog holds.
type Options struct {
	// Comments keeps the comments that document fields, which only slow other work.
	Comments bool
}

// A Catalog loads each addon on first use. It is safe for concurrent use.
type Catalog struct {
	comments bool
	library  func() library
	// chartSettings returns the type of the settings that a chart adds.
	chartSettings func() *schema.Type
	addons        map[string]func() (*Addon, []diag.Diagnostic)
	// packages holds what each function of addons loads into, even if it fails.
	packages map[string]*Addon
}

// library holds the types of the package in cue/.
type library struct{ instance, settings, reference *schema.Type }

// NewCatalog returns a catalog of the built-in addons.
func NewCatalog(options Options) *Catalog {
	c := &Catalog{comments: options.Comments, addons: map[string]func() (*Addon, []diag.Diagnostic){}, packages: map[string]*Addon{}}
	c.library = sync.OnceValue(func() library {
		definition := definitionsIn("cue", c.comments)
		return library{definition("Instance"), definition("Settings"), definition("SecretReference")}
	})
	c.chartSettings = sync.OnceValue(func() *schema.Type { return definitionsIn("cue/chart", c.comments)("Settings") })
	for _, name := range workspace.Addons(builtIn.FS) {
		c.add(&Addon{Name: name}, builtIn)
	}
	return c
}

// With returns a catalog that also has a project's addons, which replace those of the same name.
// It shares the others with c. The project may be nil.
func (c *Catalog) With(project *cuepkg.Module) *Catalog {
	if project == nil {
		return c
	}
	both := *c
	both.addons, both.packages = maps.Clone(c.addons), maps.Clone(c.packages)
	for _, name := range workspace.Addons(project.FS) {
		both.add(&Addon{Name: name, Own: true, Replaces: c.Has(name)}, *project)
	}
	return &both
}

func (c *Catalog) add(addon *Addon, module cuepkg.Module) {
	c.packages[addon.Name] = addon
	addon.size = sync.OnceValue(func() (bytes int64) {
		_ = fs.WalkDir(module.FS, workspace.AddonsDir+"/"+addon.Name, func(_ string, entry fs.DirEntry, err error) error {
			if err != nil || entry.IsDir() && entry.Name() == importsDir {
				return fs.SkipDir // loading reports what cannot be read
			}
			if info, err := entry.Info(); err == nil && !entry.IsDir() {
				bytes += info.Size()
			}
			return nil
		})
		return bytes
	})
	c.addons[addon.Name] = sync.OnceValues(func() (*Addon, []diag.Diagnostic) {
		if diagnostics := c.load(addon, module); len(diagnostics) > 0 {
			return nil, diagnostics
		}
		return addon, nil
	})
}

// Names returns the addons' names in order.
func (c *Catalog) Names() []string { return data.SortedKeys(c.addons) }

// Has reports whether an addon has this name.
func (c *Catalog) Has(name string) bool { return c.addons[name] != nil }

// IsOwn reports, without loading it, whether an addon is the project's own.
func (c *Catalog) IsOwn(name string) bool { return c.Has(name) && c.packages[name].Own }

// Size returns the bytes of an addon's files, as a guide to how long it takes; 0 for an unknown one.
func (c *Catalog) Size(name string) int64 {
	if !c.Has(name) {
		return 0
	}
	return c.packages[name].size()
}

// Addon returns an addon that c has, or the mistakes in its own files.
func (c *Catalog) Addon(name string) (*Addon, []diag.Diagnostic) { return c.addons[name]() }

// Instance returns the type of an instance. It leaves the entries of `addons` to each [Addon.Params].
func (c *Catalog) Instance() *schema.Type { return c.library().instance }

// Settings returns the type of the common settings, apart from any addon.
func (c *Catalog) Settings() *schema.Type { return c.library().settings }
