package addon

import (
	"fmt"
	"io/fs"
	"path"

	"cuelang.org/go/cue"
	"cuelang.org/go/cue/cuecontext"
	"cuelang.org/go/cue/errors"

	"addgen.dev/addgen/internal/cuepkg"
	"addgen.dev/addgen/internal/workspace"
)

// importsDir holds what only `addgen import` needs, so that no other command parses it.
const importsDir = "imports"

// Imports returns the addon's import package, which #Imports in cue/contract
// documents. It is an empty struct if the addon has none, and belongs to the caller.
func (a *Addon) Imports() (cue.Value, error) {
	return loadImports(a.loader.Modules, path.Join(workspace.AddonsDir, a.Name, importsDir))
}

// ClusterImports is [Addon.Imports] for the cluster's facts.
func ClusterImports() (cue.Value, error) {
	return loadImports([]cuepkg.Module{builtIn}, path.Join("cue", importsDir))
}

// loadImports reads dir in the last of modules.
func loadImports(modules []cuepkg.Module, dir string) (cue.Value, error) {
	context, home := cuecontext.New(), modules[len(modules)-1]
	if _, err := fs.Stat(home.FS, dir); errors.Is(err, fs.ErrNotExist) {
		return context.CompileString("{}"), nil
	}
	loader := cuepkg.Loader{Modules: modules}
	contract, err := loader.Load(builtIn, "cue/contract")
	if err != nil {
		return cue.Value{}, err
	}
	syntax, err := loader.Load(home, dir)
	var root cue.Value
	if err == nil {
		root = context.BuildInstance(syntax)
		err = context.BuildInstance(contract).LookupPath(cue.MakePath(cue.Def("Imports"))).Unify(root).Validate()
	}
	if err != nil {
		return root, fmt.Errorf("%s has a mistake: %s", dir, errors.Details(err, nil))
	}
	return root, nil
}
