package addon

import (
	"maps"
	"path"
	"sync"

	"cuelang.org/go/cue"
	"cuelang.org/go/cue/ast"
	"cuelang.org/go/cue/build"
	"cuelang.org/go/cue/cuecontext"
	"cuelang.org/go/cue/errors"

	"addgen.dev/addgen/internal/cuepkg"
	"addgen.dev/addgen/internal/data"
	"addgen.dev/addgen/internal/diag"
	"addgen.dev/addgen/internal/schema"
	"addgen.dev/addgen/internal/workspace"
)

// An Addon is a loaded package of schemas/. It is safe for concurrent use.
type Addon struct {
	Name string
	// Own is set for an addon of the user's project, and Replaces if it hides a built-in one.
	Own, Replaces bool
	Info
	// Params is the type of the addon's entry in an instance, common settings included.
	Params *schema.Type
	// Chart is nil unless a Helm chart gives objects.
	Chart *Chart

	size func() int64

	// lock guards the CUE context. Each addon has its own, so addons evaluate in parallel.
	lock    sync.Mutex
	loader  cuepkg.Loader
	syntax  *build.Instance
	context *cue.Context
	root    cue.Value
	rules   []*template
	// templates are those of the sources that are CUE.
	templates []*template
	sources   []Source
	versions  versioning

	bytesDefaults []bytesDefault
}

func (c *Catalog) load(a *Addon, module cuepkg.Module) []diag.Diagnostic {
	if a.Replaces && isUnchangedCheckout(module, a.Name) {
		a.Own, a.Replaces, module = false, false, builtIn
	}
	a.loader = cuepkg.Loader{Modules: []cuepkg.Module{builtIn, module}, Comments: c.comments}
	var err error
	dir := path.Join(workspace.AddonsDir, a.Name)
	if a.syntax, err = a.loader.Load(module, dir); err != nil {
		return a.faults(err)
	}
	a.sources = a.findYAML(module, dir)
	typed := a.takeParamsTypes()
	settings := sync.OnceValue(func() *schema.Type { return c.settingsOf(a) })
	a.admitSettings(settings)
	a.context = cuecontext.New()
	if a.root = a.context.BuildInstance(a.syntax); a.root.Err() != nil {
		return diagnosticsOf(a.faultsOfPackage())
	}
	// Built-in addons are linted by a test, not on every run.
	if a.Own {
		if faults := a.lintInfo(); len(faults) > 0 {
			return diagnosticsOf(faults)
		}
	}
	if err := a.readInfo(); err != nil {
		return a.faults(err)
	}
	if a.versions, err = newVersioning(a.Info); err != nil {
		return a.faults(errors.Newf(a.field("Addon").Pos(), "%v", err))
	}
	if a.ChartName != "" {
		if faults := a.findChart(module, dir); faults != nil {
			return diagnosticsOf(faults)
		}
	}
	paramsType := sync.OnceValue(func() cue.Value {
		// Outside a definition, CUE forgets which alternatives the closed type ruled out.
		holder := ast.NewStruct(ast.NewIdent("#Input"), paramsWithSettings(ast.NewIdent("#Params"), settings()))
		return a.context.BuildExpr(holder, cue.Scope(a.root)).LookupPath(cue.MakePath(cue.Def("Input")))
	})
	if a.rules, err = a.findTemplates("Rules", typed, paramsType); err != nil {
		return a.faults(err)
	}
	if a.templates, err = a.findTemplates("Objects", typed, paramsType); err != nil {
		return a.faults(err)
	}
	for _, t := range a.templates {
		a.sources = append(a.sources, t)
	}
	if a.Chart != nil {
		if a.Chart.values, err = a.findTemplates("Values", typed, paramsType); err != nil {
			return a.faults(err)
		}
	}
	a.Params = c.paramsOf(a, settings())
	if a.Own {
		a.sources = append(a.sources, a.emptyFiles()...)
		a.bytesDefaults = findBytesDefaults(a.field("#Params"), data.Keys("params"))
		return diagnosticsOf(c.lint(a))
	}
	return nil
}

// field returns a top-level field or definition.
func (a *Addon) field(name string) cue.Value {
	return a.root.LookupPath(cue.MakePath(cue.Label(ast.NewIdent(name))))
}

// topFields yields the fields that the package's files declare at their top.
func (a *Addon) topFields(yield func(*ast.Field) bool) {
	for _, file := range a.syntax.Files {
		for _, decl := range file.Decls {
			if field, isField := decl.(*ast.Field); isField && !yield(field) {
				return
			}
		}
	}
}

// settingsOf returns the settings that an addon has besides its own parameters.
func (c *Catalog) settingsOf(a *Addon) *schema.Type {
	if !a.namesChart() {
		return c.Settings()
	}
	return c.Settings().Extend(c.chartSettings(), schema.Scope{})
}

func (c *Catalog) paramsOf(a *Addon, settings *schema.Type) *schema.Type {
	withheld := map[string]string{}
	if a.Workloads.Main == "" && a.Chart == nil {
		withheld["replicas"] = "it has no main workload"
	}
	if a.Workloads.Node == "" {
		withheld["node"] = "it has no node plugin"
	}
	maps.Copy(withheld, a.Withholds)
	return settings.Extend(schema.New(a.field("#Params"), &a.lock), schema.Scope{
		Owner: a.Name, Containers: a.Containers(), AnyContainer: a.Chart != nil, Withheld: withheld, Reference: c.library().reference,
		Confirm: a.Own,
	})
}
