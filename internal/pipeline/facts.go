package pipeline

import (
	"addgen.dev/addgen/internal/data"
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
