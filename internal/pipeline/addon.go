package pipeline

import (
	"fmt"
	"slices"

	"addgen.dev/addgen/internal/addon"
	"addgen.dev/addgen/internal/data"
	"addgen.dev/addgen/internal/diag"
	"addgen.dev/addgen/internal/render"
	"addgen.dev/addgen/internal/schema"
	"addgen.dev/addgen/internal/tree"
)

// An addonRun is one entry of an instance's addons on its way to objects. It
// shares nothing that changes, so the entries can run in parallel.
type addonRun struct {
	name string
	node *tree.Node
	// home is where the entry belongs, if it is no addon but a misplaced field.
	home data.Path

	addon   *addon.Addon
	enabled bool
	checker schema.Checker
	params  data.Map
	// guessed is set if the objects are not all there, or not as they would be; see [render.Result].
	guessed bool
	result  render.Result
	objects []tracedObject
	// served is what the other addons add to the cluster's APIs, as far as that is known.
	served render.Served

	diagnostics []diag.Diagnostic
}

func (run *addonRun) path() data.Path { return data.Keys("addons", run.name) }

func (run *addonRun) place(e *evaluation, problems ...diag.Problem) {
	for _, problem := range problems {
		diagnostic := e.root.Place(problem)
		diagnostic.Subject.Addon = run.name
		for _, related := range problem.Related {
			e.noteOtherLayer(&diagnostic, related)
		}
		run.diagnostics = append(run.diagnostics, diagnostic)
	}
}

func (run *addonRun) load(e *evaluation) {
	if e.catalog.Has(run.name) {
		addon, faults := e.catalog.Addon(run.name)
		run.addon, run.diagnostics = addon, slices.Clone(faults)
	}
}

func (run *addonRun) check(e *evaluation, resolve resolver) {
	if !e.catalog.Has(run.name) {
		problem := unknownAddon(run.name, e.catalog.Names())
		if run.home != nil {
			problem.Hint, problem.Replacement = moveTo(run.home), ""
		}
		run.place(e, problem)
	}
	if run.addon == nil {
		run.guessed = true
		return
	}
	enabled := run.node.Get("enabled")
	off := enabled != nil && enabled.Value == false
	run.checker = schema.Checker{Unsure: slices.Clone(e.top.Unsure)}
	if !off {
		run.checker.Resolve = resolve
	}
	run.params = data.Get[data.Map](run.checker.Check(run.addon.Params, run.node, run.path()))
	e.explainMisplaced(&run.checker)
	unsure := run.checker.Unsure.Hides(run.path().Key("enabled"))
	run.enabled, run.guessed = !off && !unsure, unsure
	for _, problem := range run.checker.Problems {
		// An addon that is off needs nothing, but a slip in it would wait for the day that it is on.
		if run.enabled || problem.Code != diag.MissingField {
			run.place(e, problem)
		}
	}
}

func unknownAddon(name string, known []string) diag.Problem {
	problem := diag.Problem{
		Severity: diag.Error, Code: diag.UnknownAddon, Path: data.Keys("addons", name), OnKey: true,
		Message: fmt.Sprintf("there is no addon %s", diag.Value(name)),
		Hint:    "there are " + diag.AllOf(known) + "; `addgen new` starts one of your own",
	}
	problem.Suggest(diag.Nearest(name, known))
	return problem
}

func (run *addonRun) request(e *evaluation) render.Request {
	return render.Request{
		Cluster: e.cluster, Addon: run.addon, Params: run.params, Unsure: run.checker.Unsure,
		Credentials: run.checker.Credentials, Served: run.served,
		Waives: func(problem diag.Problem) bool { return run.waives(e, problem) },
	}
}

func (run *addonRun) render(e *evaluation) {
	if !run.enabled {
		return
	}
	run.result = render.Addon(run.request(e))
	run.guessed = run.result.Guessed
	run.report(e, run.result)
	run.objects = make([]tracedObject, len(run.result.Objects))
	for i, rendered := range run.result.Objects {
		run.objects[i] = tracedObject{Member{Addon: run.name}, rendered, run}
	}
}

func (run *addonRun) report(e *evaluation, result render.Result) {
	run.place(e, result.Problems...)
	for _, fault := range result.Faults {
		run.diagnostics = append(run.diagnostics, fault.Diagnostic(len(run.checker.Credentials) > 0))
	}
}
