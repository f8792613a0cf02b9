// Package render turns an addon's checked parameters into its final objects.
//
// The addon's templates give drafts. This package applies to them, once for all
// addons, the settings that cue/settings.cue declares, and remembers which
// setting made which change, so that a finding can be blamed on it.
package render

import (
	"slices"

	"addgen.dev/addgen/internal/addon"
	"addgen.dev/addgen/internal/data"
	"addgen.dev/addgen/internal/diag"
	"addgen.dev/addgen/internal/kube"
	"addgen.dev/addgen/internal/manifest"
	"addgen.dev/addgen/internal/memo"
	"addgen.dev/addgen/internal/tree"
)

// A Cluster is what rendering needs to know of an instance as a whole.
type Cluster struct {
	// Written is the merged instance, which tells what the user set from what is a default.
	Written *tree.Node
	// Layers are those of Written, the earliest first.
	Layers []*diag.Source
	// Facts is the checked `cluster` field.
	Facts      data.Map
	Kubernetes kube.Version
	// ListsImages asks for all of [Object.Pulls], also where no setting needs them.
	ListsImages bool
}

// A Request asks for one addon of a cluster.
type Request struct {
	Cluster
	Addon *addon.Addon
	// Params are the checked parameters, with defaults in place of invalid ones.
	Params data.Map
	// Unsure lists the places in the instance whose value a reported mistake hides.
	Unsure diag.Unsure
	// Credentials lists the places of the secrets that are set.
	Credentials []data.Path
	// Served is what the cluster's other addons and extra objects add to its APIs.
	Served Served
	// Waives reports whether the instance waives a problem of the addon.
	Waives func(diag.Problem) bool
}

// A Result is an addon's objects and what is wrong with its settings. Paths
// start at the instance's top.
type Result struct {
	Objects []*Object
	// Accounts names the service accounts as the addon does, which is how settings name them.
	Accounts []string
	// Renamed holds the new name of each that has one.
	Renamed map[kube.ID]string
	// Existing names the service accounts that the user says the cluster has already.
	Existing []kube.ID
	Problems []diag.Problem
	// InObjects are those of [CheckOutput] that have their paths in an object.
	InObjects []ObjectProblem
	Faults    []addon.Fault
	// Guessed is set if a mistake hides something that the objects depend on. They
	// are then checked only for what the user's settings and patches did to them.
	Guessed bool
	// Chart is nil unless a chart was rendered.
	Chart *Chart

	from *renderer
}

// A renderer is the state of one request.
type renderer struct {
	Request
	Result
	version addon.Version
	images  map[string]kube.Image
	inputs  addon.Inputs
	// repositories holds, by container name, the distinct ones that the addon's drafts have.
	repositories map[string][]string
	// settings is Params without the addon's own parameters that have taken a setting's name.
	settings data.Map
	// main names the main workload, and own is what the addon's drafts serve.
	main string
	own  Served
	// output is set only for the rules that read it.
	output Output

	renames []rename
	// trials holds the objects that other values give.
	trials memo.Cache[[]*Object]
}

// Addon renders one addon.
func Addon(request Request) Result {
	r := newRenderer(request)
	r.from = r
	r.checkRules(r.rulesWithServed)
	r.checkFlags()
	r.checkChart()
	isValid := r.isValid()
	if faults := r.renderObjects(r.Addon.Objects); isValid {
		r.Faults = append(r.Faults, faults...)
	}
	r.checkStability()
	r.checkChartDigests()
	r.checkOverruled()
	r.Faults = slices.DeleteFunc(r.Faults, r.blameFault)
	return r.Result
}

// renderObjects fills in Objects, and returns the mistakes of the addon's own files.
func (r *renderer) renderObjects(source func(addon.Inputs) ([]manifest.Object, []addon.Fault)) []addon.Fault {
	drafts, faults := source(r.inputs)
	r.Guessed = r.Guessed || slices.ContainsFunc(r.Unsure, r.reachesObjects) || addon.HasErrors(faults)
	if r.main = r.mainOf(drafts); r.Addon.Chart != nil {
		r.own = Served{}
		for _, draft := range drafts {
			r.own.Add(draft.Data)
		}
	}
	r.findRenames(drafts)
	for _, draft := range drafts {
		r.Objects = append(r.Objects, r.apply(draft))
	}
	r.followRelabelings()
	if !r.Guessed {
		r.checkTargets()
		r.checkDigests()
		r.checkNamesakes()
	}
	r.leaveOutAccounts()
	r.applyPatches()
	r.checkScripts()
	for i, object := range r.Objects {
		object.renderer, object.index = r, i
		object.applyClusterSettings(r.Cluster)
	}
	r.followNamedImages()
	return faults
}

func newRenderer(request Request) *renderer {
	r := &renderer{Request: request, settings: data.Without(request.Params, request.Addon.Params.Replaced()...)}
	r.Unsure = slices.Clip(r.Unsure)
	r.resolveVersion()
	tags := r.resolveImages()
	r.inputs = addon.Inputs{
		"params":     data.Merge(r.paramsOfMain(), data.Map{"version": r.version.Tag}),
		"cluster":    r.Facts,
		"kubernetes": int64(addon.KubernetesNumber(r.Kubernetes)),
		"version":    int64(r.version.Number),
		"tags":       tags,
	}
	if r.Addon.Chart != nil {
		r.addChartInputs()
	}
	return r
}

// path returns the place of one of the addon's parameters in the instance.
func (r *renderer) path(keys ...string) data.Path {
	return data.Keys("addons", r.Addon.Name).Key(keys...)
}

func (r *renderer) isSet(keys ...string) bool { return r.Written.Has(r.path(keys...)) }

func (r *renderer) report(problem diag.Problem) {
	if problem.Severity == "" {
		problem.Severity = diag.Error
	}
	r.Problems = append(r.Problems, problem)
}

// isValid reports whether the templates got inputs that they must be able to handle.
func (r *renderer) isValid() bool {
	return !slices.ContainsFunc(r.Unsure, r.reachesObjects) && !slices.ContainsFunc(r.Problems, r.stops)
}

func (r *renderer) stops(problem diag.Problem) bool {
	return problem.Severity == diag.Error && !r.Waives(problem)
}

// reachesObjects reports whether the value at a place in the instance can change the drafts.
func (r *renderer) reachesObjects(path data.Path) bool {
	for _, input := range r.inputsAt(path) {
		field := "" // any, for a whole input
		if len(input) > 1 {
			field = input[1].Key
		}
		if r.Addon.Reads(input[0].Key, field) {
			return true
		}
	}
	return false
}

// inputsAt returns the places in the templates' inputs that follow from a place in the instance.
func (r *renderer) inputsAt(path data.Path) []data.Path {
	var inputs []data.Path
	kubernetes := path.Overlaps(data.Keys("cluster", "kubernetesVersion"))
	if kubernetes {
		inputs = append(inputs, data.Keys("kubernetes"))
	}
	if path.Overlaps(r.path("version")) || kubernetes && !r.isSet("version") {
		inputs = append(inputs, data.Keys("version"), data.Keys("tags"))
	}
	if main := r.mainScope(); main != nil && path.HasPrefix(r.path(main.keys("replicas")...)) {
		inputs = append(inputs, data.Keys("params", "replicas"))
	}
	switch {
	case path.HasPrefix(data.Keys("cluster")):
		inputs = append(inputs, path)
	case path.HasPrefix(r.path()):
		inputs = append(inputs, data.Keys("params").Join(path[2:]))
	default:
		inputs = append(inputs, r.inputsOfOthers(path)...)
	}
	return inputs
}
