package render

import (
	"cmp"
	"fmt"

	"addgen.dev/addgen/internal/data"
	"addgen.dev/addgen/internal/diag"
	"addgen.dev/addgen/internal/kube"
)

// checkDigests reports each digest that is not written with its tag. A runtime
// ignores the tag beside a digest, so after an upgrade the old image would run on.
func (r *renderer) checkDigests() {
	for _, container := range data.SortedKeys(data.Get[data.Map](r.Params, "images")) {
		path := r.path("images", container)
		image := r.Written.At(path)
		tag, digest := image.Get("tag"), image.Get("digest")
		final, runs := r.imageOf(container)
		switch {
		case digest == nil || !runs || r.Unsure.Hides(path):
		case tag == nil:
			r.report(diag.Problem{
				Code: diag.MissingField, Path: path.Key("digest"), OnKey: true,
				Message: fmt.Sprintf("the digest of %s needs the tag that it was taken for, or it would outlive the version", container),
				Hint:    fmt.Sprintf("write tag: %q beside it, if the digest is that image's", cmp.Or(final.Tag, "latest")),
			})
		case tag.Span.File() != digest.Span.File():
			problem := diag.Problem{
				Code: diag.ConflictingParameters, Path: path.Key("digest"), Related: []data.Path{path.Key("tag")},
				Message: fmt.Sprintf("%s has its tag from %s but its digest from %s, which may be of another tag", container, tag.Span.File(), digest.Span.File()),
				Hint:    fmt.Sprintf("write tag: %q and its digest in one layer, or digest: null beside the tag", final.Tag),
			}
			if image.Span.File() == tag.Span.File() { // the later layer
				problem.Path, problem.Related[0] = problem.Related[0], problem.Path
			}
			r.report(problem)
		}
	}
}

// imageOf returns the image of the first container of a name.
func (r *renderer) imageOf(name string) (image kube.Image, found bool) {
	for _, object := range r.Objects {
		for _, container := range kube.Containers(object.Data) {
			if container["name"] == name {
				return kube.ParseImage(data.Get[string](container, "image")), true
			}
		}
	}
	return image, false
}
