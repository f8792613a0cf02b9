package pipeline

import (
	"slices"
	"sync"

	"addgen.dev/addgen/internal/addon"
	"addgen.dev/addgen/internal/check"
	"addgen.dev/addgen/internal/data"
	"addgen.dev/addgen/internal/diag"
	"addgen.dev/addgen/internal/kube"
	"addgen.dev/addgen/internal/kube/api"
	"addgen.dev/addgen/internal/layer"
	"addgen.dev/addgen/internal/policy"
	"addgen.dev/addgen/internal/render"
	"addgen.dev/addgen/internal/schema"
	"addgen.dev/addgen/internal/tree"
)

// An evaluation takes one merged instance to its findings.
type evaluation struct {
	pipeline *Pipeline
	catalog  *addon.Catalog
	policies *policy.Package
	// alone is set for a cluster that is in no fleet.
	alone bool

	root   *tree.Node
	layers []*diag.Source
	// top has checked all but the entries of addons, and gave plain.
	top     schema.Checker
	plain   data.Map
	cluster render.Cluster
	addons  []*addonRun
	waivers check.Waivers

	diagnostics []diag.Diagnostic
	// scalars indexes root by its text, once an excerpt needs that.
	scalars map[*diag.Source][]scalar
}

func (e *evaluation) run(cluster *Cluster, loaded *layer.Instance) {
	e.layers = loaded.Sources
	cluster.Diagnostics = e.checkUnmatched(loaded.Unmatched, cluster.Diagnostics)
	ofLayers := append(e.checkRemovals(loaded.Removals), loaded.Unsure...)
	e.runAddons(cluster.Written, ofLayers, e.makeObjects, func(run *addonRun) { e.finish(run.objects) })
	e.serveAPIs()

	e.place(e.top.Problems...)
	e.checkKubernetes()
	e.addWaiversOfAddons()
	objects := e.tracedObjects()
	ofRules := e.checkOutput(objects)
	e.checkOldNames(objects)
	cluster.Accounts = map[string][]string{}
	for _, run := range e.addons {
		e.diagnostics = append(e.diagnostics, run.diagnostics...)
		if run.enabled {
			cluster.Addons, cluster.Accounts[run.name] = append(cluster.Addons, run.name), run.result.Accounts
		}
	}
	e.checkClouds()
	cluster.Pulls = e.checkImages(objects)
	e.checkSurvivors(loaded.Removals)
	e.checkObjects(objects, ofRules)
	e.refuseSecrets(objects)
	if e.pipeline.options.WholeFleet {
		var doubts []diag.Diagnostic
		cluster.metTexts, doubts = e.policies.NearMisses(e.cluster.Facts)
		e.diagnostics = append(e.diagnostics, doubts...)
	}

	cluster.Name, cluster.Kubernetes = data.Get[string](e.plain, "cluster", "name"), e.cluster.Kubernetes
	cluster.Diagnostics, cluster.usedWaivers = e.waive(e.withoutFollowOns(cluster.Diagnostics, ofLayers))
	if len(objects) == 0 && !diag.HasErrors(cluster.Diagnostics) {
		cluster.Diagnostics = append(cluster.Diagnostics, e.root.Place(diag.Problem{
			Severity: diag.Error, Code: diag.NoObjects, Path: data.Keys("addons"),
			Message: "the instance yields no object, and applying nothing would prune everything",
			Hint:    "turn on an addon under addons; `addgen explain` lists them",
		}))
	}
	for _, object := range objects {
		if e.pipeline.wants(object.Addon) {
			cluster.Objects = append(cluster.Objects, object.Member)
		}
	}
	slices.SortStableFunc(cluster.Objects, func(a, b Member) int { return kube.CompareApplyOrder(a.ID, b.ID) })
}

// findReleases is [evaluation.run] up to each addon's version. It renders nothing, and so judges no waiver.
func (e *evaluation) findReleases(cluster *Cluster, loaded *layer.Instance) {
	e.runAddons(cluster.Written, loaded.Unsure, func(run *addonRun) { run.check(e, nil) })
	e.place(e.top.Problems...)
	e.addWaiversOfAddons()
	for _, run := range e.addons {
		if run.enabled {
			release, problems := render.ReleaseOf(run.request(e))
			cluster.Releases = append(cluster.Releases, release)
			run.place(e, problems...)
		}
		e.diagnostics = append(e.diagnostics, run.diagnostics...)
	}
	cluster.Name, cluster.Kubernetes = data.Get[string](e.plain, "cluster", "name"), e.cluster.Kubernetes
	cluster.Diagnostics = e.withoutFollowOns(cluster.Diagnostics, loaded.Unsure)
	e.waivers.Mark(cluster.Diagnostics)
	cluster.Diagnostics = slices.DeleteFunc(cluster.Diagnostics, func(d diag.Diagnostic) bool { return d.Severity == diag.Waived })
}

func (e *evaluation) makeObjects(run *addonRun) {
	run.check(e, e.pipeline.resolverFor(run.name))
	run.render(e)
	e.resolveUnlessRefused(run)
}

// runAddons checks the top of an instance, and takes each of its addons through the stages.
func (e *evaluation) runAddons(root *tree.Node, ofLayers diag.Unsure, stages ...func(*addonRun)) {
	e.root = root
	if addons := root.Get("addons"); addons != nil {
		for _, field := range addons.Fields {
			e.addons = append(e.addons, &addonRun{name: field.Key, node: field.Node})
		}
	}
	// Loading takes longest and needs nothing of the top, so it does not wait for that.
	checkTop := sync.OnceFunc(func() { e.checkTop(ofLayers) })
	e.eachOf(e.addons, slices.Insert(stages, 0, func(run *addonRun) {
		run.load(e)
		checkTop()
	})...)
	checkTop() // there may be no addon
}

// checkTop checks what the addons depend on.
func (e *evaluation) checkTop(ofLayers diag.Unsure) {
	e.top.Unsure = slices.Clone(ofLayers)
	e.plain = data.Get[data.Map](e.top.Check(e.catalog.Instance(), e.root, nil))
	e.explainMisplaced(&e.top)
	e.findStrayParameters()
	e.doubtEachFact()
	e.checkRanges()
	if e.plain["cluster"] == nil {
		var silent schema.Checker // its absence is reported
		e.plain = data.Merge(e.plain, data.Map{"cluster": silent.Check(e.catalog.Instance().Entry("cluster"), nil, data.Keys("cluster"))})
	}
	version, known := kube.ParseVersion(data.Get[string](e.plain, "cluster", "kubernetesVersion"))
	if !known {
		version = api.Newest
	}
	e.cluster = render.Cluster{
		Written: e.root, Layers: e.layers, Facts: data.Get[data.Map](e.plain, "cluster"),
		Kubernetes: version, ListsImages: e.pipeline.options.Images,
	}
	e.waivers = check.ReadWaivers(e.root.Get("ignore"), "")
}

func (e *evaluation) place(problems ...diag.Problem) {
	for _, problem := range problems {
		e.diagnostics = append(e.diagnostics, e.root.Place(problem))
	}
}
