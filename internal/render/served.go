package render

import (
	"slices"
	"strings"

	"addgen.dev/addgen/internal/addon"
	"addgen.dev/addgen/internal/data"
	"addgen.dev/addgen/internal/diag"
	"addgen.dev/addgen/internal/kube"
)

// Served holds the APIs that objects add to a cluster, as group/version/Kind or, for
// an APIService, group/version. Each says whether its objects are cluster-wide.
type Served map[string]bool

// Add notes what an object serves, if anything.
func (s Served) Add(object kube.Object) {
	switch id := kube.Identify(object); id.Group + "/" + id.Kind {
	case "apiregistration.k8s.io/APIService":
		s[data.Get[string](object, "spec", "group")+"/"+data.Get[string](object, "spec", "version")] = false
	case "apiextensions.k8s.io/CustomResourceDefinition":
		spec := object["spec"]
		for _, version := range data.Items[data.Map](spec, "versions") {
			if version["served"] == true {
				name := data.Get[string](spec, "group") + "/" + data.Get[string](version, "name") + "/" + data.Get[string](spec, "names", "kind")
				s[name] = data.Get[string](spec, "scope") == "Cluster"
			}
		}
	}
}

func (s Served) names() []string { return data.SortedKeys(s) }

func (s Served) isClusterWide(object kube.Object) bool {
	return s[data.Get[string](object, "apiVersion")+"/"+data.Get[string](object, "kind")]
}

// MissesAPI reports whether a rule asks for an API that cluster.installedAPIs lacks.
func (r Result) MissesAPI() bool {
	return slices.ContainsFunc(r.Problems, func(p diag.Problem) bool { return p.Code == diag.MissingAPI })
}

// rulesWithServed gives the addon's rules, for which what the output serves counts as installed.
func (r *renderer) rulesWithServed(inputs addon.Inputs) ([]addon.Rule, []addon.Fault) {
	if len(r.Served) > 0 {
		apis := slices.Clone(data.Get[[]any](inputs, "cluster", "installedAPIs"))
		for _, name := range r.Served.names() {
			group, _, _ := strings.Cut(name, "/")
			apis = append(apis, group, name)
		}
		inputs = data.With(inputs, data.Keys("cluster", "installedAPIs"), apis).(data.Map)
	}
	return r.Addon.Rules(inputs)
}

// IsOutdated reports whether an addon could give another result, with a request that has other [Request.Served].
func (r Result) IsOutdated(request Request) bool {
	if r.MissesAPI() && len(request.Served) > len(r.from.Served) {
		return true
	}
	if r.Chart == nil {
		return false
	}
	was, is := r.Chart.installed, r.Chart.installed.Request
	is.APIs = data.Items[string](newRenderer(request).inputs, addon.APIsInput)
	return !slices.Equal(was.RelevantAPIs(was.Request), was.RelevantAPIs(is)) || slices.ContainsFunc(r.Objects, func(o *Object) bool {
		return kube.Identify(o.Data).Namespace != "" && request.Served.isClusterWide(o.Data) != o.renderer.Served.isClusterWide(o.Data)
	})
}
