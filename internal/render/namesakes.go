package render

import (
	"cmp"
	"fmt"

	"addgen.dev/addgen/internal/data"
	"addgen.dev/addgen/internal/diag"
	"addgen.dev/addgen/internal/kube"
)

// noteRepository keeps what a container runs before any setting. It may state that itself.
func (r *renderer) noteRepository(container, stated string) {
	repository := kube.ParseImage(cmp.Or(stated, r.version.Images[container])).Repository
	if r.repositories == nil {
		r.repositories = map[string][]string{}
	}
	r.repositories[container] = data.AppendNew(r.repositories[container], repository)
}

// checkNamesakes refuses one repository or digest for containers that share a name and run different programs.
func (r *renderer) checkNamesakes() {
	for _, container := range data.SortedKeys(data.Get[data.Map](r.settings, "images")) {
		for _, part := range []string{"repository", "digest"} {
			if path, all := r.path("images", container, part), r.repositories[container]; len(all) > 1 && r.Written.Has(path) {
				r.report(diag.Problem{
					Code: diag.ConflictingParameters, Path: path, OnKey: true,
					Message: fmt.Sprintf("the containers named %s run %s, and this would give them all one image", container, diag.AllOf(all)),
					Hint:    "use cluster.registryMirrors or cluster.imageDigests, which go by the image, or patch one workload",
				})
				break
			}
		}
	}
}
