package pipeline

import (
	"cmp"
	"path/filepath"
	"slices"

	"addgen.dev/addgen/internal/data"
	"addgen.dev/addgen/internal/kube"
	"addgen.dev/addgen/internal/render"
)

// serveAPIs renders again each chart that asks for an API which the output's other addons serve, and each addon whose rules miss one.
// What it then gives may serve another, though hardly in a longer chain than this.
func (e *evaluation) serveAPIs() {
	const mostRounds = 4
	for range mostRounds {
		var outdated []*addonRun
		for _, run := range e.addons {
			if run.result.Chart != nil || run.result.MissesAPI() {
				if run.served = e.servedTo(run); run.result.IsOutdated(run.request(e)) {
					outdated = append(outdated, run)
				}
			}
		}
		if outdated == nil {
			return
		}
		e.eachOf(outdated, func(run *addonRun) {
			run.load(e)
			e.makeObjects(run)
			e.finish(run.objects)
		})
	}
}

func (e *evaluation) servedTo(asker *addonRun) render.Served {
	served := render.Served{}
	for _, run := range e.addons {
		for i := 0; run != asker && i < len(run.objects); i++ {
			served.Add(run.objects[i].rendered.Data)
		}
	}
	for _, extra := range data.Entries[kube.Object](e.plain, "extraObjects") {
		served.Add(extra)
	}
	return served
}

// DefaultVersion returns the name of the cluster in a file, and the version of an addon that it gets
// because it pins none. That is "" if it does, if the addon is off, or if the file cannot be read.
func (p *Pipeline) DefaultVersion(input Input, file, name string) (cluster, version string) {
	defer p.track(file)()
	e := &evaluation{pipeline: p, catalog: p.Catalog(filepath.Dir(file))}
	loaded, err := input.Loader.Load(file, input.Overrides, e)
	if err != nil || loaded.Root.Get("addons", name) == nil || !e.catalog.Has(name) {
		return "", ""
	}
	e.root = loaded.Root
	e.checkTop(nil)
	run := &addonRun{name: name, node: e.root.Get("addons", name)}
	run.load(e)
	if run.check(e, nil); run.enabled && run.params["version"] == nil {
		version = run.addon.DefaultVersion(e.cluster.Kubernetes)
	}
	return cmp.Or(data.Get[string](e.plain, "cluster", "name"), file), version
}

// isInValues reports whether path leads into the values of a chart.
func (e *evaluation) isInValues(path data.Path) bool {
	if len(path) < 4 || path[0].Key != "addons" || path[2].Key != "values" {
		return false
	}
	t := TypeAt(e.catalog, path[:3])
	return t != nil && t.HoldsValues()
}

// isValueOfChart reports whether a key of an addon's entry is one of the values of its chart.
func (e *evaluation) isValueOfChart(path data.Path) bool {
	if len(path) != 3 || !e.isInValues(path[:2].Key("values", path[2].Key)) {
		return false
	}
	loaded, _ := e.catalog.Addon(path[1].Key) // it has a type
	version := loaded.DefaultVersion(e.cluster.Kubernetes)
	if pinned := e.root.At(path[:2].Key("version")); pinned != nil {
		version = data.Get[string](pinned.Value)
	}
	return slices.Contains(loaded.Documented(version).Entry("values").FieldNames(), path[2].Key)
}

// concealsValue reports whether a place in a chart's values may hold a secret. Until the chart has run, any may.
func (e *evaluation) concealsValue(path data.Path) bool {
	i := slices.IndexFunc(e.addons, func(run *addonRun) bool { return run.name == path[1].Key })
	return i < 0 || e.addons[i].result.Chart == nil || e.addons[i].result.Chart.Conceals(path[3:])
}
