package pipeline

import (
	"fmt"

	"addgen.dev/addgen/internal/data"
	"addgen.dev/addgen/internal/diag"
	"addgen.dev/addgen/internal/kube/api"
	"addgen.dev/addgen/internal/kube/validate"
	"addgen.dev/addgen/internal/render"
)

// checkRanges runs before the addons, which derive addresses from the ranges.
func (e *evaluation) checkRanges() {
	for _, problem := range validate.Ranges(data.Get[data.Map](e.plain, "cluster"), data.Keys("cluster")) {
		e.top.Problems = append(e.top.Problems, problem)
		e.top.Unsure.Add(problem.Path.OutsideLists())
	}
}

// checkImages returns the objects' images, and holds the cluster's mirrors and digests against them.
func (e *evaluation) checkImages(objects []tracedObject) (pulls []render.Pull) {
	seen := map[render.Pull]bool{}
	for _, object := range objects {
		for _, pull := range object.rendered.Pulls() {
			if !seen[pull] {
				seen[pull], pulls = true, append(pulls, pull)
			}
		}
	}
	e.place(e.cluster.CheckImages(pulls)...)
	return pulls
}

func (e *evaluation) checkKubernetes() {
	if e.cluster.Kubernetes.Minor > api.Newest.Minor {
		e.place(diag.Problem{
			Severity: diag.Warning, Code: diag.UntestedKubernetes, Path: data.Keys("cluster", "kubernetesVersion"),
			Message: fmt.Sprintf("addgen knows Kubernetes up to %s, and checks %s as that version", api.Newest, e.cluster.Kubernetes),
			Hint:    "update addgen",
		})
	}
}

func (e *evaluation) checkClouds() {
	var first *addonRun
	for _, run := range e.addons {
		switch {
		case !run.enabled || run.addon.Cloud == "":
		case first == nil:
			first = run
		case run.addon.Cloud != first.addon.Cloud:
			diagnostic := e.root.Place(diag.Problem{
				Severity: diag.Error, Code: diag.MixedClouds, Path: run.path(), OnKey: true,
				Message: fmt.Sprintf("%s is for the cloud %s, but %s is for %s", run.name, run.addon.Cloud, first.name, first.addon.Cloud),
				Hint:    "turn one off with enabled: false",
			})
			diagnostic.Subject.Addon = run.name
			diagnostic.Notes = []diag.Note{{Message: "the other is turned on here", Span: first.node.KeySpan}}
			e.diagnostics = append(e.diagnostics, diagnostic)
			return
		}
	}
}
