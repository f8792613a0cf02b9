// Package importer turns the settings of kubespray, kops and Helm into an instance.
//
// It knows how those tools layer their files. What each setting means is
// declared in CUE, as #Imports in cue/contract describes. The way is: files,
// settings, assignments, trial evaluations, text. A setting that is left behind
// anywhere on it gets a [Note].
package importer

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"slices"

	"addgen.dev/addgen/internal/addon"
	"addgen.dev/addgen/internal/data"
	"addgen.dev/addgen/internal/diag"
	"addgen.dev/addgen/internal/document"
	"addgen.dev/addgen/internal/kube"
	"addgen.dev/addgen/internal/kube/api"
	"addgen.dev/addgen/internal/layer"
	"addgen.dev/addgen/internal/pipeline"
	"addgen.dev/addgen/internal/schema"
	"addgen.dev/addgen/internal/tree"
)

// A Tool is where settings come from. It is also the name of its attribute.
type Tool string

// The tools.
const (
	Kubespray Tool = "kubespray"
	Kops      Tool = "kops"
	Helm      Tool = "helm"
)

// A Request says what to import.
type Request struct {
	From Tool
	// Paths are files, directories or "-" for Stdin. Later ones win.
	Paths []string
	Stdin io.Reader
	// Addon, if set, is the only one to import.
	Addon string
	// Facts holds what the files cannot say, by NAME or ADDON.NAME.
	Facts map[string]string
	// Overrides are merged over the imported settings.
	Overrides []*layer.Layer
	// Track is as in [pipeline.Options].
	Track func(file string) (done func())
}

// A Result is an instance and what its reader must know.
type Result struct {
	// Text is formatted CUE. It is nil if there are Diagnostics, or no addon is on.
	Text  []byte
	Notes []Note
	// Diagnostics are the mistakes that keep the input from being read.
	Diagnostics []diag.Diagnostic
}

// A run is one import. Its draft grows as each subject is translated.
type run struct {
	Request
	pipeline *pipeline.Pipeline
	catalog  *addon.Catalog

	draft []assignment
	notes []Note
	// cluster holds the cluster's facts, once they are known.
	cluster any
}

// Import translates settings. An error is one of usage, of I/O, or in an addon's import declarations.
func Import(request Request) (Result, error) {
	r := &run{Request: request, pipeline: pipeline.New(pipeline.Options{Track: request.Track})}
	r.catalog = r.pipeline.Catalog(".")
	final, err := r.settled()
	if unreadable, ok := errors.AsType[invalidInput](err); ok {
		return Result{Diagnostics: unreadable}, nil
	}
	if err != nil {
		return Result{}, err
	}
	if final == nil {
		return Result{Notes: r.sortedNotes()}, nil
	}
	if mistakes := mistakesInOverrides(final); len(mistakes) > 0 {
		return Result{Diagnostics: mistakes}, nil
	}
	text, err := r.write(final)
	return Result{Text: text, Notes: r.sortedNotes()}, err
}

// settled returns the evaluation of the finished draft, or nil if that turns on no addon.
func (r *run) settled() (*pipeline.Cluster, error) {
	if r.From == Helm && r.catalog.IsChart(r.Addon) {
		return r.importChart()
	}
	if err := r.translate(); err != nil || !slices.ContainsFunc(r.draft, assignment.isOfAddon) {
		return nil, err
	}
	return r.settle(), nil
}

// invalidInput is the error of input that cannot be read.
type invalidInput []diag.Diagnostic

func (e invalidInput) Error() string { return e[0].Message }

func invalid(code diag.Code, span diag.Span, message, hint string) error {
	return invalidInput{document.Error(code, span, message, hint)}
}

func (r *run) translate() error {
	cluster, addons, err := r.subjects()
	if err != nil {
		return err
	}
	arguments, err := r.read()
	if err != nil {
		return err
	}
	groups, err := r.group(arguments, addons)
	if err != nil {
		return err
	}
	for _, group := range groups {
		if err := r.translateGroup(cluster, group); err != nil {
			return err
		}
	}
	return nil
}

// A group is one tree of settings and the addons that it configures.
type group struct {
	values *tree.Node
	addons []*subject
}

func (r *run) group(arguments [][]*tree.Node, addons []*subject) ([]group, error) {
	documents := slices.Concat(arguments...)
	switch r.From {
	case Kubespray:
		variables, err := clusterVariables(arguments)
		return []group{{variables, addons}}, err
	case Kops:
		spec, err := clusterSpec(documents)
		return []group{{spec, addons}}, err
	default:
		return r.charts(documents, addons)
	}
}

// translateGroup starts with the cluster, because an addon's defaults may depend on its Kubernetes version.
func (r *run) translateGroup(cluster *subject, g group) error {
	source := newSettings(g.values, r.From)
	if err := source.assume([]*subject{cluster}, data.Map{}); err != nil {
		return err
	}
	if err := r.translateSubject(cluster, source, data.Map{}); err != nil {
		return err
	}
	inputs, err := r.clusterInputs()
	if err != nil {
		return err
	}
	r.cluster = inputs["cluster"]
	if err := source.assume(g.addons, data.Merge(inputs, data.Map{"values": source.final.Data()})); err != nil {
		return err
	}
	for _, addon := range g.addons {
		if err := r.translateSubject(addon, source, inputs); err != nil {
			return err
		}
	}
	if r.Addon == "" {
		if err := r.noteOthers(cluster, cluster.fill(data.Merge(inputs, data.Map{"values": source.final.Data()})), source); err != nil {
			return err
		}
	}
	for _, s := range append(slices.Clip(g.addons), cluster) {
		r.noteLeftovers(s, source)
	}
	return nil
}

// clusterInputs returns what templates know of the cluster, overrides included.
func (r *run) clusterInputs() (data.Map, error) {
	trial := r.evaluate(r.draft)
	if trial.Written == nil {
		return nil, invalidInput(trial.Diagnostics)
	}
	var silent schema.Checker // the last trial reports what is missing
	facts := silent.Check(r.catalog.Instance().Entry("cluster"), trial.Written.Get("cluster"), nil)
	version, known := kube.ParseVersion(data.Get[string](facts, "kubernetesVersion"))
	if !known {
		version = api.Newest
	}
	return data.Map{"cluster": facts, "kubernetes": int64(addon.KubernetesNumber(version))}, nil
}

// subjects returns the cluster, and the addons that declare something for the tool.
func (r *run) subjects() (cluster *subject, addons []*subject, err error) {
	imports, err := addon.ClusterImports()
	if err != nil {
		return nil, nil, err
	}
	if cluster, err = newSubject(r.From, data.Keys("cluster"), r.catalog.Instance().Entry("cluster"), imports); err != nil {
		return nil, nil, err
	}
	var names []string
	for _, name := range r.catalog.Names() {
		addon, err := r.addonSubject(name)
		if err != nil {
			return nil, nil, err
		}
		if addon.declaration.Exists() || len(addon.mappings) > 0 {
			names = append(names, name)
			if cmp.Or(r.Addon, name) == name {
				addons = append(addons, addon)
			}
		}
	}
	if len(addons) == 0 {
		return nil, nil, fmt.Errorf("with --from %s, --addon takes %s, not %q", r.From, diag.OneOf(names), r.Addon)
	}
	return cluster, addons, checkFacts(r.Facts, addons)
}

func (r *run) addonSubject(name string) (*subject, error) {
	addon, faults := r.catalog.Addon(name)
	if addon == nil {
		return nil, invalidInput(faults)
	}
	imports, err := addon.Imports()
	if err != nil {
		return nil, err
	}
	return newSubject(r.From, data.Keys("addons", name), addon.Params, imports)
}

// typeAt returns the type of a place in the instance, or nil if it takes anything.
func (r *run) typeAt(path data.Path) *schema.Type { return pipeline.TypeAt(r.catalog, path) }
