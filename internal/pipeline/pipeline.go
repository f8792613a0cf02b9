// Package pipeline runs the stages for both front ends:
// files, layers, parameters, objects, findings.
package pipeline

import (
	"io/fs"
	"path/filepath"
	"slices"

	"addgen.dev/addgen/internal/addon"
	"addgen.dev/addgen/internal/cuepkg"
	"addgen.dev/addgen/internal/diag"
	"addgen.dev/addgen/internal/kube"
	"addgen.dev/addgen/internal/layer"
	"addgen.dev/addgen/internal/memo"
	"addgen.dev/addgen/internal/output"
	"addgen.dev/addgen/internal/policy"
	"addgen.dev/addgen/internal/render"
	"addgen.dev/addgen/internal/tree"
	"addgen.dev/addgen/internal/workspace"
)

// SecretMode says what becomes of credentials.
type SecretMode uint8

// The secret modes.
const (
	// LeaveSecrets follows no reference, so the objects hold placeholders.
	LeaveSecrets SecretMode = iota
	// ResolveSecrets reads the variables and files that references name.
	ResolveSecrets
	// RefuseSecrets reports each credential as an error.
	RefuseSecrets
)

// Options configure a pipeline.
type Options struct {
	Secrets SecretMode
	// Only, if not empty, names the addons whose objects are wanted. The others are still checked.
	Only []string
	// ReleasesOnly stops at each addon's version, so that only layers and parameters are checked.
	ReleasesOnly bool
	// Policies holds the objects against the project's policies.
	Policies bool
	// WholeFleet says that the run reads every cluster, so that it can tell what holds for none.
	WholeFleet bool
	// YAML says that [Object.YAML] will be called, so that encoding can share the processors with other work.
	YAML bool
	// Images says that [Cluster.Pulls] will be read.
	Images bool
	// ShowWaived keeps the diagnostics that waivers cover, as [diag.Waived].
	ShowWaived bool
	// Comments makes catalogs keep the comments that document fields.
	Comments bool
	// ProjectFS, if set, gives the files of a project's own addons and policies, such as an editor's unsaved ones.
	ProjectFS func(dir string) fs.FS
	// Track, if set, is called as work on a cluster starts, and its result when that ends.
	Track func(file string) (done func())
}

// Input is where the layers of clusters come from.
type Input struct {
	Loader *layer.Loader
	// Overrides are the last layers of every cluster.
	Overrides []*layer.Layer
}

// A Pipeline evaluates clusters and shares work between them. It is safe for concurrent use.
type Pipeline struct {
	options Options
	builtIn *addon.Catalog
	objects *memo.Cache[*Object]
	encoder *output.Encoder

	projects memo.Cache[string]
	catalogs *memo.Cache[*addon.Catalog]
	// policies are by project, and policiesByDir by the directory of an instance.
	policies, policiesByDir memo.Cache[*policy.Package]
}

// New returns a pipeline that has loaded nothing yet.
func New(options Options) *Pipeline {
	return &Pipeline{
		options: options, builtIn: addon.NewCatalog(addon.Options{Comments: options.Comments}),
		objects: new(memo.Cache[*Object]), encoder: output.NewEncoder(), catalogs: new(memo.Cache[*addon.Catalog]),
	}
}

// WithoutProjects returns a pipeline that will read the user's own addons and policies anew, and shares all other work with p.
func (p *Pipeline) WithoutProjects() *Pipeline {
	return &Pipeline{options: p.options, builtIn: p.builtIn, objects: p.objects, encoder: p.encoder, catalogs: new(memo.Cache[*addon.Catalog])}
}

// With returns a pipeline that shares all work with p. The options must load addons as p's do.
func (p *Pipeline) With(options Options) *Pipeline {
	other := p.WithoutProjects()
	other.options, other.catalogs = options, p.catalogs
	return other
}

// Catalog returns the addons that the instances in a directory can use.
func (p *Pipeline) Catalog(dir string) *addon.Catalog {
	project := p.projects.Get([]byte(dir), func() string { return workspace.Project(dir) })
	return p.catalogs.Get([]byte(project), func() *addon.Catalog { return p.builtIn.With(p.module(project)) })
}

// module returns the files of a project, or nil if that is "".
func (p *Pipeline) module(project string) *cuepkg.Module {
	module := addon.Project(project)
	if module != nil && p.options.ProjectFS != nil {
		module.FS = p.options.ProjectFS(project)
	}
	return module
}

// A Cluster is an evaluated instance.
type Cluster struct {
	// File is the cluster's own file, as the user named it.
	File string
	// Name is empty if the instance gives no valid one.
	Name       string
	Kubernetes kube.Version
	// Written is the merged layers; nil if one cannot be read.
	Written *tree.Node
	// Addons names the addons that are on.
	Addons []string
	// Accounts has the keys that serviceAccounts takes in each of those.
	Accounts map[string][]string
	// Releases has the version of each addon that is on, with [Options.ReleasesOnly].
	Releases []render.Release
	// Pulls has each image of the objects once. It is whole only with [Options.Images].
	Pulls []render.Pull
	// Objects are in apply order. They are of use only if no diagnostic is an error.
	Objects     []Member
	Diagnostics []diag.Diagnostic

	// usedWaivers holds the places of the waivers that waived something, or may have.
	usedWaivers []diag.Span
	// metTexts holds the places where a policy names the value that one of its facts has.
	metTexts   []diag.Span
	evaluation *evaluation
}

// A Member is an object of a cluster.
type Member struct {
	// Addon is empty for an extra object.
	Addon string
	*Object
}

// Cluster evaluates the cluster in a file. An error means that the file could not be read.
func (p *Pipeline) Cluster(input Input, file string) (*Cluster, error) {
	return p.cluster(input, file, true)
}

func (p *Pipeline) cluster(input Input, file string, alone bool) (*Cluster, error) {
	defer p.track(file)()
	e := &evaluation{pipeline: p, catalog: p.Catalog(filepath.Dir(file)), policies: p.policiesFor(filepath.Dir(file)), alone: alone}
	loaded, err := input.Loader.LoadPart(file, input.Overrides, e, layer.Part{Unconstrained: p.options.ReleasesOnly})
	if err != nil {
		return nil, err
	}
	cluster := &Cluster{File: file, Written: loaded.Root, Diagnostics: loaded.Diagnostics, evaluation: e}
	switch {
	case loaded.Root == nil:
	case p.options.ReleasesOnly:
		e.findReleases(cluster, loaded)
	default:
		e.run(cluster, loaded)
	}
	e.markExcerpts(cluster.Diagnostics)
	if cluster.Name != "" {
		for i := range cluster.Diagnostics {
			cluster.Diagnostics[i].Clusters = []string{cluster.Name}
		}
	}
	return cluster, nil
}

func (p *Pipeline) track(file string) (done func()) {
	if p.options.Track == nil {
		return func() {}
	}
	return p.options.Track(file)
}

func (p *Pipeline) wants(addon string) bool {
	return len(p.options.Only) == 0 || slices.Contains(p.options.Only, addon)
}
