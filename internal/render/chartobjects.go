package render

import (
	"cmp"
	"slices"

	"addgen.dev/addgen/internal/chart"
	"addgen.dev/addgen/internal/data"
	"addgen.dev/addgen/internal/diag"
	"addgen.dev/addgen/internal/kube"
	"addgen.dev/addgen/internal/kube/api"
	"addgen.dev/addgen/internal/manifest"
)

// FromChart returns the file of a chart that gave the object, or "".
func (o *Object) FromChart() string { return chart.FileOf(o.origin) }

// applyChartNamespace gives a custom resource of a chart the namespace that `helm install` would.
// Where its scope is not known it gets one too, since a server drops that of a cluster-wide object.
func (r *renderer) applyChartNamespace(o *Object, id kube.ID) {
	if _, isBuiltIn := api.Namespaced(id); isBuiltIn || id.Namespace != "" {
		return
	}
	if !r.own.isClusterWide(o.Data) && !r.Served.isClusterWide(o.Data) {
		o.set(namespacePath, r.Params["namespace"])
		o.record(namespacePath, r.path("namespace"))
	}
}

// mainOf names the main workload. Unless the addon declares it, a chart's is
// the one that is named after the release, or else the only one that could be meant.
func (r *renderer) mainOf(drafts []manifest.Object) string {
	if r.Addon.Workloads.Main != "" || r.Addon.Chart == nil {
		return r.Addon.Workloads.Main
	}
	release := cmp.Or(data.Get[string](r.Params, "releaseName"), r.Addon.Name)
	var replicated, daemons []string
	for _, draft := range drafts {
		if id := kube.Identify(draft.Data); id.Group == "apps" && hasReplicas(id) {
			replicated = append(replicated, id.Name)
		} else if id.Group == "apps" && id.Kind == "DaemonSet" {
			daemons = append(daemons, id.Name)
		}
	}
	for _, name := range []string{release, release + "-" + r.Addon.ChartName, r.Addon.ChartName} {
		if slices.Contains(replicated, name) || slices.Contains(daemons, name) {
			return name
		}
	}
	switch {
	case len(replicated) == 1:
		return replicated[0]
	case len(replicated) == 0 && len(daemons) == 1:
		return daemons[0]
	}
	return ""
}

// chartValueBehind returns a value of the user's that brings about an error without resembling
// what is faulty, such as the switch that turns the object on. A warning is not worth the search.
func (o *Object) chartValueBehind(problem diag.Problem) data.Path {
	r := o.renderer
	if o.FromChart() == "" || r.Chart == nil || problem.Severity != diag.Error {
		return nil
	}
	installed := r.Chart.installed
	drafts, _ := installed.Objects(installed.Request)
	i := slices.IndexFunc(drafts, func(draft manifest.Object) bool { return draft.Origin == o.origin })
	if i < 0 {
		return nil
	}
	kind, faulty := drafts[i].Data["kind"], data.At(drafts[i].Data, problem.Path)
	count := func(objects []manifest.Object) (n int) {
		for _, other := range objects {
			if chart.FileOf(other.Origin) == o.FromChart() && other.Data["kind"] == kind && data.Equal(data.At(other.Data, problem.Path), faulty) {
				n++
			}
		}
		return n
	}
	for _, cause := range installed.Causes(installed.Request, func(others []manifest.Object) bool { return count(others) >= count(drafts) }) {
		if path := r.path("values").Join(cause); r.Written.Has(path) {
			return path
		}
	}
	return nil
}

// AskedAPI returns the entry of installedAPIs that would make the object's chart write it with another API version, or "".
// Like `helm template`, addgen tells a chart of few of Kubernetes' own APIs by itself.
func (o *Object) AskedAPI(apiVersion string) string {
	if o.FromChart() == "" || o.renderer.Chart == nil || apiVersion == "" {
		return ""
	}
	installed, kind := o.renderer.Chart.installed, data.Get[string](o.Data, "kind")
	for _, asked := range []string{apiVersion, apiVersion + "/" + kind} {
		request := installed.Request
		request.APIs = append(slices.Clip(request.APIs), asked)
		objects, _ := installed.Objects(request)
		if slices.ContainsFunc(objects, func(other manifest.Object) bool {
			return other.Data["apiVersion"] == apiVersion && other.Data["kind"] == kind && chart.FileOf(other.Origin) == o.FromChart()
		}) {
			return asked
		}
	}
	return ""
}
